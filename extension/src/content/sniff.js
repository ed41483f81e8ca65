/** Tells photos from videos and documents by their first bytes: a HEIC often has no type. */
/* global SIGNATURES */
/* exported kindOf */

const HEAD_BYTES = 512;

/**
 * @param {string} head the first bytes, one character each
 * @param {string} name
 * @returns {string | undefined} the kind, as the app names it
 */
function kindBySignature(head, name) {
  const ending = /.\.(\w+)$/.exec(name)?.[1].toLowerCase();
  const row =
    SIGNATURES.find(({ starts }) => new RegExp(`^(?:${starts.join("|")})`, "s").test(head)) ??
    SIGNATURES.find(({ endings }) => ending && endings.split(" ").includes(ending));
  return row?.kind;
}

/** @param {File} file @returns {Promise<"photo" | "video" | "other">} */
async function kindOf(file) {
  if (!file.size) return "other";
  let head;
  try {
    head = String.fromCharCode(...new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer()));
  } catch {
    // What can't be read now might be a photo, and readable later.
    return "photo";
  }
  const claimed = file.type === "image/svg+xml" ? "document" : file.type.split("/")[0];
  const kind = kindBySignature(head, file.name ?? "") ?? claimed;
  if (["picture", "raw", "image"].includes(kind)) return "photo";
  return kind === "video" ? "video" : "other";
}
