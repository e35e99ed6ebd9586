// What the whole page shares: the setup and its history, the view that is shown, and the queue in
// which the learner's actions run.

/** @import { Cell, Engine, Problem, Reading } from "./engine.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Way } from "./undo.js" */
import { enable, find } from "../../minhp-draw/src/html/player/dom.js";
import { remember } from "./address.js";
import { dropAnchor, holdStill } from "./anchor.js";
import { EngineFailure, Refusal, problemOf } from "./engine.js";
import { showPicker } from "./picker.js";
import { report, toast } from "./report.js";
import { UndoStacks } from "./undo.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {() => Promise<{rules: string}>} render Shows the state, and gives the rules in words.
 * @property {() => void} [settle] Runs once it is on the screen.
 * @property {() => void} [enter] Takes the focus, when the learner has come to this view.
 * @property {() => void} [leave]
 * @property {() => void} [interrupt] Drops what is being typed, since another board is coming.
 * @property {() => void} [rest] Runs when no action waits, and so the state is the latest.
 *
 * @typedef {object} Progress How far the learner is on this board.
 * @property {{start: string, moves: string} | null} game
 * @property {Cell[]} known The cells of the table that are filled in.
 * @property {string} [trap] The wrong method that this board was made to fool.
 *
 * @typedef {object} State All that a reload keeps.
 * @property {string} setup The board and its rules, as a link writes them.
 * @property {string} view
 * @property {Progress} progress
 *
 * @typedef {object} Origin How the board came to be.
 * @property {HTMLElement[]} notes They go when it is edited.
 * @property {Picker} [picker]
 * @property {{cell: Cell, text: string}[]} covered The values that walls were put over.
 *
 * @typedef {{setup: string, progress: Progress, origin: Origin}} Snapshot All that Undo brings back.
 *
 * @typedef {object} NewBoard
 * @property {string} setup
 * @property {Problem[]} notes
 * @property {(reading: Reading) => void} [readAgain] What the notes' buttons do.
 * @property {Picker} [picker]
 * @property {Partial<Progress>} [progress]
 */

/** @type {Progress} */
const NO_PROGRESS = { game: null, known: [] };

export class App {
  /** @type {State} Its progress is replaced and never changed within, since snapshots share it. */
  state = { setup: "", view: "edit", progress: NO_PROGRESS };
  /** @type {Origin} */
  origin = { notes: [], covered: [] };
  /** @type {Map<string, View>} */
  views = new Map();
  undoStacks = new UndoStacks();
  queue = Promise.resolve();

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
  }

  get view() {
    return this.views.get(this.state.view);
  }

  /** @returns {Snapshot} */
  get snapshot() {
    return { setup: this.state.setup, progress: this.state.progress, origin: this.origin };
  }

  /**
   * Asks the module about the present setup.
   * @type {Engine["ask"]}
   */
  ask(name, fields, bytes) {
    return this.engine.ask(name, { setup: this.state.setup, ...fields }, bytes);
  }

  /**
   * Runs an action after those before it, so that each finds the state that they left.
   * @param {() => Promise<unknown>} action
   */
  act(action) {
    document.body.ariaBusy = "true";
    const turn = this.queue
      .then(action)
      .catch(tellOf)
      .then(() => {
        if (this.queue !== turn) return;
        document.body.ariaBusy = "false";
        this.view?.rest?.();
      })
      .catch(reportError);
    this.queue = turn;
  }

  /**
   * The same for an action that may bring another board, to which no earlier typing belongs.
   * @param {() => Promise<unknown>} action
   */
  interrupt(action) {
    this.view?.interrupt?.();
    this.act(action);
  }

  /**
   * Takes an edited setup.
   * @param {string} setup
   * @param {object} [group] See `UndoStacks.record`.
   * @param {Origin["covered"]} covered
   */
  async change(setup, group, covered = this.origin.covered) {
    if (setup === this.state.setup) return this.render();
    const beginning = this.undoStacks.retract(setup, group);
    if (!beginning) this.undoStacks.record(this.snapshot, this.state.view, group);
    const origin = { ...this.origin, notes: [], covered };
    await this.restore(beginning ?? { setup, progress: NO_PROGRESS, origin });
  }

  /**
   * Takes a board from elsewhere, and shows it in a view.
   * @param {NewBoard} board
   * @param {string} view
   */
  async bring({ setup, notes, readAgain, picker, progress }, view = this.state.view) {
    const isSame = setup === this.state.setup;
    if (this.state.setup && !isSame) this.undoStacks.record(this.snapshot, view);
    if (!picker) dropAnchor();
    this.state.view = view;
    await this.restore({
      setup,
      progress: { ...(isSame ? this.state.progress : NO_PROGRESS), ...progress },
      origin: { notes: notes.map((note) => report(note, readAgain)), picker, covered: [] },
    });
  }

  /** @param {Partial<Progress>} progress */
  async advance(progress) {
    await this.restore({ ...this.snapshot, progress: { ...this.state.progress, ...progress } });
  }

  /**
   * The same for a step backwards, which can be undone.
   * @param {Partial<Progress>} progress
   */
  async startAgain(progress) {
    this.undoStacks.record(this.snapshot, this.state.view);
    await this.advance(progress);
  }

  /** @param {Way} way */
  travel(way) {
    this.interrupt(async () => {
      await this.restore(this.undoStacks.travel(way, this.snapshot, this.state.view));
    });
  }

  /** @param {Snapshot} snapshot */
  async restore({ setup, progress, origin }) {
    this.state = { ...this.state, setup, progress };
    this.origin = origin;
    await this.render();
  }

  /** Lets the view take the focus, except on a phone, where the keyboard would cover it. */
  enter() {
    if (!matchMedia("(pointer: coarse)").matches) this.view?.enter?.();
  }

  async render() {
    remember(this.state);
    await holdStill(() => this.redraw());
    for (const view of this.views.values()) {
      if (view.root.hidden) view.leave?.();
      else view.settle?.();
    }
  }

  async redraw() {
    const shown = this.view;
    const unavailable = find(document, "#unavailable");
    const reason = await shown?.render().then(
      ({ rules }) => void (find(document, "#rules").textContent = rules),
      (error) => problemOf(error).message,
    );
    unavailable.textContent = reason ? `${reason} Edit shows its answer and its picture.` : "";
    unavailable.hidden = !reason;
    find(document, "#failure").replaceChildren();
    const notes = find(document, "#notes");
    if (notes.firstChild !== this.origin.notes[0]) notes.replaceChildren(...this.origin.notes);
    showPicker(this.origin.picker);
    for (const button of document.querySelectorAll("button.undo, button.redo")) {
      enable(button, this.undoStacks.can(button.matches(".undo") ? "undo" : "redo", this.state.view));
    }
    for (const [name, view] of this.views) {
      find(document, `#views [value=${name}]`).ariaPressed = `${view === shown}`;
      view.root.hidden = view !== shown || Boolean(reason);
    }
  }
}

/**
 * A refusal passes. Any other error stays on the page until a redraw succeeds.
 * @param {unknown} error
 */
function tellOf(error) {
  if (error instanceof Refusal) return toast(error.message);
  const cause = error instanceof EngineFailure ? error.message : `The page failed: ${error}.`;
  find(document, "#failure").textContent = `${cause} Try again, or reload: your board is kept.`;
  if (!(error instanceof EngineFailure)) reportError(error);
}
