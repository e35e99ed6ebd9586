// Runs the module off the page's thread, so that a large board freezes nothing. The first message
// is the compiled module, and each later one a request, answered in turn. See src/exports.rs.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => void} minhp_resize
 * @property {() => number} minhp_address
 * @property {() => number} minhp_respond
 */

/** @type {WebAssembly.Module} */
let compiled;

/** @param {{request: string, bytes: Uint8Array}} message */
function respond({ request, bytes }) {
  // A fresh instance is cheap. It gives a large board's memory back, and keeps no damage from a fault.
  const wasm = /** @type {Exports} */ (new WebAssembly.Instance(compiled).exports);
  /** @param {number} length */
  const buffer = (length) => new Uint8Array(wasm.memory.buffer, wasm.minhp_address() >>> 0, length);
  const line = new TextEncoder().encode(`${request}\n`);
  wasm.minhp_resize(line.length + bytes.length);
  buffer(line.length).set(line);
  buffer(line.length + bytes.length).set(bytes, line.length);
  return JSON.parse(new TextDecoder().decode(buffer(wasm.minhp_respond())));
}

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) compiled = data;
  else postMessage(respond(data));
};
