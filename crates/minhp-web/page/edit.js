// The view that edits the board and its rules, and shows the answer.

/** @import { App } from "./app.js" */
/** @import { Cell } from "./engine.js" */
import { enable, find, findAs, make } from "../../minhp-draw/src/html/player/dom.js";
import { problemOf } from "./engine.js";
import { CellField } from "./field.js";
import { toast } from "./report.js";
import { SheetView, scrollTogether } from "./sheet.js";

export class EditView {
  root = find(document, "#edit");
  board = new SheetView(find(this.root, ".board"));
  needs = new SheetView(find(this.root, ".needs"));
  field = new CellField(this.board, "Cell", (cell) => this.pick(cell));
  floor = findAs(this.root, "#floor", HTMLInputElement);
  cap = findAs(this.root, "#cap", HTMLInputElement);
  /** @type {string[][]} */
  cells = [];
  /** Until a cell is picked, rows and columns come and go at the board's end. */
  isPicked = false;
  /** @type {{before?: string} | undefined} While a field is being typed in: the setup before that. */
  typing;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const { input } = this.field;
    const write = () => ({ kind: "write", cell: this.field.cell, text: input.value });
    const limits = () => ({ kind: "limits", floor: this.floor.value, cap: this.cap.value });
    this.follow(input, write);
    this.follow(this.floor, limits);
    this.follow(this.cap, limits);
    this.finishCell = () => this.finish(write());
    input.onfocus = () => this.pick(this.field.cell);
    input.addEventListener("keydown", ({ key }) => key === "Enter" && this.pickNext());
    this.needs.onPick = this.board.onPick;
    scrollTogether(this.board, this.needs);

    for (const kind of ["addRow", "addColumn", "removeRow", "removeColumn"]) {
      find(this.root, `#${kind}`).onclick = () => app.act(() => this.reshape(kind));
    }
    find(this.root, "#wall").onclick = () => app.act(() => this.toggleWall());
    find(this.root, "#undo").onclick = () => this.travel("undo");
    find(this.root, "#redo").onclick = () => this.travel("redo");
    document.addEventListener("keydown", (event) => this.press(event));
  }

  /**
   * Lets the answer follow each keystroke in a field.
   * @param {HTMLInputElement} input
   * @param {() => object} edit The edit that its text asks for.
   */
  follow(input, edit) {
    input.oninput = () => {
      const [typing, wanted] = [(this.typing ??= {}), edit()];
      this.app.act(async () => {
        typing.before ??= this.app.state.setup;
        // Half a number is no fault yet, so only the field's colour tells of it.
        const problem = await this.apply(wanted, typing).catch(problemOf);
        const isStill = typing === this.typing && !["", "-"].includes(input.value);
        input.ariaInvalid = `${Boolean(problem) && isStill}`;
      });
    };
    input.onblur = () => this.finish(edit());
    input.onkeydown = ({ key }) => {
      if (key === "Enter") this.finish(edit());
      if (key === "Escape") this.finish(undefined);
    };
  }

  /**
   * Ends the typing with this edit. With none, or one that is refused, all of it is taken back.
   * @param {object | undefined} edit
   */
  finish(edit) {
    const typing = this.typing;
    if (!typing) return;
    this.typing = undefined;
    this.app.act(async () => {
      const problem = edit && (await this.apply(edit, typing).catch(problemOf));
      if (problem) toast(problem.message);
      if ((problem || !edit) && typing.before) await this.app.change(typing.before, typing);
    });
  }

  /**
   * @param {object} edit
   * @param {object} [group]
   */
  async apply(edit, group) {
    await this.app.change(await this.app.ask("edit", { edit }), group);
    return undefined;
  }

  /** @param {string} kind */
  async reshape(kind) {
    const last = [this.cells.length - 1, this.cells[0].length - 1];
    await this.apply({ kind, cell: this.isPicked ? this.field.cell : last });
    // What was added is picked, so that the next removal takes just that.
    const [row, col] = this.field.cell;
    if (this.isPicked && kind === "addRow") this.pick([row + 1, col]);
    if (this.isPicked && kind === "addColumn") this.pick([row, col + 1]);
  }

  async toggleWall() {
    if (!this.isPicked) return toast("Pick a cell first.");
    const [row, col] = this.field.cell;
    const text = this.cells[row][col] === "#" ? "0" : "#";
    await this.apply({ kind: "write", cell: [row, col], text });
  }

  /** @param {"undo" | "redo"} way */
  travel(way) {
    const { app } = this;
    this.typing = undefined;
    app.act(() =>
      way === "undo" ? app.travel(app.past, app.future) : app.travel(app.future, app.past),
    );
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    if (this.root.hidden || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    this.travel(key === "z" && !event.shiftKey ? "undo" : "redo");
  }

  /** @param {Cell} cell */
  pick(cell) {
    this.finishCell();
    this.isPicked = true;
    this.showField(cell);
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
    if (this.typing) this.board.lay(this.field.input, [row, col]);
    else this.field.moveTo([row, col], this.cells[row][col]);
    // A sheet that has scrolled shows no row or column numbers.
    if (this.isPicked) find(this.root, ".board small").textContent = `type over (${row}, ${col})`;
    for (const sheet of [this.board, this.needs]) {
      sheet.mark({ picked: this.isPicked ? [[row, col]] : [] });
    }
  }

  async render() {
    const solved = await this.app.ask("solve");
    const { headline, floor, cap, small, large } = solved;
    find(this.root, "h1").textContent = headline;
    if (!this.typing) {
      [this.floor.value, this.cap.value] = [floor, cap];
      this.floor.ariaInvalid = this.cap.ariaInvalid = null;
    }
    enable(find(this.root, "#undo"), this.app.past.length > 0);
    enable(find(this.root, "#redo"), this.app.future.length > 0);
    this.root.classList.toggle("is-large", !small);
    find(this.root, ".large").innerHTML = large?.figure ?? "";
    if (large) find(this.root, ".large").append(make("p", "notice", large.why));
    if (small) {
      this.cells = small.cells;
      this.board.show(small.board);
      this.needs.show(small.needs);
      this.showField(this.field.cell);
      find(this.root, ".chart").innerHTML = small.chart ?? "";
      find(this.root, ".overview").innerHTML = small.overview ?? "";
      find(this.root, ".caption").innerHTML = small.caption;
    }
    return solved;
  }
}
