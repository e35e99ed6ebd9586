// The view in which the learner writes a solution, and has it checked.

/** @import { App } from "../app.js" */
/** @import { Conclusion } from "./checker.js" */
/** @import { PythonParts } from "./pyodide.js" */
/** @import { CodeReport } from "./verdict.js" */
import { enable, find, findAs, make } from "../../../minhp-draw/src/html/player/dom.js";
import { Checker } from "./checker.js";
import { Editor } from "./editor.js";
import { getPython, isPythonPacked, pythonAddress } from "./pyodide.js";
import { setOut } from "./verdict.js";

const STORAGE_PREFIX = "minhp-code-";
/** A solution is checked under the plain rules, whatever the other views have. */
const PLAIN_SETUP = "board=[[0]]";

export class CodeView {
  root = find(document, "#code");
  language = findAs(this.root, "select", HTMLSelectElement);
  result = find(this.root, ".result");
  editor = new Editor(find(this.root, ".editor"), () => this.edited());
  checker = new Checker();
  /** @type {Map<string, string>} What was typed here, which a browser may refuse to store. */
  kept = new Map();
  /** @type {Promise<PythonParts> | undefined} */
  python;
  /** @type {AbortController | undefined} That of the check which is under way. */
  running;
  /** @type {string | undefined} The code that the starter has just replaced. */
  replaced;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.language.value = this.recall("language") ?? "";
    if (this.language.selectedIndex < 0) this.language.selectedIndex = 0;
    this.language.onchange = () => {
      this.keep("language", this.language.value);
      this.showLanguage();
    };
    find(this.root, ".check").onclick = () => this.check();
    find(this.root, ".stop").onclick = () => this.running?.abort();
    find(this.root, ".fetch button").onclick = () => this.check(true);
    find(this.root, ".fetch .host").textContent = pythonAddress().host;
    find(this.root, ".starter").onclick = () => this.swapWithStarter();
    this.root.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.check();
    };
    this.showLanguage();
  }

  get starter() {
    return find(this.root, `[data-starter="${this.language.value}"]`).textContent.slice(1);
  }

  get isPython() {
    return this.language.value === "py";
  }

  get mustFetch() {
    return this.isPython && !this.python && !isPythonPacked();
  }

  async render() {
    return this.app.ask("board", { setup: PLAIN_SETUP });
  }

  /** @param {string} key */
  recall(key) {
    try {
      return this.kept.get(key) ?? localStorage.getItem(STORAGE_PREFIX + key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  keep(key, value) {
    this.kept.set(key, value);
    try {
      localStorage.setItem(STORAGE_PREFIX + key, value);
    } catch {
      find(this.root, ".unsaved").hidden = false;
    }
  }

  showLanguage() {
    this.running?.abort();
    this.editor.text = this.recall(this.language.value) ?? this.starter;
    this.offerBack(undefined);
    this.show([]);
    this.showControls();
  }

  edited() {
    this.keep(this.language.value, this.editor.text);
    this.result.classList.add("is-stale");
    this.offerBack(undefined);
  }

  /** A phone has no key to undo with, so the same button brings the code back. */
  swapWithStarter() {
    const { replaced, editor } = this;
    const { text } = editor;
    editor.put(0, text.length, replaced ?? this.starter);
    if (replaced === undefined && text !== this.starter) this.offerBack(text);
  }

  /** @param {string | undefined} code */
  offerBack(code) {
    this.replaced = code;
    const label = code === undefined ? "Back to the starter" : "Bring my code back";
    find(this.root, ".starter").textContent = label;
  }

  showControls() {
    find(this.root, ".fetch").hidden = !this.mustFetch;
    find(this.root, ".progress").hidden = !this.running;
    enable(find(this.root, ".check"), !this.running);
    enable(find(this.root, ".stop"), Boolean(this.running));
  }

  /** @param {boolean} mayFetch */
  async check(mayFetch = false) {
    if (this.running) return;
    if (this.mustFetch && !mayFetch) return find(this.root, ".fetch button").focus();
    const { signal } = (this.running = new AbortController());
    const [source, language] = [this.editor.text, this.language.value];
    /** @type {Promise<Conclusion>} */
    const stopped = new Promise((resolve) => (signal.onabort = () => resolve({})));
    const concluding = this.conclude(source, signal);
    if (mayFetch) find(this.root, ".check").focus();
    this.editor.mark(null);
    this.show([]);
    this.showControls();
    find(this.root, ".progress").scrollIntoView({ block: "nearest" });

    const { report, excuse } = await Promise.race([concluding, stopped]);
    this.checker.stop?.();
    this.running = undefined;
    this.showControls();
    if (language !== this.language.value) return;
    if (report) this.showReport(report);
    else if (excuse) this.show([setOut({ title: "No verdict" }), make("p", "", asSentence(excuse))]);
    else this.show([setOut({ title: "Stopped" })]);
    const isCurrent = source === this.editor.text;
    this.result.classList.toggle("is-stale", !isCurrent);
    if (!isCurrent) return;
    this.editor.mark(report?.line ?? null);
    this.result.querySelector("h2")?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} source
   * @param {AbortSignal} signal
   * @returns {Promise<Conclusion>}
   */
  async conclude(source, signal) {
    const file = `solution.${this.language.value}`;
    /** @param {string} step */
    const onStep = (step) => (find(this.root, ".step").textContent = `${capitalised(step)}…`);
    onStep(this.mustFetch ? "fetching Python" : "starting");
    let python;
    try {
      if (this.isPython) python = await (this.python ??= getPython());
    } catch (error) {
      this.python = undefined;
      const cause = error instanceof Error ? error.message : error;
      return { excuse: `${cause} ${find(this.root, ".offline").textContent}` };
    }
    if (signal.aborted) return {};
    // Code that is copied from a web page often has no-break spaces.
    const job = { file, source: source.replaceAll("\u00a0", " ").toWellFormed(), python };
    return this.checker.check({ ...job, compiled: this.app.engine.compiled }, onStep);
  }

  /**
   * @param {HTMLElement[]} parts
   * @param {object} [json]
   */
  show(parts, json) {
    this.result.replaceChildren(...parts);
    this.result.className = "result";
    this.result.dataset.json = json ? JSON.stringify(json) : "";
    find(this.root, ".announcement").textContent = this.result.querySelector("h2")?.textContent ?? "";
  }

  /** @param {CodeReport} report */
  showReport({ json, blocks, subject, line, board }) {
    const offers = make("div", "tools");
    /** @type {(label: string, action: () => void) => void} */
    const offer = (label, action) => (offers.appendChild(make("button", "", label)).onclick = action);
    if (line) offer(`Go to line ${line}`, () => this.editor.goTo(line));
    for (const view of this.app.views.keys()) {
      if (!board || view === "code" || !(board.isSmall || view === "edit")) continue;
      offer(`Open in ${find(document, `#views [value=${view}]`).textContent}`, () => {
        this.app.act(async () => {
          await this.app.bring({ setup: board.setup, notes: [] }, view);
          scrollTo(0, 0);
          this.app.enter();
        });
      });
    }
    this.show([...blocks.map(setOut), offers, make("p", "quiet", subject ?? "")], json);
    this.result.classList.add(json.verdict === "accepted" ? "is-accepted" : "is-failed");
  }
}

/** @param {string} text */
function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A file's name keeps its case. @param {string} text */
function asSentence(text) {
  const start = /^\w+\.\w/.test(text) ? text : capitalised(text);
  return start.endsWith(".") ? start : `${start}.`;
}
