// Lists the functions in a solution's text, loads what the chosen one needs, and calls it.
// It reads and writes nothing, so the command and the playground share it. Its facts, and the choice
// that it is given, are described in `source/loaded.rs` of minhp-check.
//
// The engine does the parsing: a statement is the fewest lines that it compiles, and a function is
// whatever a statement turns out to define.

const SOLUTION_FILE = "submission.js";
const LONGEST_ANSWER = 200;
/** How far inside classes and objects a function is looked for. */
const DEEPEST_MEMBER = 3;
/** Names that some judge supplies from a library or from its own runtime. */
const JUDGES_GLOBAL =
  /^(?:_|(?:Min|Max)?(?:PriorityQueue|Heap)|Queue|Deque|readline|print|prompt)$/;
/** A comment, a quoted string or a regular expression. */
const NOISE = /\/\/.*|\/\*[^]*?\*\/|(["'])(?:\\.|.)*?\1|(?<=[=(,:!&|?] *)\/(?:\\.|\[.*?]|.)+?\//g;
const CONTINUATION =
  /^(?:\s|\/\/.*\n|\/\*(?:[^*]|\*(?!\/))*\*\/)*(?:[.,?:{&|*+=]|(?:else|catch|finally)\b)/;
const DECLARATION = /(?:^|[;}\n])\s*(?:async\s+)?(?:function[\s*]+|class\s+)([\w$]+)/g;
const VARIABLES = /(?:^|;)\s*(?:var|let|const)\s+([^]*)/;
const ASSIGNMENT = /^\s*([\w$]+)(?:\.prototype\.([\w$]+)|[\w$.]*)\s*=(?!=)/;

/** Why the solution cannot be judged, through no fault of its own. */
export class NoVerdict extends Error {}

/**
 * @typedef {object} Host What the solution runs in.
 * @property {(code: string) => any} evaluate
 * @property {(name: string) => any} require
 * @property {(name: string) => Promise<any>} import
 * @property {object} [meta] `import.meta`
 *
 * @typedef {object} Statement One or more statements at the top level, on whole lines.
 * @property {string} text
 * @property {number} line
 * @property {Set<string>} words
 * @property {string[]} binds The names that it may declare or assign to.
 * @property {boolean} defines Whether what it binds may hold a function.
 * @property {boolean} imports
 * @property {boolean} waits Whether it awaits anything but a module.
 * @property {boolean} is_marked
 *
 * @typedef {object} Choice
 * @property {string[]} path
 * @property {number} statement
 * @property {string[]} arguments
 * @property {boolean} is_marked
 * @property {number[]} left_out
 */

/** @param {string} name @returns {never} */
function lackModule(name) {
  throw new NoVerdict(`the solution needs the module ${name}, and no module can be loaded here`);
}

/** @type {Host} */
const BARE_HOST = { evaluate: (code) => (0, eval)(code), require: lackModule, import: lackModule };

export class Solution {
  /**
   * Throws a SyntaxError if the text does not compile.
   * @param {string} source
   * @param {number[][]} regions The first and the last line between each pair of markers.
   * @param {Host} host
   */
  constructor(source, regions, host = BARE_HOST) {
    this.host = host;
    this.statements = statementsOf(asScript(source), regions, this.compile.bind(this));
    /** @type {Map<string, unknown>} For each name whose statement was left out, the reason. */
    this.lost = new Map();
  }

  /** @param {string} code Every line keeps its number. @param {boolean} isAsync */
  compile(code, isAsync) {
    const given = "require, module, exports, minhp, __filename, __dirname";
    const head = `(${given}) => ${isAsync ? "async " : ""}function () {`;
    return this.host.evaluate(`${head}${code}\n}\n//# sourceURL=${SOLUTION_FILE}`);
  }

  /**
   * @param {string} code
   * @param {{ isMain: boolean, isAsync: boolean, at?: number }} state The code's `minhp`.
   */
  execute(code, state) {
    const module = { exports: {} };
    const main = state.isMain ? module : null;
    const require = Object.assign(this.host.require.bind(null), { main });
    Object.assign(state, { import: this.host.import, meta: { ...this.host.meta, main: !!main } });
    return this.compile(code, state.isAsync)(
      require,
      module,
      module.exports,
      state,
      SOLUTION_FILE,
      ".",
    )();
  }

  /** Runs the file as a whole program. */
  run() {
    const code = this.statements.map(({ text }) => text).join("\n");
    return this.execute(code, { isMain: true, isAsync: true });
  }

  /**
   * Runs a statement with those that it needs. One that fails is left out, and matters only if the
   * function comes to miss a name of it. The result is a promise only if there is an `import`.
   * @template T
   * @param {Statement} own
   * @param {Set<Statement>} kept
   * @param {(find: (name: string) => any) => T} then Gets a way to look names up.
   * @returns {T | Promise<T>}
   */
  open(own, kept, then) {
    const isAsync = [...kept].some(({ text }) => text.includes("minhp.import"));
    const state = { isMain: false, isAsync, at: -1 };
    const texts = this.statements.map((each, at) =>
      kept.has(each) ? `;minhp.at = ${at};${each.text}` : each.text.replace(/.+/g, ""),
    );
    for (const name of this.statements.flatMap((each) => (kept.has(each) ? [] : each.binds))) {
      if (!this.lost.has(name)) this.lost.set(name, "it comes from an example or from input");
    }
    const code = `${texts.join("\n")}\n;return function () { return eval(arguments[0]); }`;
    /** @param {unknown} error */
    const retry = (error) => {
      const failed = this.statements[state.at];
      if (!failed || failed === own) throw error;
      kept.delete(failed);
      for (const name of failed.binds) this.lost.set(name, error);
      return this.open(own, kept, then);
    };
    let loaded;
    try {
      loaded = this.execute(code, state);
    } catch (error) {
      return retry(error);
    }
    return isAsync ? loaded.then(then, retry) : then(loaded);
  }

  async facts() {
    const functions = [];
    for (const [at, statement] of this.statements.entries()) {
      if (!statement.defines) continue;
      // Of the definitions of one name, only one may stand.
      const alone = this.statements.filter((each) => {
        const twins = this.statements.filter((other) => defined(other) === defined(each));
        return !defined(each) || each === (twins.includes(statement) ? statement : twins.pop());
      });
      try {
        const found = await this.open(statement, neededBy(statement, alone), (find) => definedBy(statement, find));
        functions.push(...found.map((each) => ({ ...each, statement: at })));
      } catch {
        // It may be the solution. If it is, loading it again shows what is wrong.
        const [name] = statement.binds;
        const parameters = parametersOf(statement.text);
        functions.push({ name, owner: "", path: [name], line: statement.line, text: "", parameters, statement: at });
      }
    }
    return { functions, defines: this.statements.map(defined) };
  }

  /** Gives a way to call the function with a board. @param {Choice} choice */
  load({ statement: at, path: [root, ...keys], arguments: order, is_marked, left_out }) {
    const own = this.statements[at];
    const standing = this.statements.filter((_, place) => !left_out.includes(place));
    return this.open(own, neededBy(own, standing), (find) => {
      this.insistOnImports(is_marked);
      const value = find(root);
      return (/** @type {number[][]} */ board) => {
        /** @type {Record<string, unknown>} */
        const given = { board, rows: board.length, cols: board[0].length };
        let [holder, member] = [undefined, value];
        for (const key of keys) {
          holder = member;
          member = key === "prototype" ? new member() : member[key];
        }
        return member.apply(
          holder,
          order.map((argument) => given[argument]),
        );
      };
    });
  }

  /**
   * A missing module ends the check, unless it is there for the code around the solution.
   * @param {boolean} isMarked Whether the function is between markers.
   */
  insistOnImports(isMarked) {
    for (const each of this.statements) {
      const error = this.lost.get(each.binds[0]);
      const isOutside = isMarked && !each.is_marked;
      const users = this.statements.filter((other) => other !== each && uses(other, each));
      if (error instanceof NoVerdict && !isOutside && users.length === 0) throw error;
    }
  }

  /**
   * Why an error from loading or calling the function is no fault of the solution.
   * @param {unknown} error
   * @returns {string | null}
   */
  excuse(error) {
    if (error instanceof NoVerdict) return error.message;
    const name = /^ReferenceError: (\S+) is not defined/.exec(String(error))?.[1] ?? "";
    if (this.lost.has(name)) {
      const cause = this.lost.get(name);
      return this.excuse(cause) ?? `the function needs ${name}, which cannot be set up (${cause})`;
    }
    if (!JUDGES_GLOBAL.test(name)) return null;
    return `the solution uses ${name}, which some judges supply, but plain JavaScript lacks`;
  }
}

/**
 * Rewrites a module's imports and exports, so that one function can hold either kind of file.
 * A match inside a comment does no harm.
 * @param {string} source
 */
function asScript(source) {
  /** @param {string} all @param {string | undefined} names @param {string} from */
  const load = (all, names = "{}", from) => {
    const [, first, whole, parts] =
      /^([\w$]+)?[\s,]*(?:\*\s*as\s+(\S+)|{([^]*)})?/.exec(names) ?? [];
    const named = [first && `default: ${first}`, parts?.replace(/\s+as\s+/g, ": ")].filter(Boolean);
    const text = `const ${whole ?? `{${named}}`} = await minhp.import(${from})`.replace(/\n/g, " ");
    return text + all.replace(/.+/g, "");
  };
  return source
    .replace(/^#!/, "//")
    .replace(/(?<=^|; *)import\b\s*(?:([\w$\s,*{}]+?)\s*from\s*)?("[^"\n]+"|'[^'\n]+')/gm, load)
    .replace(/(?<![\w$.])import(?=\(|\.meta\b)/g, "minhp.import")
    .replace(/\bminhp\.import\.meta\b/g, "minhp.meta")
    .replace(/(?<=^|; *)export\s*{[^}]*}/gm, (all) => all.replace(/.+/g, ""))
    .replace(
      /(?<=^|; *)export +(?:default +)?(?=(?:async +)?(?:function|class|const|let|var) +[\w$])/gm,
      "",
    )
    .replace(/(?<=^|; *)export +default\b/gm, "module.exports =");
}

/**
 * Splits a script. Outside an editor plug-in's markers, a line that starts no statement is dropped.
 * @param {string} script
 * @param {number[][]} regions
 * @param {(code: string, isAsync: boolean) => unknown} compile
 */
function statementsOf(script, regions, compile) {
  const lines = script.split("\n");
  /** @param {number} start @param {number} end */
  const compiles = (start, end, isAsync = true) => {
    try {
      return Boolean(compile(lines.slice(start, end).join("\n"), isAsync));
    } catch {
      return false;
    }
  };
  /** @param {number} start @param {number} end */
  const isWhole = (start, end) =>
    compiles(start, end) && !CONTINUATION.test(lines.slice(end).join("\n"));
  /** @type {Statement[]} */
  const statements = [];
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const region = regions.findIndex(([first, last]) => first <= start + 1 && start + 1 <= last);
    const is_marked = region >= 0;
    while (end <= lines.length && !isWhole(start, end)) end++;
    if (end > lines.length) {
      const isSpare = regions.length > 0 && region !== regions.length - 1;
      // This throws the engine's own error, on the user's line.
      if (!isSpare) compile("\n".repeat(start) + lines.slice(start).join("\n"), true);
      end = start + 1;
      lines[start] = "";
    }
    const text = lines.slice(start, end).join("\n");
    statements.push({ ...factsOf(text, !compiles(start, end, false)), line: start + 1, is_marked });
  }
  return statements;
}

/** @param {string} text A statement. @param {boolean} awaits */
function factsOf(text, awaits) {
  const code = text.replace(NOISE, "");
  // What is left without brackets is the top level.
  let top = code;
  for (let last = ""; last !== top;) {
    [last, top] = [top, top.replace(/\([^()]*\)|{[^{}]*}|\[[^[\]]*]/g, "\n")];
  }
  const variables = VARIABLES.exec(top)?.[1].split(/,|;\s*(?:var|let|const)\s/) ?? [];
  const binds = [
    ...wordsOf(/^\s*(?:var|let|const)\s*([[{][^=]*)/.exec(code)?.[1] ?? ""),
    ...Array.from(top.matchAll(DECLARATION), (found) => found[1]),
    ...variables.flatMap((variable) => /^\s*([\w$]+)/.exec(variable)?.[1] ?? []),
    ...(ASSIGNMENT.exec(top)?.slice(1).filter(Boolean) ?? []),
  ];
  const imports = /\brequire\b|minhp\.import/.test(top);
  const waits = awaits && !code.includes("minhp.import");
  const defines = binds.length > 0 && !waits && /\b(?:function|class)\b|=>|\)\s*{/.test(code);
  return { text, words: new Set(wordsOf(code)), binds, defines, imports, waits };
}

/** @param {string} code @returns {string[]} */
function wordsOf(code) {
  return code.match(/[A-Za-z_$][\w$]*/g) ?? [];
}

/** @param {Statement} user @param {Statement} used */
function uses(user, used) {
  return used.binds.some((name) => user.words.has(name));
}

/** What a statement defines, if another attempt may define that again. @param {Statement} statement */
function defined({ text, binds, defines }) {
  const isDefinition = binds.length > 0 && (defines || /^\s*(?:let|const)\b/.test(text));
  return isDefinition ? (ASSIGNMENT.exec(text)?.[0] ?? binds[0]).replace(/[\s=]/g, "") : null;
}

/**
 * The statements that bind what `own` uses, at any remove, those that may fill its tables, and the
 * imports. Examples, which use `own`, are left out.
 * @param {Statement} own
 * @param {Statement[]} statements
 */
function neededBy(own, statements) {
  const drivers = new Set([own]);
  for (const driver of drivers) {
    for (const each of statements) if (uses(each, driver)) drivers.add(each);
  }
  const needed = new Set([own]);
  for (const one of needed) {
    for (const each of statements) {
      const isExample = drivers.has(each) && !each.defines;
      const fillsIt = !one.imports && each.binds.length === 0 && uses(each, one);
      const isWanted = uses(one, each) || fillsIt || (each.imports && each.binds.length > 0);
      if (isWanted && !isExample && !each.waits) needed.add(each);
    }
  }
  return needed;
}

/**
 * @param {Statement} statement
 * @param {(name: string) => any} find
 */
function definedBy(statement, find) {
  /** @param {any} value @param {string[]} path @returns {object[]} */
  const within = (value, path) => {
    if (Object(value) !== value || Array.isArray(value) || path.length > DEEPEST_MEMBER + 1)
      return [];
    const members = Object.entries(Object.getOwnPropertyDescriptors(value))
      .filter(([key]) => key !== "constructor")
      .flatMap(([key, member]) => within(member.value, [...path, key]));
    const text = typeof value === "function" ? String(value) : "";
    const at = statement.text.indexOf(text);
    // A wrapper, such as a memo, puts a function of its own under the name.
    if (!text || /^class\b/.test(text) || (at < 0 && path.length > 1)) return members;
    const [key, ...owners] = path.filter((each) => each !== "prototype").reverse();
    const name = key === "exports" ? value.name || key : key;
    const line = statement.line + statement.text.slice(0, Math.max(at, 0)).split("\n").length - 1;
    const owner = owners.reverse().join(".");
    return [{ name, owner, path, line, text, parameters: parametersOf(text) }, ...members];
  };
  /** @param {string} name */
  const valueOf = (name) => find(`typeof ${name} === "undefined" ? null : ${name}`);
  return [...new Set(statement.binds)].flatMap((name) => within(valueOf(name), [name]));
}

/** The parameters that a caller must give. @param {string} text */
function parametersOf(text) {
  const [, only, list] =
    /^(?:async\s+)?([\w$]+)\s*=>|\(([^)]*)/.exec(text.replace(NOISE, "")) ?? [];
  const needed = (only ?? list ?? "").replace(/[\w$]+\s*=[^]*/, "");
  return wordsOf(needed);
}

/** @param {unknown} answer */
export function answerText(answer) {
  const isQuoted = typeof answer === "string" || Array.isArray(answer);
  const text = isQuoted
    ? JSON.stringify(answer, (_, v) => (typeof v === "bigint" ? `${v}` : v))
    : String(answer);
  return text.slice(0, LONGEST_ANSWER).replace(/\n/g, " ");
}

/** The lines of the solution that were running, the innermost first. @param {unknown} error */
export function ownLines(error) {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const lines = [...stack.matchAll(new RegExp(`${SOLUTION_FILE}:(\\d+)`, "g"))].map((it) => Number(it[1]));
  // WebKit's stack gives evaluated code no place. Its error has the innermost line, which says
  // nothing of a syntax error or of a full stack.
  const isTelling = !(error instanceof SyntaxError || error instanceof RangeError);
  const isEvaluated = lines.length === 0 && /^(.*\[native code]\n)*.*@(\n|$)/.test(stack);
  return isTelling && isEvaluated ? [Number(Reflect.get(Object(error), "line"))].filter(Boolean) : lines;
}
