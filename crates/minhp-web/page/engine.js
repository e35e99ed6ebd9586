// Asking the module, in its worker. The requests are those of src/request.rs.

import { find } from "../../minhp-draw/src/html/player/dom.js";
import { unpack } from "./unpack.js";

/**
 * @import { Recording } from "../../minhp-draw/src/html/player/steps.js"
 *
 * @typedef {[number, number]} Cell A row and a column.
 * @typedef {Record<string, unknown> & {pick?: number}} Reading How to read a paste.
 *
 * @typedef {object} Problem
 * @property {string} message
 * @property {{line: number, column: number, parts: [string, string, string]} | null} [excerpt]
 * @property {{label: string, reading: Reading}[]} remedies
 *
 * @typedef {object} Diagram A drawing, and where its cells are: see `Diagram` in minhp-draw.
 * @property {string} svg
 * @property {string | null} key
 * @property {Cell} shape
 * @property {[number, number]} size
 * @property {[number, number]} origin
 * @property {[number, number]} pitch
 * @property {number} fontSize
 *
 * @typedef {object} Solved
 * @property {string} rules
 * @property {string} headline
 * @property {string} floor
 * @property {string} cap
 * @property {{figure: string, why: string}} [large]
 * @property {{
 *   cells: string[][], board: Diagram, needs: Diagram, caption: string,
 *   chart: string | null, overview: string | null,
 * }} [small]
 *
 * @typedef {object} Game
 * @property {string} rules
 * @property {string} headline
 * @property {string} remark
 * @property {Diagram} board
 * @property {string} chart
 * @property {Cell} cell
 * @property {{move: string, cell: Cell}[]} waysOn
 * @property {{verdict: string, reasons: string, best: Diagram | null, turn: Cell | null} | null} ending
 *
 * @typedef {object} Quiz
 * @property {string} rules
 * @property {string} about
 * @property {string | null} headline The answer, once the table is full.
 * @property {Diagram} board
 * @property {Diagram} needs
 * @property {string[][]} cells
 * @property {Cell[]} unknown
 *
 * @typedef {object} Replies
 * @property {string} style
 * @property {{setup: string | null, view: string | null, notes: Problem[]}} open
 * @property {{setup: string, count: number, notes: Problem[]}} paste
 * @property {{setup: string, notes: Problem[]}} trap
 * @property {string} edit
 * @property {Solved} solve
 * @property {{title: string, wrong: Diagram, reason: string}} detour
 * @property {{rules: string, board: Diagram}} board
 * @property {Game} play
 * @property {Quiz} table
 * @property {{isRight: boolean, reason: string}} mark
 * @property {{rules: string, about: string, recording: Recording}} record
 * @property {string} picture
 */

/** The module found fault with a request. */
export class Refusal extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.message);
    this.problem = problem;
  }
}

/**
 * What a request was refused for. Any other error is thrown again.
 * @param {unknown} error
 */
export function problemOf(error) {
  if (error instanceof Refusal) return error.problem;
  throw error;
}

/** The worker broke, or gave no reply. */
export class EngineFailure extends Error {}

/** A worker that the browser has ended tells nobody. A request takes a small part of this time. */
const TIMEOUT_MS = 15_000;
const TIMEOUT_MS_PER_MB = 2_000;

export class Engine {
  /** @type {{resolve: (reply: any) => void, reject: (failure: EngineFailure) => void}[]} */
  waiting = [];
  /** @type {Worker | undefined} After a failure, the next request starts another. */
  worker;

  /** Unpacks the module that the page holds. */
  static async start() {
    const bytes = await unpack(find(document, "#module")).arrayBuffer();
    return new Engine(await WebAssembly.compile(bytes));
  }

  /** @param {WebAssembly.Module} compiled */
  constructor(compiled) {
    this.compiled = compiled;
    const script = new Blob([find(document, "#worker").textContent], { type: "text/javascript" });
    this.script = URL.createObjectURL(script);
  }

  startWorker() {
    const worker = new Worker(this.script);
    worker.onmessage = ({ data }) => this.waiting.shift()?.resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      this.fail(event.message || "its worker stopped");
    };
    worker.postMessage(this.compiled);
    return worker;
  }

  /** @param {string} cause */
  fail(cause) {
    this.worker?.terminate();
    this.worker = undefined;
    const failure = new EngineFailure(`The solver failed (${cause}).`);
    for (const { reject } of this.waiting.splice(0)) reject(failure);
  }

  /**
   * Throws a `Refusal` if the module finds fault with the request.
   * @template {keyof Replies} Name
   * @param {Name} ask
   * @param {object} fields
   * @param {Uint8Array} bytes Those of a paste.
   * @returns {Promise<Replies[Name]>}
   */
  async ask(ask, fields = {}, bytes = new Uint8Array()) {
    const request = JSON.stringify({ ask, ...fields });
    (this.worker ??= this.startWorker()).postMessage({ request, bytes });
    const timeout = TIMEOUT_MS + (TIMEOUT_MS_PER_MB * (request.length + bytes.length)) / 1e6;
    const timer = setTimeout(() => this.fail("it gave no reply"), timeout);
    const reply = new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
    const { ok, problem } = await reply.finally(() => clearTimeout(timer));
    if (problem) throw new Refusal(problem);
    return ok;
  }
}
