// Large parts of the page are packed, to keep it small.

/**
 * The bytes that an element holds, packed with gzip and written in base 64.
 * @param {Element} element
 */
export function unpack(element) {
  const text = atob(element.textContent);
  const packed = new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
  return new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")));
}
