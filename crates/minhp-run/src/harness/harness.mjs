// Runs a solution as a judge would.
//
//     harness.mjs FILE FOLDER REGIONS [survey | CHOICE]
//
// `survey` lists its functions, and a choice calls one of them on each board. With neither, the file is
// run as a whole program. FOLDER has its siblings, and REGIONS are its marked lines.
//
// In a batch of variants, MINHP_VARIANT numbers the one to run. With MINHP_COUNT, which is what a whole
// program reads before a board, such a program is called as a function is.

import { openSync, readFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { Socket } from "node:net";
import { isAbsolute, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import { NoVerdict, Solution, answerText, ownLines } from "./loader.mjs";
import * as watching from "./watcher.mjs";

const [file, folder, regions, task] = process.argv.splice(2);
const variant = process.env.MINHP_VARIANT;
const source = readFileSync(variant ? `minhp_v${variant}.js` : file, "utf8");
const watcher = process.env.MINHP_WATCH ? watching : undefined;
const require = createRequire(join(folder, file));
// A copy, which the solution may not close.
const replies = process.platform === "win32" ? 2 : openSync("/dev/stderr", "a");
const exit = process.exit.bind(process);
process.argv[1] = join(folder, file);

/** @param {string} name */
function resolve(name) {
  try {
    return require.resolve(name);
  } catch {
    throw new NoVerdict(
      `the solution imports ${name}, which this machine lacks. ` +
        "Install it, or take the import out if the solution can do without it",
    );
  }
}

/** @type {import("./loader.mjs").Host} */
const host = {
  evaluate: (code) => runInThisContext(code, { filename: file }),
  require: (name) => require(resolve(name)),
  import: (name) => import(isAbsolute(resolve(name)) ? pathToFileURL(resolve(name)).href : name),
  meta: { url: pathToFileURL(process.argv[1]).href, filename: process.argv[1], dirname: folder },
};

/** @param {string} text */
function reply(text) {
  const bytes = Buffer.from(`MINHP_ANSWER ${text}\n`);
  for (let done = 0; done < bytes.length; ) done += writeSync(replies, bytes, done);
}

/**
 * A file may double as a command, which ends itself. Its statement is then left out.
 * @template T
 * @param {() => T | Promise<T>} load
 */
async function withoutExit(load) {
  process.exit = () => {
    throw new NoVerdict("the file calls process.exit before the function can be called");
  };
  try {
    return await load();
  } finally {
    process.exit = exit;
  }
}

/** @typedef {(board: number[][]) => string | Promise<string>} Call */

/** @param {Solution} solution @returns {Promise<Call>} */
async function functionOf(solution) {
  const call = await withoutExit(() => solution.load(JSON.parse(task)));
  return watcher ? (board) => watcher.watch(call, board) : async (board) => answerText(await call(board));
}

/** Runs a whole program in this process. @param {Solution} program @param {number[][]} board */
async function outputOf(program, board) {
  const lines = [[board.length, board[0].length], ...board].map((line) => `${line.join(" ")}\n`);
  const input = Buffer.from(process.env.MINHP_COUNT + lines.join(""));
  let output = "";
  require("fs").readFileSync = (/** @type {unknown} */ _, /** @type {unknown} */ asText) => (asText ? `${input}` : input);
  console.log = (...values) => (output += `${values.join(" ")} `);
  await program.run();
  return output.slice(0, 200).replace(/\n/g, " ");
}

/** @param {number} number @returns {Call} */
function variantOf(number) {
  /** @type {Call | undefined} */
  let call;
  const load = () => {
    const solution = new Solution(readFileSync(`minhp_v${number}.js`, "utf8"), JSON.parse(regions), host);
    return task ? functionOf(solution) : outputOf.bind(null, solution);
  };
  return async (board) => {
    try {
      call = call ?? (await load());
      return await call(board);
    } catch {
      return "crash";
    }
  };
}

/** @param {Call} call */
async function serve(call) {
  reply("ready");
  /** @type {number[][]} */
  let lines = [];
  const input =
    process.platform === "win32" ? process.stdin : new Socket({ fd: 3, writable: false });
  for await (const line of createInterface({ input })) {
    lines.push(line.split(" ").map(Number));
    if (lines.length > lines[0][0]) {
      const [[rows, cols], ...board] = lines;
      if (rows) reply(await call(board));
      else call = variantOf(cols);
      lines = [];
    }
  }
}

/**
 * Prints why there is no verdict, or else the error with the line that it came from.
 * @param {any} error
 * @param {Solution} [solution]
 */
function fail(error, solution) {
  const excuse = solution?.excuse(error);
  const lines = source.split("\n");
  const line = Math.min(ownLines(error)[0] ?? 0, lines.length);
  const quoted = line ? [`${file}:${line}`, lines[line - 1]] : [];
  const frames = String(error?.stack).match(/^ +at .*/gm) ?? [];
  const own = frames.filter((frame) => frame.includes(file) || frame.includes(folder));
  writeSync(replies, `${excuse ? `MINHP_EXCUSE ${excuse}` : [...quoted, error, ...own].join("\n")}\n`);
  exit(1);
}

async function main() {
  /** @type {Solution | undefined} */
  let solution;
  try {
    solution = new Solution(watcher ? watcher.instrument(source) : source, JSON.parse(regions), host);
    // What a function's examples leave behind, such as a reader of input, may fail as it likes.
    process.on("uncaughtException", (error) => task || fail(error, solution));
    if (task === "survey") {
      const loaded = solution;
      reply(JSON.stringify(await withoutExit(() => loaded.facts())));
      process.exit(0);
    }
    if (task) await serve(await functionOf(solution));
    else await ("MINHP_COUNT" in process.env ? serve(String) : solution.run());
  } catch (error) {
    fail(error, solution);
  }
}

main();
