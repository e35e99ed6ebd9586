// Getting another board: from a link, an example, a trap, a paste or a file.

/** @import { App, NewBoard, Snapshot } from "./app.js" */
/** @import { Problem, Reading } from "./engine.js" */
import { find, findAs } from "../../minhp-draw/src/html/player/dom.js";
import { problemOf } from "./engine.js";
import { report, toast } from "./report.js";

const LARGEST_FILE = 100_000_000;
/** A longer text would make the box slow to lay out, and is read without going into it. */
const LONGEST_SHOWN = 200_000;

/** A link to this page, wherever that copy is, or only the part after its `#`. */
const OWN_LINK = /^(?:[^\s#]*#|(?=board=%5B))((?:\S*&)?(?:board|view)=\S+)$/i;
/** A number, with any groups of thousands and any decimals. */
const WRITTEN_NUMBER = /\d+(?:[,.'’ \u00a0\u202f]\d{3}(?!\d))*(?:\.\d+)?/g;

/**
 * Whether a text is at most one value, which is meant for a field and is no board.
 * @param {string} text
 */
function isOneValue(text) {
  return !/[[\n]/.test(text.trim()) && (text.match(WRITTEN_NUMBER)?.length ?? 0) <= 1;
}

/**
 * Whether a paste or a drop is another part's to handle.
 * @param {Event} event
 */
function isClaimed({ target, defaultPrevented }) {
  return defaultPrevented || (target instanceof Element && target.closest("#code") !== null);
}

export class Boards {
  dialog = findAs(document, "#boards", HTMLDialogElement);
  text = findAs(document, "#text", HTMLTextAreaElement);

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    find(document, "#other-board").onclick = () => this.dialog.showModal();
    for (const button of this.dialog.querySelectorAll("button")) {
      const { link, trap } = button.dataset;
      if (link) button.onclick = () => app.interrupt(() => this.openLink(link));
      if (trap) button.onclick = () => app.interrupt(() => this.setTrap(trap));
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
   * @param {NewBoard} board
   * @param {string} [view]
   */
  async take(board, view) {
    this.dialog.close();
    find(document, "#refusal").replaceChildren();
    await this.app.bring(board, view);
    if (!board.picker) this.app.enter();
  }

  /**
   * @param {string} link The part after the `#`.
   * @param {string} [defaultView] For a link that names none.
   * @param {NewBoard["progress"]} [progress]
   */
  async openLink(link, defaultView, progress) {
    const { app } = this;
    const { setup, view, notes } = await app.ask("open", { link });
    const board = { setup: setup ?? (app.state.setup || (await this.opening())), notes, progress };
    await this.take(board, view ?? defaultView);
  }

  /** The setup for a page whose address has none. */
  async opening() {
    const { link } = find(document, "#opening").dataset;
    return (await this.app.ask("open", { link })).setup ?? "";
  }

  /** @param {string} trap */
  async setTrap(trap) {
    const seed = Math.floor(Math.random() * 2 ** 32);
    await this.take({ ...(await this.app.ask("trap", { trap, seed })), progress: { trap } });
  }

  /** @param {ClipboardEvent} event */
  paste(event) {
    const { clipboardData, target } = event;
    const text = clipboardData?.getData("text/plain") ?? "";
    // WebKit leaves the selection in the box after the dialog has closed.
    const isForBox = this.dialog.open && target === this.text && text.length <= LONGEST_SHOWN;
    const isForField = target instanceof HTMLInputElement && isOneValue(text);
    if (isClaimed(event) || (text && (isForBox || isForField))) return;
    event.preventDefault();
    this.receive(text || clipboardData?.files[0]);
  }

  takeDrops() {
    const { classList } = document.body;
    // What is dragged from within the page is text that was selected by accident.
    let isFromPage = false;
    document.addEventListener("dragstart", () => (isFromPage = true));
    for (const end of ["dragend", "pointerdown"]) {
      document.addEventListener(end, () => (isFromPage = false));
    }
    /** @param {DragEvent} event */
    const isOurs = (event) => !isFromPage && !isClaimed(event);
    document.addEventListener("dragover", (event) => {
      if (classList.toggle("is-dropping", isOurs(event))) event.preventDefault();
    });
    document.addEventListener("dragleave", () => classList.remove("is-dropping"));
    document.addEventListener("drop", (event) => {
      classList.remove("is-dropping");
      if (!isOurs(event)) return;
      event.preventDefault();
      this.receive(event.dataTransfer?.files[0] ?? event.dataTransfer?.getData("text/plain"));
    });
  }

  /** @param {File | string | undefined} given What was pasted or dropped outside any field. */
  receive(given) {
    if (!given) return;
    if (typeof given !== "string") this.read(given);
    else if (!isOneValue(given) || OWN_LINK.test(given.trim())) this.read(new Blob([given]));
    else toast("That is no board. A value goes into a cell, and a board of one cell is like [5].");
  }

  /**
   * @param {Blob} source
   * @param {Reading} reading
   * @param {Map<number, Snapshot>} visited
   */
  read(source, reading = {}, visited = new Map()) {
    /** @param {Reading} reading */
    const readAgain = (reading) => this.read(source, reading);
    const picked = reading.pick ?? 0;
    this.app.interrupt(async () => {
      const work = visited.get(picked);
      if (work) return this.app.switchTo(work);

      const isTooLarge = source.size > LARGEST_FILE;
      const buffer = isTooLarge ? undefined : await source.arrayBuffer().catch(() => undefined);
      if (!buffer) {
        const why = isTooLarge ? `is over ${LARGEST_FILE / 1e6} MB` : "cannot be read";
        return this.refuse({ message: `That file ${why}.`, remedies: [] }, "", readAgain);
      }
      const text = source.size <= LONGEST_SHOWN ? new TextDecoder().decode(buffer) : "";
      try {
        const link = text.trim().match(OWN_LINK)?.[1];
        if (link) return await this.openLink(link);
        const pasted = await this.app.ask("paste", { reading }, new Uint8Array(buffer));
        /** @param {number} pick */
        const onPick = (pick) => this.read(source, { ...reading, pick }, visited);
        const picker = { picked, count: pasted.count, visited, onPick };
        await this.take({ ...pasted, readAgain, picker: pasted.count > 1 ? picker : undefined });
      } catch (error) {
        this.refuse(problemOf(error), text.includes("\0") ? "" : text, readAgain);
      }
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
}
