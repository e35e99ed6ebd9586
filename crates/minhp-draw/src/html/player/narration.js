// What a step does, as a formula with its numbers and in words.

/** @import { CallKind, Counts, Run, Step } from "./steps.js" */
import { make } from "./dom.js";

/** @type {Record<CallKind, string>} */
export const KIND_NAMES = {
  first: "first call",
  repeat: "repeat",
  hit: "memo hit",
  off: "off the board",
};

/** @param {number} need */
export function needText(need) {
  return need === Infinity ? "∞" : `${need}`;
}

/** @param {{row: number, col: number}} cell */
export function callText({ row, col }) {
  return `need(${row},\u00a0${col})`;
}

/**
 * @param {Run} run
 * @param {number} index
 * @returns {{formula: (Node | string)[], remark: string}}
 */
export function narrate(run, index) {
  const { formula, remark } = narrateStep(run, run.steps[index]);
  if (index < run.steps.length - 1) return { formula, remark };
  const verdict = run.needAt(0, 0) < Infinity ? "" : ": the board is impossible";
  return { formula, remark: `${remark} The first cell's need is the answer${verdict}.` };
}

/**
 * @param {Run} run
 * @param {Step} step
 */
function narrateStep(run, { action, row, col, call }) {
  const name = make("b", "", callText({ row, col }));
  const result = make("b", "", needText(run.needAt(row, col)));
  if (action === "off") {
    return { formula: [name, " = ", result], remark: "Off the board: impossible, so never chosen." };
  }
  if (action === "hit") {
    return { formula: [name, " = ", result], remark: "Memo hit: the need is looked up, not worked out." };
  }

  const value = run.valueAt(row, col);
  if (value === null) {
    const remark =
      action === "ask"
        ? "A wall. It calls right, then below, as any cell does, but its own need will be ∞."
        : "A wall: no health is enough, so it is never chosen.";
    return { formula: action === "ask" ? [name, " is a wall"] : [name, " = ", result], remark };
  }
  const { board } = run;
  const isLast = run.isLast(row, col);
  /** @type {(side: string, row: number, col: number) => Node} */
  const read = (side, row, col) => {
    const need = needText(run.needAt(row, col));
    return make("span", `read ${side}`, action === "ask" ? callText({ row, col }) : need);
  };
  const both = ["min(", read("right", row, col + 1), ", ", read("below", row + 1, col), ")"];
  const less = `\u00a0− ${value < 0 ? `(${value})` : value})`;
  const formula = [name, ` = max(${board.floor}, `, ...(isLast ? [`${board.floor}`] : both), less];

  const remarks = [];
  if (call?.kind === "repeat") remarks.push("A repeat: this cell was worked out before.");
  if (action === "ask") {
    remarks.push("It calls right, then below, and waits.");
    return { formula, remark: remarks.join(" ") };
  }
  if (isLast) remarks.push(`The last cell: ${board.floor} health must be left after it.`);
  const after = run.needAfter(row, col);
  const isOverCap = run.isOverCap(row, col);
  if (after === Infinity) remarks.push("Both neighbours are impossible (∞), and so this cell is too.");
  if (isOverCap) remarks.push(`That is above the cap of ${board.cap}, so no health is enough.`);
  if (after - value < board.floor) {
    const covers = value > after ? "more than covers" : value < after ? "covers part of" : "covers";
    remarks.push(
      `The gain ${covers} the ${after} needed after it: the difference is ${after - value}.`,
      `But health must be at least ${board.floor} on arriving too, so the need is ${board.floor}.`,
    );
  }
  if (remarks.length === 0) {
    const onEdge = row === board.rows - 1 || col === board.cols - 1;
    remarks.push(
      onEdge
        ? "One neighbour is off the board (∞), so take the other, less this cell's value."
        : "Take the smaller of the two needs, less this cell's value.",
    );
  }
  const link = isOverCap ? ` >\u00a0${board.cap}, so\u00a0` : " =\u00a0";
  return { formula: [...formula, link, result], remark: remarks.join(" ") };
}

/**
 * The running totals that mean something for this run.
 * @param {Run} run
 * @param {number} index
 */
export function countsAt(run, index) {
  /** @type {[keyof Counts, string][]} */
  const names = [
    ["calls", "calls"],
    ["computed", "cells worked out"],
    ["repeat", "repeats"],
    ["hit", "memo hits"],
    ["off", "off the board"],
  ];
  const now = run.steps[index].counts;
  const total = run.steps[run.steps.length - 1].counts;
  return names
    .filter(([key]) => total[key] > 0)
    .map(([key, name]) => {
      const figure = make("dd", "", make("b", "", `${now[key]}`), ` of ${total[key]}`);
      return make("div", "", make("dt", "", name), figure);
    });
}
