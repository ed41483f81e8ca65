/** What the popup and the first-run page share. */

/** @param {string} id */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** Whether the app is there, able to check or not. @param {Status} status */
export const isConnected = ({ state }) => ["ready", "loading", "paused", "failed"].includes(state);

/** @param {Wording & {state?: string}} status */
export function showStatus({ title, remedy = "", state = "problem" }) {
  element("status").dataset.state = state;
  element("title").textContent = title;
  element("remedy").textContent = remedy;
}

/** Call `render` now, and whenever the connection changes. @param {(status: Status) => void} render */
export function followStatus(render) {
  const update = async () => render(await chrome.runtime.sendMessage({ type: "status" }));
  chrome.runtime.onMessage.addListener(({ type }) => {
    if (type === "status-changed") void update();
  });
  void update();
}

/** Browsers let a person withhold access to sites, and then nothing is checked there. */
export async function offerAccess() {
  const sites = { origins: ["<all_urls>"] };
  element("access").hidden = await chrome.permissions.contains(sites);
  element("allow").onclick = () => chrome.permissions.request(sites).then(offerAccess);
}
