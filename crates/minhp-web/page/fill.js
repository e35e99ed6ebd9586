// The view in which the learner fills in the table of needs.

/** @import { App } from "./app.js" */
/** @import { Cell, Quiz } from "./engine.js" */
import { enable, find, make } from "../../minhp-draw/src/html/player/dom.js";
import { problemOf } from "./engine.js";
import { CellField, setRefusedText, setText } from "./field.js";
import { DiagramView, isSameCell, scrollTogether } from "./diagram.js";

const FIRST_WORDS =
  "Work backwards. With how little health can you arrive at the marked cell, and still finish?";

export class FillView {
  root = find(document, "#fill");
  /** @readonly */
  exercise = "known";
  board = new DiagramView(find(this.root, ".board"));
  needs = new DiagramView(find(this.root, ".needs"));
  field = new CellField(this.needs, "Need of", (cell) => {
    setText(this.field.input, "");
    this.pick(cell);
    this.afterRender();
  });
  /** @type {Quiz | undefined} As it was last shown. */
  table;
  /** @type {Cell[] | undefined} The list of known cells to which the reply belongs. */
  repliedTo;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    const { input } = this.field;
    this.board.onPick = this.needs.onPick;
    scrollTogether(this.board, this.needs);
    input.onkeydown = ({ key }) => {
      if (key === "Enter") this.submit(input.value);
    };
    find(this.root, "#check").onclick = () => this.submit(input.value);
    find(this.root, "#show-me").onclick = () => this.submit(null);
    find(this.root, "#clear").onclick = () => {
      app.interrupt(async () => {
        if (app.state.progress.known.length > 0) await app.advance("known", []);
      });
    };
    this.field.keepFocusFrom(this.root.querySelectorAll("button"));
    visualViewport?.addEventListener("resize", () => this.root.hidden || this.afterRender());
  }

  /** @param {Cell} cell */
  isOpen(cell) {
    return Boolean(this.table?.unknown.some((open) => isSameCell(open, cell)));
  }

  /** @param {string | null} guess Null asks to be shown. */
  submit(guess) {
    const { input } = this.field;
    if (guess?.trim() === "") return;
    // The next need may be typed before this one is marked.
    setText(input, "");
    this.app.act(async () => {
      const [{ cell }, { known }] = [this.field, this.app.state.progress];
      if (!this.isOpen(cell)) return;
      const { isRight, reason } = await this.app
        .ask("mark", { known, cell, guess })
        .catch((error) => ({ isRight: false, reason: problemOf(error).message }));
      const verdict = !isRight ? "Not yet. " : guess === null ? "" : "Right. ";
      this.reply(isRight ? "is-right" : "is-wrong", make("b", "", verdict), reason);
      if (isRight) return this.app.advance("known", (this.repliedTo = [...known, cell]));
      if (!input.value) setRefusedText(input, guess ?? "");
    });
  }

  /**
   * @param {string} className
   * @param {...(Node | string)} words
   */
  reply(className, ...words) {
    const box = find(this.root, ".reply");
    box.className = `reply notice ${className}`;
    box.replaceChildren(...words);
  }

  /** @param {Cell} cell */
  pick(cell) {
    const [row, col] = cell;
    const [isOpen, isFull] = [this.isOpen(cell), this.table?.unknown.length === 0];
    this.field.moveTo(cell);
    // The field can pass over a cell that is known, and then lets its need show through.
    this.field.input.readOnly = !isOpen;
    const value = this.table?.cells[row][col];
    const holds = value === "#" ? "is a wall" : `holds ${value}`;
    find(this.root, ".question").textContent = isFull
      ? "The table is full: the first cell's need is the answer"
      : `Cell (${row}, ${col}) ${holds}.${isOpen ? " What is its need?" : ""}`;
    for (const id of ["#check", "#show-me"]) enable(find(this.root, id), isOpen);

    const picked = isFull ? [] : [cell];
    this.board.mark({ picked });
    this.needs.mark({ picked, reads: isOpen ? [[row, col + 1], [row + 1, col]] : [] });
  }

  async render() {
    const { known } = this.app.state.progress;
    const table = await this.app.ask("table", { known });
    this.table = table;
    find(this.root, "h1").textContent = table.headline ?? "Fill in the table of needs";
    find(this.root, ".about").textContent = table.about;
    find(this.root, ".left").textContent = table.headline ? "" : `${table.unknown.length} to go`;
    if (known !== this.repliedTo) this.reply("", known.length > 0 ? "Carry on." : FIRST_WORDS);
    this.repliedTo = known;
    this.board.show(table.board);
    this.needs.show(table.needs);
    this.pick(table.unknown[0] ?? [0, 0]);
    return table;
  }

  interrupt() {
    setText(this.field.input, "");
  }

  enter() {
    this.field.focus();
  }

  afterRender() {
    this.board.revealMark();
    this.needs.revealMark();
    this.needs.revealAbove(find(this.root, ".side"));
  }
}
