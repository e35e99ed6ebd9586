// The view in which the learner picks a starting health and walks, with the answer hidden.

/** @import { App } from "./app.js" */
/** @import { Cell, Game } from "./engine.js" */
import { enable, find, findAs } from "../../minhp-draw/src/html/player/dom.js";
import { setRefusedText } from "./field.js";
import { DiagramView, isSameCell, scrollTogether } from "./diagram.js";

/** @type {Record<string, string | undefined>} */
const MOVE_KEYS = { ArrowRight: "R", r: "R", ArrowDown: "D", d: "D" };

export class PlayView {
  root = find(document, "#play");
  /** @readonly */
  exercise = "game";
  board = new DiagramView(find(this.root, ".board"));
  best = new DiagramView(find(this.root, ".best"));
  start = findAs(this.root, "#start", HTMLInputElement);
  /** @type {Game | undefined} As it was last shown. */
  game;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    find(this.root, "form").onsubmit = (event) => {
      event.preventDefault();
      app.act(() => this.begin());
    };
    find(this.root, "#right").onclick = () => app.act(() => this.move("R"));
    find(this.root, "#down").onclick = () => app.act(() => this.move("D"));
    find(this.root, "#take-back").onclick = () => app.act(() => this.takeBack());
    find(this.root, "#again").onclick = () => app.act(() => this.reset());
    scrollTogether(this.board, this.best);
    this.board.onPick = (cell) => app.act(() => this.tap(cell));
    document.addEventListener("keydown", (event) => this.press(event));
  }

  async begin() {
    const game = { start: this.start.value, moves: "" };
    // A start that is refused is never kept.
    await this.app.ask("play", game).catch((refusal) => {
      setRefusedText(this.start, game.start);
      throw refusal;
    });
    await this.app.advance("game", game);
    find(this.root, this.game?.ending ? "#again" : "#right").focus();
  }

  async reset() {
    if (this.game) await this.app.advance("game", null);
    this.enter();
  }

  /** @param {string} move */
  canMove(move) {
    return Boolean(this.game?.waysOn.some((way) => way.move === move));
  }

  /** @param {string} move */
  async move(move) {
    const { game } = this.app.state.progress;
    if (!game || !this.canMove(move)) return;
    await this.app.advance("game", { ...game, moves: game.moves + move });
  }

  async takeBack() {
    const { game } = this.app.state.progress;
    if (game?.moves) await this.app.advance("game", { ...game, moves: game.moves.slice(0, -1) });
  }

  /** @param {Cell} cell */
  async tap(cell) {
    if (!this.game) return this.enter();
    const way = this.game.waysOn.find((way) => isSameCell(way.cell, cell));
    if (way) await this.move(way.move);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const isTyping = target instanceof Element && target.closest("input, dialog");
    if (this.root.hidden || !this.game || isTyping || altKey || ctrlKey || metaKey) return;
    // Once the walk is over, the arrows scroll again.
    const move = this.game.ending ? undefined : (MOVE_KEYS[key] ?? MOVE_KEYS[key.toLowerCase()]);
    if (!move && key !== "Backspace") return;
    event.preventDefault();
    this.app.act(() => (move ? this.move(move) : this.takeBack()));
  }

  async render() {
    const wanted = this.app.state.progress.game;
    const game = wanted ? await this.app.ask("play", wanted) : undefined;
    const shown = game ?? (await this.app.ask("board"));
    this.game = game;
    /** @param {string} selector */
    const part = (selector) => find(this.root, selector);
    part("h1").textContent = game?.headline ?? "How little health gets you across?";
    part(".remark").textContent = game
      ? `${game.remark} ${game.ending?.verdict ?? ""}`
      : "Pick the least that you think will do, and walk. The answer stays hidden until the end.";
    part(".caption").textContent = game?.ending?.reasons ?? "";
    part(".if-ready").hidden = Boolean(game);
    part(".if-started").hidden = !game;
    enable(part("#right"), this.canMove("R"));
    enable(part("#down"), this.canMove("D"));
    enable(part("#take-back"), Boolean(wanted?.moves));

    part(".board h3").textContent = game?.chart ? "Your route" : "Board";
    this.board.show(shown.board);
    this.root.classList.toggle("is-over", Boolean(game?.ending));
    part(".chart").innerHTML = game?.chart ?? "";
    part(".best").hidden = !game?.ending?.best;
    if (game?.ending?.best) this.best.show(game.ending.best);
    // At the end, both diagrams show where the routes part, or else where the walk stopped.
    const here = game ? [game.ending?.turn ?? game.cell] : [];
    this.board.mark({ here, open: game?.waysOn.map(({ cell }) => cell) ?? [] });
    this.best.mark({ here });
    return shown;
  }

  enter() {
    if (this.game) return;
    this.start.focus();
    this.start.select();
  }

  afterRender() {
    this.board.revealMark();
    if (!this.game?.ending) return this.board.revealAbove(find(this.root, ".top"));
    this.best.revealMark();
    const { top } = find(this.root, ".caption").getBoundingClientRect();
    const { bottom } = this.board.scroller.getBoundingClientRect();
    const controls = find(this.root, ".top");
    const isOverPage = getComputedStyle(controls).position === "fixed";
    const edge = isOverPage ? controls.getBoundingClientRect().top : innerHeight;
    scrollBy(0, Math.min(top, Math.max(bottom - edge, 0)));
  }
}
