// Running a solution in JavaScript, with the command's own loader and watcher.

/** @import { Print, Result, Task } from "./worker.js" */
import { instrument, watch } from "../../../minhp-check/src/blame/watcher.mjs";
import { NoVerdict, Solution, answerText, innermostLine } from "../../../minhp-run/src/harness/loader.mjs";

/** No sound recursion overflows a browser's stack on a board whose sides add up to this. */
const SHALLOW_ROUTE = 100;
export const SMALL_STACK =
  "the recursion went deeper than this browser allows. If it is sure to end, check it with the " +
  "minhp command, which has a larger stack, or fill a table instead";

/**
 * Goes on with a value at once, or when it comes if it is a promise.
 * @template T, U
 * @param {T | Promise<T>} value
 * @param {(value: T) => U | Promise<U>} next
 * @returns {U | Promise<U>}
 */
export function whenReady(value, next) {
  return value instanceof Promise ? value.then(next) : next(value);
}

/** @typedef {{solution: Solution, chosen: ReturnType<Solution["choose"]>}} Program */

export class JavaScriptRuntime {
  ownGlobals = new Set(Object.keys(globalThis));
  /** @type {Program | undefined} */
  plain;
  /** @type {Program | undefined} The same, with the watcher's additions. */
  watched;
  /** @type {((board: number[][]) => unknown) | undefined} The plain function, if it is loaded. */
  call;

  /** @param {Print} print */
  constructor(print) {
    for (const name of /** @type {const} */ (["log", "info", "debug", "warn", "error", "table"])) {
      console[name] = (/** @type {unknown[]} */ ...values) => {
        print(() => `${values.map(printable).join(" ")}\n`);
      };
    }
  }

  /**
   * @param {string} source
   * @param {string[]} names
   */
  async survey(source, names) {
    /** @type {Solution | undefined} */
    let solution;
    try {
      solution = new Solution(source, names);
      const functions = await solution.survey();
      const chosen = solution.choose(functions);
      this.plain = { solution, chosen };
      this.watched = await watchedTwin(source, names, chosen).catch(() => undefined);
      return {
        name: chosen.name,
        attempts: solution.attempts(functions).map(({ name, line }) => `${name} (line ${line})`),
      };
    } catch (error) {
      const excuse = solution?.excuse(error);
      if (excuse) throw new NoVerdict(excuse);
      const found = innermostLine(error) ?? lineOfSyntax(error);
      const line = found ? Math.min(found, source.trimEnd().split("\n").length) : null;
      return { log: line ? `${error}, at line ${line}` : `${error}`, line };
    }
  }

  /**
   * @param {Task} task
   * @returns {Result | Promise<Result>}
   */
  run(task) {
    /** @param {unknown} error */
    const failed = (error) => (task.isWatched ? {} : this.failure(error, task));
    try {
      const answer = task.isWatched ? this.record(task) : this.answer(task);
      return answer instanceof Promise ? answer.then((answer) => ({ answer }), failed) : { answer };
    } catch (error) {
      return failed(error);
    }
  }

  /** @param {Task} task */
  answer({ board, isFresh }) {
    const program = /** @type {Program} */ (this.plain);
    return whenReady((!isFresh && this.call) || this.load(program), (call) => {
      this.call = call;
      return whenReady(call(JSON.parse(board)), answerText);
    });
  }

  /** @param {Task} task */
  record({ board }) {
    if (!this.watched) throw new Error("the function cannot be watched");
    return whenReady(this.load(this.watched), (call) => watch(call, JSON.parse(board)));
  }

  /**
   * As in a new process, no variable is left that was assigned without being declared.
   * @param {Program} program
   */
  load({ solution, chosen }) {
    this.call = undefined;
    for (const name of Object.keys(globalThis)) {
      if (!this.ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    }
    return solution.load(chosen);
  }

  /**
   * @param {unknown} error
   * @param {Task} task
   * @returns {Result}
   */
  failure(error, task) {
    const program = /** @type {Program} */ (this.plain);
    const [log, board] = [printable(error), JSON.parse(task.board)];
    const isTooDeep = /call stack size|too much recursion/.test(log);
    if (isTooDeep && board.length + board[0].length > SHALLOW_ROUTE) throw new NoVerdict(SMALL_STACK);
    const ofNode = /^ReferenceError: (process|Buffer|global) is not defined/.exec(log)?.[1];
    const excuse = ofNode ? `${ofNode} is part of Node.js, and a browser lacks it` : program.solution.excuse(error);
    if (excuse) throw new NoVerdict(excuse);
    this.call = undefined;
    const name = error instanceof Error ? error.name : "an exception";
    return { exception: { name, log, line: innermostLine(error) } };
  }
}

/**
 * @param {string} source
 * @param {string[]} names
 * @param {Program["chosen"]} chosen
 */
async function watchedTwin(source, names, { name, line, order }) {
  const solution = new Solution(instrument(source), names);
  const twin = (await solution.survey()).find((each) => each.name === name && each.line === line);
  return twin && { solution, chosen: { ...twin, order } };
}

/**
 * A browser tells the line of a syntax error only to a listener for uncaught errors.
 * @param {unknown} error
 */
function lineOfSyntax(error) {
  // WebKit would tell the line that called the compiler.
  if (Object.hasOwn(Object(error), "line")) return 0;
  let line = 0;
  const listen = (/** @type {ErrorEvent} */ event) => {
    event.preventDefault();
    line = event.lineno;
  };
  addEventListener("error", listen, { once: true });
  reportError(error);
  return line;
}

/**
 * Much as Node.js prints it. JSON would turn `Infinity`, which tables are full of, into `null`.
 * @param {unknown} value
 * @returns {string}
 */
function printable(value) {
  const DEEPEST = 4;
  /** @type {(value: any, depth: number) => string} */
  const show = (value, depth) => {
    if (typeof value !== "object" || !value || value instanceof Error) return String(value);
    if (depth > DEEPEST) return "…";
    /** @param {unknown} inner */
    const within = (inner) => show(inner, depth + 1);
    if (Symbol.iterator in value) return `[${Array.from(value, within).join(", ")}]`;
    return `{${Object.entries(value).map(([key, inner]) => `${key}: ${within(inner)}`).join(", ")}}`;
  };
  return show(value, 0);
}
