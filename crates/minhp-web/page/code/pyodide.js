// Getting Pyodide's files: out of this page if they were packed in, and else from their address.

import { find } from "../../../minhp-draw/src/html/player/dom.js";
import { unpack } from "../unpack.js";

/**
 * @typedef {object} PythonParts
 * @property {Record<string, ArrayBuffer>} files Pyodide's. WebKit lets the worker read no `Blob` of the page.
 * @property {Record<string, string>} modules The text of our own.
 */

/** The page alone says where code is fetched from, and its policy allows no other address. */
export function pythonAddress() {
  return new URL(find(document, "#pyodide").dataset.address ?? "");
}

export function isPythonPacked() {
  return document.querySelector("[data-pyodide]") !== null;
}

/**
 * Throws an error whose message is for the learner. A slow download may take any time, but one that
 * falls silent is given up.
 * @param {AbortSignal} stopped
 * @param {(bytes: number) => void} onProgress
 * @returns {Promise<PythonParts>}
 */
export async function getPython(stopped, onProgress) {
  const pins = find(document, "#pyodide");
  const { host } = pythonAddress();
  const patience = Number(pins.dataset.patienceSeconds);
  const download = new AbortController();
  stopped.addEventListener("abort", () => download.abort());
  let [received, timer] = [0, 0];
  /** @param {number} bytes */
  const onBytes = (bytes) => {
    clearTimeout(timer);
    const silence = new Error(`Python could not be fetched: ${host} sent nothing for ${patience} seconds.`);
    timer = setTimeout(() => download.abort(silence), patience * 1000);
    onProgress((received += bytes));
  };
  const files = pins.textContent.trim().split("\n").map(async (pin) => {
    const [digest, name] = pin.split(/\s+/);
    const packed = document.querySelector(`[data-pyodide="${name}"]`);
    if (packed) return [name, await unpack(packed).arrayBuffer()];
    return [name, await pinned(name, await fetchFile(name, download.signal, onBytes), digest)];
  });
  const modules = [...document.querySelectorAll("[data-python]")].map((script) => [
    script.getAttribute("data-python"),
    script.textContent,
  ]);
  try {
    return { files: Object.fromEntries(await Promise.all(files)), modules: Object.fromEntries(modules) };
  } finally {
    clearTimeout(timer);
    download.abort();
  }
}

/**
 * @param {string} name
 * @param {AbortSignal} signal
 * @param {(bytes: number) => void} onBytes
 */
async function fetchFile(name, signal, onBytes) {
  const address = new URL(name, pythonAddress());
  onBytes(0);
  try {
    const response = await fetch(address, { signal, referrerPolicy: "no-referrer" });
    if (!response.ok || !response.body) throw new Error(response.statusText);
    const reader = response.body.getReader();
    const pieces = [];
    for (let piece; (piece = (await reader.read()).value); onBytes(piece.length)) pieces.push(piece);
    return new Blob(pieces);
  } catch {
    signal.throwIfAborted();
    // A browser does not say why a fetch failed.
    throw new Error(`Python could not be fetched: there is no network, or ${address.host} did not send it.`);
  }
}

/**
 * The file, if it has this SHA-256 digest. `crypto.subtle` is missing from a page without HTTPS.
 * @param {string} name
 * @param {Blob} file
 * @param {string} digest In hexadecimal.
 */
async function pinned(name, file, digest) {
  const bytes = digest.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)));
  const address = URL.createObjectURL(file);
  try {
    return await (await fetch(address, { integrity: `sha256-${btoa(bytes)}` })).arrayBuffer();
  } catch {
    throw new Error(`The ${name} from ${pythonAddress().host} did not match its pinned digest, so it was not run.`);
  } finally {
    URL.revokeObjectURL(address);
  }
}
