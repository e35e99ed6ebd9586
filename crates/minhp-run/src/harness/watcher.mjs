// Calls a solution, and gives the final values of its tables. See `watching.rs` in minhp-check.

/** No board that is watched has a longer side. */
const LONGEST_SIDE = 150;

/**
 * Makes each `return` first show the watcher whatever the source stores in by index.
 * @param {string} source
 */
export function instrument(source) {
  const names = new Set(Array.from(source.matchAll(/([\w$.]+)(?:\[[^=\n]*])+\s*=(?!=)/g), (it) => it[1]));
  const looks = [...names].map((name) => `minhpSee("${name.replace("this.", "")}", () => ${name}), `);
  return source.replace(/\breturn[ \t]+(?=[^\s;}])/g, (keyword) => keyword + looks.join(""));
}

/**
 * @param {(board: number[][]) => unknown} call A function from an instrumented source.
 * @param {number[][]} board
 */
export function watch(call, board) {
  /** @type {Record<string, any>} */
  const tables = {};
  Reflect.set(globalThis, "minhpSee", (/** @type {string} */ name, /** @type {() => unknown} */ look) => {
    try {
      tables[name] = look();
    } catch {
      // The name is not in scope here.
    }
  });
  const answer = String(call(board));
  const texts = Object.entries(tables).map(([name, table]) => [name, rowsOf(table)]);
  return JSON.stringify({ answer, tables: Object.fromEntries(texts) });
}

/** @param {any} table */
function rowsOf(table) {
  /** @param {any} list @returns {any[]} */
  const first = (list) => (list?.slice && typeof list === "object" ? Array.from(list.slice(0, LONGEST_SIDE)) : []);
  const rows = typeof table?.[0] === "object" ? first(table) : [table];
  return rows.map((row) => first(row).map((value) => (typeof value === "number" ? `${value}` : null)));
}
