// Making and finding elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 */
function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Scrolls a box, and never the page, just enough to show an element with room around it.
 * @param {HTMLElement} box
 * @param {Element} element
 * @param {number} room
 */
function reveal(box, element, room) {
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  /** @type {(start: number, length: number, visible: number) => number} */
  const shift = (start, length, visible) => {
    const margin = Math.min(room, (visible - length) / 2);
    return Math.min(start - margin, 0) + Math.max(start + length + margin - visible, 0);
  };
  box.scrollBy(
    shift(inner.left - outer.left, inner.width, box.clientWidth),
    shift(inner.top - outer.top, inner.height, box.clientHeight),
  );
}
