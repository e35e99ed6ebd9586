// What the whole page shares: the setup and its history, the view that is shown, and the queue in
// which the learner's actions run.

/** @import { Cell, Engine, Problem, Reading } from "./engine.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Direction } from "./undo.js" */
import { enable, find } from "../../minhp-draw/src/html/player/dom.js";
import { addEntry, remember } from "./address.js";
import { dropAnchor, holdStill } from "./anchor.js";
import { EngineFailure, Refusal, problemOf } from "./engine.js";
import { showPicker } from "./picker.js";
import { report, toast } from "./report.js";
import { UndoStacks } from "./undo.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {Exercise} [exercise] The part of the progress that is made in it.
 * @property {() => Promise<{rules: string}>} render Shows the state, and gives the rules in words.
 * @property {() => void} [afterRender] Runs once it is on the screen.
 * @property {() => void} [enter] Takes the focus, when the learner has come to this view.
 * @property {() => void} [leave]
 * @property {() => void} [interrupt] Drops what is being typed, since another board is coming.
 * @property {() => void} [onIdle] Runs when no action waits, and so the state is the latest.
 *
 * @typedef {object} Progress How far the learner is on this board.
 * @property {{start: string, moves: string} | null} game
 * @property {Cell[]} known The cells of the table that are filled in.
 * @property {{cell: Cell, text: string}[]} covered The values that walls were put over.
 * @property {string} [trap] The wrong method that this board was made to fool.
 *
 * @typedef {"game" | "known"} Exercise
 *
 * @typedef {object} State All that a reload keeps.
 * @property {string} setup The board and its rules, as a link writes them.
 * @property {string} view
 * @property {Progress} progress
 * @property {number} visit Entries of the browser's history that share it differ only in their view.
 *
 * @typedef {object} Origin How the board came to be.
 * @property {HTMLElement[]} notes They go when it is edited.
 * @property {Picker} [picker]
 *
 * @typedef {object} Snapshot A board with all the work on it.
 * @property {string} setup
 * @property {Progress} progress
 * @property {Origin} origin
 * @property {Record<Exercise, UndoStacks<unknown>>} exercises
 *
 * @typedef {object} NewBoard
 * @property {string} setup
 * @property {Problem[]} notes
 * @property {(reading: Reading) => void} [readAgain] What the notes' buttons do.
 * @property {Picker} [picker]
 * @property {Partial<Progress>} [progress]
 */

/** @type {Progress} */
const NO_PROGRESS = { game: null, known: [], covered: [] };

function newExercises() {
  return { game: new UndoStacks(), known: new UndoStacks() };
}

export class App {
  /** @type {State} Its progress is replaced and never changed within, since snapshots share it. */
  state = { setup: "", view: "edit", progress: NO_PROGRESS, visit: 0 };
  /** @type {Origin} */
  origin = { notes: [] };
  exercises = newExercises();
  /** @type {Map<string, View>} */
  views = new Map();
  /** @type {UndoStacks<{snapshot: Snapshot, view: string}>} Each with the view that it was left in. */
  boards = new UndoStacks();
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
    const { setup, progress } = this.state;
    return { setup, progress, origin: this.origin, exercises: this.exercises };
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
      .catch(showError)
      .then(() => {
        if (this.queue !== turn) return;
        document.body.ariaBusy = "false";
        this.view?.onIdle?.();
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
   * @param {Progress["covered"]} covered
   */
  async change(setup, group, covered = this.state.progress.covered) {
    if (setup === this.state.setup) return this.render();
    const { boards } = this;
    const isBack = group && group === boards.group && boards.peek("undo")?.snapshot.setup === setup;
    const beginning = isBack ? boards.retract()?.snapshot : undefined;
    if (!beginning) boards.record({ snapshot: this.snapshot, view: this.state.view }, group);
    const [progress, origin] = [{ ...NO_PROGRESS, covered }, { ...this.origin, notes: [] }];
    await this.restore(beginning ?? { setup, progress, origin, exercises: newExercises() });
  }

  /**
   * Takes a board from elsewhere, and shows it in a view.
   * @param {NewBoard} board
   * @param {string} view
   */
  async bring({ setup, notes, readAgain, picker, progress }, view = this.state.view) {
    const isSame = setup === this.state.setup;
    const snapshot = {
      setup,
      progress: { ...(isSame ? this.state.progress : NO_PROGRESS), ...progress },
      origin: { notes: notes.map((note) => report(note, readAgain)), picker },
      exercises: isSame ? this.exercises : newExercises(),
    };
    await this.switchTo(snapshot, view);
  }

  /**
   * Puts another board in place of this one, in a way that can be undone.
   * @param {Snapshot} snapshot
   * @param {string} view
   */
  async switchTo(snapshot, view = this.state.view) {
    const isOther = this.state.setup && snapshot.setup !== this.state.setup;
    if (isOther) this.boards.record({ snapshot: this.snapshot, view });
    if (!snapshot.origin.picker) dropAnchor();
    this.state.view = view;
    await this.restore(snapshot);
  }

  /**
   * Goes to a view, and perhaps to another board. The browser's Back returns from there.
   * @param {string} view
   * @param {string} [setup]
   */
  async open(view, setup) {
    if (view !== this.state.view) addEntry();
    this.state.view = view;
    await (setup ? this.bring({ setup, notes: [] }) : this.render());
    this.enter();
  }

  /**
   * Takes a step in an exercise.
   * @template {Exercise} Name
   * @param {Name} exercise
   * @param {Progress[Name]} progress
   */
  async advance(exercise, progress) {
    this.exercises[exercise].record(this.state.progress[exercise]);
    await this.showProgress(exercise, progress);
  }

  /**
   * @param {Exercise} exercise
   * @param {unknown} progress
   */
  async showProgress(exercise, progress) {
    this.state.progress = { ...this.state.progress, [exercise]: progress };
    await this.render();
  }

  /**
   * What Undo or Redo would do, if anything. The steps of the view's exercise come first. Of the
   * boards, Edit reaches all, and another view only those that were brought in it.
   * @param {Direction} direction
   */
  historyAction(direction) {
    const exercise = this.view?.exercise;
    const progress = exercise && this.exercises[exercise].peek(direction);
    if (exercise && progress !== undefined) {
      return () => {
        this.exercises[exercise].travel(direction, this.state.progress[exercise]);
        return this.showProgress(exercise, progress);
      };
    }
    const step = this.boards.peek(direction);
    if (!step || !["edit", step.view].includes(this.state.view)) return undefined;
    return () => {
      this.boards.travel(direction, { snapshot: this.snapshot, view: step.view });
      return this.restore(step.snapshot);
    };
  }

  /** @param {Direction} direction */
  travel(direction) {
    this.interrupt(async () => this.historyAction(direction)?.());
  }

  /** @param {Snapshot} snapshot */
  async restore({ setup, progress, origin, exercises }) {
    this.state = { ...this.state, setup, progress };
    this.origin = origin;
    this.exercises = exercises;
    await this.render();
  }

  /** Lets the view take the focus, except on a phone, where the keyboard would cover it. */
  enter() {
    if (!matchMedia("(pointer: coarse)").matches) this.view?.enter?.();
  }

  async render() {
    remember(this.state);
    const { picker } = this.origin;
    picker?.visited.set(picker.picked, this.snapshot);
    await holdStill(() => this.redraw());
    for (const view of this.views.values()) {
      if (view.root.hidden) view.leave?.();
      else view.afterRender?.();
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
      enable(button, Boolean(this.historyAction(button.matches(".undo") ? "undo" : "redo")));
    }
    for (const [name, view] of this.views) {
      find(document, `#views [value=${name}]`).ariaPressed = `${view === shown}`;
      view.root.hidden = view !== shown || Boolean(reason);
    }
  }
}

/**
 * A refusal is shown briefly. Any other error stays on the page until a redraw succeeds.
 * @param {unknown} error
 */
function showError(error) {
  if (error instanceof Refusal) return toast(error.message);
  const cause = error instanceof EngineFailure ? error.message : `The page failed: ${error}.`;
  find(document, "#failure").textContent = `${cause} Try again, or reload: your board is kept.`;
  if (!(error instanceof EngineFailure)) reportError(error);
}
