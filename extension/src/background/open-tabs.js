/** Chromium leaves tabs that are already open without content scripts, and so unguarded. */

/** @param {number} tabId */
async function guardTab(tabId) {
  const frames = await chrome.scripting.executeScript({
    target: { tabId, allFrames: true },
    func: () => "reviewFiles" in globalThis,
  });
  const frameIds = frames.filter(({ result }) => result === false).map(({ frameId }) => frameId);
  if (!frameIds.length) return;
  const scripts = /** @type {{js: string[], world?: "MAIN"}[]} */ (
    chrome.runtime.getManifest().content_scripts
  );
  for (const { js, world } of scripts) {
    await chrome.scripting.executeScript({ target: { tabId, frameIds }, files: js, world });
  }
}

/** Once after each install, update or switching on: all three empty the session storage. */
export async function guardOpenTabs() {
  // Firefox does this itself.
  if (!chrome.runtime.getURL("").startsWith("chrome-extension:")) return;
  if ((await chrome.storage.session.get("tabsGuarded")).tabsGuarded) return;
  await chrome.storage.session.set({ tabsGuarded: true });
  const tabs = await chrome.tabs.query({ discarded: false });
  // The browser's own pages refuse scripts.
  await Promise.allSettled(tabs.map(({ id }) => id !== undefined && guardTab(id)));
}
