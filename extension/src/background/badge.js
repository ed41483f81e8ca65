/** The toolbar button: plain while all is well, marked when photos aren't being checked. */

import { isPaused, siteOf } from "./sites.js";

/** @type {Partial<Record<LinkState, {text: string, color: string}>>} */
const MARKS = {
  ready: { text: "", color: "#5b6472" },
  loading: { text: "…", color: "#5b6472" },
  paused: { text: "off", color: "#8a5a00" },
  off: { text: "off", color: "#b3261e" },
};
const TROUBLE = { text: "!", color: "#b3261e" };
const PAUSED = { text: "II", color: "#8a5a00" };

/** @param {{text: string, color: string}} mark @param {string} title @param {number} [tabId] */
function paint({ text, color }, title, tabId) {
  return Promise.allSettled([
    chrome.action.setBadgeText({ text, tabId }),
    chrome.action.setBadgeBackgroundColor({ color, tabId }),
    chrome.action.setTitle({ title: `Privacy Guard\n${title}`, tabId }),
  ]);
}

/** Paint the tabs in view. The others are painted as they come into view. @param {Status} status */
export async function showStatus({ state, title }) {
  let mark = MARKS[state] ?? TROUBLE;
  // A person can withhold access to sites, and there no content script runs at all.
  if (state === "ready" && !(await chrome.permissions.contains({ origins: ["<all_urls>"] }))) {
    mark = TROUBLE;
    title = "Uploads aren’t checked on every site. Click to allow it.";
  }
  await paint(mark, title);
  for (const tab of await chrome.tabs.query({ active: true })) {
    if (await isPaused(siteOf({ tab }))) await paint(PAUSED, "Paused on this site.", tab.id);
    else await paint(mark, title, tab.id);
  }
}
