// The page's address, and what the browser keeps with it across a reload.

/** @import { State } from "./app.js" */

/** Browsers take longer links than this, but mail and chat programs do not pass them on. */
const LONGEST_LINK = 100_000;
/** Browsers drop or refuse over 100 changes of address in 10 seconds, as a held key would make. */
const MOST_SAVES = 80;
const SPAN_MS = 10_000;

/** @type {State | undefined} */
let unsaved;
let recentSaves = 0;

/**
 * The link to a state's board and view, unless it would be too long.
 * @param {State} state
 */
export function linkTo({ setup, view }) {
  if (setup.length > LONGEST_LINK) return undefined;
  return `${pageAddress()}#${setup}${view === "edit" ? "" : `&view=${view}`}`;
}

function pageAddress() {
  return location.href.split("#")[0];
}

/**
 * Saves a state at once, or else as soon as the browser allows.
 * @param {State} state
 */
export function remember(state) {
  unsaved = state;
  if (recentSaves >= MOST_SAVES) return;
  recentSaves += 1;
  setTimeout(() => {
    recentSaves -= 1;
    if (unsaved) remember(unsaved);
  }, SPAN_MS);
  unsaved = undefined;
  try {
    history.replaceState(state, "", linkTo(state) ?? pageAddress());
  } catch {
    // The board is more than this browser keeps. A reload must not bring back the one before it.
    history.replaceState(null, "", pageAddress());
  }
}

/**
 * What the address holds: the state that was left there, if any, and the link.
 * @returns {{state: State | null, link: string}}
 */
export function recall() {
  unsaved = undefined;
  return { state: history.state, link: location.hash.slice(1) };
}

/**
 * Leaves a link that could not be opened in the address, where it can be mended.
 * @param {string} link
 */
export function putBack(link) {
  unsaved = undefined;
  history.replaceState(null, "", `#${link}`);
}
