// The controls: which approach is shown, at which step, and whether it is playing.

/** @type {Record<string, string>} */
const ABOUT = {
  recursion: "Works a cell out again for every route that reaches it.",
  memo: "The same recursion, but it remembers each cell's need.",
  table: "No calls: the last cell, the last row, the last column, then the rest.",
};

class Player {
  slider = /** @type {HTMLInputElement} */ (byId("slider"));
  speed = /** @type {HTMLSelectElement} */ (byId("speed"));
  /** @type {((index: number) => void)[]} */
  views = [];
  /** The pending animation frame, or 0 while paused. */
  frame = 0;
  chosen = 0;

  /** @param {Recording} recording */
  constructor(recording) {
    this.recording = recording;
    this.runs = recording.traces.map((trace) => replay(trace, recording.cols));
    /** Each approach keeps its own place. */
    this.places = this.runs.map(() => 0);
    this.tabs = recording.traces.map((trace, approach) => {
      const tab = byId("approaches").appendChild(make("button", "", trace.name));
      tab.id = `approach-${trace.name}`;
      tab.onclick = () => this.choose(approach);
      return tab;
    });
  }

  get run() {
    return this.runs[this.chosen];
  }

  get index() {
    return this.places[this.chosen];
  }

  get last() {
    return this.run.steps.length - 1;
  }

  start() {
    byId("back").onclick = () => this.goTo(this.index - 1);
    byId("forward").onclick = () => this.goTo(this.index + 1);
    byId("play").onclick = () => this.toggle();
    this.slider.oninput = () => this.goTo(this.slider.valueAsNumber - 1);
    document.addEventListener("keydown", (event) => this.press(event));
    byId("player").hidden = false;
    this.choose(Math.max(this.runs.findIndex((run) => run.steps.length > 0), 0));

    // A phone also reports a resize whenever its address bar slides away.
    let width = innerWidth;
    addEventListener("resize", () => {
      if (width !== innerWidth) this.build();
      width = innerWidth;
    });
  }

  /** @param {number} approach */
  choose(approach) {
    this.pause();
    this.chosen = approach;
    const { name, leftOut } = this.recording.traces[approach];
    this.tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", `${at === approach}`));
    byId("about").textContent = ABOUT[name];
    byId("left-out").textContent = leftOut ?? "";
    byId("left-out").hidden = !leftOut;
    byId("stage").hidden = Boolean(leftOut);
    byId("stage").classList.toggle("no-calls", this.run.calls.length === 0);
    this.slider.max = `${this.last + 1}`;
    this.build();
  }

  build() {
    if (this.last < 0) return;
    /** @param {number} index */
    const goTo = (index) => this.goTo(index);
    this.views = [
      boardView(byId("board"), this.recording, this.run),
      listView(byId("calls"), this.run, goTo),
      treeView(byId("tree"), this.run, goTo),
    ];
    byId("tree-key").replaceChildren(...treeKey(this.run));
    this.show(this.index);
  }

  /** @param {number} wanted */
  show(wanted) {
    if (this.last < 0) return;
    const index = Math.min(Math.max(wanted, 0), this.last);
    this.places[this.chosen] = index;
    const { formula, remark } = narrate(this.recording, this.run, index);
    byId("formula").replaceChildren(...formula);
    byId("remark").textContent = remark;
    byId("counts").replaceChildren(...countsAt(this.run, index));
    byId("position").textContent = `Step ${index + 1} of ${this.last + 1}`;
    // A button that is really disabled would drop the keyboard's focus.
    byId("back").setAttribute("aria-disabled", `${index === 0}`);
    byId("forward").setAttribute("aria-disabled", `${index === this.last}`);
    this.slider.valueAsNumber = index + 1;
    for (const view of this.views) view(index);
  }

  /** @param {number} index */
  goTo(index) {
    this.pause();
    this.show(index);
  }

  toggle() {
    if (this.frame) this.pause();
    else if (this.last > 0) this.play();
  }

  play() {
    byId("play").textContent = "Pause";
    // A screen reader could not keep up.
    byId("narration").setAttribute("aria-live", "off");
    this.show(this.index === this.last ? 0 : this.index + 1);
    let before = performance.now();
    let due = 0;
    const tick = () => {
      // A hidden page gets no frames, and must not leap ahead when it is seen again.
      const now = performance.now();
      due += (Math.min(now - before, 250) / 1000) * Number(this.speed.value);
      before = now;
      if (due >= 1) this.show(this.index + Math.floor(due));
      due %= 1;
      if (this.index === this.last) this.pause();
      else this.frame = requestAnimationFrame(tick);
    };
    tick();
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    byId("play").textContent = "Play";
    byId("narration").setAttribute("aria-live", "polite");
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey || target === this.speed) return;
    // Space presses the button in focus, unless that would do nothing.
    const isButton = target instanceof HTMLButtonElement && target !== this.tabs[this.chosen];
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.goTo(this.index - 1),
      ArrowRight: () => this.goTo(this.index + 1),
      Home: () => this.goTo(0),
      End: () => this.goTo(this.last),
      " ": isButton ? undefined : () => this.toggle(),
      1: () => this.choose(0),
      2: () => this.choose(1),
      3: () => this.choose(2),
    };
    const action = actions[key];
    const scrollsPage = key === " " || key === "Home" || key === "End";
    const inSight = byId("player").getBoundingClientRect().top < innerHeight;
    if (!action || (scrollsPage && !inSight)) return;
    event.preventDefault();
    action();
  }
}

new Player(JSON.parse(byId("recording").textContent ?? "")).start();
