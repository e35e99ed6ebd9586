// Bringing a drawing up to date. Laying out a thousand numbers afresh is most of the time that an
// edit would take, so whatever has not changed is kept.

/**
 * Makes `box` hold this markup.
 * @param {Element} box
 * @param {string} markup
 */
export function patch(box, markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  patchChildren(box, template.content);
}

/**
 * Children are paired from the last, since a drawing ends with its cells' numbers, and their count
 * seldom changes.
 * @param {Node} old
 * @param {Node} wanted
 */
function patchChildren(old, wanted) {
  const [olds, wanteds] = [[...old.childNodes], [...wanted.childNodes]];
  for (const node of wanteds.reverse()) {
    const before = olds.pop();
    if (!before) old.insertBefore(node, old.firstChild);
    else if (before.isEqualNode(node)) continue;
    else if (before.cloneNode().isEqualNode(node.cloneNode())) patchChildren(before, node);
    else before.replaceWith(node);
  }
  for (const node of olds) node.remove();
}
