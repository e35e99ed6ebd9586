// The player: which approach is shown, at which step, and whether it is playing.
//
//     const player = new Player(host);  player.load(recording);
//
// steps.js turns a recording into steps. A view (board.js, program.js, calls.js, tree.js) fills
// a box and gives back the function that shows a step in it. narration.js has the words.

/** @import { Recording, Trace } from "./steps.js" */
import { boardView } from "./board.js";
import { listView } from "./calls.js";
import { copyLines } from "./copy.js";
import { enable, find, findAs, make, revealAbove } from "./dom.js";
import { pressKey } from "./keys.js";
import { PLAYER_MARKUP } from "./markup.js";
import { countsAt, narrate } from "./narration.js";
import { caveatFor, programView } from "./program.js";
import { Run } from "./steps.js";
import { treeKey, treeView } from "./tree.js";

/** @type {Record<string, {how: string, time: string, memory: string}>} */
const ABOUT = {
  recursion: {
    how: "Works a cell out again each time that it is asked for.",
    time: "2^(rows + cols)",
    memory: "rows + cols",
  },
  memo: {
    how: "The same recursion, but it remembers each cell's need.",
    time: "rows × cols",
    memory: "rows × cols",
  },
  table: {
    how: "No calls: the last cell, the last row, the last column, then the rest.",
    time: "rows × cols",
    memory: "rows × cols",
  },
  "one row": {
    how: "The table, but each need is written over the one below it. The command calls it “sweep”.",
    time: "rows × cols",
    memory: "cols",
  },
};

/**
 * @typedef {object} Approach
 * @property {Trace} trace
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
  /** @type {number | undefined} The approach that the user picked last, on any board. */
  wanted;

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
    this.language = findAs(this.root, ".language", HTMLSelectElement);
    this.language.onchange = () => this.build();
    this.part(".back").onclick = () => this.goTo(this.index - 1);
    this.part(".forward").onclick = () => this.goTo(this.index + 1);
    this.part(".play").onclick = () => this.toggle();
    this.slider.oninput = () => this.goTo(this.slider.valueAsNumber - 1);
    this.part(".copy").onclick = () => this.copy();
    // A button that kept the focus after a click would take Space for itself.
    this.part(".stage").onclick = ({ target, detail }) => {
      if (!(target instanceof HTMLButtonElement) || detail === 0) return;
      this.part(".deck").focus({ preventScroll: true });
    };

    document.addEventListener("keydown", (event) => pressKey(this, event));
    // A phone also reports a resize whenever its address bar slides away.
    let width = innerWidth;
    const resize = () => {
      if (width !== innerWidth) this.build();
      width = innerWidth;
    };
    addEventListener("resize", resize);
  }

  /**
   * Shows another board, from its first step.
   * @param {Recording} board
   */
  load(board) {
    this.approaches = board.traces.map((trace, position) => {
      const tab = make("button", "", trace.name);
      tab.value = trace.name;
      tab.onclick = () => this.choose(position);
      return { trace, run: new Run(board, trace.events), index: 0, tab };
    });
    this.part(".approaches").replaceChildren(...this.approaches.map(({ tab }) => tab));
    if (this.language.length === 0) {
      this.language.append(...Object.keys(board.traces[0].programs).map((name) => new Option(name)));
    }
    this.part(".caveat").textContent = caveatFor(board);
    this.root.hidden = false;
    const shown = this.approaches.filter(({ trace }) => !trace.leftOut);
    const wanted = shown.find((approach) => approach === this.approaches[this.wanted ?? 0]);
    this.open(wanted ?? shown.at(0) ?? this.approaches[0]);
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

  /** @param {number} position */
  choose(position) {
    this.wanted = position;
    this.open(this.approaches[position]);
    this.bringIntoSight();
  }

  async copy() {
    const isCopied = await copyLines(this.part(".program ol"));
    this.part(".copied").textContent = isCopied ? "Copied." : "Refused: copy the selection yourself.";
  }

  /** @param {Approach} chosen */
  open(chosen) {
    this.pause();
    this.chosen = chosen;
    const { name, leftOut } = chosen.trace;
    const { how, time, memory } = ABOUT[name];
    for (const { tab } of this.approaches) tab.ariaPressed = `${tab === chosen.tab}`;
    this.part(".about").textContent = how;
    this.part(".cost").textContent = `Time O(${time}), memory O(${memory}).`;
    this.part(".left-out").textContent = leftOut;
    this.part(".left-out").hidden = !leftOut;
    this.part(".stage").hidden = Boolean(leftOut);
    this.part(".stage").classList.toggle("no-calls", chosen.run.calls.length === 0);
    this.slider.max = `${this.last + 1}`;
    this.build();
  }

  /** Lays the views out at their present size, so the player must be on the page and not hidden. */
  build() {
    if (!this.chosen || this.chosen.trace.leftOut) return;
    const { trace, run } = this.chosen;
    const keepsOneRow = trace.name === "one row";
    /** @param {number} index */
    const goTo = (index) => {
      this.pause();
      this.show(index);
    };
    this.part(".copied").textContent = "";
    this.part(".if-forgets").hidden = !keepsOneRow;
    this.views = [
      programView(this.part(".program"), trace.programs[this.language.value], run),
      boardView(this.part(".board"), run, keepsOneRow),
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
    if (!this.chosen || this.chosen.trace.leftOut) return;
    const { run } = this.chosen;
    const index = Math.min(Math.max(wanted, 0), this.last);
    this.chosen.index = index;
    const { formula, remark } = narrate(run, index);
    this.part(".formula").replaceChildren(...formula);
    this.part(".remark").textContent = remark;
    this.part(".counts").replaceChildren(...countsAt(run, index));
    this.part(".position").textContent = `Step ${index + 1} of ${this.last + 1}`;
    enable(this.part(".back"), index > 0);
    enable(this.part(".forward"), index < this.last);
    this.slider.valueAsNumber = index + 1;
    for (const view of this.views) view(index);
  }

  /**
   * Goes to a step for someone who is watching the board.
   * @param {number} index
   */
  goTo(index) {
    this.pause();
    this.show(index);
    this.bringIntoSight();
  }

  /**
   * Shows the board, the program and the deck, which fit the window together. Each box follows the
   * steps within itself. Someone who has scrolled past the board is looking at what is below it,
   * and is left there.
   */
  bringIntoSight() {
    /** @param {string} selector */
    const frame = (selector) => this.part(selector).getBoundingClientRect();
    if (frame(".board").bottom <= frame(".board").height / 3) return;
    scrollBy(0, Math.max(frame(".deck").bottom - innerHeight, 0));
    const bottom = Math.max(frame(".board").bottom, frame(".program").bottom);
    revealAbove(this.part(".deck"), { top: frame(".board").top, bottom });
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
    this.bringIntoSight();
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
