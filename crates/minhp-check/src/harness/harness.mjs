// Loads the file named by its argument, whose added last line sets minhpEntry, and calls that on
// each board.

import { createInterface } from "node:readline";
import { inspect } from "node:util";

/** @param {string} text */
function reply(text) {
  process.stderr.write(`\x01minhp ${text.slice(0, 200).replaceAll("\n", " ")}\n`);
}

async function serve() {
  reply("ready");
  await import(`./${process.argv[2]}`);
  const entry = Reflect.get(globalThis, "minhpEntry");
  /** @type {number[][]} */
  let lines = [];
  for await (const line of createInterface({ input: process.stdin })) {
    lines.push(line.split(" ").map(Number));
    const [rows, cols] = lines[0];
    if (lines.length > rows) {
      const answer = await entry({ board: lines.slice(1), rows, cols });
      reply(typeof answer === "bigint" ? String(answer) : inspect(answer));
      lines = [];
    }
  }
}

await serve();
