// Runs the examiner and the learner's code, off the page's thread. See src/code/runner.rs.
//
// The examiner cannot wait for a promise, and code that hangs can only be ended with this whole
// worker. So the outcome of every task goes into a journal, of which the page keeps a copy. Given the
// same outcomes the examiner sets the same tasks, so a restart replays the journal and carries on.

/** @import { Job, Message } from "./checker.js" */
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
 * @property {boolean} capturesPrints
 *
 * @typedef {{answer?: string, exception?: {name: string, log: string, lines: number[]}}} Result
 * @typedef {Result & {printed: string, tookMs: number, clockMs: number}} Outcome
 * @typedef {(text: () => string) => void} Print
 *
 * @typedef {object} Question One of these.
 * @property {number[][]} [survey]
 * @property {object} [choose]
 * @property {{source: string, isScreened: boolean}} [vary]
 * @property {Task[]} [run]
 * @property {Message["soFar"]} [show]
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

/** @type {(message: Message) => void} Taken now, since the learner's code may assign to any global. */
const post = postMessage.bind(globalThis);
const now = performance.now.bind(performance);

/** @type {Runtime | undefined} */
let runtime;
/** @type {string | undefined} What the running task has printed, if that is captured. */
let printed;

/** @type {Print} */
function keepPrint(text) {
  if (printed === undefined || printed.length > LONGEST_PRINT) return;
  let piece = text();
  if (printed.length + piece.length > LONGEST_PRINT) {
    piece = `${piece.slice(0, LONGEST_PRINT - printed.length)}\n(and so on)\n`;
  }
  printed += piece;
  post({ print: piece });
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
    if (run) return this.outcomesOf(run);
    if (choose) return this.runtime.choose(choose);
    if (vary) return this.runtime.vary(vary.source, vary.isScreened);
    if (!survey) return void (this.given === this.job.journal.length && post({ step, soFar: show }));
    if (this.survey) return this.survey;
    post({ surveying: SURVEY_LIMIT_MS });
    const surveyed = this.runtime.survey(this.job.source, survey).then((found) => {
      this.survey = found;
      post({ step: "running it" });
    });
    throw new Pause(surveyed);
  }

  /** @param {Task[]} tasks */
  outcomesOf(tasks) {
    const outcomes = [];
    for (const [at, task] of tasks.entries()) {
      const outcome = this.job.journal[this.given++] ?? this.perform(task);
      if (outcome instanceof Promise) throw new Pause(this.finishBatch(outcome, tasks.slice(at)));
      outcomes.push(outcome);
      if (isLast(task, outcome)) break;
    }
    return outcomes;
  }

  /**
   * Does the rest of a batch, so that an asynchronous function costs one new start for all of it.
   * @param {Promise<Outcome>} first
   * @param {Task[]} tasks
   */
  async finishBatch(first, tasks) {
    for (const [at, task] of tasks.entries()) {
      if (isLast(task, await (at === 0 ? first : this.perform(task)))) return;
    }
  }

  /** @param {Task} task */
  perform(task) {
    post({ running: task.limitMs });
    printed = task.capturesPrints ? "" : undefined;
    const start = now();
    return whenReady(this.runtime.run(task), (result) => {
      const tookMs = now() - start;
      /** @type {Outcome} */
      const outcome = {
        ...(tookMs < task.limitMs ? result : {}),
        printed: printed ?? "",
        tookMs,
        clockMs: Date.now(),
      };
      printed = undefined;
      this.job.journal.push(outcome);
      post({ outcome });
      return outcome;
    });
  }
}

/**
 * @param {Task} task
 * @param {Outcome} outcome
 */
function isLast({ expected }, { answer }) {
  return answer === undefined || (expected !== null && Number(answer) !== expected);
}

addEventListener("message", async (/** @type {MessageEvent<Job>} */ { data: job }) => {
  try {
    if (!job.python) runtime = new JavaScriptRuntime(keepPrint);
    else if (!runtime) post({ step: "starting Python" });
    runtime ??= await PythonRuntime.start(/** @type {any} */ (job.python), job.file, keepPrint);
    const { ok, problem } = await new Examination(job, runtime).finish();
    post(problem ? { excuse: problem.message } : { report: ok });
  } catch (error) {
    post({ excuse: error instanceof NoVerdict ? error.message : `the check broke down: ${error}` });
  }
});
