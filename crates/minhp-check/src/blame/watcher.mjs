// Records each number that a JavaScript solution makes, and the numbers that it was made from.
//
// `instrument` rewrites assignments, returns, conditions and functions to tell a recorder what
// they do. It needs no grammar for that, only tokens in their brackets: whatever it does not know
// stays as it is. `trace.rs` describes the record.

/**
 * A word, or a pair of brackets with the tokens in it. `space` is what stood before it, and
 * `close` is the closing bracket with what stood before that.
 * @typedef {{text: string, space: string, line: number, inner?: Token[], close?: string}} Token
 * What is known of an expression from its text.
 * @typedef {{isFollowed: boolean, indexes: string[]}} Wording
 * What is found while it runs.
 * @typedef {{reads: number[], compares: number[], isFollowed: boolean, isDirect: boolean}} Inputs
 */

const RECORDER = "minhpRecorder";
// A solution that makes more numbers than this for each cell does not fill a table.
const EVENTS_PER_CELL = 60;
const SPARE_EVENTS = 200;
const SPACE = /(?:\s|\/\/.*|\/\*[^]*?\*\/|^#!.*)*/y;
const WORD =
  /\d[\w.]*(?:(?<=[eE])[+-]\d+)?|[\p{ID_Continue}$#]+|(["'`])(?:\\[^]|(?!\1)[^])*\1|=>|\.\.\.|\?\.(?!\d)|\+\+|--|(?:\*\*|&&|\|\||\?\?|<<|>>>?|[!=]=|[-+*/%&|^<>!=])=?|[^]/uy;
const PATTERN = /\/(?:\\.|\[(?:\\.|[^\]])*\]|[^/\n])+\/\w*/y;
const KEYWORD =
  /^(?:if|for|while|switch|catch|with|await|return|else|do|new|typeof|void|delete|in|of|instanceof|function|class|async|yield|let|const|var|case|throw)$/;
const ASSIGNS = /^(?:[-+*]|\?\?|\|\|)?=$/;

/**
 * The source with the same line numbers, for `watch`.
 * @param {string} source
 */
export function instrument(source) {
  // Code outside the functions runs before there is a board.
  Reflect.set(globalThis, RECORDER, new Recorder([]));
  return new Rewriter().statements(tokenTree(source));
}

/**
 * Calls a solution that was instrumented, and gives the record.
 * @param {(board: number[][]) => unknown} call
 * @param {number[][]} board
 */
export function watch(call, board) {
  const recorder = new Recorder(board);
  Reflect.set(globalThis, RECORDER, recorder);
  const answer = String(call(board));
  const events = recorder.events.length < recorder.room ? recorder.events : [];
  return JSON.stringify({ answer, events });
}

/** @param {string} source */
function tokenTree(source) {
  let [at, line] = [0, 1];
  const take = (/** @type {RegExp} */ pattern) => {
    pattern.lastIndex = at;
    const text = pattern.exec(source)?.[0] ?? "";
    at += text.length;
    line += text.split("\n").length - 1;
    return text;
  };
  /** @returns {{inner: Token[], close: string}} */
  const upToClose = () => {
    const inner = [];
    for (;;) {
      const [space, start] = [take(SPACE), line];
      /** @type {string} */
      const text = (!endsValue(inner[inner.length - 1]) && take(PATTERN)) || take(WORD);
      if (/^[)\]}]?$/.test(text)) return { inner, close: space + text };
      inner.push({ text, space, line: start, ...(/^[([{]$/.test(text) ? upToClose() : {}) });
    }
  };
  return upToClose().inner;
}

/** @param {Token | undefined} token */
function isName(token) {
  return token !== undefined && /^[\p{ID_Start}_$#]/u.test(token.text) && !KEYWORD.test(token.text);
}

/** @param {Token | undefined} token */
function endsValue(token) {
  return isName(token) || /^(?:[\d"'`([{]|\+\+|--|\/.{2})/.test(token?.text ?? "");
}

/**
 * Where the expression that starts at `from` ends.
 * @param {Token[]} tokens
 * @param {number} from
 */
function expressionEnd(tokens, from) {
  let [at, choices] = [from, 0];
  for (; at < tokens.length; at++) {
    const { text, space } = tokens[at];
    const startsStatement = /^(?!in$|instanceof$)(?:[\p{ID_Start}_$]|\+\+|--)/u.test(text);
    if (at > from && space.includes("\n") && startsStatement && endsValue(tokens[at - 1])) break;
    choices += Number(text === "?") - Number(text === ":");
    if (text === ";" || text === "," || choices < 0) break;
  }
  return at;
}

/**
 * The ends of the dotted name at `from`, and of the indexes after it: `this.dp`, `[i][j]`.
 * @param {Token[]} tokens
 * @param {number} from
 */
function chainEnds(tokens, from) {
  let name = from + 1;
  while (tokens[name]?.text === ".") name += 2;
  let end = name;
  while (tokens[end]?.text === "[") end++;
  return [name, end];
}

/**
 * The tokens on one line.
 * @param {Token[]} tokens
 * @returns {string}
 */
function flat(tokens) {
  const show = (/** @type {Token} */ { space, text, inner, close }) =>
    (space && " ") + text + (inner ? flat(inner) + close?.slice(-1) : "");
  return tokens.map(show).join("").trim();
}

/** @param {Token[]} tokens */
function commaParts(tokens) {
  /** @type {Token[][]} */
  const parts = [[]];
  for (const token of tokens)
    token.text === "," ? parts.push([]) : parts[parts.length - 1].push(token);
  return parts;
}

/** Writes tokens back as code. Each method pads its text to the lines that its tokens had. */
class Rewriter {
  line = 1;

  /**
   * Line breaks up to a token's line, or else a space.
   * @param {Token} token
   */
  reach({ line, space }) {
    const breaks = Math.max(0, line - this.line);
    this.line += breaks;
    return "\n".repeat(breaks) || (space && " ");
  }

  /**
   * Any code.
   * @param {Token[]} tokens
   * @param {string} [name] what a function here is assigned to
   * @returns {string}
   */
  statements(tokens, name = "") {
    let code = "";
    for (let at = 0; at < tokens.length;) {
      const token = tokens[at];
      code += this.reach(token);
      const isMember = /^\??\.$/.test(tokens[at - 1]?.text);
      const found = isMember ? undefined : this.construct(tokens, at, name);
      code +=
        found?.[0] ??
        token.text + (token.inner ? this.statements(token.inner) + token.close?.slice(-1) : "");
      this.line += token.text.split("\n").length - 1;
      at = found?.[1] ?? at + 1;
    }
    return code;
  }

  /**
   * The code for what starts at `at`, and where that ends, if it is something to record.
   * @param {Token[]} tokens
   * @param {number} at
   * @param {string} name
   * @returns {[string, number] | undefined}
   */
  construct(tokens, at, name) {
    const [before, token, next] = [tokens[at - 1], tokens[at], tokens[at + 1]];
    if (token.text === "if" && next?.inner) {
      return [`if (${this.recorded(`test(${token.line}`, next.inner, true)})`, at + 2];
    }
    if (token.text === "return" && next && next.text !== ";" && next.line === token.line) {
      const end = expressionEnd(tokens, at + 1);
      return [`return ${this.recorded(`result(${token.line}`, tokens.slice(at + 1, end))}`, end];
    }
    const isArrow = next?.text === "=>";
    const isDeclared =
      token.text === "(" && next?.text === "{" && (isName(before) || before?.text === "function");
    if (!isArrow && !isDeclared) return this.assignment(tokens, at);

    const start = at + (isArrow ? 2 : 1);
    const block = tokens[start].text === "{" ? tokens[start].inner : undefined;
    if (!block && !name) return undefined;
    const end = block ? start + 1 : expressionEnd(tokens, start);
    const parameters = commaParts(token.inner ?? [token])
      .map(([first]) => first)
      .filter(isName);
    const own = JSON.stringify(isDeclared && isName(before) ? before.text : name);
    const enter = `${RECORDER}.enter(${own}, {${parameters.map(({ text }) => text)}})`;
    const body = block
      ? this.statements(block)
      : `return ${this.recorded(`result(${tokens[start].line}`, tokens.slice(start, end))}`;
    const head = flat(tokens.slice(at, start));
    return [`${head} { ${enter}; try { ${body} } finally { ${RECORDER}.leave() } }`, end];
  }

  /**
   * The same for an assignment, or for a `set` in a map.
   * @param {Token[]} tokens
   * @param {number} at
   * @returns {[string, number] | undefined}
   */
  assignment(tokens, at) {
    if (!isName(tokens[at])) return undefined;
    const [nameEnd, end] = chainEnds(tokens, at);
    const [name, { line }] = [flat(tokens.slice(at, nameEnd)), tokens[at]];
    const given = commaParts(tokens[nameEnd]?.text === "(" ? (tokens[nameEnd].inner ?? []) : []);
    if (name.endsWith(".set") && given.length === 2 && tokens[nameEnd + 1]?.text !== ".") {
      const map = name.slice(0, -".set".length);
      const store = `store(${line}, "${map}", ${map}, [${flat(given[0])}], true, []`;
      return [this.recorded(store, given[1]), nameEnd + 1];
    }
    if (!ASSIGNS.test(tokens[end]?.text)) return undefined;

    const last = expressionEnd(tokens, end + 1);
    const [target, operator] = [tokens.slice(at, end), tokens[end].text.slice(0, -1)];
    let value = tokens.slice(end + 1, last);
    const word = (
      /** @type {string} */ text,
      /** @type {Token[] | undefined} */ inner = undefined,
    ) => ({ text, space: " ", line, inner, close: ")" });
    if (value.some(({ text }) => /^(?:=>|function|class)$/.test(text))) {
      return [
        `${flat(target)} ${operator}= ${this.statements(value, name.split(".").pop())}`,
        last,
      ];
    }
    if (operator.length === 1) value = [...target, word(operator), word("(", value)];
    const keys = target.slice(nameEnd - at).map(({ inner }) => flat(inner ?? []));
    const code = keys.length
      ? this.recorded(
          `store(${line}, "${name}", ${name}, [${keys}], false, ${JSON.stringify(namesIn(keys))}`,
          value,
        )
      : `${name} = ${this.recorded(`assign(${line}, "${name}"`, value)}`;
    if (operator.length < 2) return [code, last];
    return [
      `${this.arithmetic(target, { isFollowed: true, indexes: [] }, true)} ${operator} (${code})`,
      last,
    ];
  }

  /**
   * A call of the recorder, whose last argument is the value of `tokens`.
   * @param {string} opening the method, and its first arguments
   * @param {Token[]} tokens
   */
  recorded(opening, tokens, isCondition = false) {
    const wording = { isFollowed: true, indexes: [] };
    const value = this.arithmetic(tokens, wording, isCondition);
    const open = `${RECORDER}.open(${wording.isFollowed}, ${JSON.stringify(wording.indexes)})`;
    return `${RECORDER}.${opening}, ${open}, (${value}))`;
  }

  /**
   * An expression whose reads are recorded, if it is plain arithmetic.
   * @param {Token[]} tokens
   * @param {Wording} wording
   * @param {boolean} isCondition
   * @returns {string}
   */
  arithmetic(tokens, wording, isCondition) {
    const part = (/** @type {Token[]} */ some, inCondition = isCondition) =>
      this.arithmetic(some, wording, inCondition);
    const line = this.line;
    const assigned = this.assignment(tokens, 0);
    if (assigned?.[1] === tokens.length) return assigned[0];
    this.line = line;
    const ask = tokens.findIndex(({ text }) => text === "?");
    if (ask > 0 && !tokens.some(({ text }) => text === "=>")) {
      const otherwise = expressionEnd(tokens, ask + 1);
      const condition = part(tokens.slice(0, ask), true);
      return `${condition} ? ${part(tokens.slice(ask + 1, otherwise))} : ${part(tokens.slice(otherwise + 1))}`;
    }
    const operators = isCondition
      ? /^(?:[-+*<>!]|[<>]=|[!=]==?|&&|\|\||in)$/
      : /^(?:[-+*]|\*\*|\?\?)$/;
    let code = "";
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at];
      const [nameEnd, end] = chainEnds(tokens, at);
      const name = flat(tokens.slice(at, nameEnd));
      const given = end === nameEnd && tokens[end]?.text === "(" ? tokens[end].inner : undefined;
      const isAlone = !/^(?:\??\.|[([`]|\+\+|--|=>|=$)/.test(
        tokens[end + Number(!!given)]?.text ?? "",
      );
      code += this.reach(token);
      if (/^\d/.test(token.text) || operators.test(token.text)) {
        code += ` ${token.text}`;
      } else if (
        token.text === "(" &&
        token.inner &&
        !endsValue(tokens[at - 1]) &&
        tokens[at + 1]?.text !== "=>"
      ) {
        code += `(${commaParts(token.inner).map((each) => part(each))})`;
      } else if (!isName(token) || !isAlone) {
        this.line = line;
        wording.isFollowed = false;
        return this.statements(tokens);
      } else if (given && /^Math\.(?:min|max|abs)$/.test(name)) {
        code += `${name}(${commaParts(given).map((each) => part(each))})`;
        at = end;
      } else if (given && !name.endsWith(".get")) {
        wording.indexes.push(...namesIn([flat(given)]));
        code += isCondition
          ? `${name}(${this.statements(given)})`
          : `${RECORDER}.called(${name}(${this.statements(given)}))`;
        at = end;
      } else {
        const table = given ? name.slice(0, -".get".length) : name;
        const keys = given
          ? [flat(given)]
          : tokens.slice(nameEnd, end).map(({ inner }) => flat(inner ?? []));
        if (!isCondition) wording.indexes.push(...namesIn(keys));
        code += `${RECORDER}.read("${table}", ${table}, [${keys}], ${!!given}, ${isCondition})`;
        at = given ? end : end - 1;
      }
    }
    return code;
  }
}

/** @param {string[]} expressions */
function namesIn(expressions) {
  return expressions.join(" ").match(/(?<![\w.])[A-Za-z_]\w*/g) ?? [];
}

class Recorder {
  /** @type {unknown[][]} */
  events = [];
  /** @type {unknown[]} */
  values = [];
  /** @type {{name: string, given: object, variables: Map<string, number>, open: Inputs[]}[]} */
  calls = [];
  /**
   * Each table and row: the line that made it, a copy from then, and its elements' last events.
   * @type {Map<unknown, {line: number | null, copy: any, slots: Map<unknown, number>, sharedAt?: number | null}>}
   */
  tables = new Map();
  /** The variables by which elements are stored. */
  indexes = new Set();

  /** @param {number[][]} board */
  constructor(board) {
    this.boardRows = new Map(board.map((row, number) => [row, number]));
    // A copy counts as the board too, unless it might be a table that is filled with one value.
    this.boardText = new Set(board.flat()).size > 1 ? board.join(";") : null;
    this.room = SPARE_EVENTS + EVENTS_PER_CELL * board.flat().length;
    this.enter("", {});
    this.noteTable(board, null);
  }

  get call() {
    return this.calls[this.calls.length - 1];
  }

  /** @returns {Inputs | undefined} */
  get inputs() {
    return this.call.open[this.call.open.length - 1];
  }

  /**
   * @param {string} name
   * @param {object} given
   */
  enter(name, given) {
    this.calls.push({ name, given, variables: new Map(), open: [] });
  }

  leave() {
    this.calls.pop();
  }

  /**
   * Starts an expression, which `assign`, `store`, `result` or `test` ends.
   * @param {boolean} isFollowed
   * @param {string[]} indexes
   */
  open(isFollowed, indexes) {
    this.call.open.push({ reads: [], compares: [], isFollowed, isDirect: true });
    return indexes;
  }

  /** @param {string[]} indexes */
  close(indexes) {
    const inputs = /** @type {Inputs} */ (this.call.open.pop());
    const isPlain = (/** @type {string} */ name) =>
      this.indexes.has(name) || name in this.call.given;
    return { ...inputs, isDirect: inputs.isDirect && indexes.every(isPlain) };
  }

  /** @type {(line: number, name: string, indexes: string[], value: unknown) => unknown} */
  assign(line, name, indexes, value) {
    const inputs = this.close(indexes);
    this.noteTable(value, line);
    if (isValue(value)) {
      this.call.variables.set(name, this.add("local", name, [], value, line, inputs));
      this.inputs?.reads.push(this.events.length - 1);
    }
    return value;
  }

  /** @type {(line: number, name: string, table: any, keys: any[], isMap: boolean, own: string[], indexes: string[], value: unknown) => unknown} */
  store(line, name, table, keys, isMap, own, indexes, value) {
    for (const index of own) this.indexes.add(index);
    const inputs = this.close(indexes);
    const [holder, key] = holderOf(table, keys);
    const result = isMap ? holder.set(key, value) : (holder[key] = value);
    this.noteTable(value, line);
    if (isValue(value)) {
      const known = this.noteTable(holder, null);
      const event = this.add("store", name, keys, value, line, inputs, known?.sharedAt);
      known?.slots.set(key, event);
      this.inputs?.reads.push(event);
    }
    return result;
  }

  /** @type {(line: number, indexes: string[], value: unknown) => unknown} */
  result(line, indexes, value) {
    const [inputs, { name, given }] = [this.close(indexes), this.call];
    this.noteTable(value, line);
    if (isValue(value)) this.add("return", name, Object.values(given), value, line, inputs);
    return value;
  }

  /** @type {(line: number, indexes: string[], value: unknown) => unknown} */
  test(line, indexes, value) {
    this.add("test", "", [], null, line, this.close(indexes));
    return value;
  }

  /** @param {unknown} value what a call has just given */
  called(value) {
    const [last, inputs] = [this.events.length - 1, this.inputs];
    const isOwn = this.events[last]?.[0] === "return" && Object.is(this.values[last], value);
    if (inputs) isOwn ? inputs.reads.push(last) : (inputs.isFollowed = false);
    return value;
  }

  /** @type {(name: string, root: any, keys: any[], isMap: boolean, isCompared: boolean) => unknown} */
  read(name, root, keys, isMap, isCompared) {
    const [holder, key] = holderOf(root, keys);
    const value = keys.length ? (isMap ? holder.get(key) : holder[key]) : root;
    const inputs = this.inputs;
    if (!inputs || (isCompared && typeof value !== "number")) return value;
    const event = keys.length
      ? this.element(name, keys, holder, key, value)
      : this.variable(name, value);
    if (isCompared) {
      if (event !== undefined) inputs.compares.push(event);
    } else if (isValue(value)) {
      inputs.reads.push(event ?? this.add("given", name, keys, value));
      // Some other line has chosen the row.
      inputs.isDirect &&= keys.length !== 1;
    } else {
      inputs.isFollowed = false;
    }
    return value;
  }

  /**
   * The event that gave a variable the value that it has.
   * @param {string} name
   * @param {unknown} value
   */
  variable(name, value) {
    const known = this.calls.map(({ variables }) => variables.get(name)).reverse();
    return known.find((event) => event !== undefined && Object.is(this.values[event], value));
  }

  /** @type {(name: string, keys: any[], holder: any, key: any, value: unknown) => number | undefined} */
  element(name, keys, holder, key, value) {
    const table = this.tables.get(holder);
    const known = table?.slots.get(key);
    if (known !== undefined) return Object.is(this.values[known], value) ? known : undefined;
    if (!table || !isValue(value) || !Object.is(table.copy[key], value)) return undefined;
    const row = this.boardRows.get(holder);
    const event =
      row !== undefined && key in holder
        ? this.add("cell", name, [row, key], value)
        : this.add(
            "start",
            name,
            keys,
            value,
            key >= 0 && key < table.copy.length ? table.line : null,
          );
    table.slots.set(key, event);
    return event;
  }

  /**
   * @param {any} table
   * @param {number | null} line
   */
  noteTable(table, line) {
    if (typeof table !== "object" || !table || this.events.length >= this.room) return undefined;
    if (!this.tables.has(table)) {
      this.tables.set(table, { line, copy: table.slice?.() ?? [], slots: new Map() });
      const rows = Array.isArray(table) && typeof table[0] === "object" ? table : [];
      if (
        rows.length <= this.boardRows.size &&
        rows.every(Array.isArray) &&
        rows.join(";") === this.boardText
      ) {
        rows.forEach((row, number) => this.boardRows.set(row, number));
      }
      const [first, second] = rows.map((row) => this.noteTable(row, line));
      if (first && first === second) first.sharedAt = line;
    }
    return this.tables.get(table);
  }

  /** @type {(action: string, name: string, keys: unknown[], value: unknown, line?: number | null, inputs?: Inputs, sharedAt?: number | null) => number} */
  add(action, name, keys, value, line, inputs, sharedAt) {
    const { reads = [], compares = [], isFollowed = true, isDirect = true } = inputs ?? {};
    if (this.events.length < this.room) {
      const key = keys.filter(Number.isSafeInteger);
      this.events.push([
        action,
        name,
        key,
        String(value),
        line,
        reads,
        compares,
        isFollowed,
        isDirect,
        sharedAt,
      ]);
      this.values.push(value);
    }
    return this.events.length - 1;
  }
}

/**
 * The row that holds an element, and the element's key in it.
 * @param {any} table
 * @param {any[]} keys
 */
function holderOf(table, keys) {
  return [keys.slice(0, -1).reduce((holder, key) => holder[key], table), keys[keys.length - 1]];
}

/**
 * Reading past the end of an array gives `undefined`, which is worth showing too.
 * @param {unknown} value
 */
function isValue(value) {
  return typeof value === "number" || value === undefined;
}
