// The view in which the learner writes a solution, and has it checked.

/** @import { App } from "../app.js" */
/** @import { Conclusion } from "./checker.js" */
/** @import { PythonParts } from "./pyodide.js" */
/** @import { CodeReport } from "./verdict.js" */
import { enable, find, make } from "../../../minhp-draw/src/html/player/dom.js";
import { Checker } from "./checker.js";
import { LANGUAGES, otherLanguage } from "./languages.js";
import { fixTools } from "./fix.js";
import { getPython, isPythonPacked, pythonAddress } from "./pyodide.js";
import { inReadingOrder, blockElement } from "./verdict.js";
import { Writing } from "./writing.js";

/** A solution is checked under the plain rules, whatever the other views have. */
const PLAIN_SETUP = "board=[[0]]";

export class CodeView {
  root = find(document, "#code");
  result = find(this.root, ".result");
  hint = find(this.root, ".hint");
  writing = new Writing(this.root, {
    onEdit: () => {
      this.result.classList.add("is-stale");
      this.hint.hidden = true;
      this.followEdit?.();
    },
    onLanguage: () => this.reset(),
  });
  editor = this.writing.editor;
  checker = new Checker();
  /** @type {PythonParts | undefined} */
  python;
  /** @type {AbortController | undefined} That of the check which is under way. */
  running;
  /** @type {(() => void) | undefined} Keeps the buttons of a fix in step with the text. */
  followEdit;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    find(this.root, ".check").onclick = () => this.check();
    find(this.root, ".stop").onclick = () => this.running?.abort();
    find(this.root, ".fetch button").onclick = () => this.check(true);
    find(this.root, ".fetch .host").textContent = pythonAddress().host;
    this.root.onkeydown = (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.check();
    };
    this.reset();
  }

  get isPython() {
    return this.writing.language === "py";
  }

  get mustFetch() {
    return this.isPython && !this.python && !isPythonPacked();
  }

  async render() {
    return this.app.ask("board", { setup: PLAIN_SETUP });
  }

  /** A paste then goes into the box, and Tab still passes it by. */
  enter() {
    this.editor.view.focus();
  }

  reset() {
    this.running?.abort();
    this.hint.hidden = true;
    this.show([]);
    this.showControls();
  }

  /** Says so if the code looks like another language than the menu's. */
  showHint() {
    const { language } = this.writing;
    const source = this.editor.text;
    const other = otherLanguage(source, language);
    this.hint.hidden = !other;
    if (!other) return;
    if (other === "compiled") {
      const words = "This looks like a language that the Language menu lacks. The page checks JavaScript and Python.";
      return this.hint.replaceChildren(make("p", "", words));
    }
    const [meant, chosen] = [LANGUAGES[other].name, LANGUAGES[language].name];
    const button = make("button", "", `Check it as ${meant}`);
    button.onclick = () => {
      this.writing.choose(other);
      this.writing.put(source);
      this.check();
    };
    this.hint.replaceChildren(make("p", "", `This looks like ${meant}, but the Language menu says ${chosen}.`), button);
  }

  showControls() {
    find(this.root, ".fetch").hidden = !this.mustFetch || Boolean(this.running);
    find(this.root, ".progress").hidden = !this.running;
    enable(find(this.root, ".check"), !this.running);
    enable(find(this.root, ".stop"), Boolean(this.running));
  }

  /** @param {boolean} mayFetch */
  async check(mayFetch = false) {
    if (this.running) return;
    this.showHint();
    if (this.mustFetch && !mayFetch) return find(this.root, ".fetch button").focus();
    const { signal } = (this.running = new AbortController());
    const [source, language] = [this.editor.text, this.writing.language];
    /** @type {Promise<Conclusion>} */
    const stopped = new Promise((resolve) => (signal.onabort = () => resolve({})));
    /** @type {CodeReport | undefined} */
    let verdict;
    const concluding = this.conclude(source, signal, (soFar) => this.showReport((verdict = soFar), source));
    if (mayFetch) find(this.root, ".check").focus();
    this.editor.mark(null);
    this.show([]);
    this.showControls();
    find(this.root, ".progress").scrollIntoView({ block: "nearest" });

    const { report, excuse } = await Promise.race([concluding, stopped]);
    this.checker.stop?.();
    this.running = undefined;
    this.showControls();
    if (language !== this.writing.language) return;
    // A verdict stands, whatever becomes of the search for a fix.
    if (report) this.showReport(report, source);
    else if (verdict) this.result.append(make("p", "quiet", "The search for a fix was stopped."));
    else if (excuse) this.show([blockElement({ title: "No verdict" }), make("p", "", asSentence(excuse))]);
    else this.show([blockElement({ title: "Stopped" })]);
    const isCurrent = source === this.editor.text;
    this.result.classList.toggle("is-stale", !isCurrent);
    if (!isCurrent) return;
    this.editor.mark((report ?? verdict)?.line ?? null);
    (this.hint.hidden ? this.result.querySelector("h2") : this.hint)?.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} source
   * @param {AbortSignal} signal
   * @param {(report: CodeReport) => void} onVerdict
   * @returns {Promise<Conclusion>}
   */
  async conclude(source, signal, onVerdict) {
    const file = `solution.${this.writing.language}`;
    /** @param {string} step */
    const onStep = (step) => (find(this.root, ".step").textContent = `${capitalised(step)}…`);
    onStep("starting");
    /** @param {number} bytes */
    const onProgress = (bytes) => onStep(`fetching Python, ${(bytes / 1e6).toFixed(1)} MB so far`);
    let python;
    try {
      if (this.isPython) python = this.python ??= await getPython(signal, onProgress);
    } catch (error) {
      return { excuse: error instanceof Error ? error.message : `${error}` };
    }
    if (signal.aborted) return {};
    // Code that is copied from a web page often has no-break spaces.
    const job = { file, source: source.replaceAll("\u00a0", " ").toWellFormed(), python };
    return this.checker.check({ ...job, compiled: this.app.engine.compiled }, ({ step, soFar }) => {
      if (step) onStep(step);
      if (soFar) onVerdict(soFar);
    });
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

  /**
   * @param {CodeReport} report
   * @param {string} source The text that was checked.
   */
  showReport({ json, blocks, subject, line, board }, source) {
    const offers = make("div", "tools");
    /** @type {(label: string, action: () => void) => void} */
    const offer = (label, action) => (offers.appendChild(make("button", "", label)).onclick = action);
    if (line) offer(`Go to line ${line}`, () => this.editor.goTo(line));
    for (const view of this.app.views.keys()) {
      if (!board || view === "code" || !(board.isSmall || view === "edit")) continue;
      offer(`Open in ${find(document, `#views [value=${view}]`).textContent}`, () => {
        scrollTo(0, 0);
        this.app.act(() => this.app.open(view, board.setup));
      });
    }
    const [first, last] = inReadingOrder(blocks, json.board).map((some) => some.map(blockElement));
    this.show([...first, offers, ...last, make("p", "quiet", subject ?? "")], json);
    const tools = json.fix && fixTools(json.fix, this.editor, source);
    this.result.querySelector(".mending")?.append(...(tools?.parts ?? []));
    this.followEdit = tools?.follow;
    this.result.classList.toggle("is-large", last.length > 0);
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
