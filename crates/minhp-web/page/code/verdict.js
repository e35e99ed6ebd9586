// Setting out the examiner's report. It quotes the learner's code and prints, and goes in as text.

import { make } from "../../../minhp-draw/src/html/player/dom.js";

/**
 * @typedef {{title: string, rows: {text: string, mark: string | null}[][]}} Grid
 *
 * @typedef {object} Block See `Report::layout` in minhp-check.
 * @property {string} [title]
 * @property {string} [headline]
 * @property {string} [prose]
 * @property {string} [quoted]
 * @property {{name: string, standing: string}[]} [groups]
 * @property {Grid[]} [grids]
 * @property {string} [key]
 * @property {string} [next]
 * @property {string[][]} [lines] Each is the text before a mark, the marked text, and the rest.
 *
 * @typedef {{line: number, old: string, new: string}} Change
 *
 * @typedef {object} CodeReport
 * @property {{verdict: string, board?: number[][] | null, fix?: Change[]}} json What `minhp check --json` prints.
 * @property {Block[]} blocks
 * @property {string} [subject]
 * @property {number | null} line
 * @property {{setup: string, isSmall: boolean} | null} board
 */

/** @type {Record<string, string>} */
const STANDING_SIGNS = { passed: "✓", failed: "✗", skipped: "–" };
/** How the key to the tables writes a cell of each mark. */
const KEY_MARKS = new Map([["[n]", "route"], ["*n*", "focus"]]);

/** A board with a longer side would push the diagnosis off the screen. */
const LONGEST_SMALL_SIDE = 5;

/**
 * The blocks to read first, and those to leave for the end: a large board and its tables.
 * @param {Block[]} blocks
 * @param {number[][] | null} [board]
 */
export function inReadingOrder(blocks, board) {
  const isLarge = board && Math.max(board.length, board[0].length) > LONGEST_SMALL_SIDE;
  const written = blocks[blocks.findIndex(({ title }) => title) + 1];
  const last = blocks.filter((block) => isLarge && (block.grids || block === written));
  return [blocks.filter((block) => !last.includes(block)), last];
}

/** @param {Block} block */
export function blockElement({ title, headline, prose, quoted, groups, grids, key, next, lines }) {
  if (title) return make("h2", "", make("b", "", title), (headline ?? "").replace(/:$/, ""));
  if (quoted) return make("pre", "", quoted.trimEnd());
  if (lines) return make("div", "mending", make("p", "", prose ?? ""), ...lines.map(markedLine));
  if (groups) return make("ul", "groups", ...groups.map(groupItem));
  if (!grids) return make("p", next ? "next" : "", next ?? prose ?? "");
  const pieces = (key ?? "").split(/(\[n]|\*n\*)/).map((piece) => {
    const mark = KEY_MARKS.get(piece);
    return mark ? make("span", `tile ${mark}`, "n") : piece;
  });
  const tables = make("div", "tables", ...grids.map(gridTable));
  return make("figure", "", tables, key ? make("figcaption", "quiet", ...pieces) : "");
}

/** @param {string[]} parts */
function markedLine([before, marked, after]) {
  return make("pre", "", before, make("mark", "", marked), after);
}

/** @param {{name: string, standing: string}} group */
function groupItem({ name, standing }) {
  const sign = make("span", "", STANDING_SIGNS[standing]);
  sign.ariaHidden = "true";
  const item = make("li", standing, sign, ` ${name}`, make("span", "spoken", ` ${standing}`));
  item.title = standing;
  return item;
}

/** @param {Grid} grid */
function gridTable({ title, rows }) {
  const lines = rows.map((row) =>
    make("tr", "", ...row.map(({ text, mark }) => make("td", `tile ${mark ?? ""}`, text))),
  );
  const table = make("table", "", ...lines);
  table.ariaLabel = title;
  return make("div", "", make("h3", "", title), table);
}
