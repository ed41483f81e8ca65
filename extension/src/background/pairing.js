/**
 * The secret shared with the app. It is kept as a key that can't be exported, in the extension's
 * own database, which neither pages nor content scripts can open.
 */

/** @typedef {{port: number, id: string, key: CryptoKey}} Pairing */

export const PROTOCOL = 1;

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const encoder = new TextEncoder();

/** @param {Uint8Array} bytes */
const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {CryptoKey} key @param {string} text */
async function sign(key, text) {
  return hex(new Uint8Array(await crypto.subtle.sign("HMAC", key, encoder.encode(text))));
}

export const newNonce = () => hex(crypto.getRandomValues(new Uint8Array(32)));

/**
 * @param {Pairing} pairing
 * @param {"app" | "browser"} role
 * @param {string} browserNonce
 * @param {string} appNonce
 */
export function proof({ key, port }, role, browserNonce, appNonce) {
  return sign(key, `privacy-guard/${PROTOCOL} ${role} ${port} ${browserNonce} ${appNonce}`);
}

/**
 * @param {string} code as the app shows it; case and white space don't matter
 * @returns {Promise<Pairing | null>} null if this is no pairing code
 */
export async function readCode(code) {
  const match = /^PG-(\d{1,5})((?:-[A-Z2-7]{8}){4})$/.exec(code.replace(/\s/g, "").toUpperCase());
  const port = Number(match?.[1]);
  if (!match || port < 1 || port > 65535) return null;
  const bits = [...match[2].replaceAll("-", "")]
    .map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, "0"))
    .join("");
  const secret = Uint8Array.from(bits.match(/.{8}/g) ?? [], (byte) => parseInt(byte, 2));
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", secret, algorithm, false, ["sign"]);
  return { port, key, id: (await sign(key, "privacy-guard pairing")).slice(0, 16) };
}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @template T @param {(store: IDBObjectStore) => IDBRequest<T>} action */
async function withStore(action) {
  const opening = indexedDB.open("privacy-guard", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("pairing");
  const database = await settled(opening);
  try {
    return await settled(
      action(database.transaction("pairing", "readwrite").objectStore("pairing")),
    );
  } finally {
    database.close();
  }
}

/** @returns {Promise<Pairing | undefined>} */
export const loadPairing = () => withStore((store) => store.get("app"));

/** @param {Pairing} pairing */
export const savePairing = (pairing) => withStore((store) => store.put(pairing, "app"));
