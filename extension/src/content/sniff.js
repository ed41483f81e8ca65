/** Tells photos from videos and documents by their first bytes: a HEIC often has no type. */
/* exported kindOf */

const PHOTO_SIGNATURES = [
  "\xff\xd8\xff", // JPEG
  "\x89PNG",
  "GIF87a",
  "GIF89a",
  "II*\0", // TIFF, and most camera RAW
  "MM\0*",
  "II+\0", // BigTIFF
  "MM\0+",
  // The app can't read the rest, and warns of that.
  "IIRO",
  "IIRS",
  "MMOR",
  "IIU\0",
  "FUJIFILMCCD-RAW",
  "8BPS",
  "\xff\x0a", // JPEG XL
  "\0\0\0\x0cJXL ",
  "\0\0\0\x0cjP  ", // JPEG 2000
];
const PHOTO_BRANDS = /^(hei[cmsx]|hev[cmsx]|mif[123]|msf1|avi[fs]|crx )$/;
const SOUND_BRANDS = /^M4[ABP] $/;

/**
 * @param {string} head the first bytes, one character each
 * @returns {"photo" | "video" | null}
 */
function kindOfBytes(head) {
  if (PHOTO_SIGNATURES.some((signature) => head.startsWith(signature))) return "photo";
  // "BM" alone could begin any text, so the size of a bitmap's header must follow too.
  if (head.startsWith("BM") && head.slice(15, 18) === "\0\0\0") return "photo";
  if (head.startsWith("RIFF") && head.slice(8, 12) === "WEBP") return "photo";
  if (head.startsWith("RIFF") && head.slice(8, 12) === "AVI ") return "video";
  if (head.startsWith("\x1a\x45\xdf\xa3")) return "video";
  if (head.slice(4, 8) !== "ftyp") return null;
  const brands = head.slice(8, head.charCodeAt(2) * 256 + head.charCodeAt(3)).match(/.{4}/gs) ?? [];
  if (brands.some((brand) => PHOTO_BRANDS.test(brand))) return "photo";
  return SOUND_BRANDS.test(head.slice(8, 12)) ? null : "video";
}

/** @param {Blob} file @returns {Promise<"photo" | "video" | "other">} */
async function kindOf(file) {
  if (!file.size) return "other";
  let head;
  try {
    head = String.fromCharCode(...new Uint8Array(await file.slice(0, 128).arrayBuffer()));
  } catch {
    // What can't be read now might be a photo, and readable later.
    return "photo";
  }
  const claimsPhoto = file.type.startsWith("image/") && file.type !== "image/svg+xml";
  const claimed = claimsPhoto ? "photo" : file.type.startsWith("video/") ? "video" : "other";
  return kindOfBytes(head) ?? claimed;
}
