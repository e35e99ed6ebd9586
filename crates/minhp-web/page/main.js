// Starts the playground.
//
// An `App` holds the state, and an `Engine` asks the module about it. Each of the four views asks
// for what it shows, and turns keys and clicks into actions on the `App`. `Boards` brings other
// boards in. No script here reads, solves, draws or words a board: the module does all of that.

import { find, make } from "../../minhp-draw/src/html/player/dom.js";
import { putBack, recall } from "./address.js";
import { App } from "./app.js";
import { Boards } from "./boards.js";
import { EditView } from "./edit.js";
import { Engine, problemOf } from "./engine.js";
import { FillView } from "./fill.js";
import { PlayView } from "./play.js";
import { report } from "./report.js";
import { copyLink, download } from "./share.js";
import { StepsView } from "./steps-view.js";

/**
 * Shows what the address holds: the state from before a reload, a link, or nothing.
 * @param {App} app
 * @param {Boards} boards
 * @param {ReturnType<typeof recall>} address
 */
async function openAddress(app, boards, { state, link }) {
  const opening = find(document, "#opening").dataset.link;
  // `minhp playground FILE` writes its board here.
  const given = find(document, "meta[name=opening]").getAttribute("content");
  const opened = await app
    .ask("open", { link: state?.setup ?? (link || given || opening) })
    .catch(problemOf);
  if ("message" in opened) {
    if (!app.state.setup) await boards.take(await app.ask("open", { link: opening }));
    putBack(link);
    const message = `That link cannot be opened, so this is another board. ${opened.message}`;
    const box = report({ ...opened, message });
    box.classList.add("refused");
    return find(document, "#notes").replaceChildren(box);
  }
  const view = state?.view ?? opened.view ?? "";
  app.state.view = app.views.has(view) ? view : "edit";
  await boards.take(opened);
  if (!state) return;
  app.state.progress = state.progress;
  await app.render();
}

async function start() {
  const app = new App(await Engine.start());
  document.head.append(make("style", "", await app.ask("style")));
  app.views.set("edit", new EditView(app)).set("play", new PlayView(app));
  app.views.set("fill", new FillView(app)).set("steps", new StepsView(app));
  for (const view of app.views.keys()) {
    find(document, `#views [value=${view}]`).onclick = () => {
      app.act(async () => {
        if (view === app.state.view) return;
        app.state.view = view;
        await app.render();
        // On a phone, the keyboard would cover what has just appeared.
        if (!matchMedia("(pointer: coarse)").matches) app.views.get(view)?.enter?.();
      });
    };
  }
  find(document, "#copy-link").onclick = () => app.act(() => copyLink(app));
  find(document, "#download").onclick = () => app.act(() => download(app));

  const boards = new Boards(app);
  const follow = () => {
    const address = recall();
    app.act(() => openAddress(app, boards, address));
  };
  addEventListener("popstate", follow);
  follow();
}

start().catch((error) => {
  const message = `This browser cannot run the playground, which needs WebAssembly: ${error}`;
  find(document, "#notes").replaceChildren(report({ message, remedies: [] }));
  document.body.ariaBusy = "false";
});
