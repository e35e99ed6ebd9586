// Starts the playground.
//
// An `App` holds the state, and an `Engine` asks the module about it. Each view asks
// for what it shows, and turns keys and clicks into actions on the `App`. `Boards` brings other
// boards in. No script here reads, solves, draws or words a board: the module does all of that.

import { find, make } from "../../minhp-draw/src/html/player/dom.js";
import { putBack, recall } from "./address.js";
import { anchorAt } from "./anchor.js";
import { App } from "./app.js";
import { Boards } from "./boards.js";
import { CodeView } from "./code/view.js";
import { EditView } from "./edit.js";
import { Engine, problemOf } from "./engine.js";
import { FillView } from "./fill.js";
import { PlayView } from "./play.js";
import { dismissToast, report } from "./report.js";
import { copyLink, download } from "./share.js";
import { StepsView } from "./steps-view.js";
import { directionOfKey } from "./undo.js";

/**
 * Shows what the address holds: the state from before a reload, a link, or nothing.
 * @param {App} app
 * @param {Boards} boards
 * @param {ReturnType<typeof recall>} address
 */
async function openAddress(app, boards, { state, link }) {
  if (state?.visit === app.state.visit) {
    app.state.view = state.view;
    return app.render();
  }
  app.state.visit = state?.visit ?? Math.random();
  // `minhp playground FILE` writes its board here.
  const given = find(document, "meta[name=opening]").getAttribute("content");
  try {
    const setup = state?.setup ?? (link || given || (await boards.opening()));
    await boards.openLink(setup, state?.view ?? "edit", state?.progress);
  } catch (error) {
    const problem = problemOf(error);
    const message = `That link cannot be opened, so this is another board. ${problem.message}`;
    const setup = app.state.setup || (await boards.opening());
    await boards.take({ setup, notes: [{ ...problem, message }] });
    app.origin.notes[0].classList.add("refused");
    putBack(link);
  }
}

/**
 * The pointer and key handling that every view shares.
 * @param {App} app
 */
function addSharedListeners(app) {
  document.addEventListener("pointerdown", anchorAt);
  for (const input of ["pointerdown", "keydown"]) document.addEventListener(input, dismissToast);
  // What is typed after a click takes the place of the number, as in a spreadsheet.
  document.addEventListener("mousedown", (event) => {
    const { target } = event;
    if (!(target instanceof HTMLInputElement && target.inputMode === "numeric") || event.button) return;
    // The browser would put a caret there once the click is over.
    event.preventDefault();
    target.focus();
    target.select();
  });
  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element)) return;
    if (target.matches("button.undo")) app.travel("undo");
    if (target.matches("button.redo")) app.travel("redo");
  });
  document.addEventListener("keydown", (event) => {
    const direction = directionOfKey(event);
    if (!direction) return;
    event.preventDefault();
    app.travel(direction);
  });
  // These buttons leave the focus where the work is.
  find(document, ".actions").onmousedown = (event) => event.preventDefault();
  // A phone's keyboard covers the bottom of the window, and some controls stay just above it.
  for (const change of ["resize", "scroll"]) {
    visualViewport?.addEventListener(change, () => {
      const covered = innerHeight - (visualViewport?.height ?? 0) - (visualViewport?.offsetTop ?? 0);
      document.body.style.setProperty("--keyboard", `${Math.max(covered, 0)}px`);
    });
  }
}

async function start() {
  const app = new App(await Engine.start());
  document.head.append(make("style", "", await app.ask("style")));
  app.views.set("edit", new EditView(app)).set("play", new PlayView(app));
  app.views.set("fill", new FillView(app)).set("steps", new StepsView(app));
  app.views.set("code", new CodeView(app));
  for (const view of app.views.keys()) {
    find(document, `#views [value=${view}]`).onclick = () => app.act(() => app.open(view));
  }
  find(document, "#copy-link").onclick = () => app.act(() => copyLink(app));
  find(document, "#download").onclick = () => app.act(() => download(app));

  addSharedListeners(app);
  const boards = new Boards(app);
  const follow = () => {
    const address = recall();
    app.interrupt(() => openAddress(app, boards, address));
  };
  addEventListener("popstate", follow);
  follow();
}

start().catch((error) => {
  const message = `The playground, which needs WebAssembly and a worker, cannot start. ${error}`;
  find(document, "#notes").replaceChildren(report({ message, remedies: [] }));
  document.body.ariaBusy = "false";
});
