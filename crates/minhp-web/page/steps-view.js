// The view that steps through recursion, memo and table, in the player of `minhp explain`'s page.

/** @import { App } from "./app.js" */
/** @import { Recording } from "../../minhp-draw/src/html/player/steps.js" */
import { find } from "../../minhp-draw/src/html/player/dom.js";
import { Player } from "../../minhp-draw/src/html/player/player.js";

export class StepsView {
  root = find(document, "#steps");
  /** @type {Player | undefined} */
  player;
  /** @type {Recording | undefined} One that waits to be loaded. */
  recording;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  async render() {
    const reply = await this.app.ask("record");
    this.recording = reply.recording;
    find(this.root, ".about").textContent = reply.about;
    return reply;
  }

  /** The player measures its boxes, so it is loaded only when they can be seen. */
  settle() {
    this.player ??= new Player(find(this.root, ".host"));
    if (this.recording) this.player.load(this.recording);
    this.recording = undefined;
  }

  leave() {
    this.player?.remove();
    this.player = undefined;
  }
}
