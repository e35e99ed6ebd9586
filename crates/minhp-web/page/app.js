// What the whole page shares: the setup and its history, the view that is shown, and the queue in
// which the learner's actions run.

/** @import { Cell, Engine, Problem, Reading } from "./engine.js" */
import { find } from "../../minhp-draw/src/html/player/dom.js";
import { remember } from "./address.js";
import { problemOf } from "./engine.js";
import { report, toast } from "./report.js";

/**
 * @typedef {object} View
 * @property {HTMLElement} root
 * @property {() => Promise<{rules: string}>} render Shows the state, and gives the rules in words.
 * @property {() => void} [settle] Runs once it is on the screen.
 * @property {() => void} [enter] Takes the focus, when the learner has picked this view.
 * @property {() => void} [leave]
 *
 * @typedef {object} Progress How far the learner is on this board.
 * @property {{start: string, moves: string} | null} game
 * @property {Cell[]} known The cells of the table that are filled in.
 *
 * @typedef {object} State All that a reload keeps.
 * @property {string} setup The board and its rules, as a link writes them.
 * @property {string} view
 * @property {Progress} progress
 */

export class App {
  /** @type {State} */
  state = { setup: "", view: "edit", progress: { game: null, known: [] } };
  /** @type {Map<string, View>} */
  views = new Map();
  /** @type {string[]} */
  past = [];
  /** @type {string[]} */
  future = [];
  /** @type {object | undefined} What the latest change was part of. */
  group;
  queue = Promise.resolve();

  /** @param {Engine} engine */
  constructor(engine) {
    this.engine = engine;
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
      .catch((error) => toast(problemOf(error).message))
      .catch(reportError)
      .then(() => void (document.body.ariaBusy = `${this.queue !== turn}`));
    this.queue = turn;
  }

  /**
   * Takes another setup. Changes in a row with one `group`, such as keystrokes, are undone as one.
   * @param {string} setup
   * @param {object} [group]
   */
  async change(setup, group) {
    if (setup === this.state.setup) return this.render();
    if (this.state.setup && !(group && group === this.group)) this.past.push(this.state.setup);
    this.group = group;
    if (this.past.at(-1) === setup) {
      // The group has come back to where it began, and leaves nothing to undo.
      this.past.pop();
      this.group = undefined;
    }
    this.future = [];
    await this.take(setup);
  }

  /**
   * Undoes or redoes.
   * @param {string[]} from
   * @param {string[]} to
   */
  async travel(from, to) {
    const setup = from.pop();
    if (setup === undefined) return;
    to.push(this.state.setup);
    this.group = undefined;
    await this.take(setup);
  }

  /** @param {string} setup */
  async take(setup) {
    this.state = { ...this.state, setup, progress: { game: null, known: [] } };
    this.showNotes([]);
    await this.render();
  }

  /**
   * Notes on how the board came to be. They go when it changes.
   * @param {Problem[]} notes
   * @param {(reading: Reading) => void} [readAgain]
   */
  showNotes(notes, readAgain) {
    find(document, "#notes").replaceChildren(...notes.map((note) => report(note, readAgain)));
  }

  async render() {
    remember(this.state);
    const shown = this.views.get(this.state.view);
    const unavailable = find(document, "#unavailable");
    const reason = await shown?.render().then(
      ({ rules }) => void (find(document, "#rules").textContent = rules),
      (error) => problemOf(error).message,
    );
    unavailable.textContent = reason ? `${reason} Edit shows its answer and its picture.` : "";
    unavailable.hidden = !reason;
    for (const [name, view] of this.views) {
      find(document, `#views [value=${name}]`).ariaPressed = `${view === shown}`;
      view.root.hidden = view !== shown || Boolean(reason);
      if (view.root.hidden) view.leave?.();
      else view.settle?.();
    }
  }
}
