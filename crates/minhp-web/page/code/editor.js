// The box for code, which is CodeMirror. Each language has a text and a history of its own.

/** @import { LanguageId } from "./languages.js" */
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { EditorState, RangeSet, StateEffect, StateField, Transaction } from "@codemirror/state";
import { Decoration, EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { LANGUAGES } from "./languages.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--blue)" },
  { tag: tags.literal, color: "var(--orange)" },
  { tag: tags.comment, color: "var(--quiet)", fontStyle: "italic" },
  { tag: tags.function(tags.definition(tags.variableName)), fontWeight: "700" },
]);

const MARKED_LINE = Decoration.line({ class: "marked-line" });
const MARKED_NUMBER = new (class extends GutterMarker {
  elementClass = "marked-number";
})();
/** @type {import("@codemirror/state").StateEffectType<number[]>} */
const setMarks = StateEffect.define();
/** Where the marked lines start. An edit clears them, since they were about the text before it. */
const marks = StateField.define({
  create: () => /** @type {number[]} */ ([]),
  update: (starts, { effects, docChanged }) =>
    effects.find((effect) => effect.is(setMarks))?.value ?? (docChanged ? [] : starts),
  provide: (field) => [
    EditorView.decorations.from(field, (starts) => RangeSet.of(starts.map((at) => MARKED_LINE.range(at)))),
    gutterLineClass.from(field, (starts) => RangeSet.of(starts.map((at) => MARKED_NUMBER.range(at)))),
  ],
});

export class Editor {
  /** @type {Map<LanguageId, EditorState>} Those of the languages that are not shown. */
  states = new Map();
  /** @type {LanguageId | undefined} */
  language;
  /** Whether Tab leaves the box, as it does after Escape, and for someone who is tabbing past. */
  tabLeaves = true;

  /**
   * @param {HTMLElement} parent
   * @param {() => void} onChange
   */
  constructor(parent, onChange) {
    this.view = new EditorView({ parent });
    const { contentDOM } = this.view;
    contentDOM.addEventListener("blur", () => document.hasFocus() && (this.tabLeaves = true));
    // A click on the line numbers counts too.
    this.view.dom.addEventListener("click", () => this.focus());
    contentDOM.addEventListener("keydown", ({ key }) => {
      if (key !== "Tab" && key !== "Shift") this.tabLeaves = key === "Escape";
    });
    this.extensions = [
      lineNumbers(),
      history(),
      syntaxHighlighting(COLOURS),
      bracketMatching(),
      closeBrackets(),
      indentOnInput(),
      indentUnit.of("    "),
      marks,
      keymap.of([
        // The view takes this one, to check.
        { key: "Mod-Enter", run: () => true },
        {
          key: "Tab",
          run: (view) => !this.tabLeaves && indentMore(view),
          shift: (view) => !this.tabLeaves && indentLess(view),
        },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({ "aria-labelledby": "code-title", "aria-describedby": "code-keys" }),
      EditorView.updateListener.of(({ docChanged }) => docChanged && onChange()),
    ];
  }

  get text() {
    return this.view.state.doc.toString();
  }

  /**
   * @param {LanguageId} language
   * @param {string} text
   */
  show(language, text) {
    if (this.language) this.states.set(this.language, this.view.state);
    this.language = language;
    const extensions = [this.extensions, LANGUAGES[language].grammar];
    this.view.setState(this.states.get(language) ?? EditorState.create({ doc: text, extensions }));
    this.catchUp(text);
    this.mark(null);
  }

  /**
   * Changes the whole text, as one step that can be undone.
   * @param {string} text
   * @param {import("@codemirror/state").Annotation<unknown>} inHistory
   */
  replace(text, inHistory = isolateHistory.of("full")) {
    if (text === this.text) return;
    const { doc, selection } = this.view.state;
    const insert = this.view.state.toText(text);
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert },
      selection: { anchor: Math.min(selection.main.head, insert.length) },
      annotations: inHistory,
    });
  }

  /**
   * Takes what another tab has written, which Undo in this one must not wipe out.
   * @param {string} text
   */
  catchUp(text) {
    this.replace(text, Transaction.addToHistory.of(false));
  }

  /** @param {number} line Counted from 1. */
  lineAt(line) {
    const { doc } = this.view.state;
    return doc.line(Math.min(line, doc.lines));
  }

  /** @param {number | null} line */
  mark(line) {
    const starts = line ? [this.lineAt(line).from] : [];
    this.view.dispatch({ effects: setMarks.of(starts) });
    // Only the box scrolls: on a phone, the page is showing the report.
    if (!line) return;
    const { scrollDOM } = this.view;
    const { top, bottom } = this.view.lineBlockAt(starts[0]);
    const isInSight = top >= scrollDOM.scrollTop && bottom < scrollDOM.scrollTop + scrollDOM.clientHeight;
    if (!isInSight) scrollDOM.scrollTop = top - scrollDOM.clientHeight / 2;
  }

  /** @param {number} line */
  goTo(line) {
    const anchor = this.lineAt(line).to;
    this.view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
    this.focus();
  }

  focus() {
    this.view.focus();
    this.tabLeaves = false;
  }
}
