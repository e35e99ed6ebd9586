// Reads the page, and lists in words what makes it hard to read.

/** Lines may touch, and boxes are rounded. */
const SLACK = 2;
/** The top and bottom of a line's box hold next to no ink. */
const LEADING = 0.2;
/** A box of more letters than these has a least width, which is greater if it cuts its lines off. */
const MANY_LETTERS = 40;
const LEAST_WIDTH = { wrapping: 130, cutting: 220 };
const EVERYWHERE = { left: -Infinity, right: Infinity, top: -Infinity, bottom: Infinity };
const SEEN = { opacityProperty: true, visibilityProperty: true, contentVisibilityAuto: true };

const meet = (one, other) => ({
  left: Math.max(one.left, other.left),
  right: Math.min(one.right, other.right),
  top: Math.max(one.top, other.top),
  bottom: Math.min(one.bottom, other.bottom),
});
const hasArea = ({ left, right, top, bottom }) => right - left > SLACK && bottom - top > SLACK;
const nameOf = (element) =>
  [element.localName + (element.id && `#${element.id}`), ...element.classList].join(".");

const surroundings = new Map([[document.body, { clip: EVERYWHERE, block: document.body }]]);

/**
 * What an element's text is cut off by, the block that wraps it, the box that scrolls it, and the
 * opaque panel that holds it still while the rest scrolls beneath.
 */
function around(element) {
  if (!surroundings.has(element)) {
    const { position, overflow, display, backgroundColor } = getComputedStyle(element);
    let { clip, block, scroller, panel } = around(element.parentElement);
    if (position === "fixed") clip = EVERYWHERE;
    if (overflow !== "visible") clip = meet(clip, element.getBoundingClientRect());
    if (/auto|scroll/.test(overflow)) scroller = element;
    if (!/^(inline|contents)$/.test(display)) block = element;
    if (/fixed|sticky/.test(position) && backgroundColor.startsWith("rgb(")) panel = element;
    surroundings.set(element, { clip, block, scroller, panel });
  }
  return surroundings.get(element);
}

/** Each line of each text, as far as scrolling the page alone can show it. */
function linesOfText() {
  const [lines, range] = [[], new Range()];
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode()); ) {
    const element = text.parentElement;
    if (!text.data.trim() || !element.checkVisibility(SEEN)) continue;
    range.selectNodeContents(text);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      const ink = { left, right, top: top + height * LEADING, bottom: bottom - height * LEADING };
      const box = meet(ink, around(element).clip);
      if (hasArea(box)) lines.push({ ...around(element), text, box });
    }
  }
  return lines;
}

function* overprints(lines) {
  const say = ({ text }) => `"${text.data.trim().slice(0, 30)}" (${nameOf(text.parentElement)})`;
  lines.sort((one, other) => one.box.top - other.box.top);
  for (const [place, one] of lines.entries()) {
    for (let next = place + 1; lines[next]?.box.top < one.box.bottom; next++) {
      const other = lines[next];
      const isSameLayer = one.panel === other.panel;
      if (isSameLayer && hasArea(meet(one.box, other.box))) yield `${say(one)} lies over ${say(other)}`;
    }
  }
}

function* narrowPanels(lines) {
  for (const box of new Set(lines.flatMap(({ block, scroller }) => [block, scroller ?? block]))) {
    const width = Math.round(box.getBoundingClientRect().width);
    const holdsMuch = box instanceof HTMLElement && box.textContent.trim().length > MANY_LETTERS;
    // The cells of a drawn board are read one by one, and not as lines.
    const cutsLines = box.scrollWidth > box.clientWidth + SLACK && !box.querySelector("svg");
    const least = LEAST_WIDTH[cutsLines ? "cutting" : "wrapping"];
    if (holdsMuch && width < least) yield `${nameOf(box)} is only ${width} px wide`;
  }
}

function* sidewaysScrolling() {
  for (const box of document.querySelectorAll("html, dialog[open]")) {
    if (box.scrollWidth > box.clientWidth) yield `${nameOf(box)} scrolls sideways`;
  }
}

const lines = linesOfText();
return [...overprints(lines), ...narrowPanels(lines), ...sidewaysScrolling()];
