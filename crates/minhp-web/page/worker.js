// Runs the module off the page's thread, so that a large board freezes nothing. The first message
// is the compiled module, and each later one a request, answered in turn.

import { respond } from "./module.js";

/** @type {WebAssembly.Module} */
let compiled;

onmessage = ({ data }) => {
  if (data instanceof WebAssembly.Module) compiled = data;
  else postMessage(respond(compiled, data));
};
