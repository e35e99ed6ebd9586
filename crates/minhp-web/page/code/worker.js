// Runs the examiner and the learner's code, off the page's thread. See src/code/runner.rs.
//
// The examiner cannot wait for a promise, and code that hangs can only be ended with this whole
// worker. So the ending of every task goes into a journal, of which the page keeps a copy. Given the
// same endings the examiner sets the same tasks, and so it starts again and is soon where it was.

/** @import { Job, News } from "./checker.js" */
import { NoVerdict } from "../../../minhp-run/src/harness/loader.mjs";
import { respond } from "../module.js";
import { JavaScriptRuntime, whenReady } from "./javascript.js";
import { PythonRuntime } from "./python.js";

/**
 * @typedef {object} Task
 * @property {string} board
 * @property {number} limitMs
 * @property {number | null} expected
 * @property {boolean} isFresh
 * @property {boolean} isWatched
 * @property {boolean} isListenedTo
 *
 * @typedef {{answer?: string, exception?: {name: string, log: string, lines: number[]}}} Result
 * @typedef {Result & {printed: string, tookMs: number, clockMs: number}} Ending
 * @typedef {(text: () => string) => void} Print
 *
 * @typedef {object} Question One of these.
 * @property {number[][]} [survey]
 * @property {object} [choose]
 * @property {{source: string, isScreened: boolean}} [vary]
 * @property {Task[]} [run]
 * @property {News["soFar"]} [show]
 * @property {string} [tell]
 *
 * @typedef {object} Runtime A language. Its methods throw `NoVerdict` where no solution is at fault.
 * @property {(source: string, regions: number[][]) => Promise<object>} survey The loader's facts.
 * @property {(choice: any) => void} choose
 * @property {(source: string, isScreened: boolean) => void} vary
 * @property {(task: Task) => Result | Promise<Result>} run
 */

/** The most that is kept of what one task prints. */
const LONGEST_PRINT = 10_000;
/** For the code outside the function, which runs while the function is looked for. */
const SURVEY_LIMIT_MS = 10_000;

/** @type {(news: News) => void} Taken now, since the learner's code may assign to any global. */
const tell = postMessage.bind(globalThis);
const now = performance.now.bind(performance);

/** @type {Runtime | undefined} */
let runtime;
/** @type {string | undefined} What the running task has printed, if it is listened to. */
let printed;

/** @type {Print} */
function keepPrint(text) {
  if (printed === undefined || printed.length > LONGEST_PRINT) return;
  let piece = text();
  if (printed.length + piece.length > LONGEST_PRINT) {
    piece = `${piece.slice(0, LONGEST_PRINT - printed.length)}\n(and so on)\n`;
  }
  printed += piece;
  tell({ print: piece });
}

/** Thrown through the examiner, which starts again when `done` has come. */
class Pause {
  /** @param {Promise<unknown>} done */
  constructor(done) {
    this.done = done;
  }
}

class Examination {
  /** How much of the journal the examiner has been given since it last started. */
  given = 0;
  /** @type {object | undefined} */
  survey;

  /**
   * @param {Job} job
   * @param {Runtime} runtime
   */
  constructor(job, runtime) {
    this.job = job;
    this.runtime = runtime;
  }

  async finish() {
    const { compiled, file, source } = this.job;
    const request = JSON.stringify({ ask: "examine", file, source });
    for (;;) {
      this.given = 0;
      try {
        return respond(compiled, { request }, (question) => this.answer(question));
      } catch (error) {
        if (!(error instanceof Pause)) throw error;
        await error.done;
      }
    }
  }

  /** @param {Question} question */
  answer({ survey, choose, vary, run, show, tell: step }) {
    if (run) return this.endingsOf(run);
    if (choose) return this.runtime.choose(choose);
    if (vary) return this.runtime.vary(vary.source, vary.isScreened);
    if (!survey) return void (this.given === this.job.journal.length && tell({ step, soFar: show }));
    if (this.survey) return this.survey;
    tell({ surveying: SURVEY_LIMIT_MS });
    const surveyed = this.runtime.survey(this.job.source, survey).then((found) => {
      this.survey = found;
      tell({ step: "running it" });
    });
    throw new Pause(surveyed);
  }

  /** @param {Task[]} tasks */
  endingsOf(tasks) {
    const endings = [];
    for (const [at, task] of tasks.entries()) {
      const ending = this.job.journal[this.given++] ?? this.perform(task);
      if (ending instanceof Promise) throw new Pause(this.goOn(ending, tasks.slice(at)));
      endings.push(ending);
      if (isLast(task, ending)) break;
    }
    return endings;
  }

  /**
   * Does the rest of a batch, so that an asynchronous function costs one new start for all of it.
   * @param {Promise<Ending>} first
   * @param {Task[]} tasks
   */
  async goOn(first, tasks) {
    for (const [at, task] of tasks.entries()) {
      if (isLast(task, await (at === 0 ? first : this.perform(task)))) return;
    }
  }

  /** @param {Task} task */
  perform(task) {
    tell({ running: task.limitMs });
    printed = task.isListenedTo ? "" : undefined;
    const start = now();
    return whenReady(this.runtime.run(task), (result) => {
      const tookMs = now() - start;
      /** @type {Ending} */
      const ending = {
        ...(tookMs < task.limitMs ? result : {}),
        printed: printed ?? "",
        tookMs,
        clockMs: Date.now(),
      };
      printed = undefined;
      this.job.journal.push(ending);
      tell({ ending });
      return ending;
    });
  }
}

/**
 * @param {Task} task
 * @param {Ending} ending
 */
function isLast({ expected }, { answer }) {
  return answer === undefined || (expected !== null && Number(answer) !== expected);
}

addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  try {
    if (!job.python) runtime = new JavaScriptRuntime(keepPrint);
    else if (!runtime) tell({ step: "starting Python" });
    runtime ??= await PythonRuntime.start(/** @type {any} */ (job.python), job.file, keepPrint);
    const { ok, problem } = await new Examination(job, runtime).finish();
    tell(problem ? { excuse: problem.message } : { report: ok });
  } catch (error) {
    tell({ excuse: error instanceof NoVerdict ? error.message : `the check broke down: ${error}` });
  }
});
