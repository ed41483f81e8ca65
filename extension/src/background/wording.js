/** What each state of the connection is called, wherever it is shown. */

/** @type {Record<LinkState, Wording>} */
const WORDING = {
  ready: { title: "Connected.", remedy: "Photos are checked before upload." },
  loading: { title: "Privacy Guard is still starting.", remedy: "It will be ready in a moment." },
  paused: {
    title: "The Privacy Guard app is paused.",
    remedy: "Photos go through unchecked until you resume it.",
  },
  failed: {
    title: "Privacy Guard can’t check photos at the moment.",
    remedy: "Open its window to see why.",
  },
  unpaired: {
    title: "This browser isn’t connected to Privacy Guard yet.",
    remedy: "Open it from the browser’s extensions button, and choose Connect.",
  },
  refused: {
    title: "Privacy Guard doesn’t recognise this browser.",
    remedy: "Connect it again with a new code from the app.",
  },
  off: { title: "Privacy Guard isn’t running.", remedy: "Start the app, then try again." },
  impostor: {
    title: "Another program is using Privacy Guard’s port {port}.",
    remedy: "Nothing was sent to it. Open “Connect a browser” in the app to fix this.",
  },
  crowded: {
    title: "Privacy Guard has too many connections.",
    remedy: "Close another browser, or restart the app.",
  },
  unsaved: {
    title: "Privacy Guard couldn’t save this connection.",
    remedy: "Open “Connect a browser” in the app to see why.",
  },
  "old-app": {
    title: "The Privacy Guard app is older than this extension.",
    remedy: "Update the app.",
  },
  "old-extension": {
    title: "This extension is older than the Privacy Guard app.",
    remedy: "Open “Connect a browser” in the app to update it.",
  },
};

/**
 * @param {LinkState} state
 * @param {number} [port]
 * @returns {Status}
 */
export function describe(state, port) {
  const { title, remedy } = WORDING[state];
  return { state, title: title.replace("{port}", String(port)), remedy };
}

/** A check that gave no decision, in words for the person who is waiting. */
export class Problem extends Error {
  /** @param {Wording & {state?: LinkState}} wording */
  constructor(wording) {
    super(wording.title);
    this.wording = wording;
  }
}
