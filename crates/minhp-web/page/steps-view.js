// The view that steps through the approaches, in the player of `minhp explain`'s page, and says why
// they all work backwards.

/** @import { App } from "./app.js" */
/** @import { Recording } from "../../minhp-draw/src/html/player/steps.js" */
import { find } from "../../minhp-draw/src/html/player/dom.js";
import { Player } from "../../minhp-draw/src/html/player/player.js";
import { patch } from "./patch.js";

export class StepsView {
  root = find(document, "#steps");
  /** It stays through other views, and so keeps the approach, the language and the speed. */
  player = new Player(find(this.root, ".host"));
  /** The setup that the player has, or is about to load. */
  setup = "";
  /** The markup of the preface. Putting it in again would close "Why backwards?". */
  about = "";
  /** @type {Recording | undefined} One that waits to be loaded. */
  recording;

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  async render() {
    const reply = await this.app.ask("record");
    if (this.setup !== this.app.state.setup) this.recording = reply.recording;
    this.setup = this.app.state.setup;
    // The markup is the module's, and holds nothing that a user wrote.
    if (this.about !== reply.about) patch(find(this.root, ".preface"), reply.about);
    this.about = reply.about;
    return reply;
  }

  /** The player measures its boxes, so it is laid out only when they can be seen. */
  afterRender() {
    if (this.recording) this.player.load(this.recording);
    else this.player.build();
    this.recording = undefined;
  }

  leave() {
    this.player.pause();
  }
}
