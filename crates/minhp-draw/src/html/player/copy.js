// Copying what an element shows.

/**
 * Copies an element's lines. Where the browser refuses, they are left selected.
 * @param {Element} list
 * @returns {Promise<boolean>} Whether they are on the clipboard.
 */
export async function copyLines(list) {
  const text = [...list.children].map((line) => `${line.textContent}\n`).join("");
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is served without HTTPS has only the older way.
    /** @param {ClipboardEvent} event */
    const put = (event) => {
      event.clipboardData?.setData("text/plain", text);
      event.preventDefault();
    };
    getSelection()?.selectAllChildren(list);
    document.addEventListener("copy", put);
    const isCopied = document.execCommand("copy");
    document.removeEventListener("copy", put);
    if (isCopied) getSelection()?.removeAllRanges();
    return isCopied;
  }
}
