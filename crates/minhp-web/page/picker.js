// The bar that picks among the boards of one paste.

/** @import { Snapshot } from "./app.js" */
import { enable, find, findAs } from "../../minhp-draw/src/html/player/dom.js";
import { setText } from "./field.js";

/**
 * @typedef {object} Picker
 * @property {number} picked Counted from 0.
 * @property {number} count
 * @property {Map<number, Snapshot>} visited The boards of the paste, as they were left.
 * @property {(pick: number) => void} onPick
 */

/** @type {Picker | undefined} */
let shownPicker;

/** @param {Picker | undefined} picker */
export function showPicker(picker) {
  // A redraw must leave alone a number that is being typed.
  if (picker === shownPicker) return;
  shownPicker = picker;
  const bar = find(document, "#picker");
  bar.hidden = !picker;
  if (!picker) return;

  const { picked, count, onPick } = picker;
  const number = findAs(bar, "#pick", HTMLInputElement);
  /** @param {number} wanted */
  const pick = (wanted) => {
    if (Number.isInteger(wanted) && wanted >= 0 && wanted < count) onPick(wanted);
    else setText(number, `${picked + 1}`);
  };
  find(bar, "#count").textContent = `of ${count}`;
  setText(number, `${picked + 1}`);
  number.onchange = () => pick(Number(number.value) - 1);
  for (const [id, wanted] of Object.entries({ previous: picked - 1, next: picked + 1 })) {
    enable(find(bar, `#${id}`), wanted >= 0 && wanted < count);
    find(bar, `#${id}`).onclick = () => pick(wanted);
  }
}
