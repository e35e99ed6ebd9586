// Keeping what was last pressed under the pointer, when a redraw changes the text above it.

import { find } from "../../minhp-draw/src/html/player/dom.js";

/** @type {Element | null} */
let anchor = null;
/** The blank space that stands in for text that is gone, where the page could scroll up no more. */
let slack = 0;

/** @param {PointerEvent} event */
export function anchorAt({ target }) {
  anchor = target instanceof Element ? target.closest(".top .tools, .scroller, #picker") : null;
}

export function dropAnchor() {
  anchor = null;
}

/**
 * Runs a redraw, and then scrolls the page by as much as that moved the anchor.
 * @param {() => Promise<void>} redraw
 */
export async function holdStill(redraw) {
  const held = anchor;
  const place = () => (held?.getClientRects()[0]?.top ?? NaN) + scrollY;
  const before = place();
  await redraw();
  const moved = place() - before;
  if (Math.abs(moved) < 1) return;
  const wanted = Number.isNaN(moved) ? 0 : scrollY - slack + moved;
  slack = Math.max(-wanted, 0);
  find(document, "main").style.paddingTop = `${slack}px`;
  document.body.style.minHeight = wanted > 0 ? `${wanted + innerHeight}px` : "";
  if (moved) scrollTo(scrollX, wanted);
}
