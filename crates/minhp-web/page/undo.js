// Taking back whatever loses work: an edit, another board, or starting again.

/** @import { Snapshot } from "./app.js" */

/** @typedef {"undo" | "redo"} Way */

export class UndoStacks {
  /** @type {Record<Way, {snapshot: Snapshot, view: string}[]>} Each with the view that made it. */
  stacks = { undo: [], redo: [] };
  /** @type {object | undefined} What the latest change was part of. */
  group;

  /**
   * Changes in a row with one `group`, such as keystrokes, are undone as one.
   * @param {Snapshot} snapshot What is about to be replaced.
   * @param {string} view
   * @param {object} [group]
   */
  record(snapshot, view, group) {
    if (!group || group !== this.group) this.stacks.undo.push({ snapshot, view });
    this.stacks.redo = [];
    this.group = group;
  }

  /**
   * If a group is coming back to the setup that it began with, forgets it and gives that beginning.
   * @param {string} setup
   * @param {object} [group]
   */
  retract(setup, group) {
    const isBack = this.stacks.undo.at(-1)?.snapshot.setup === setup;
    if (!group || group !== this.group || !isBack) return undefined;
    this.group = undefined;
    return this.stacks.undo.pop()?.snapshot;
  }

  /**
   * Edit reaches every change. Another view reaches only its own, so that Undo in the middle of an
   * exercise does not change the board.
   * @param {Way} way
   * @param {string} view
   */
  can(way, view) {
    const next = this.stacks[way].at(-1);
    return next !== undefined && (view === "edit" || view === next.view);
  }

  /**
   * Gives what there is after one step, passing over steps that this view would not show.
   * @param {Way} way
   * @param {Snapshot} present
   * @param {string} view
   * @returns {Snapshot}
   */
  travel(way, present, view) {
    const step = this.can(way, view) ? this.stacks[way].pop() : undefined;
    if (!step) return present;
    this.stacks[way === "undo" ? "redo" : "undo"].push({ snapshot: present, view: step.view });
    this.group = undefined;
    const shows = step.view === view || step.snapshot.setup !== present.setup;
    return shows ? step.snapshot : this.travel(way, step.snapshot, view);
  }
}

/**
 * The way that a key asks for. A text box and a dialog keep these keys for themselves.
 * @param {KeyboardEvent} event
 * @returns {Way | undefined}
 */
export function wayOfKey({ key, target, ctrlKey, metaKey, shiftKey }) {
  const isTaken = target instanceof Element && target.closest("textarea, dialog, #code");
  if (!(ctrlKey || metaKey) || isTaken) return undefined;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key.toLowerCase() === "y" ? "redo" : undefined;
}
