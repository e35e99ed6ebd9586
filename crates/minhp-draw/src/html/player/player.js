// The player: which approach is shown, at which step, and whether it is playing.
//
//     const player = new Player(host);  player.load(recording);  player.remove();
//
// steps.js turns a recording into steps. A view (board.js, recurrence.js, calls.js, tree.js) fills
// a box and gives back the function that shows a step in it. narration.js has the words.

/** @import { Recording, Run } from "./steps.js" */
import { boardView } from "./board.js";
import { listView } from "./calls.js";
import { enable, find, findAs, make } from "./dom.js";
import { pressKey } from "./keys.js";
import { PLAYER_MARKUP } from "./markup.js";
import { countsAt, narrate } from "./narration.js";
import { recurrenceView } from "./recurrence.js";
import { replay } from "./steps.js";
import { treeKey, treeView } from "./tree.js";

/** @type {Record<string, string>} */
const ABOUT = {
  recursion: "Works a cell out again for every route that reaches it.",
  memo: "The same recursion, but it remembers each cell's need.",
  table: "No calls: the last cell, the last row, the last column, then the rest.",
};

/**
 * @typedef {object} Approach
 * @property {string} name
 * @property {string | undefined} leftOut Why it has no steps.
 * @property {Recording} board
 * @property {Run} run
 * @property {number} index The step that it is at: each approach keeps its own place.
 * @property {HTMLElement} tab
 */

export class Player {
  root = make("div", "player");
  /** @type {Approach[]} */
  approaches = [];
  /** @type {Approach | undefined} */
  chosen;
  /** @type {((index: number) => void)[]} */
  views = [];
  /** @type {number | undefined} The pending animation frame, while it plays. */
  frame;
  listeners = new AbortController();

  /**
   * Puts an empty player at the end of `host`.
   * @param {HTMLElement} host
   */
  constructor(host) {
    this.root.innerHTML = PLAYER_MARKUP;
    this.root.hidden = true;
    host.append(this.root);
    this.slider = findAs(this.root, ".slider", HTMLInputElement);
    this.speed = findAs(this.root, ".speed", HTMLSelectElement);
    this.part(".back").onclick = () => this.step(this.index - 1);
    this.part(".forward").onclick = () => this.step(this.index + 1);
    this.part(".play").onclick = () => this.toggle();
    this.slider.oninput = () => this.goTo(this.slider.valueAsNumber - 1);
    // A button that kept the focus after a click would take Space for itself.
    this.part(".controls").onclick = ({ target, detail }) => {
      if (target instanceof HTMLButtonElement && detail > 0) this.part(".deck").focus();
    };

    const { signal } = this.listeners;
    document.addEventListener("keydown", (event) => pressKey(this, event), { signal });
    // A phone also reports a resize whenever its address bar slides away.
    let width = innerWidth;
    const resize = () => {
      if (width !== innerWidth) this.build();
      width = innerWidth;
    };
    addEventListener("resize", resize, { signal });
  }

  /**
   * Shows another board, from its first step.
   * @param {Recording} board
   */
  load(board) {
    this.approaches = board.traces.map((trace, place) => {
      const tab = make("button", "", trace.name);
      tab.value = trace.name;
      tab.onclick = () => this.choose(place);
      const run = replay(trace, board.cols);
      return { name: trace.name, leftOut: trace.leftOut, board, run, index: 0, tab };
    });
    this.part(".approaches").replaceChildren(...this.approaches.map(({ tab }) => tab));
    this.root.hidden = false;
    this.choose(Math.max(this.approaches.findIndex(({ leftOut }) => !leftOut), 0));
  }

  /** Takes the player off the page, with everything that it listens to. */
  remove() {
    this.pause();
    this.listeners.abort();
    this.root.remove();
  }

  /** @param {string} selector */
  part(selector) {
    return find(this.root, selector);
  }

  get index() {
    return this.chosen?.index ?? 0;
  }

  get last() {
    return Math.max((this.chosen?.run.steps.length ?? 0) - 1, 0);
  }

  /** @param {number} place */
  choose(place) {
    const chosen = this.approaches.at(place);
    if (!chosen) return;
    this.pause();
    this.chosen = chosen;
    for (const { tab } of this.approaches) tab.ariaPressed = `${tab === chosen.tab}`;
    this.part(".about").textContent = ABOUT[chosen.name];
    this.part(".left-out").textContent = chosen.leftOut ?? "";
    this.part(".left-out").hidden = !chosen.leftOut;
    this.part(".stage").hidden = Boolean(chosen.leftOut);
    this.part(".stage").classList.toggle("no-calls", chosen.run.calls.length === 0);
    this.slider.max = `${this.last + 1}`;
    this.build();
  }

  build() {
    if (!this.chosen || this.chosen.leftOut) return;
    const { name, board, run } = this.chosen;
    /** @param {number} index */
    const goTo = (index) => this.goTo(index);
    this.views = [
      recurrenceView(this.part(".recurrence"), board, name, run),
      boardView(this.part(".board"), board, run),
    ];
    if (run.calls.length > 0) {
      this.views.push(listView(this.part(".calls"), run, goTo));
      this.views.push(treeView(this.part(".tree"), run, goTo));
      this.part(".tree-key").replaceChildren(...treeKey(run));
    }
    this.show(this.index);
  }

  /** @param {number} wanted */
  show(wanted) {
    if (!this.chosen || this.chosen.leftOut) return;
    const { board, run } = this.chosen;
    const index = Math.min(Math.max(wanted, 0), this.last);
    this.chosen.index = index;
    const { formula, remark } = narrate(board, run, index);
    this.part(".formula").replaceChildren(...formula);
    this.part(".remark").textContent = remark;
    this.part(".counts").replaceChildren(...countsAt(run, index));
    this.part(".position").textContent = `Step ${index + 1} of ${this.last + 1}`;
    enable(this.part(".back"), index > 0);
    enable(this.part(".forward"), index < this.last);
    this.slider.valueAsNumber = index + 1;
    for (const view of this.views) view(index);
  }

  /** @param {number} index */
  goTo(index) {
    this.pause();
    this.show(index);
  }

  /**
   * Goes to a step for someone who is watching the board.
   * @param {number} index
   */
  step(index) {
    this.goTo(index);
    this.bringIntoSight(".board .current");
  }

  /**
   * Scrolls the page so that a part is on the screen and clear of the controls, which stay on top.
   * Someone who has scrolled past the board is looking at the calls, and is left there.
   * @param {string} selector
   */
  bringIntoSight(selector) {
    if (!this.chosen || this.chosen.leftOut) return;
    const [deck, board, part] = [".deck", ".board", selector].map((selector) =>
      this.part(selector).getBoundingClientRect(),
    );
    if (board.bottom < deck.bottom + board.height / 3) return;
    const clear = Math.max(deck.bottom, 0);
    scrollBy(0, Math.min(part.top - clear, 0) || Math.max(part.bottom + 8 - innerHeight, 0));
  }

  toggle() {
    if (this.frame !== undefined) this.pause();
    else if (this.last > 0) this.play();
  }

  play() {
    this.part(".play").textContent = "Pause";
    // A screen reader could not keep up.
    this.part(".narration").ariaLive = "off";
    this.show(this.index === this.last ? 0 : this.index + 1);
    this.bringIntoSight(".board");
    let before = performance.now();
    let due = 0;
    const tick = () => {
      // A hidden page gets no frames, and must not leap ahead when it is seen again.
      const now = performance.now();
      due += (Math.min(now - before, 250) / 1000) * Number(this.speed.value);
      before = now;
      if (due >= 1) this.show(this.index + Math.floor(due));
      due %= 1;
      if (this.index === this.last) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  pause() {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.part(".play").textContent = "Play";
    this.part(".narration").ariaLive = "polite";
  }
}
