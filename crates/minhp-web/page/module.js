// Calling the module, in a worker. See src/exports.rs.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => void} minhp_resize
 * @property {() => number} minhp_address
 * @property {() => number} minhp_length
 * @property {() => void} minhp_respond
 */

/**
 * @param {WebAssembly.Module} compiled
 * @param {{request: string, bytes?: Uint8Array}} message
 * @param {(question: any) => unknown} [consult] Answers the questions that the module asks meanwhile.
 */
export function respond(compiled, { request, bytes }, consult) {
  const minhp_consult = () => write(JSON.stringify(consult?.(read()) ?? null, asUnicode));
  // A fresh instance is cheap. It gives a large board's memory back, and keeps no damage from a fault.
  const instance = new WebAssembly.Instance(compiled, { worker: { minhp_consult } });
  const wasm = /** @type {Exports} */ (instance.exports);
  const buffer = () =>
    new Uint8Array(wasm.memory.buffer, wasm.minhp_address() >>> 0, wasm.minhp_length());
  const read = () => JSON.parse(new TextDecoder().decode(buffer()));
  /** @param {string} json @param {Uint8Array} rest */
  const write = (json, rest = new Uint8Array()) => {
    const line = new TextEncoder().encode(`${json}\n`);
    wasm.minhp_resize(line.length + rest.length);
    buffer().set(line);
    buffer().set(rest, line.length);
  };
  write(request, bytes);
  wasm.minhp_respond();
  return read();
}

/**
 * Rust's JSON parser refuses a lone surrogate.
 * @param {string} _key
 * @param {unknown} value
 */
function asUnicode(_key, value) {
  return typeof value === "string" ? value.toWellFormed() : value;
}
