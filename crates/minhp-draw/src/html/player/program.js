// The approach as a program, with the line that a step runs.

/** @import { Program, Recording, Run, Step } from "./steps.js" */
import { make, reveal } from "./dom.js";

/**
 * The names of the lines that could run a step, the most particular first. A program need not have
 * them all: see ../programs/.
 * @param {Run} run
 * @param {Step} step
 */
function lineNames(run, { action, row, col }) {
  if (action !== "need") return [action];
  if (run.valueAt(row, col) === null) return ["wall"];
  if (run.isOverCap(row, col)) return ["cap"];
  if (run.isLast(row, col)) return ["last", "need"];
  if (row === run.board.rows - 1) return ["row", "need"];
  return col === run.board.cols - 1 ? ["column", "need"] : ["need"];
}

/**
 * Warns of a program that keeps to other rules than a judge's. It is empty for one that does not.
 * @param {Recording} board
 */
export function caveatFor({ cells, floor, cap }) {
  const changes = [floor !== 1 && `a floor of ${floor}`, cap !== null && `a cap of ${cap}`];
  const rules = [cells.includes(null) && "walls", ...changes].filter((rule) => rule !== false);
  if (rules.length === 0) return "";
  // No judge's board has a wall, so the line for walls changes no answer there.
  const upshot = changes.some(Boolean) ? "so it would not pass a judge" : "which no judge has";
  return `Written for ${new Intl.ListFormat("en-GB").format(rules)}, ${upshot}.`;
}

/**
 * Fills `box`, and gives the function that shows a step in it.
 * @param {HTMLElement} box
 * @param {Program} program
 * @param {Run} run
 * @returns {(index: number) => void}
 */
export function programView(box, program, run) {
  const lines = program.map(([text, name]) => ({ name, element: make("li", "", text) }));
  for (const { element } of lines) {
    element.style.setProperty("--indent", `${element.textContent?.search(/\S|$/)}ch`);
  }
  box.replaceChildren(make("ol", "", ...lines.map(({ element }) => element)));
  return (index) => {
    const names = lineNames(run, run.steps[index]);
    const running = names.find((name) => lines.some((line) => line.name === name));
    for (const { name, element } of lines) element.ariaCurrent = name === running ? "step" : null;
    // A statement may take several lines: its end is shown, and then its start.
    const marked = [...box.querySelectorAll("[aria-current]")].reverse();
    for (const line of marked) reveal(box, line, { across: 0, down: 44 });
  };
}
