// The half of the Code view in which the learner writes: the language, the editor and the drafts.

/** @import { LanguageId } from "./languages.js" */
import { find, findAs } from "../../../minhp-draw/src/html/player/dom.js";
import { Drafts } from "./drafts.js";
import { Editor } from "./editor.js";
import { LANGUAGES } from "./languages.js";

export class Writing {
  drafts = new Drafts();

  /**
   * @param {HTMLElement} root
   * @param {{onEdit: () => void, onLanguage: () => void}} listener
   */
  constructor(root, { onEdit, onLanguage }) {
    this.root = root;
    this.onLanguage = onLanguage;
    this.menu = findAs(root, "select", HTMLSelectElement);
    this.editor = new Editor(find(root, ".editor"), () => {
      this.drafts.save(this.language, this.editor.text);
      this.showButtons();
      onEdit();
    });
    this.menu.append(...Object.entries(LANGUAGES).map(([id, { name }]) => new Option(name, id)));
    this.menu.value = this.drafts.read("language") ?? "";
    if (this.menu.selectedIndex < 0) this.menu.selectedIndex = 0;
    this.menu.onchange = () => this.choose(this.language);
    find(root, ".starter").onclick = () => this.put(LANGUAGES[this.language].starter);
    find(root, ".bring-back").onclick = () => {
      this.editor.replace(this.drafts.bringBack(this.language, this.editor.text));
    };
    // Not every browser tells a page on disk of another tab's writing.
    for (const type of ["storage", "focus"]) addEventListener(type, () => this.catchUp());
    this.editor.show(this.language, this.drafts.open(this.language));
    this.showButtons();
  }

  get language() {
    return /** @type {LanguageId} */ (this.menu.value);
  }

  /** @param {LanguageId} language */
  choose(language) {
    this.menu.value = language;
    this.drafts.write("language", language);
    this.editor.show(language, this.drafts.open(language));
    this.showButtons();
    this.onLanguage();
  }

  /**
   * Shows other code, and sets the present aside.
   * @param {string} code
   */
  put(code) {
    this.drafts.setAside(this.language, this.editor.text);
    this.editor.replace(code);
  }

  /** Takes over what another tab has written. */
  catchUp() {
    this.editor.catchUp(this.drafts.open(this.language));
    this.showButtons();
  }

  showButtons() {
    const { length } = this.drafts.aside(this.language).filter((code) => code !== this.editor.text);
    const button = find(this.root, ".bring-back");
    button.hidden = length === 0;
    button.textContent = `Bring my code back${length > 1 ? ` (${length} versions)` : ""}`;
    find(this.root, ".unsaved").hidden = this.drafts.unsaved.size === 0;
  }
}
