// One of the module's drawings, with marks laid over its cells.

/** @import { Cell, Diagram } from "./engine.js" */
import { make, reveal, revealAbove } from "../../minhp-draw/src/html/player/dom.js";
import { patch } from "./patch.js";

/** A diagram shrinks to fit until its numbers are this small, and scrolls from there on. */
const LEAST_FONT = 12;

/**
 * @param {Cell} one
 * @param {Cell} other
 */
export function isSameCell(one, other) {
  return one[0] === other[0] && one[1] === other[1];
}

/**
 * Keeps the same cells in sight on some diagrams of one size.
 * @param {...DiagramView} diagrams
 */
export function scrollTogether(...diagrams) {
  /** @type {Map<Element, string>} Where this function last scrolled each box to. */
  const put = new Map();
  /** @param {Element} box */
  const place = (box) => `${box.scrollLeft} ${box.scrollTop}`;
  for (const { scroller } of diagrams) {
    scroller.onscroll = () => {
      // Scrolling a box fires its own event later, which must not scroll the first box back.
      if (put.get(scroller) === place(scroller)) return;
      for (const { scroller: other } of diagrams) {
        if (other !== scroller) other.scrollTo(scroller.scrollLeft, scroller.scrollTop);
        put.set(other, place(other));
      }
    };
  }
}

export class DiagramView {
  drawing = make("div", "drawing");
  marks = make("div", "");
  paper = make("div", "paper", this.drawing, this.marks);
  scroller = make("div", "scroller", this.paper);
  legend = make("div", "legend");
  /** @type {Diagram | undefined} */
  diagram;
  /** @type {((cell: Cell) => void) | undefined} */
  onPick;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
    host.append(this.scroller, this.legend);
    this.drawing.onclick = (click) => {
      const cell = this.cellAt(click);
      if (cell) this.onPick?.(cell);
    };
  }

  /** @param {Diagram} diagram Its markup is the module's, and holds nothing that a user wrote. */
  show(diagram) {
    if (diagram.svg !== this.diagram?.svg) patch(this.drawing, diagram.svg);
    this.legend.innerHTML = diagram.key ?? "";
    this.diagram = diagram;
    const { size, fontSize } = diagram;
    this.host.style.setProperty("--width", `${size[0]}px`);
    this.host.style.setProperty("--least-width", `${(size[0] * LEAST_FONT) / fontSize}px`);
    this.host.style.setProperty("--font", `${fontSize}px`);
    this.paper.style.cursor = this.onPick ? "" : "auto";
  }

  /** @param {Cell} cell */
  has([row, col]) {
    const [rows, cols] = this.diagram?.shape ?? [0, 0];
    return row >= 0 && col >= 0 && row < rows && col < cols;
  }

  /**
   * @param {MouseEvent} pointer
   * @returns {Cell | undefined}
   */
  cellAt(pointer) {
    if (!this.diagram) return undefined;
    const { size, origin, pitch } = this.diagram;
    const frame = this.paper.getBoundingClientRect();
    /** @type {(offset: number, axis: number) => number} */
    const place = (offset, axis) =>
      Math.floor(((offset * size[0]) / frame.width - origin[axis]) / pitch[axis]);
    /** @type {Cell} */
    const cell = [place(pointer.y - frame.y, 1), place(pointer.x - frame.x, 0)];
    return this.has(cell) ? cell : undefined;
  }

  /**
   * Lays an element of the paper over a cell, in percentages, which hold at any scale.
   * @param {HTMLElement} element
   * @param {Cell} cell
   */
  lay(element, [row, col]) {
    if (!this.diagram) return;
    const { size, origin, pitch } = this.diagram;
    /** @type {(length: number, axis: number) => string} */
    const share = (length, axis) => `${(100 * length) / size[axis]}%`;
    element.style.left = share(origin[0] + col * pitch[0], 0);
    element.style.top = share(origin[1] + row * pitch[1], 1);
    element.style.width = share(pitch[0], 0);
    element.style.height = share(pitch[1], 1);
  }

  /**
   * Replaces the marks. Each key is a class, and its cells that are on the board get that mark.
   * @param {Record<string, Cell[]>} marks
   */
  mark(marks) {
    this.marks.replaceChildren();
    for (const [className, cells] of Object.entries(marks)) {
      for (const cell of cells.filter((cell) => this.has(cell))) {
        this.lay(this.marks.appendChild(make("i", `over ${className}`)), cell);
      }
    }
  }

  /** Scrolls the diagram to its first mark, with room for that cell's neighbours. */
  revealMark() {
    const [across, down] = this.diagram?.pitch ?? [0, 0];
    const mark = this.marks.firstElementChild;
    if (mark) reveal(this.scroller, mark, { across: across + 24, down: down + 24 });
  }

  /**
   * Scrolls the page to that mark and half the cell below it, if they are behind these controls.
   * @param {Element} controls
   */
  revealAbove(controls) {
    const mark = this.marks.firstElementChild?.getBoundingClientRect();
    if (mark) revealAbove(controls, { top: mark.top, bottom: mark.bottom + mark.height / 2 });
  }
}
