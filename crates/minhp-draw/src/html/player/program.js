// The approach as a program, with the line that a step runs.

/** @import { Program, Recording, Run, Step } from "./steps.js" */
import { make, reveal } from "./dom.js";
import { needAfter, needAt } from "./steps.js";

/**
 * The names of the lines that could run a step, the most particular first. A program need not have
 * them all: see ../programs/.
 * @param {Recording} board
 * @param {Run} run
 * @param {Step} step
 */
function lineNames(board, run, { action, row, col }) {
  if (action !== "need") return [action];
  if (board.cells[row * board.cols + col] === null) return ["wall"];
  if (needAt(run, row, col) === Infinity && needAfter(board, run, row, col) < Infinity) return ["cap"];
  const [inLastRow, inLastColumn] = [row === board.rows - 1, col === board.cols - 1];
  if (inLastRow && inLastColumn) return ["last", "need"];
  return inLastRow ? ["row", "need"] : inLastColumn ? ["column", "need"] : ["need"];
}

/**
 * Fills `box`, and gives the function that shows a step in it.
 * @param {HTMLElement} box
 * @param {Recording} board
 * @param {Program} program
 * @param {Run} run
 * @returns {(index: number) => void}
 */
export function programView(box, board, program, run) {
  const lines = program.map(([text, name]) => ({ name, element: make("li", "", text) }));
  box.replaceChildren(make("ol", "", ...lines.map(({ element }) => element)));
  return (index) => {
    const names = lineNames(board, run, run.steps[index]);
    const running = names.find((name) => lines.some((line) => line.name === name));
    for (const { name, element } of lines) element.ariaCurrent = name === running ? "step" : null;
    const marked = box.querySelector("[aria-current]");
    // The line is as wide as the program, so only the height is ours to scroll.
    const { scrollLeft } = box;
    if (marked) reveal(box, marked, { across: 0, down: 44 });
    box.scrollLeft = scrollLeft;
  };
}
