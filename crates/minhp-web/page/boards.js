// Getting another board: from a link, an example, a trap, a paste or a file.

/** @import { App } from "./app.js" */
/** @import { Problem, Reading } from "./engine.js" */
import { enable, find, findAs } from "../../minhp-draw/src/html/player/dom.js";
import { problemOf } from "./engine.js";
import { report } from "./report.js";

const LARGEST_FILE = 100_000_000;
/** A longer text would make the box slow to lay out, and is read without going into it. */
const LONGEST_SHOWN = 200_000;

export class Boards {
  dialog = findAs(document, "#boards", HTMLDialogElement);
  text = findAs(document, "#text", HTMLTextAreaElement);
  picker = find(document, "#picker");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    find(document, "#other-board").onclick = () => this.dialog.showModal();
    for (const button of this.dialog.querySelectorAll("button")) {
      const { link, trap } = button.dataset;
      const seed = () => Math.floor(Math.random() * 2 ** 32);
      if (link)
        button.onclick = () => app.act(async () => this.take(await app.ask("open", { link })));
      if (trap) {
        button.onclick = () =>
          app.act(async () => this.take(await app.ask("trap", { trap, seed: seed() })));
      }
    }
    find(document, "#read").onclick = () => this.read(new Blob([this.text.value]));
    const file = findAs(document, "#file", HTMLInputElement);
    find(document, "#choose-file").onclick = () => file.click();
    file.onchange = () => {
      if (file.files?.[0]) this.read(file.files[0]);
      file.value = "";
    };
    document.addEventListener("paste", (event) => this.paste(event));
    this.takeDrops();
  }

  /**
   * @param {{setup: string, notes: Problem[]}} board
   * @param {(reading: Reading) => void} [readAgain]
   */
  async take({ setup, notes }, readAgain) {
    this.dialog.close();
    find(document, "#refusal").replaceChildren();
    if (!readAgain) this.picker.hidden = true;
    await this.app.change(setup);
    this.app.showNotes(notes, readAgain);
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const [data, { target }] = [event.clipboardData, event];
    const text = data?.getData("text/plain") ?? "";
    const isForBox = target === this.text && text.length <= LONGEST_SHOWN;
    const isOneValue = target instanceof HTMLInputElement && !/[\s,;|[]/.test(text.trim());
    const source = text ? new Blob([text]) : data?.files[0];
    if (!source || (text && (isForBox || isOneValue))) return;
    event.preventDefault();
    this.read(source);
  }

  takeDrops() {
    const { classList } = document.body;
    document.addEventListener("dragover", (event) => {
      event.preventDefault();
      classList.add("is-dropping");
    });
    document.addEventListener("dragleave", () => classList.remove("is-dropping"));
    document.addEventListener("drop", (event) => {
      event.preventDefault();
      classList.remove("is-dropping");
      const data = event.dataTransfer;
      if (data) this.read(data.files[0] ?? new Blob([data.getData("text/plain")]));
    });
  }

  /**
   * @param {Blob} source
   * @param {Reading} reading
   */
  read(source, reading = {}) {
    // What was being typed belongs to the board before.
    const typedIn = document.querySelector("#edit input:focus");
    if (typedIn instanceof HTMLElement) typedIn.blur();
    /** @param {Reading} reading */
    const readAgain = (reading) => this.read(source, reading);
    this.app.act(async () => {
      const isTooLarge = source.size > LARGEST_FILE;
      const buffer = isTooLarge ? undefined : await source.arrayBuffer().catch(() => undefined);
      if (!buffer) {
        const why = isTooLarge ? `is over ${LARGEST_FILE / 1e6} MB` : "cannot be read";
        return this.refuse({ message: `That file ${why}.`, remedies: [] }, "", readAgain);
      }
      const pasted = await this.app
        .ask("paste", { reading }, new Uint8Array(buffer))
        .catch(problemOf);
      if ("message" in pasted) {
        const text = source.size <= LONGEST_SHOWN ? await source.text() : "";
        return this.refuse(pasted, text.includes("\0") ? "" : text, readAgain);
      }
      await this.take(pasted, readAgain);
      this.showPicker(reading.pick ?? 0, pasted.count, (pick) => readAgain({ ...reading, pick }));
    });
  }

  /**
   * The board stays as it was, and the text goes into the box to be mended at the fault.
   * @param {Problem} problem
   * @param {string} text
   * @param {(reading: Reading) => void} readAgain
   */
  refuse(problem, text, readAgain) {
    const box = report(problem, readAgain);
    box.classList.add("refused");
    find(document, "#refusal").replaceChildren(box);
    if (!this.dialog.open) this.dialog.showModal();
    if (text) this.text.value = text;
    if (text && problem.excerpt) {
      const { line, column, parts } = problem.excerpt;
      const lines = this.text.value.split("\n", line);
      const before = [...(lines.pop() ?? "")].slice(0, column - 1).join("");
      const start = [...lines, before].join("\n").length;
      this.text.setSelectionRange(start, start + parts[1].length);
      this.text.focus();
    }
    box.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {number} picked Counted from 0.
   * @param {number} count
   * @param {(pick: number) => void} onPick
   */
  showPicker(picked, count, onPick) {
    const number = findAs(this.picker, "#pick", HTMLInputElement);
    /** @param {number} wanted */
    const pick = (wanted) => {
      if (Number.isInteger(wanted) && wanted >= 0 && wanted < count) onPick(wanted);
      else number.valueAsNumber = picked + 1;
    };
    this.picker.hidden = count === 1;
    find(this.picker, "#count").textContent = `of ${count}`;
    number.max = `${count}`;
    number.valueAsNumber = picked + 1;
    number.onchange = () => pick(number.valueAsNumber - 1);
    for (const [id, wanted] of Object.entries({ previous: picked - 1, next: picked + 1 })) {
      enable(find(this.picker, `#${id}`), wanted >= 0 && wanted < count);
      find(this.picker, `#${id}`).onclick = () => pick(wanted);
    }
  }
}
