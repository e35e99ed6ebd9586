// A text field that moves over the cells of a diagram, as in a spreadsheet.

/** @import { Cell } from "./engine.js" */
/** @import { DiagramView } from "./diagram.js" */
import { make } from "../../minhp-draw/src/html/player/dom.js";

/** @type {Record<string, Cell | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Leaves a refused text in its field, marked and ready to be typed over.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
export function setRefusedText(input, text) {
  input.focus({ preventScroll: true });
  setText(input, text);
  input.ariaInvalid = "true";
  input.addEventListener("input", () => (input.ariaInvalid = null), { once: true });
}

/**
 * Gives a field a text, ready to be typed over.
 * @param {HTMLInputElement} input
 * @param {string} text
 */
export function setText(input, text) {
  input.ariaInvalid = null;
  input.value = text;
  if (document.activeElement === input) input.select();
}

export class CellField {
  input = make("input", "over");
  /** @type {Cell} */
  cell = [0, 0];

  /**
   * @param {DiagramView} diagram
   * @param {string} name What a cell holds, for a screen reader.
   * @param {(cell: Cell) => void} onPick Asks for a move to this cell.
   */
  constructor(diagram, name, onPick) {
    this.diagram = diagram;
    this.name = name;
    Object.assign(this.input, { autocomplete: "off", spellcheck: false, inputMode: "numeric" });
    diagram.paper.append(this.input);
    diagram.onPick = (cell) => {
      onPick(cell);
      this.focus();
    };
    // Losing the focus between two cells would make a phone's keyboard close and open.
    diagram.drawing.onmousedown = (event) => {
      if (document.activeElement === this.input) event.preventDefault();
    };
    this.input.addEventListener("focus", () => this.input.select());
    this.input.addEventListener("beforeinput", (event) => {
      if (event.data !== "-" || !this.isAfterNumber) return;
      event.preventDefault();
      this.type("-");
    });
    this.input.addEventListener("keydown", (event) => {
      const stride = ARROWS[event.key];
      if (!stride || event.shiftKey || event.altKey || this.movesCaret(stride[1])) return;
      event.preventDefault();
      /** @type {Cell} */
      const next = [this.cell[0] + stride[0], this.cell[1] + stride[1]];
      if (!diagram.has(next)) return;
      onPick(next);
      this.input.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
  }

  /**
   * Whether an arrow that goes this far to the right has a use within the text.
   * @param {number} across
   */
  movesCaret(across) {
    const { selectionStart, selectionEnd, value } = this.input;
    if (across === 0 || selectionStart !== selectionEnd) return false;
    return selectionStart !== (across < 0 ? 0 : value.length);
  }

  /**
   * Has these buttons give the focus back, and type their `data-key` if they have one: a phone's
   * number pad has digits alone.
   * @param {Iterable<HTMLButtonElement>} buttons
   * @param {() => boolean} isInUse
   */
  keepFocusFrom(buttons, isInUse = () => true) {
    for (const button of buttons) {
      button.onmousedown = (event) => event.preventDefault();
      button.addEventListener("click", () => {
        if (isInUse() && document.activeElement !== this.input) this.focus();
        if (button.dataset.key) this.type(button.dataset.key);
      });
    }
  }

  /** Whether the caret follows digits, which a minus would not be typed over. */
  get isAfterNumber() {
    return /^-?\d+$/.test(this.input.value.slice(0, this.input.selectionStart ?? 0));
  }

  /**
   * A minus after a number changes its sign, as on a calculator. Any other key begins the text anew.
   * @param {string} key
   */
  type(key) {
    const { input } = this;
    if (input.readOnly) return;
    const isSign = key === "-" && this.isAfterNumber;
    input.value = isSign ? `-${input.value}`.replace("--", "") : key;
    input.dispatchEvent(new Event("input"));
  }

  /** @param {Cell} cell */
  moveTo(cell) {
    this.cell = cell;
    this.diagram.lay(this.input, cell);
    this.input.ariaLabel = `${this.name} (${cell.join(", ")})`;
  }

  focus() {
    this.input.focus({ preventScroll: true });
    this.input.select();
  }
}
