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
 *
 * @typedef {object} Run
 * @property {Step[]} steps
 * @property {Call[]} calls
 * @property {number} deepest The greatest depth of a call, the first being 0.
 * @property {(row: number, col: number) => {need: number, step: number} | undefined} found
 *   A cell's need, and the step that first worked it out.
 */

/**
 * @param {Trace} trace
 * @param {number} cols
 * @returns {Run}
 */
export function replay(trace, cols) {
  /** @type {Step[]} */
  const steps = [];
  /** @type {Call[]} */
  const calls = [];
  /** @type {Map<number, {need: number, step: number}>} */
  const needs = new Map();
  /** @type {Call | undefined} */
  let open;
  const counts = { calls: 0, computed: 0, repeat: 0, hit: 0, off: 0 };
  /** @type {(row: number, col: number) => number} */
  const slot = (row, col) => row * (cols + 1) + col;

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

  trace.events.forEach((event, index) => {
    if (event[0] === "call") {
      const [, row, col] = event;
      const [next] = trace.events[index + 1];
      const seen = needs.has(slot(row, col)) ? "repeat" : "first";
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
      if (!needs.has(slot(row, col))) needs.set(slot(row, col), { need, step: steps.length });
      counts.computed += 1;
      addStep("need", row, col);
      close(need);
    } else if (open) {
      addStep(event[0], open.row, open.col);
      close(event[1] ?? Infinity);
    }
  });
  const deepest = calls.reduce((most, call) => Math.max(most, call.depth), 0);
  return { steps, calls, deepest, found: (row, col) => needs.get(slot(row, col)) };
}

/**
 * A cell's need: Infinity off the board, or where no health is enough.
 * @param {Run} run
 * @param {number} row
 * @param {number} col
 */
export function needAt(run, row, col) {
  return run.found(row, col)?.need ?? Infinity;
}

/**
 * What a cell must leave: the smaller of the two needs that it reads, or the floor at the end.
 * @param {Recording} board
 * @param {Run} run
 * @param {number} row
 * @param {number} col
 */
export function needAfter(board, run, row, col) {
  if (row === board.rows - 1 && col === board.cols - 1) return board.floor;
  return Math.min(needAt(run, row, col + 1), needAt(run, row + 1, col));
}
