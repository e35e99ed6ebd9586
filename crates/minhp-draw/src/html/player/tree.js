// The calls of a recursive approach as a tree, to take in whole.

/** @import { Call, CallKind, Run } from "./steps.js" */
import { callState, pickByKeys } from "./calls.js";
import { make, makeSvg } from "./dom.js";
import { KIND_NAMES } from "./narration.js";

/**
 * Where each call goes across the tree: leaves one apart, and a parent midway between its children.
 * @param {Call[]} calls
 */
function spread(calls) {
  const leaves = calls.filter((call) => call.children.length === 0);
  const across = new Map(leaves.map((leaf, position) => [leaf, position + 0.5]));
  for (const call of [...calls].reverse()) {
    const [first, second] = call.children.map((child) => across.get(child) ?? 0);
    if (call.children.length > 0) across.set(call, (first + second) / 2);
  }
  return { leaves: leaves.length, across };
}

/**
 * Each kind of call has a shape of its own, so that colour is not all that tells them apart.
 * @param {CallKind} kind
 * @param {number} x
 * @param {number} y
 * @param {number} r
 */
function outline(kind, x, y, r) {
  /** @param {number} r */
  const disc = (r) => `M${x - r} ${y}a${r} ${r} 0 0 0 ${2 * r} 0a${r} ${r} 0 0 0 ${-2 * r} 0`;
  if (kind === "repeat") return `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`;
  if (kind === "hit") return `M${x} ${y - 1.3 * r}l${1.2 * r} ${2.2 * r}h${-2.4 * r}z`;
  return disc(kind === "off" ? 0.6 * r : r);
}

/** @param {Run} run */
export function treeKey(run) {
  const kinds = /** @type {CallKind[]} */ (Object.keys(KIND_NAMES));
  return kinds
    .filter((kind) => run.calls.some((call) => call.kind === kind))
    .map((kind) => make("li", kind, make("i", ""), KIND_NAMES[kind]));
}

/**
 * Fills `box` at its present width, and gives the function that shows a step in it.
 * @param {HTMLElement} box
 * @param {Run} run
 * @param {(index: number) => void} goTo
 * @returns {(index: number) => void}
 */
export function treeView(box, run, goTo) {
  const MARGIN = 14;
  const { leaves, across } = spread(run.calls);
  const width = Math.max(box.clientWidth, 4 * MARGIN);
  const column = Math.min((width - 2 * MARGIN) / leaves, 72);
  const level = Math.min(Math.max(column * 0.7, 24), 300 / run.deepest);
  const labelled = column >= 44 && level >= 30;
  const radius = Math.min(Math.max(Math.min(column * 0.48, level * 0.4), 1.4), 5.5);
  const height = run.deepest * level + 2 * MARGIN + (labelled ? 12 : 0);
  const left = (width - leaves * column) / 2;
  /** @param {Call} call */
  const spot = (call) => ({
    x: left + (across.get(call) ?? 0) * column,
    y: MARGIN + call.depth * level,
  });

  const label = `The tree of all ${run.calls.length} calls`;
  const svg = makeSvg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label });
  const edges = svg.appendChild(makeSvg("g", { class: "edges" }));
  const dots = svg.appendChild(makeSvg("g", { class: "dots" }));
  const ring = svg.appendChild(makeSvg("circle", { class: "ring", r: radius + 4 }));
  const cursor = svg.appendChild(makeSvg("circle", { class: "cursor", r: radius + 7 }));
  const nodes = run.calls.map((call) => {
    const { x, y } = spot(call);
    const from = spot(call.parent ?? call);
    const edge = edges.appendChild(makeSvg("path", { d: `M${from.x} ${from.y}L${x} ${y}` }));
    const dot = dots.appendChild(makeSvg("path", { d: outline(call.kind, x, y, radius) }));
    if (labelled) {
      const isLeaf = call.children.length === 0;
      const side = call === call.parent?.children[0] ? -1 : 1;
      const anchor = isLeaf ? "middle" : side < 0 ? "end" : "start";
      const at = isLeaf ? { x, y: y + 21 } : { x: x + side * 11, y: y - 2 };
      const text = svg.appendChild(makeSvg("text", { ...at, "text-anchor": anchor }));
      text.textContent = `(${call.row}, ${call.col})`;
    }
    return { call, edge, dot, x, y, state: "" };
  });
  // The dots are too small to hit, so a click picks the nearest.
  svg.onclick = (click) => {
    const frame = svg.getBoundingClientRect();
    /** @param {{x: number, y: number}} node */
    const distance = ({ x, y }) => Math.hypot(frame.x + x - click.x, frame.y + y - click.y);
    goTo(nodes.reduce((a, b) => (distance(b) < distance(a) ? b : a)).call.opened);
  };
  box.replaceChildren(svg);
  const pointAt = pickByKeys(box, run, goTo, (position) => {
    cursor.setAttribute("cx", `${nodes[position].x}`);
    cursor.setAttribute("cy", `${nodes[position].y}`);
  });

  return (index) => {
    pointAt(index);
    for (const node of nodes) {
      const state = callState(node.call, run, index);
      if (state === node.state) continue;
      node.state = state;
      node.edge.setAttribute("class", state);
      node.dot.setAttribute("class", state);
      if (node.call !== run.steps[index].call) continue;
      ring.setAttribute("cx", `${node.x}`);
      ring.setAttribute("cy", `${node.y}`);
    }
  };
}
