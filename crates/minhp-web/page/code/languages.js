// The languages that the page checks, and telling when code is in another.

import { javascriptLanguage } from "@codemirror/lang-javascript";
import { pythonLanguage } from "@codemirror/lang-python";

/** @typedef {keyof typeof LANGUAGES} LanguageId It is also the extension of a file. */

export const LANGUAGES = {
  js: {
    name: "JavaScript",
    grammar: javascriptLanguage,
    starter: `/**
 * @param {number[][]} dungeon
 * @return {number} the least starting health
 */
var calculateMinimumHP = function(dungeon) {
    const rows = dungeon.length, cols = dungeon[0].length;
    return 1;
};
`,
    pattern: /\bfunction\b.*\(|^\s*(const|let) \w+ =/m,
  },
  py: {
    name: "Python",
    grammar: pythonLanguage,
    starter: `class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        rows, cols = len(dungeon), len(dungeon[0])
        return 1
`,
    pattern: /^\s*def \w+\(/m,
  },
};

/** A board's type in C, C++, Java, C#, Go or Rust. */
const COMPILED_PATTERN = /\bint ?(\[]\[]|\*\*)|vector ?< ?vector|\[]\[]int|Vec<Vec</;

/**
 * The language that a text looks like, if it does not parse as the chosen one.
 * @param {string} source
 * @param {LanguageId} chosen
 * @returns {LanguageId | "compiled" | undefined}
 */
export function otherLanguage(source, chosen) {
  let parses = true;
  const enter = (/** @type {{type: {isError: boolean}}} */ { type }) => void (parses &&= !type.isError);
  LANGUAGES[chosen].grammar.parser.parse(source).iterate({ enter });
  if (parses) return undefined;
  if (COMPILED_PATTERN.test(source)) return "compiled";
  const other = chosen === "js" ? "py" : "js";
  return LANGUAGES[other].pattern.test(source) && !LANGUAGES[chosen].pattern.test(source) ? other : undefined;
}
