/** Photos that word processors write into pasted or dropped text: in HTML, and in RTF. */
/* exported embeddedPhotos, photosInRtf, withPhotosReplaced, dataAddress */

// Line breaks are allowed in the data, and mail programs use them.
const DATA_ADDRESS = /data:(image\/[\w.+-]+)(?:;[\w=.-]+)*?;base64,([\w+/=%\r\n]+)/gi;
// A PNG or a JPEG in hexadecimal, up to the end of its group.
const RTF_PICTURE = /(?<=[\s}])(?:89504e47|ffd8ff)[\da-f\s]{64}[\da-f\s]*/gi;

/** @param {string} type @param {string} data @param {number} index */
function decodeEmbedded(type, data, index) {
  let text = data;
  try {
    text = atob(decodeURIComponent(data));
  } catch {
    // Damaged data goes to the app as it is, which warns that it can't be read.
  }
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new File([bytes], `Pasted picture ${index + 1}`, { type: type.toLowerCase() });
}

/** @param {string} html */
function embeddedPhotos(html) {
  return Array.from(html.matchAll(DATA_ADDRESS), ([, type, data], index) =>
    decodeEmbedded(type, data, index),
  );
}

/** @param {string} rtf */
function photosInRtf(rtf) {
  return Array.from(rtf.matchAll(RTF_PICTURE), ([digits]) => {
    const hex = digits.replace(/\s/g, "");
    const bytes = new Uint8Array(Math.floor(hex.length / 2));
    for (let at = 0; at < bytes.length; at++)
      bytes[at] = parseInt(hex.slice(2 * at, 2 * at + 2), 16);
    return new File([bytes], "Pasted picture");
  });
}

/** @param {Blob} file @returns {Promise<string>} */
function dataAddress(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

/**
 * @param {string} html
 * @param {File[]} photos as embeddedPhotos gave them
 * @param {(File | null)[]} allowed
 */
async function withPhotosReplaced(html, photos, allowed) {
  const addresses = await Promise.all(
    allowed.map((file, index) =>
      file === photos[index] ? null : file ? dataAddress(file) : "data:,",
    ),
  );
  let next = 0;
  return html.replace(DATA_ADDRESS, (original) => addresses[next++] ?? original);
}
