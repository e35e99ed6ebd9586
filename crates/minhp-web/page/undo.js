// Taking back whatever loses work: an edit, another board, a move, a cell or starting again.

/** @typedef {"undo" | "redo"} Way */

/** @template Step */
export class UndoStacks {
  /** @type {Record<Way, Step[]>} */
  stacks = { undo: [], redo: [] };
  /** @type {object | undefined} What the latest change was part of. */
  group;

  /**
   * Changes in a row with one `group`, such as keystrokes, are undone as one.
   * @param {Step} step What is about to be replaced.
   * @param {object} [group]
   */
  record(step, group) {
    if (!group || group !== this.group) this.stacks.undo.push(step);
    this.stacks.redo = [];
    this.group = group;
  }

  /** Forgets the latest change, which has come to nothing, and gives what it replaced. */
  retract() {
    this.group = undefined;
    return this.stacks.undo.pop();
  }

  /** @param {Way} way */
  peek(way) {
    return this.stacks[way].at(-1);
  }

  /**
   * Takes the step that `peek` gives, and leaves the present for the way back.
   * @param {Way} way
   * @param {Step} present
   */
  travel(way, present) {
    this.stacks[way].pop();
    this.stacks[way === "undo" ? "redo" : "undo"].push(present);
    this.group = undefined;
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
