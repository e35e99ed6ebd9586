// Taking back whatever loses work: an edit, another board, a move, a cell or starting again.

/** @typedef {"undo" | "redo"} Direction */

/** @template Step */
export class UndoStacks {
  /** @type {Record<Direction, Step[]>} */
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

  /** @param {Direction} direction */
  peek(direction) {
    return this.stacks[direction].at(-1);
  }

  /**
   * Takes the step that `peek` gives, and leaves the present for the way back.
   * @param {Direction} direction
   * @param {Step} present
   */
  travel(direction, present) {
    this.stacks[direction].pop();
    this.stacks[direction === "undo" ? "redo" : "undo"].push(present);
    this.group = undefined;
  }
}

/**
 * The direction that a key asks for. A text box and a dialog keep these keys for themselves.
 * @param {KeyboardEvent} event
 * @returns {Direction | undefined}
 */
export function directionOfKey({ key, target, ctrlKey, metaKey, shiftKey }) {
  const isTaken = target instanceof Element && target.closest("textarea, dialog, #code");
  if (!(ctrlKey || metaKey) || isTaken) return undefined;
  if (key.toLowerCase() === "z") return shiftKey ? "redo" : "undo";
  return key.toLowerCase() === "y" ? "redo" : undefined;
}
