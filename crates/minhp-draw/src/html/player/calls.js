// The calls of a recursive approach as a list to read, and picking a call by keyboard.

/** @import { Call, Run } from "./steps.js" */
import { make, reveal } from "./dom.js";
import { KIND_NAMES, callText, needText } from "./narration.js";

/**
 * @param {Call} call
 * @param {Run} run
 * @param {number} index
 */
export function callState(call, run, index) {
  const time = index < call.opened ? "future" : index < call.closed ? "open" : "done";
  return `${call.kind} ${time}${run.steps[index].call === call ? " now" : ""}`;
}

/**
 * Gives `box` a cursor that ↑ and ↓ move through the calls, and at which Enter goes to one. The
 * function that it returns puts the cursor on the call of a step.
 * @param {HTMLElement} box
 * @param {Run} run
 * @param {(index: number) => void} goTo
 * @param {(position: number) => void} draw Shows the cursor at this position among the calls.
 * @returns {(index: number) => void}
 */
export function pickByKeys(box, run, goTo, draw) {
  /** @type {Record<string, number | undefined>} */
  const STRIDES = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 };
  const spoken = box.appendChild(make("p", "spoken"));
  spoken.setAttribute("aria-live", "polite");
  let position = 0;
  box.onkeydown = (event) => {
    const stride = STRIDES[event.key];
    if (stride) {
      position = Math.min(Math.max(position + stride, 0), run.calls.length - 1);
      spoken.textContent = `${callText(run.calls[position])}, ${KIND_NAMES[run.calls[position].kind]}`;
      draw(position);
    } else if (event.key === "Enter") goTo(run.calls[position].opened);
    else return;
    event.preventDefault();
  };
  return (index) => {
    position = run.calls.findIndex((call) => call === run.steps[index].call);
    draw(position);
  };
}

/**
 * Fills `box`, and gives the function that shows a step in it.
 * @param {HTMLElement} box
 * @param {Run} run
 * @param {(index: number) => void} goTo
 * @returns {(index: number) => void}
 */
export function listView(box, run, goTo) {
  const BATCH = 64;
  // A list that scrolled under the pointer would hand a second click to another call.
  let holdsStill = false;
  const rows = run.calls.map((call) => {
    const result = make("span", "result", ` = ${needText(call.need)}`);
    const label = make("span", "label", make("i", ""), callText(call), result);
    if (call.kind !== "first") label.append(" ", make("small", "", KIND_NAMES[call.kind]));
    const row = make("li", "", label);
    row.style.setProperty("--depth", `${call.depth}`);
    row.onclick = () => {
      holdsStill = true;
      goTo(call.opened);
      holdsStill = false;
    };
    return { call, row, label };
  });
  box.replaceChildren();
  box.style.setProperty("--deepest", `${run.deepest}`);
  for (let first = 0; first < rows.length; first += BATCH) {
    const batch = rows.slice(first, first + BATCH).map(({ row }) => row);
    box.appendChild(make("ol", "", ...batch)).style.setProperty("--rows", `${batch.length}`);
  }

  let cursor = rows[0].label;
  const pointAt = pickByKeys(box, run, goTo, (position) => {
    cursor.classList.remove("cursor");
    cursor = rows[position].label;
    cursor.classList.add("cursor");
    if (!holdsStill) reveal(box, cursor, { across: 8, down: 60 });
  });
  return (index) => {
    for (const { call, row } of rows) {
      const state = callState(call, run, index);
      if (row.className !== state) row.className = state;
    }
    pointAt(index);
  };
}
