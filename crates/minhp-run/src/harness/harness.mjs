// Loads the file named by its argument, whose added last line sets minhpEntry, and calls that on
// each board.

import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { inspect } from "node:util";

/** @param {string} text */
function reply(text) {
  process.stderr.write(`\x01minhp ${text.slice(0, 200).replace(/\n/g, " ")}\n`);
}

async function serve() {
  reply("ready");
  await import(`./${process.argv[2]}`);
  const entry = Reflect.get(globalThis, "minhpEntry");
  /** @type {number[][]} */
  let lines = [];
  const input = process.platform === "win32" ? process.stdin : new Socket({ fd: 3, writable: false });
  for await (const line of createInterface({ input })) {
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
