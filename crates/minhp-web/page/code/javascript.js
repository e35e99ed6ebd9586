// Running a solution in JavaScript, with the command's own loader and watcher.

/** @import { Print, Result, Task } from "./worker.js" */
import { instrument, watch } from "../../../minhp-run/src/harness/watcher.mjs";
import { NoVerdict, Solution, answerText, ownLines } from "../../../minhp-run/src/harness/loader.mjs";

/** No sound recursion overflows a browser's stack on a board whose sides add up to this. */
const SHALLOW_ROUTE = 100;
/** What the browsers call a stack overflow. */
export const STACK_OVERFLOW = /call stack size|too much recursion/;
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

/** Where the condition of an `if` or of a loop starts. */
const CONDITION = /\b(?:if|while)\s*\(|\bfor\s*\((?![^;\n]*\b(?:of|in)\b)[^;\n]*;(?=\s*[^;\s])/g;

let [deadline, ticks] = [Infinity, 0];
// Ending the worker for each variant that hangs would take too long, so those end themselves.
Reflect.set(globalThis, "minhpTick", () => {
  if (++ticks % 1024 === 0 && performance.now() > deadline) throw new Error("out of time");
});

export class JavaScriptRuntime {
  ownGlobals = new Set(Object.keys(globalThis));
  /** @type {Solution | undefined} */
  plain;
  source = "";
  /** @type {number[][]} */
  regions = [];
  isVariant = false;
  /** @type {any} */
  choice;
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
   * @param {number[][]} regions
   */
  async survey(source, regions) {
    try {
      this.plain = new Solution(source, regions);
      Object.assign(this, { source, regions });
      return await this.plain.facts();
    } catch (error) {
      const found = ownLines(error)[0] ?? lineOfSyntax(error);
      const line = found ? Math.min(found, source.trimEnd().split("\n").length) : null;
      return { log: line ? `${error}, at line ${line}` : `${error}`, line };
    }
  }

  /** @param {object} choice */
  choose(choice) {
    this.choice = choice;
  }

  /**
   * @param {string} source
   * @param {boolean} isScreened
   */
  vary(source, isScreened) {
    this.source = isScreened ? source.replace(CONDITION, "$&minhpTick(), ") : source;
    [this.plain, this.call, this.isVariant] = [undefined, undefined, true];
  }

  /**
   * @param {Task} task
   * @returns {Result | Promise<Result>}
   */
  run(task) {
    deadline = performance.now() + task.limitMs;
    /** @param {unknown} error */
    const failed = (error) => (task.isWatched || this.isVariant ? { answer: "crash" } : this.failure(error, task));
    try {
      const answer = task.isWatched ? this.record(task) : this.answer(task);
      return answer instanceof Promise ? answer.then((answer) => ({ answer }), failed) : { answer };
    } catch (error) {
      return failed(error);
    }
  }

  /** @param {Task} task */
  answer({ board, isFresh }) {
    const solution = (this.plain ??= new Solution(this.source, this.regions));
    return whenReady((!isFresh && this.call) || this.load(solution), (call) => {
      this.call = call;
      return whenReady(call(JSON.parse(board)), answerText);
    });
  }

  /** @param {Task} task */
  record({ board }) {
    const watched = new Solution(instrument(this.source), this.regions);
    return whenReady(this.load(watched), (call) => watch(call, JSON.parse(board)));
  }

  /**
   * As in a new process, no variable is left that was assigned without being declared.
   * @param {Solution} solution
   */
  load(solution) {
    this.call = undefined;
    for (const name of Object.keys(globalThis)) {
      if (!this.ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    }
    return solution.load(this.choice);
  }

  /**
   * @param {unknown} error
   * @param {Task} task
   * @returns {Result}
   */
  failure(error, task) {
    const [log, board] = [printable(error), JSON.parse(task.board)];
    const isTooDeep = STACK_OVERFLOW.test(log);
    if (isTooDeep && board.length + board[0].length > SHALLOW_ROUTE) throw new NoVerdict(SMALL_STACK);
    const ofNode = /^ReferenceError: (process|Buffer|global) is not defined/.exec(log)?.[1];
    const excuse = ofNode ? `a browser lacks ${ofNode}, which is part of Node.js` : this.plain?.excuse(error);
    if (excuse) throw new NoVerdict(excuse);
    this.call = undefined;
    const name = error instanceof Error ? error.name : "an exception";
    return { exception: { name, log, lines: ownLines(error) } };
  }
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
