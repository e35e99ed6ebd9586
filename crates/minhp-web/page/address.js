// The page's address, and what the browser keeps with it across a reload.

/** @import { State } from "./app.js" */

/** Browsers take longer links than this, but mail and chat programs do not pass them on. */
const LONGEST_LINK = 100_000;
/** Chromium silently drops a flood of changes of address, such as a held key would make. */
const MOST_SAVES = 80;
const SPAN_MS = 10_000;
const RETRY_MS = 500;

/** @type {number[]} When the latest saves were made. */
let recentSaves = [];
let retryTimer = 0;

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
  clearTimeout(retryTimer);
  const now = performance.now();
  recentSaves = recentSaves.filter((time) => now - time < SPAN_MS);
  const address = linkTo(state) ?? pageAddress();
  // A board may be more than the browser keeps. A reload must not bring back the one before it.
  const save = () => replaceEntry(state, address) || replaceEntry(null, address);
  if (recentSaves.length < MOST_SAVES && save()) recentSaves.push(now);
  else retryTimer = setTimeout(remember, RETRY_MS, state);
}

/** Starts another entry of the history, so that the browser's Back comes to the present one. */
export function addEntry() {
  try {
    history.pushState(history.state, "");
  } catch {
    // Safari throws when it is asked too often, and Back then goes one view further.
  }
}

/**
 * Tells whether the browser took it. Safari throws when it is asked too often.
 * @param {State | null} state
 * @param {string} address
 */
function replaceEntry(state, address) {
  try {
    history.replaceState(state, "", address);
    return true;
  } catch {
    return false;
  }
}

/**
 * What the address holds: the state that was left there, if any, and the link.
 * @returns {{state: State | null, link: string}}
 */
export function recall() {
  clearTimeout(retryTimer);
  return { state: history.state, link: location.hash.slice(1) };
}

/**
 * Leaves a link that could not be opened in the address, where it can be mended.
 * @param {string} link
 */
export function putBack(link) {
  clearTimeout(retryTimer);
  replaceEntry(null, `#${link}`);
}
