/** Reads the clipboard in the page's place, for navigator.clipboard.read. */
/* global embeddedPhotos, reviewFiles, withPhotosReplaced */
/* exported readClipboard */

/** @param {ClipboardItem} item @returns {Promise<Record<string, Blob>>} */
async function reviewClipboardItem(item) {
  /** @type {Record<string, Blob>} */
  const blobs = {};
  for (const type of [...item.types]) blobs[type] = await item.getType(type);
  const pictures = Object.entries(blobs)
    .filter(([type]) => type.includes("image/"))
    .map(([, blob]) => new File([blob], "Pasted picture", { type: blob.type }));
  const html = (await blobs["text/html"]?.text()) ?? "";
  const embedded = embeddedPhotos(html);
  const files = [...pictures, ...embedded];
  const allowed = await reviewFiles(files);
  if (allowed.every((file, index) => file === files[index])) return blobs;

  /** @type {Record<string, Blob>} */
  const kept = {};
  for (const file of allowed.slice(0, pictures.length)) if (file) kept[file.type] = file;
  if (embedded.length) {
    const text = await withPhotosReplaced(html, embedded, allowed.slice(pictures.length));
    kept["text/html"] = new Blob([text], { type: "text/html" });
  }
  return kept;
}

/** @param {object} [options] */
async function readClipboard(options) {
  /** @type {(options?: object) => Promise<ClipboardItem[]>} */
  const read = navigator.clipboard.read.bind(navigator.clipboard);
  const items = [...(await (options ? read(options) : read()))].filter(({ types }) => types.length);
  const reviewed = await Promise.all(items.map(reviewClipboardItem));
  const kept = reviewed.filter((blobs) => Object.keys(blobs).length);
  if (items.length && !kept.length) {
    throw new DOMException("The user did not share the clipboard.", "NotAllowedError");
  }
  return kept;
}
