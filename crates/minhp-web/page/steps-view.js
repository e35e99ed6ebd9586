// The view that steps through the approaches, in the player of `minhp explain`'s page, and says why
// they all work backwards.

/** @import { App } from "./app.js" */
/** @import { Recording } from "../../minhp-draw/src/html/player/steps.js" */
import { find } from "../../minhp-draw/src/html/player/dom.js";
import { Player } from "../../minhp-draw/src/html/player/player.js";
import { SheetView } from "./sheet.js";

/** A small board that fools the forward table. */
const WHY_BACKWARDS = { setup: "board=[[1,-3,3],[0,-2,0],[-3,-3,-3]]", trap: "forward" };

export class StepsView {
  root = find(document, "#steps");
  /** It stays through other views, and so keeps the approach, the language and the speed. */
  player = new Player(find(this.root, ".host"));
  /** The setup that the player has, or is about to load. */
  setup = "";
  /** @type {Recording | undefined} One that waits to be loaded. */
  recording;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  async render() {
    if (!this.root.querySelector("#why svg")) await this.showWhyBackwards();
    const reply = await this.app.ask("record");
    if (this.setup !== this.app.state.setup) this.recording = reply.recording;
    this.setup = this.app.state.setup;
    find(this.root, ".about.caption").textContent = reply.about;
    return reply;
  }

  async showWhyBackwards() {
    const { title, wrong, bestTitle, best, reason } = await this.app.ask("detour", WHY_BACKWARDS);
    const why = find(this.root, "#why");
    new SheetView(find(why, ".wrong")).show(wrong);
    new SheetView(find(why, ".best")).show(best);
    find(why, ".wrong h3").textContent = title;
    find(why, ".best h3").textContent = bestTitle;
    find(why, ".reason").textContent = reason;
  }

  /** The player measures its boxes, so it is laid out only when they can be seen. */
  settle() {
    if (this.recording) this.player.load(this.recording);
    else this.player.build();
    this.recording = undefined;
  }

  leave() {
    this.player.pause();
  }
}
