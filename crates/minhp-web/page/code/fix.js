// The buttons that show a fix, and that apply it.

/** @import { Editor } from "./editor.js" */
/** @import { Change } from "./verdict.js" */
import { make } from "../../../minhp-draw/src/html/player/dom.js";

/**
 * @param {Change[]} fix
 * @param {Editor} editor
 * @param {string} source The text that was checked.
 */
export function fixTools(fix, editor, source) {
  const lines = source.split("\n");
  for (const change of fix) lines[change.line - 1] = change.new;
  const mended = lines.join("\n");

  const rows = fix.flatMap((change) => [make("del", "", change.old.trim()), make("ins", "", change.new.trim())]);
  const shown = make("pre", "change", ...rows);
  shown.hidden = true;
  const show = make("button", "show-change", "Show the change");
  show.onclick = () => {
    shown.hidden = !shown.hidden;
    show.textContent = shown.hidden ? "Show the change" : "Hide the change";
  };
  const apply = make("button", "apply-change");
  /** Once the learner has written something else, the change may no longer fit. */
  const follow = () => {
    apply.textContent = editor.text === mended ? "Undo the change" : "Apply the change";
    apply.hidden = editor.text !== mended && editor.text !== source;
  };
  apply.onclick = () => editor.replace(editor.text === mended ? source : mended);
  follow();
  return { parts: [make("div", "tools", show, apply), shown], follow };
}
