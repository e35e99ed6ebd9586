// Unpacks the page's own script, and runs it.

import { find } from "../../minhp-draw/src/html/player/dom.js";
import { unpack } from "./unpack.js";

try {
  const text = await unpack(find(document, "#main")).text();
  document.head.append(Object.assign(document.createElement("script"), { type: "module", text }));
} catch (error) {
  find(document, "#failure").textContent = `The playground needs a newer browser. ${error}`;
  document.body.ariaBusy = "false";
}
