// Reads where a place in an element is. If a pointer cannot reach it there, also tells how to turn
// the wheel, and over which point, to bring it nearer. `level` is how far down the window it is wanted.
const [element, across, down, level] = arguments;
const box = element.getBoundingClientRect();
const x = Math.floor(box.x + box.width * across);
const y = Math.floor(box.y + box.height * down);
const cover = document.elementFromPoint(x, y);
if (element.contains(cover)) return { x, y };

const root = document.documentElement;
const scrolls = (node) =>
  node === root ||
  (/auto|scroll/.test(getComputedStyle(node).overflow) &&
    (node.scrollHeight > node.clientHeight || node.scrollWidth > node.clientWidth));
const scrollerOf = (node) => (!node || scrolls(node) ? node : scrollerOf(node.parentElement));
const frameOf = (node) => {
  const { x, y } = node === root ? { x: 0, y: 0 } : node.getBoundingClientRect();
  return new DOMRect(x, y, node.clientWidth, node.clientHeight);
};

/** A point over which the wheel turns this scroller. */
function handleOf(scroller) {
  const { left, right, top, bottom } = frameOf(scroller);
  for (let y = Math.max(top, 0) + 4; y < bottom; y += 20) {
    for (let x = Math.max(left, 0) + 4; x < right; x += 20) {
      if (scrollerOf(document.elementFromPoint(x, y)) === scroller) return [x, y].map(Math.floor);
    }
  }
}

let [toX, toY] = [x, y];
for (let scroller = scrollerOf(element.parentElement); ; scroller = scrollerOf(scroller.parentElement)) {
  const { left, right, top, bottom, width, height } = frameOf(scroller);
  const [isBeside, isBeyond] = [toX < left || toX >= right, toY < top || toY >= bottom];
  if (!isBeside && !isBeyond && scroller !== root) continue;
  const over = handleOf(scroller);
  if (over || scroller === root) {
    const by = isBeside ? [toX - left - width / 2, 0] : [0, toY - top - height * level];
    const wheel = [...(over ?? [4, 4]), ...by.map(Math.round)];
    return { x, y, wheel, cover: cover?.cloneNode().outerHTML };
  }
  [toX, toY] = [left + width / 2, top + height / 2];
}
