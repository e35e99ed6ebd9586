// Runs a solution as a judge would.
//
//     harness.mjs FILE FOLDER NAMES [survey | NUMBER]
//
// `survey` lists its functions, and a number calls that one of them on each board. With neither, the
// file is run as a whole program. FOLDER has its siblings, and NAMES are the judges' for the function.

import { openSync, readFileSync, writeSync } from "node:fs";
import { createRequire } from "node:module";
import { Socket } from "node:net";
import { isAbsolute, join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { runInThisContext } from "node:vm";
import { NoVerdict, Solution, answerText, innermostLine } from "./loader.mjs";

const [file, folder, names, task] = process.argv.splice(2);
const source = readFileSync(file, "utf8");
const require = createRequire(join(folder, file));
// A copy, which the solution may not close.
const replies = process.platform === "win32" ? 2 : openSync("/dev/stderr", "a");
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
 * Loads the same function from an instrumented source. Its calls give the watcher's record.
 * @param {import("./loader.mjs").Candidate} chosen
 */
async function watched({ name, line, order }) {
  const { instrument, watch } = await import("./watcher.mjs");
  const solution = new Solution(instrument(source), names.split(","), host);
  const [twin] = (await solution.survey()).filter((it) => it.name === name && it.line === line);
  const call = await solution.load({ ...twin, order });
  return (/** @type {number[][]} */ board) => watch(call, board);
}

/** @param {Solution} solution */
async function serve(solution) {
  const chosen = (await solution.survey())[Number(task)];
  const call = await solution.load(chosen);
  const record = process.env.MINHP_WATCH && (await watched(chosen));
  reply("ready");
  /** @type {number[][]} */
  let lines = [];
  const input =
    process.platform === "win32" ? process.stdin : new Socket({ fd: 3, writable: false });
  for await (const line of createInterface({ input })) {
    lines.push(line.split(" ").map(Number));
    if (lines.length > lines[0][0]) {
      reply(record ? record(lines.slice(1)) : answerText(await call(lines.slice(1))));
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
  const line = Math.min(innermostLine(error) ?? 0, lines.length);
  const quoted = line ? [`${file}:${line}`, lines[line - 1]] : [];
  const frames = String(error?.stack).match(/^ +at .*/gm) ?? [];
  const own = frames.filter((frame) => frame.includes(file) || frame.includes(folder));
  writeSync(replies, `${excuse ? `MINHP_EXCUSE ${excuse}` : [...quoted, error, ...own].join("\n")}\n`);
  process.exit(1);
}

async function main() {
  /** @type {Solution | undefined} */
  let solution;
  try {
    solution = new Solution(source, names.split(","), host);
    // What a function's examples leave behind, such as a reader of input, may fail as it likes.
    process.on("uncaughtException", (error) => task || fail(error, solution));
    if (task === "survey") {
      const facts = ["functions", "name", "owner", "line", "standing", "is_marked", "is_called"];
      reply(JSON.stringify({ functions: await solution.survey() }, facts));
      process.exit(0);
    }
    await (task ? serve(solution) : solution.run());
  } catch (error) {
    fail(error, solution);
  }
}

main();
