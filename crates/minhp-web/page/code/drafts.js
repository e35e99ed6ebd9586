// The learner's code, as the browser keeps it. Every tab shares it, and no text is ever dropped.
//
// This is stored data, so what opens today must open for good. Under `minhp-code-` stand `language`,
// and for each language its code under `js` or `py`, and under `js-aside` or `py-aside` a JSON list
// of the texts that something other than typing has replaced, the latest last.

/** @import { LanguageId } from "./languages.js" */
import { LANGUAGES } from "./languages.js";

const PREFIX = "minhp-code-";

export class Drafts {
  /** @type {Map<string, string>} What the browser has refused to store. */
  unsaved = new Map();
  /** @type {Map<LanguageId, string>} Each language's code, as this tab last knew it. */
  known = new Map();

  /** @param {string} key */
  read(key) {
    try {
      return this.unsaved.get(key) ?? localStorage.getItem(PREFIX + key);
    } catch {
      return null;
    }
  }

  /**
   * @param {string} key
   * @param {string} value
   */
  write(key, value) {
    try {
      localStorage.setItem(PREFIX + key, value);
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  }

  /** @param {LanguageId} language */
  open(language) {
    const code = this.read(language) ?? LANGUAGES[language].starter;
    this.known.set(language, code);
    return code;
  }

  /**
   * @param {LanguageId} language
   * @param {string} code
   */
  save(language, code) {
    const stored = this.read(language);
    // Another tab wrote this, and its `storage` event has not come yet.
    if (stored !== null && stored !== this.known.get(language)) this.setAside(language, stored);
    this.known.set(language, code);
    this.write(language, code);
  }

  /**
   * @param {LanguageId} language
   * @returns {string[]}
   */
  aside(language) {
    return JSON.parse(this.read(`${language}-aside`) ?? "[]");
  }

  /**
   * @param {LanguageId} language
   * @param {string} code
   */
  setAside(language, code) {
    this.keepAside(language, [...this.aside(language).filter((other) => other !== code), code]);
  }

  /**
   * Gives the latest text that was set aside, and rotates the list so that each comes in turn. The text
   * stays in the list, since Undo may take it out of the editor again.
   * @param {LanguageId} language
   * @param {string} present
   */
  bringBack(language, present) {
    const others = this.aside(language).filter((code) => code !== present);
    const code = others.pop() ?? present;
    this.keepAside(language, [...new Set([code, present, ...others])]);
    return code;
  }

  /**
   * @param {LanguageId} language
   * @param {string[]} texts
   */
  keepAside(language, texts) {
    const isWork = (/** @type {string} */ code) => code.trim() && code !== LANGUAGES[language].starter;
    this.write(`${language}-aside`, JSON.stringify(texts.filter(isWork)));
  }
}
