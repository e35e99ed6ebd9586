// One check at a time, in a worker that is ended when the learner's code overruns.

/** @import { PythonParts } from "./pyodide.js" */
/** @import { CodeReport } from "./verdict.js" */
/** @import { Outcome } from "./worker.js" */
import { find } from "../../../minhp-draw/src/html/player/dom.js";

/**
 * @typedef {object} Job
 * @property {WebAssembly.Module} compiled
 * @property {string} file The solution's name in messages.
 * @property {string} source
 * @property {PythonParts} [python] Without it, the source is JavaScript.
 * @property {Outcome[]} journal See worker.js.
 *
 * @typedef {{report?: CodeReport, excuse?: string}} Conclusion An excuse says why there is no verdict.
 *
 * @typedef {object} Activity
 * @property {string} [step] What the check is busy with.
 * @property {CodeReport} [soFar] The verdict, before a fix is looked for.
 * @property {number} [surveying] The function is being looked for, and may take this many ms.
 * @property {number} [running] A task has begun, and may take this many ms.
 * @property {string} [print]
 * @property {Outcome} [outcome]
 *
 * @typedef {Activity & Conclusion} Message
 */

/** Python interrupts a slow call itself. Waiting this long for that saves starting it again. */
const GRACE_MS = 500;

export class Checker {
  /** @type {Worker | undefined} One in which Python has started, and that has nothing to do. */
  idlePython;
  /** @type {(() => void) | undefined} Ends the check that is running. */
  stop;
  /** Whether that check has gone on to the search for a fix. */
  hasVerdict = false;

  /**
   * @param {Omit<Job, "journal">} job
   * @param {(activity: Activity) => void} onActivity
   * @returns {Promise<Conclusion>} Empty if it was stopped.
   */
  async check(job, onActivity) {
    /** @type {Outcome[]} */
    const journal = [];
    this.hasVerdict = false;
    for (;;) {
      const conclusion = await this.work({ ...job, journal }, onActivity);
      if (conclusion) return conclusion;
    }
  }

  /**
   * Gives nothing if the worker was ended in a task. The journal then has that task's outcome.
   * @param {Job} job
   * @param {(activity: Activity) => void} onActivity
   * @returns {Promise<Conclusion | undefined>}
   */
  work(job, onActivity) {
    const worker = (job.python && this.idlePython) || startWorker();
    if (job.python) this.idlePython = undefined;
    let [timer, printed, taskLimitMs] = [0, "", 0];
    return new Promise((resolve) => {
      /** @param {Conclusion} [conclusion] */
      const end = (conclusion) => {
        clearTimeout(timer);
        this.stop = undefined;
        worker.onmessage = null;
        if (job.python && conclusion?.report) this.idlePython = worker;
        else worker.terminate();
        resolve(conclusion);
      };
      /** @param {number} tookMs */
      const overrun = (tookMs) => {
        job.journal.push({ printed, tookMs, clockMs: Date.now() });
        end();
      };
      this.stop = () => end({});
      worker.onerror = (event) => {
        event.preventDefault();
        end({ excuse: `the check broke down: ${event.message || "its worker did not start"}` });
      };
      worker.onmessage = (/** @type {MessageEvent<Message>} */ { data }) => {
        const { step, soFar, surveying, running, print, outcome, report, excuse } = data;
        if (print !== undefined) return void (printed += print);
        clearTimeout(timer);
        printed = "";
        // A variant that breaks the runtime has only failed.
        if (excuse && this.hasVerdict && taskLimitMs) return overrun(taskLimitMs);
        taskLimitMs = running ?? 0;
        this.hasVerdict ||= Boolean(soFar);
        if (step || soFar) onActivity({ step, soFar });
        if (surveying) timer = setTimeout(end, surveying, { excuse: NEVER_LOADED });
        if (running) timer = setTimeout(overrun, running + GRACE_MS, running);
        if (outcome) job.journal.push(outcome);
        if (report || excuse) end({ report, excuse });
      };
      worker.postMessage(job);
    });
  }
}

const NEVER_LOADED = "the code outside the function did not finish. Look there for an endless loop";

/** From a `data:` address, a worker shares no storage with the page, and a page on disk can start it. */
function startWorker() {
  const script = encodeURIComponent(find(document, "#code-worker").textContent);
  return new Worker(`data:text/javascript;charset=utf-8,${script}`, { type: "module" });
}
