// The view that edits the board and its rules, and shows the answer.

/** @import { App } from "./app.js" */
/** @import { Cell, Solved } from "./engine.js" */
import { find, findAs, make } from "../../minhp-draw/src/html/player/dom.js";
import { problemOf } from "./engine.js";
import { CellField, setText } from "./field.js";
import { toast } from "./report.js";
import { DiagramView, isSameCell, scrollTogether } from "./diagram.js";

/**
 * @typedef {{kind: string, cell?: Cell, text?: string, floor?: string, cap?: string}} Edit
 *
 * @typedef {object} Typing The keystrokes in one field, which are undone as one.
 * @property {HTMLInputElement} input
 * @property {Edit} edit What the latest of them asks for.
 * @property {string} [before] The setup before the first.
 */

const WALL_TEXT = "#";
/** @type {Record<string, {axis: number, by: number}>} */
const RESHAPES = {
  addRow: { axis: 0, by: 1 },
  addColumn: { axis: 1, by: 1 },
  removeRow: { axis: 0, by: -1 },
  removeColumn: { axis: 1, by: -1 },
};

export class EditView {
  root = find(document, "#edit");
  board = new DiagramView(find(this.root, ".board"));
  wrong = new DiagramView(find(this.root, ".wrong"));
  needs = new DiagramView(find(this.root, ".needs"));
  field = new CellField(this.board, "Cell", (cell) => this.pick(cell));
  floor = findAs(this.root, "#floor", HTMLInputElement);
  cap = findAs(this.root, "#cap", HTMLInputElement);
  /** @type {Solved | undefined} As it was last shown. */
  solved;
  /** Until a cell is picked, rows and columns come and go at the board's end. */
  isPicked = false;
  /** @type {Typing | undefined} */
  typing;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const { input } = this.field;
    this.follow(input, (text) => ({ kind: "write", cell: this.field.cell, text }));
    this.follow(this.floor, (floor) => ({ kind: "limits", floor }));
    this.follow(this.cap, (cap) => ({ kind: "limits", cap }));
    input.onfocus = () => this.pick(this.field.cell);
    input.addEventListener("keydown", ({ key }) => key === "Enter" && this.pickNext());
    find(this.root, "#next-cell").onclick = () => this.pickNext();
    this.needs.onPick = this.board.onPick;
    scrollTogether(this.board, this.needs);

    for (const id of [...Object.keys(RESHAPES), "wall"]) {
      find(this.root, `#${id}`).onclick = () => {
        this.finish();
        app.act(() => (id === "wall" ? this.toggleWall() : this.reshape(id)));
      };
    }
    this.field.keepFocusFrom(this.root.querySelectorAll("button"), () => this.isPicked);
  }

  /** A board that is too large to edit has none. */
  get cells() {
    return this.solved?.small?.cells ?? [[""]];
  }

  /**
   * Lets the answer follow each keystroke in a field.
   * @param {HTMLInputElement} input
   * @param {(text: string) => Edit} editFor
   */
  follow(input, editFor) {
    input.oninput = () => {
      const edit = editFor(input.value);
      const typing = Object.assign((this.typing ??= { input, edit }), { edit });
      this.app.act(async () => {
        typing.before ??= this.app.state.setup;
        // Half a number is no fault yet, so only the field's colour tells of it.
        const problem = await this.apply(edit, typing).catch(problemOf);
        const isStill = typing === this.typing && !["", "-"].includes(input.value);
        input.ariaInvalid = `${Boolean(problem) && isStill}`;
      });
    };
    input.onblur = () => this.finish();
    input.onkeydown = ({ key }) => {
      if (key === "Enter" || key === "Escape") this.finish(key === "Enter");
    };
  }

  /** Ends the typing. All of it is taken back if it is not to be kept, or if it is refused. */
  finish(isKept = true) {
    const typing = this.typing;
    if (!typing) return;
    this.typing = undefined;
    this.app.act(async () => {
      const problem = isKept && (await this.apply(typing.edit, typing).catch(problemOf));
      if (problem) toast(problem.message);
      if ((problem || !isKept) && typing.before) await this.app.change(typing.before, typing);
    });
  }

  /**
   * @param {Edit} edit
   * @param {object} [group]
   */
  async apply(edit, group) {
    await this.app.change(await this.app.ask("edit", { edit }), group, this.coveredAfter(edit));
    return undefined;
  }

  /**
   * The values under the walls once this edit is made. They move with their rows and columns.
   * @param {Edit} edit
   */
  coveredAfter({ kind, cell, text }) {
    const { covered } = this.app.state.progress;
    if (!cell) return covered;
    if (kind === "write") {
      const value = this.cells[cell[0]][cell[1]];
      const isCovered = text?.trim() === WALL_TEXT && value !== WALL_TEXT;
      return isCovered ? [{ cell, text: value }, ...covered] : covered;
    }
    const { axis, by } = RESHAPES[kind];
    const kept = covered.filter((under) => by > 0 || under.cell[axis] !== cell[axis]);
    return structuredClone(kept).map((under) => {
      if (under.cell[axis] > cell[axis]) under.cell[axis] += by;
      return under;
    });
  }

  /** @param {string} kind */
  async reshape(kind) {
    /** @type {Cell} */
    const last = [this.cells.length - 1, this.cells[0].length - 1];
    await this.apply({ kind, cell: this.isPicked ? this.field.cell : last });
    // What was added is picked, so that the next removal takes just that.
    const [row, col] = this.field.cell;
    if (this.isPicked && kind === "addRow") this.pick([row + 1, col]);
    if (this.isPicked && kind === "addColumn") this.pick([row, col + 1]);
  }

  async toggleWall() {
    if (!this.isPicked) return toast("Pick a cell first.");
    const { cell } = this.field;
    const under = this.app.state.progress.covered.find((under) => isSameCell(under.cell, cell));
    const text = this.cells[cell[0]][cell[1]] === WALL_TEXT ? (under?.text ?? "0") : WALL_TEXT;
    await this.apply({ kind: "write", cell, text });
  }

  /** @param {Cell} cell */
  pick(cell) {
    this.finish();
    this.isPicked = true;
    this.showField(cell);
    this.showCellText();
    this.board.revealMark();
  }

  /** The next cell in reading order, and after the last the first. */
  pickNext() {
    const [row, col] = this.field.cell;
    const isRowEnd = col + 1 === this.cells[0].length;
    this.pick(isRowEnd ? [(row + 1) % this.cells.length, 0] : [row, col + 1]);
  }

  /** @param {Cell} wanted It may have been removed. */
  showField(wanted) {
    const row = Math.min(wanted[0], this.cells.length - 1);
    const col = Math.min(wanted[1], this.cells[0].length - 1);
    this.field.moveTo([row, col]);
    // A diagram that has scrolled shows no row or column numbers.
    if (this.isPicked) find(this.root, ".board small").textContent = `type over (${row}, ${col})`;
    for (const diagram of [this.board, this.needs]) {
      diagram.mark({ picked: this.isPicked ? [[row, col]] : [] });
    }
  }

  async render() {
    const solved = await this.app.ask("solve");
    const { trap } = this.app.state.progress;
    const detour = trap ? await this.app.ask("detour", { trap }) : undefined;
    const { headline, small, large } = (this.solved = solved);
    find(this.root, "h1").textContent = headline;
    this.root.classList.toggle("is-large", !small);
    find(this.root, ".large").innerHTML = large?.figure ?? "";
    if (large) find(this.root, ".large").append(make("p", "notice", large.why));
    if (small) {
      this.board.show(small.board);
      this.needs.show(small.needs);
      this.showField(this.field.cell);
      find(this.root, ".chart").innerHTML = small.chart ?? "";
      find(this.root, ".overview").innerHTML = small.overview ?? "";
      find(this.root, ".caption").innerHTML = small.caption;
    }
    this.wrong.host.hidden = !detour;
    if (detour) {
      find(this.wrong.host, "h3").textContent = detour.title;
      this.wrong.show(detour.wrong);
    }
    find(this.root, ".reason").textContent = detour?.reason ?? "";
    return solved;
  }

  showCellText() {
    const [row, col] = this.field.cell;
    setText(this.field.input, this.cells[row]?.[col] ?? "");
  }

  /** Fields are written only now, since an earlier redraw would show a number half typed. */
  onIdle() {
    if (!this.solved) return;
    const typedIn = this.typing?.input;
    if (typedIn !== this.field.input) this.showCellText();
    if (typedIn !== this.floor) setText(this.floor, this.solved.floor);
    if (typedIn !== this.cap) setText(this.cap, this.solved.cap);
  }

  interrupt() {
    this.typing = undefined;
  }

  enter() {
    if (this.isPicked) this.field.focus();
  }
}
