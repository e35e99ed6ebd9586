// Sharing the board: as a link, or as a picture.

/** @import { App } from "./app.js" */
import { make } from "../../minhp-draw/src/html/player/dom.js";
import { linkTo } from "./address.js";
import { toast } from "./report.js";

/** @param {App} app */
export async function copyLink(app) {
  const link = linkTo(app.state);
  if (!link) return toast("This board is too large for a link. Send its file instead.");
  try {
    await navigator.clipboard.writeText(link);
    const isLocal = location.protocol === "file:";
    toast(isLocal ? "Link copied. It leads to this file, on this computer." : "Link copied.");
  } catch {
    // A page that is served without HTTPS has no clipboard.
    toast("This browser keeps its clipboard closed. The link is in the address bar.");
  }
}

/**
 * Where the answer is hidden, the picture is a blank worksheet.
 * @param {App} app
 */
export async function download(app) {
  const blank = ["play", "fill"].includes(app.state.view);
  const svg = await app.ask("picture", { blank });
  const anchor = make("a", "");
  anchor.download = blank ? "worksheet.svg" : "route.svg";
  anchor.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
