// Getting Pyodide's files: out of this page if they were packed in, and else from their address.

import { find } from "../../../minhp-draw/src/html/player/dom.js";
import { unpack } from "../engine.js";

/**
 * @typedef {object} PythonParts
 * @property {Record<string, Blob>} files Pyodide's.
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
 * Throws an error whose message is for the learner.
 * @returns {Promise<PythonParts>}
 */
export async function getPython() {
  const pins = find(document, "#pyodide").textContent.trim().split("\n");
  const files = pins.map(async (pin) => {
    const [digest, name] = pin.split(/\s+/);
    const packed = document.querySelector(`[data-pyodide="${name}"]`);
    return [name, await (packed ? unpack(packed) : await fetchPinned(name, digest)).blob()];
  });
  const modules = [...document.querySelectorAll("[data-python]")].map((script) => [
    script.getAttribute("data-python"),
    script.textContent,
  ]);
  return { files: Object.fromEntries(await Promise.all(files)), modules: Object.fromEntries(modules) };
}

/**
 * @param {string} name
 * @param {string} digest SHA-256, in hexadecimal.
 */
async function fetchPinned(name, digest) {
  const address = new URL(name, pythonAddress());
  const bytes = digest.replace(/../g, (pair) => String.fromCharCode(parseInt(pair, 16)));
  const integrity = `sha256-${btoa(bytes)}`;
  const response = await fetch(address, { integrity, referrerPolicy: "no-referrer" }).catch(() => {});
  if (response?.ok) return response;
  // A browser does not say why a fetch failed.
  const again = await fetch(address, { method: "HEAD", cache: "no-store" }).catch(() => {});
  throw new Error(
    again?.ok
      ? `The ${name} from ${address.host} did not match its pinned digest, so it was not run.`
      : `Python could not be fetched: there is no network, or ${address.host} did not send it.`,
  );
}
