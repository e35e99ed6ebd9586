// Telling the learner something. These texts may quote a paste or a link, and go in as text alone.

/** @import { Problem, Reading } from "./engine.js" */
import { find, make } from "../../minhp-draw/src/html/player/dom.js";

/**
 * A note or a refusal, with its place marked and a button for each remedy.
 * @param {Problem} problem
 * @param {(reading: Reading) => void} [readAgain]
 */
export function report({ message, excerpt, remedies }, readAgain) {
  const box = make("div", "report notice", make("p", "", message));
  if (excerpt) {
    const [before, meant, after] = excerpt.parts;
    box.append(make("pre", "", before, make("mark", "", meant || " "), after));
  }
  for (const { label, reading } of remedies) {
    box.appendChild(make("button", "", label)).onclick = () => readAgain?.(reading);
  }
  return box;
}

let toastTimer = 0;

/**
 * Shows a message for as long as it takes to read, or until the learner goes on.
 * @param {string} message
 */
export function toast(message) {
  const box = find(document, "#toast");
  box.textContent = message;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(dismissToast, 2000 + 50 * message.length);
}

export function dismissToast() {
  find(document, "#toast").replaceChildren();
}
