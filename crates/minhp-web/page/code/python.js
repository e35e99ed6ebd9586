// Running a solution in Python, on Pyodide. runtime.py is the other half.

/** @import { Print, Task } from "./worker.js" */
/** @import { PythonParts } from "./pyodide.js" */
import { NoVerdict } from "../../../minhp-run/src/harness/loader.mjs";
import { SMALL_STACK, STACK_OVERFLOW } from "./javascript.js";

/** Pyodide checks this against its list of packages. None is offered here. */
const PYODIDE_ABI = "2026_0";
const SIGINT = 2;

export class PythonRuntime {
  deadline = Infinity;

  /**
   * @param {PythonParts} parts
   * @param {string} file
   * @param {Print} print
   */
  static async start({ files, modules }, file, print) {
    /** @param {string} name */
    const load = async (name) =>
      import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(files[name]))}`);
    // Pyodide fetches its other files, and gets those that have been checked.
    globalThis.fetch = async (address) => {
      const body = files[`${address}`.split("/").pop() ?? ""];
      return new Response(body, { headers: { "Content-Type": "application/wasm" } });
    };
    // Pyodide writes to the console when it fails, but the learner is told of that anyway.
    console.error = console.warn = () => {};
    const pyodide = await (await load("pyodide.mjs")).loadPyodide({
      indexURL: "file:///",
      createPyodideModule: (await load("pyodide.asm.mjs")).default,
      lockFileContents: { info: { abi_version: PYODIDE_ABI }, packages: {} },
      env: { PYTHONHASHSEED: "0" },
      stdin: () => null,
    });
    for (const [name, text] of Object.entries(modules)) pyodide.FS.writeFile(`${name}.py`, text);
    return new PythonRuntime(pyodide, file, print);
  }

  /**
   * @param {any} pyodide
   * @param {string} file
   * @param {Print} print
   */
  constructor(pyodide, file, print) {
    const decoder = new TextDecoder();
    /** @param {Uint8Array} bytes */
    const write = (bytes) => {
      print(() => decoder.decode(bytes, { stream: true }));
      return bytes.length;
    };
    pyodide.setStdout({ write });
    pyodide.setStderr({ write });
    // Python polls this for a signal. Interrupting a slow call saves the seconds that a restart takes.
    const signal = () => {
      if (performance.now() < this.deadline) return 0;
      this.deadline = Infinity;
      return SIGINT;
    };
    pyodide.setInterruptBuffer(Object.defineProperty({}, 0, { get: signal, set: () => {} }));
    this.runtime = pyodide.pyimport("runtime").Runtime(file);
  }

  /**
   * @param {string} source
   * @param {number[][]} regions
   */
  async survey(source, regions) {
    return this.parsedReply(() => this.runtime.survey(source, JSON.stringify(regions)));
  }

  /** @param {object} choice */
  choose(choice) {
    this.runtime.choose(JSON.stringify(choice));
  }

  /** @param {string} source */
  vary(source) {
    this.runtime.vary(source);
  }

  /** @param {Task} task */
  run({ board, limitMs, isFresh, isWatched }) {
    this.deadline = performance.now() + limitMs;
    return this.parsedReply(() => this.runtime.run(board, isFresh, isWatched));
  }

  /** @param {() => string} call */
  parsedReply(call) {
    let reply;
    try {
      reply = JSON.parse(call());
    } catch (error) {
      if (Reflect.get(Object(error), "type") === "KeyboardInterrupt") return {};
      throw STACK_OVERFLOW.test(`${error}`) ? new NoVerdict(SMALL_STACK) : error;
    } finally {
      this.deadline = Infinity;
    }
    if (reply.excuse) throw new NoVerdict(reply.excuse);
    return reply;
  }
}
