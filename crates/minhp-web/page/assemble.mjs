// Prints a template with the file put in for each `{{path}}`, for `scripts/playground`.
//
// A path starts at the folder of the file that names it. A piece of HTML is a template in its turn,
// and a script comes with all that it imports. `{{packed path}}` gives a script minified, packed with
// gzip and in base 64, and `{{licences}}` the licences of the packages in the scripts before it.

import { readFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

/** @type {Set<string>} The folders of the packages that have gone into the page. */
const packages = new Set();

/**
 * @param {string} template
 * @returns {string}
 */
function filled(template) {
  return read(template).replace(/{{(packed )?([^{}]+)}}/g, (_, isPacked, name) => {
    const path = join(dirname(template), name);
    if (extname(path) === ".html") return filled(path).trimEnd();
    if (isPacked) return gzipSync(bundle(path, true), { level: 9 }).toString("base64");
    const text = name === "licences" ? licences() : extname(path) === ".js" ? bundle(path) : read(path);
    if (/<\/script|<!--/.test(text)) throw new Error(`${path} has markup that breaks the page`);
    return text.trimEnd();
  });
}

/** @param {string} path */
function read(path) {
  return readFileSync(path, "utf8");
}

/** @param {string} path */
function bundle(path, minify = false) {
  const { outputFiles, metafile } = buildSync({
    entryPoints: [path],
    bundle: true,
    format: "esm",
    charset: "utf8",
    minify,
    metafile: true,
    write: false,
  });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = input.match(/.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0];
    if (folder) packages.add(folder);
  }
  return outputFiles[0].text;
}

/** Each licence once, under the packages that have it. */
function licences() {
  /** @type {Map<string, string[]>} */
  const namesByText = new Map();
  for (const folder of [...packages].sort()) {
    const text = read(join(folder, "LICENSE"));
    namesByText.set(text, [...(namesByText.get(text) ?? []), folder.replace(/.*node_modules\//, "")]);
  }
  const notices = [...namesByText].map(([text, names]) => `${names.join(", ")}\n\n${text}`);
  return notices.join("\n\n").replaceAll("<", "&lt;");
}

process.stdout.write(filled(process.argv[2]));
