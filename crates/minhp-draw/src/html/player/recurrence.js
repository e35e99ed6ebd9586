// The approach as a few lines of code, with the line that a step runs.

/** @import { Recording, Run, Step } from "./steps.js" */
import { make } from "./dom.js";
import { needAfter, needAt } from "./steps.js";

/**
 * The lines by their names, in order. A line that this board has no use for is empty.
 * @param {Recording} board
 * @param {string} approach
 * @returns {Record<string, string>}
 */
function codeLines(board, approach) {
  const hasWalls = board.cells.includes(null);
  /** @param {string | number} after */
  const need = (after) => `max(${board.floor}, ${after} − value)`;
  const cap = board.cap === null ? "" : `  a need above ${board.cap} becomes ∞`;
  if (approach === "table") {
    return {
      head: "for each cell, backwards:",
      wall: hasWalls ? "  a wall:      ∞" : "",
      last: `  last cell:   ${need(board.floor)}`,
      row: `  last row:    ${need("right")}`,
      column: `  last column: ${need("below")}`,
      need: `  else: ${need("min(right, below)")}`,
      cap,
    };
  }
  return {
    head: approach === "memo" ? "need(r, c), kept in the memo:" : "need(r, c):",
    off: "  if off the board: return ∞",
    hit: approach === "memo" ? "  if in the memo: return it" : "",
    last: `  if last: return ${need(board.floor)}`,
    ask: "  right, below = need(r, c+1), need(r+1, c)",
    wall: hasWalls ? "  if a wall: return ∞" : "",
    need: `  return ${need("min(right, below)")}`,
    cap,
  };
}

/**
 * @param {Recording} board
 * @param {Run} run
 * @param {Step} step
 */
function runningLine(board, run, { action, row, col, call }) {
  if (action !== "need") return action;
  if (board.cells[row * board.cols + col] === null) return "wall";
  if (needAt(run, row, col) === Infinity && needAfter(board, run, row, col) < Infinity) return "cap";
  const [inLastRow, inLastColumn] = [row === board.rows - 1, col === board.cols - 1];
  if (inLastRow && inLastColumn) return "last";
  return call ? "need" : inLastRow ? "row" : inLastColumn ? "column" : "need";
}

/**
 * Fills `box`, and gives the function that shows a step in it.
 * @param {HTMLElement} box
 * @param {Recording} board
 * @param {string} approach
 * @param {Run} run
 * @returns {(index: number) => void}
 */
export function recurrenceView(box, board, approach, run) {
  const lines = Object.entries(codeLines(board, approach))
    .filter(([, text]) => text)
    .map(([name, text]) => ({ name, element: make("li", "", text) }));
  box.replaceChildren(...lines.map(({ element }) => element));
  return (index) => {
    const running = runningLine(board, run, run.steps[index]);
    for (const { name, element } of lines) element.ariaCurrent = name === running ? "step" : null;
  };
}
