/** The background script's entry: connects the browser's events to the parts that handle them. */

import { showStatus } from "./badge.js";
import { Link } from "./link.js";
import { guardOpenTabs } from "./open-tabs.js";
import { serveReview } from "./review.js";
import { canPause, isPaused, setPaused, siteOf } from "./sites.js";

const link = new Link();
const refresh = async () => showStatus(await link.refresh());

/** What the popup and the first-run page may ask. Content scripts may not. */
const FROM_OWN_PAGES = {
  status: () => link.refresh(),
  pair: (/** @type {{code: string}} */ { code }) => link.pair(code),
  async site(/** @type {{tabId: number}} */ { tabId }) {
    const site = siteOf({ tab: await chrome.tabs.get(tabId) });
    return canPause(site) ? { site, paused: await isPaused(site) } : null;
  },
  async pause(/** @type {{site: string, paused: boolean}} */ { site, paused }) {
    await setPaused(site, paused);
    await refresh();
  },
};

chrome.runtime.onMessage.addListener((message, sender, respond) => {
  if (sender.url?.startsWith(chrome.runtime.getURL(""))) {
    const handle = FROM_OWN_PAGES[/** @type {keyof typeof FROM_OWN_PAGES} */ (message.type)];
    if (!handle) return false;
    handle(message).then(respond, (error) => respond({ title: String(error) }));
  } else {
    isPaused(siteOf(sender)).then(respond);
    if (sender.frameId === 0) void refresh();
  }
  return true;
});

chrome.runtime.onConnect.addListener((port) => serveReview(link, port));

chrome.runtime.onInstalled.addListener(async () => {
  if ((await link.refresh()).state === "unpaired") {
    await chrome.tabs.create({ url: "/pages/welcome.html" });
  }
});

// Looking for the app only when the person does something costs nothing while they don't.
chrome.runtime.onStartup.addListener(refresh);
chrome.tabs.onActivated.addListener(refresh);
chrome.windows.onFocusChanged.addListener(refresh);
chrome.permissions.onAdded.addListener(refresh);
chrome.permissions.onRemoved.addListener(refresh);

link.addEventListener("change", () => {
  void showStatus(link.status);
  // Fails when none of our pages is open.
  chrome.runtime.sendMessage({ type: "status-changed" }).catch(() => {});
});

void refresh();
void guardOpenTabs();
