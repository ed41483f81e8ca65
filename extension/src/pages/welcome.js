/** The first-run page, which takes the pairing code. */

import { element, followStatus, isConnected, offerAccess, showStatus } from "./common.js";

const field = /** @type {HTMLInputElement} */ (element("code"));

/** @param {Status} status */
function render(status) {
  const connected = isConnected(status);
  element("steps").hidden = connected;
  element("heading").textContent = connected ? "You’re all set" : "Connect to Privacy Guard";
  const remedy = "Pin Privacy Guard to the toolbar to see when it is off. You can close this tab.";
  if (status.state === "ready") showStatus({ ...status, remedy });
  else if (status.state !== "unpaired") showStatus(status);
}

async function pair() {
  showStatus({ state: "loading", title: "Connecting…" });
  const problem = await chrome.runtime.sendMessage({ type: "pair", code: field.value });
  field.ariaInvalid = String(Boolean(problem));
  if (problem) return showStatus({ title: problem.title, remedy: problem.remedy });
  field.value = "";
  render(await chrome.runtime.sendMessage({ type: "status" }));
}

element("form").onsubmit = (event) => {
  event.preventDefault();
  void pair();
};
field.oninput = (/** @type {Event} */ event) => {
  if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") void pair();
};
followStatus(render);
void offerAccess();
