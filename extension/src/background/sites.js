/** Which site a tab shows, and on which sites checking is paused. */

/**
 * The origin of the top-level page, as the browser reports it. Never the page's own word.
 * @param {chrome.runtime.MessageSender} sender
 */
export function siteOf({ frameId, origin, tab }) {
  // A blank window has no address, but it has the origin of the page that opened it.
  const own = frameId === 0 && origin?.startsWith("http") ? origin : null;
  const url = URL.parse(own ?? tab?.url ?? "");
  if (url?.protocol === "file:") return "a page stored on this computer";
  return url && url.origin !== "null" ? url.origin : "a page with no address";
}

/** @param {string} site */
export const canPause = (site) => /^https?:/.test(site);

// Session storage never reaches the disk, and a forgotten pause ends when the browser closes.
const key = (/** @type {string} */ site) => `paused ${site}`;

/** @param {string} site */
export async function isPaused(site) {
  return key(site) in (await chrome.storage.session.get(key(site)));
}

/** @param {string} site @param {boolean} paused */
export async function setPaused(site, paused) {
  if (paused && canPause(site)) await chrome.storage.session.set({ [key(site)]: true });
  else await chrome.storage.session.remove(key(site));
  for (const { id } of await chrome.tabs.query({})) {
    // Fails for the browser's own pages, which have no content script.
    if (id !== undefined) chrome.tabs.sendMessage(id, { type: "pause-changed" }).catch(() => {});
  }
}
