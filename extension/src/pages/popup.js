/** The toolbar popup: the state of the connection, and a pause for this site. */

import { element, followStatus, isConnected, offerAccess, showStatus } from "./common.js";

/** @param {Status} status */
async function render(status) {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  /** @type {{site?: string, paused?: boolean}} */
  const { site, paused } =
    (await chrome.runtime.sendMessage({ type: "site", tabId: tab?.id })) ?? {};
  if (paused) {
    showStatus({
      state: "paused",
      title: "Paused on this site.",
      remedy: "Photos go through unchecked.",
    });
  } else {
    showStatus(status.state === "unpaired" ? { ...status, remedy: "It takes a minute." } : status);
  }
  const connect = element("connect");
  const needed = ["unpaired", "refused"].includes(status.state);
  connect.hidden = isConnected(status);
  connect.className = needed ? "primary" : "";
  connect.textContent = needed ? "Connect" : "Enter a new code";

  element("here").hidden = !site;
  element("site").textContent = site?.replace(/^https:\/\//, "") ?? "";
  element("pause").textContent = paused ? "Resume on this site" : "Pause on this site";
  element("pause").onclick = async () => {
    await chrome.runtime.sendMessage({ type: "pause", site, paused: !paused });
    await render(status);
  };
}

element("connect").onclick = async () => {
  await chrome.tabs.create({ url: "/pages/welcome.html" });
  window.close();
};
followStatus(render);
void offerAccess();
