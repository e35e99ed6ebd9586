// Turns recorded events into steps to show. Every need is read from the events: nothing is solved.

/**
 * @typedef {number | null} Need Null where no health is enough.
 * @typedef {["call", number, number] | ["off"] | ["hit", Need] | ["need", number, number, Need]} Traced
 * @typedef {[text: string, name: string][]} Program Its lines, named for the steps that run them.
 * @typedef {"first" | "repeat" | "hit" | "off"} CallKind
 *
 * @typedef {object} Trace
 * @property {string} name
 * @property {Traced[]} events
 * @property {string | null} leftOut Why it has no events.
 * @property {Record<string, Program>} programs By language.
 *
 * @typedef {object} Recording
 * @property {number} rows
 * @property {number} cols
 * @property {(number | null)[]} cells Null for a wall.
 * @property {number} floor
 * @property {string | null} cap
 * @property {Trace[]} traces
 *
 * @typedef {object} Call
 * @property {number} row
 * @property {number} col
 * @property {CallKind} kind
 * @property {number} depth
 * @property {Call | undefined} parent
 * @property {Call[]} children
 * @property {number} opened The step at which it is made.
 * @property {number} closed The step at which it returns.
 * @property {number} need What it returns: Infinity from off the board, or if impossible.
 *
 * @typedef {{calls: number, computed: number, repeat: number, hit: number, off: number}} Counts
 *
 * @typedef {object} Step
 * @property {"ask" | "off" | "hit" | "need"} action
 * @property {number} row
 * @property {number} col
 * @property {Call | undefined} call
 * @property {Counts} counts The running totals, this step included.
 */

/** The steps of one approach on one board. */
export class Run {
  /** @type {Step[]} */
  steps = [];
  /** @type {Call[]} */
  calls = [];
  /** @type {Map<number, {need: number, step: number}>} By `slot`. */
  needs = new Map();

  /**
   * @param {Recording} board
   * @param {Traced[]} events
   */
  constructor(board, events) {
    this.board = board;
    this.replay(events);
    /** The greatest depth of a call, the first being 0. */
    this.deepest = this.calls.reduce((most, call) => Math.max(most, call.depth), 0);
  }

  /** @param {Traced[]} events */
  replay(events) {
    const { steps, calls, needs } = this;
    /** @type {Call | undefined} */
    let open;
    const counts = { calls: 0, computed: 0, repeat: 0, hit: 0, off: 0 };
    /** @type {(action: Step["action"], row: number, col: number) => void} */
    const addStep = (action, row, col) => {
      steps.push({ action, row, col, call: open, counts: { ...counts } });
    };
    /** @param {number} need */
    const close = (need) => {
      if (!open) return;
      open.need = need;
      open.closed = steps.length - 1;
      open = open.parent;
    };

    events.forEach((event, index) => {
      if (event[0] === "call") {
        const [, row, col] = event;
        const [next] = events[index + 1];
        const seen = this.found(row, col) ? "repeat" : "first";
        const kind = next === "off" || next === "hit" ? next : seen;
        const parent = open;
        const depth = parent ? parent.depth + 1 : 0;
        const opened = steps.length;
        open = { row, col, kind, depth, parent, children: [], opened, closed: opened, need: NaN };
        parent?.children.push(open);
        calls.push(open);
        counts.calls += 1;
        if (kind !== "first") counts[kind] += 1;
        // A call that returns at once takes one step, not two.
        if (next === "call") addStep("ask", row, col);
      } else if (event[0] === "need") {
        const [, row, col] = event;
        const need = event[3] ?? Infinity;
        if (!this.found(row, col)) needs.set(this.slot(row, col), { need, step: steps.length });
        counts.computed += 1;
        addStep("need", row, col);
        close(need);
      } else if (open) {
        addStep(event[0], open.row, open.col);
        close(event[1] ?? Infinity);
      }
    });
  }

  /** @type {OfCell<number>} Its index, with one more column for the places off the board. */
  slot(row, col) {
    return row * (this.board.cols + 1) + col;
  }

  /** @type {OfCell<number | null>} Null for a wall. */
  valueAt(row, col) {
    return this.board.cells[row * this.board.cols + col];
  }

  /** @type {OfCell<boolean>} */
  isLast(row, col) {
    return row === this.board.rows - 1 && col === this.board.cols - 1;
  }

  /** @type {OfCell<{need: number, step: number} | undefined>} With the step that first found it. */
  found(row, col) {
    return this.needs.get(this.slot(row, col));
  }

  /** @type {OfCell<number>} Infinity off the board, or where no health is enough. */
  needAt(row, col) {
    return this.found(row, col)?.need ?? Infinity;
  }

  /** @type {OfCell<number>} The smaller of the two needs that it reads, or the floor at the end. */
  needAfter(row, col) {
    if (this.isLast(row, col)) return this.board.floor;
    return Math.min(this.needAt(row, col + 1), this.needAt(row + 1, col));
  }

  /** @type {OfCell<boolean>} Whether the cap alone leaves it with no need. */
  isOverCap(row, col) {
    return this.needAt(row, col) === Infinity && this.needAfter(row, col) < Infinity;
  }
}

/**
 * @template T
 * @typedef {(row: number, col: number) => T} OfCell
 */
