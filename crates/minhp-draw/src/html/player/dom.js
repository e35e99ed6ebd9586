// Making and finding elements. Text always goes in as text, never as markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
export function make(tag, className, ...children) {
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
export function makeSvg(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  return element;
}

/**
 * The first element within `root` that matches, which must be of this type.
 * @template {Element} Type
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Type} type
 */
export function findAs(root, selector, type) {
  const element = root.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {ParentNode} root
 * @param {string} selector
 */
export function find(root, selector) {
  return findAs(root, selector, HTMLElement);
}

/**
 * Greys a button out. One that is really disabled would drop the keyboard's focus.
 * @param {Element} button
 * @param {boolean} isUseful
 */
export function enable(button, isUseful) {
  button.setAttribute("aria-disabled", `${!isUseful}`);
}

/**
 * Scrolls a box, and never the page, just enough to show an element with room around it.
 * @param {HTMLElement} box
 * @param {Element} element
 * @param {{across: number, down: number}} room
 */
export function reveal(box, element, room) {
  const outer = box.getBoundingClientRect();
  const inner = element.getBoundingClientRect();
  /** @type {(start: number, length: number, visible: number, room: number) => number} */
  const shift = (start, length, visible, room) => {
    const margin = Math.min(room, (visible - length) / 2);
    return Math.min(start - margin, 0) + Math.max(start + length + margin - visible, 0);
  };
  box.scrollTo(
    box.scrollLeft + shift(inner.left - outer.left, inner.width, box.clientWidth, room.across),
    box.scrollTop + shift(inner.top - outer.top, inner.height, box.clientHeight, room.down),
  );
}

/**
 * Scrolls the page to show what lies between two heights in the window, above controls that stick
 * to the window's bottom. It gives up rather than move the controls from under the pointer.
 * @param {Element} controls
 * @param {{top: number, bottom: number}} wanted
 */
export function revealAbove(controls, { top, bottom }) {
  const [edge, before] = [controls.getBoundingClientRect().top, scrollY];
  scrollBy(0, Math.max(bottom - edge, 0) || Math.min(top, 0));
  if (Math.abs(controls.getBoundingClientRect().top - edge) > 1) scrollTo(scrollX, before);
}
