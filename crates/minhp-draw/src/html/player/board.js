// The board, with the needs found so far and the cells that a step touches.

/** @import { Run } from "./steps.js" */
import { make, reveal } from "./dom.js";
import { needText } from "./narration.js";

/**
 * Fills `box` at its present width, and gives the function that shows a step in it.
 * @param {HTMLElement} box
 * @param {Run} run
 * @param {boolean} keepsOneRow Whether each need takes the place of the one below it.
 * @returns {(index: number) => void}
 */
export function boardView(box, run, keepsOneRow) {
  const { board } = run;
  const table = make("table", "");
  const header = table.createTHead().insertRow();
  const body = table.createTBody();
  header.insertCell();
  for (let col = 0; col <= board.cols; col++) {
    header.append(make("th", "", col < board.cols ? `${col}` : ""));
  }

  // One more row and column stand for the places off the board, which are called and read too.
  /** @type {{element: HTMLElement, shown: HTMLElement, row: number, col: number}[]} */
  const cells = [];
  let digits = 2;
  for (let row = 0; row <= board.rows; row++) {
    const line = body.insertRow();
    line.append(make("th", "", row < board.rows ? `${row}` : ""));
    for (let col = 0; col <= board.cols; col++) {
      const onBoard = row < board.rows && col < board.cols;
      const value = onBoard ? `${run.valueAt(row, col) ?? "wall"}` : "";
      const shown = make("b", "", onBoard ? "" : "∞");
      const state = onBoard ? "unknown" : "outside";
      const element = line.appendChild(make("td", state, make("small", "", value), shown));
      cells.push({ element, shown, row, col });
      digits = Math.max(digits, value.length - 1, needText(run.found(row, col)?.need ?? 0).length);
    }
  }
  table.style.setProperty("--digits", `${digits}`);
  box.replaceChildren(table);
  fitWholeColumns(box, table);

  return (index) => {
    const { action, row, col, call } = run.steps[index];
    /** @type {Map<number, string>} */
    const roles = new Map();
    for (let up = call?.parent; up; up = up.parent) roles.set(run.slot(up.row, up.col), "waiting");
    roles.set(run.slot(row, col), "current");
    if ((action === "ask" || action === "need") && !run.isLast(row, col)) {
      roles.set(run.slot(row, col + 1), "right").set(run.slot(row + 1, col), "below");
    }

    cells.forEach(({ element, shown, row, col }, at) => {
      const found = run.found(row, col);
      const state = !found ? "outside" : found.step <= index ? "known" : "unknown";
      const wall = found && run.valueAt(row, col) === null ? " wall" : "";
      const isGone = keepsOneRow && (run.found(row - 1, col)?.step ?? Infinity) < index;
      const className = `${state}${wall}${isGone ? " overwritten" : ""} ${roles.get(at) ?? ""}`;
      if (element.className === className) return;
      element.className = className;
      if (found) shown.textContent = state === "known" ? needText(found.need) : "";
    });
    reveal(box, cells[run.slot(row, col)].element, { across: 70, down: 70 });
  };
}

/**
 * Widens the columns of a table that scrolls sideways, so that a whole number of them is in sight.
 * The style sheet snaps to them, and so neither an edge nor a row number cuts a value short.
 * @param {HTMLElement} box
 * @param {HTMLTableElement} table
 */
function fitWholeColumns(box, table) {
  if (box.scrollWidth <= box.clientWidth) return;
  const [, ...columns] = [...table.rows[0].cells].map((cell) => cell.getBoundingClientRect());
  const rowNumbers = columns[0].left - table.getBoundingClientRect().left;
  const gap = columns[1].left - columns[0].right;
  const widest = Math.max(...columns.map((column) => column.width));
  const room = box.clientWidth - rowNumbers;
  const pitch = room / Math.max(Math.floor(room / (widest + gap)), 1);
  table.style.setProperty("--column", `${Math.floor(pitch - gap)}px`);
  box.style.scrollPaddingLeft = `${rowNumbers}px`;
  table.style.paddingRight = `${room % Math.floor(pitch)}px`;
}
