// A text box for code: line numbers, a marked line, and keys that indent.

import { find, findAs } from "../../../minhp-draw/src/html/player/dom.js";

const INDENT = "    ";

export class Editor {
  /** Whether Tab leaves the box, as it does after Escape, and for someone who is tabbing past. */
  isPassing = false;
  isTabDown = false;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onChange
   */
  constructor(root, onChange) {
    this.box = findAs(root, "textarea", HTMLTextAreaElement);
    this.numbers = find(root, ".numbers");
    this.band = find(root, ".marked-line");
    this.box.oninput = () => {
      this.fit();
      onChange();
    };
    this.box.onkeydown = (event) => this.press(event);
    this.box.onfocus = () => (this.isPassing = this.isTabDown);
    this.box.addEventListener("pointerdown", () => (this.isPassing = false));
    for (const kind of /** @type {const} */ (["keydown", "keyup"])) {
      document.addEventListener(kind, ({ key }) => {
        this.isTabDown = kind === "keydown" && key === "Tab";
      });
    }
  }

  get text() {
    return this.box.value;
  }

  set text(text) {
    this.box.value = text;
    this.fit();
  }

  /** The box grows with its text, so that it scrolls as one with the numbers and the mark. */
  fit() {
    const lines = this.text.split("\n");
    this.box.rows = lines.length + 1;
    this.numbers.textContent = lines.map((_, at) => at + 1).join("\n");
    this.mark(null);
  }

  /** @param {number | null} line Counted from 1. */
  mark(line) {
    this.band.hidden = !line;
    this.band.textContent = `${line ?? ""}`;
    this.band.style.setProperty("--line", `${line}`);
  }

  /** @param {number} line Counted from 1. */
  goTo(line) {
    const end = this.text.split("\n", line).join("\n").length;
    this.box.setSelectionRange(end, end);
    this.box.focus({ preventScroll: true });
    this.band.scrollIntoView({ block: "center" });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, shiftKey, ctrlKey, metaKey, altKey, isComposing } = event;
    if (ctrlKey || metaKey || altKey || isComposing || key === "Shift") return;
    if (key === "Tab" && this.isPassing) return;
    this.isPassing = key === "Escape";

    const { selectionStart: start, selectionEnd: end } = this.box;
    const lineStart = this.text.slice(0, start).lastIndexOf("\n") + 1;
    const before = this.text.slice(lineStart, start);
    const isInIndent = start === end && before.endsWith(INDENT) && !before.trim();
    if (key === "Tab" && (shiftKey || start !== end)) this.shift(lineStart, shiftKey);
    else if (key === "Tab") this.put(start, end, INDENT.slice(before.length % INDENT.length));
    else if (key === "Enter") this.put(start, end, `\n${indentAfter(before)}`);
    else if (key === "Backspace" && isInIndent) this.put(start - INDENT.length, end, "");
    else if (key === "}" && isInIndent) this.put(start - INDENT.length, end, key);
    else return;
    event.preventDefault();
  }

  /**
   * Moves the lines that the selection touches by one step.
   * @param {number} from The start of the first.
   * @param {boolean} isLeft
   */
  shift(from, isLeft) {
    const { selectionStart: start, selectionEnd: end } = this.box;
    const to = `${this.text}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = this.text.slice(from, to);
    const oneStep = new RegExp(`^(?: {1,${INDENT.length}}|\t)`, "gm");
    const moved = isLeft ? lines.replace(oneStep, "") : lines.replace(/^(?=.)/gm, INDENT);
    if (moved === lines) return;
    this.put(from, to, moved);
    const caret = Math.max(from, start + moved.length - lines.length);
    if (start === end) this.box.setSelectionRange(caret, caret);
    else this.box.setSelectionRange(from, from + moved.length);
  }

  /**
   * Replaces some text in the one way that leaves the browser able to undo it.
   * @param {number} start
   * @param {number} end
   * @param {string} text
   */
  put(start, end, text) {
    this.box.focus();
    this.box.setSelectionRange(start, end);
    document.execCommand(text ? "insertText" : "delete", false, text);
  }
}

/** @param {string} line */
function indentAfter(line) {
  const indent = line.slice(0, line.length - line.trimStart().length);
  const step = indent.includes("\t") ? "\t" : INDENT;
  return /[:{[(]\s*$/.test(line) ? indent + step : indent;
}
