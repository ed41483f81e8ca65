/** Keeps one connection to the app, and knows its state. */

import { Connection } from "./connection.js";
import { loadPairing, readCode, savePairing } from "./pairing.js";
import { Problem, describe } from "./wording.js";

// Enough to find an app that restarts. Later, the next page or photo makes the next attempt.
const RETRY_MS = [500, 1000, 2000, 4000, 8000, 8000];

/** Any call to the browser restarts the 30 s after which it stops a background script. */
export const stayAwake = () => void chrome.runtime.getPlatformInfo();

/** Fires "change" whenever `status` does. */
export class Link extends EventTarget {
  status = describe("off");
  /** @type {Connection | null} */
  #connection = null;
  /** @type {Promise<void> | null} */
  #attempt = null;
  #retry = 0;

  /** Connect if need be. @returns {Promise<Status>} */
  async refresh() {
    if (!this.#connection) {
      await (this.#attempt ??= this.#connect().finally(() => (this.#attempt = null)));
    }
    return this.status;
  }

  /** @returns {Promise<Connection>} a connection to an app that can check; a Problem otherwise */
  async ready() {
    const status = await this.refresh();
    const answers = status.state === "ready" || status.state === "paused";
    if (!this.#connection || !answers) throw new Problem(status);
    return this.#connection;
  }

  /**
   * A code replaces the present pairing only once the app has accepted it.
   * @param {string} code
   * @returns {Promise<Wording | null>} why it failed, or null
   */
  async pair(code) {
    const pairing = await readCode(code);
    if (!pairing) {
      return {
        title: "That isn’t a whole code.",
        remedy: "Press Copy next to the code in the app, then paste it here.",
      };
    }
    try {
      const connection = await Connection.open(pairing);
      await savePairing(pairing);
      await this.#attempt;
      void this.#use(connection);
      return null;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (error.wording.state !== "refused") return error.wording;
      return { title: "The app doesn’t know this code.", remedy: "Copy the one it shows now." };
    }
  }

  async #connect() {
    try {
      const pairing = await loadPairing();
      if (pairing) void this.#use(await Connection.open(pairing));
      else this.#set(describe("unpaired"));
    } catch (error) {
      this.#set(
        error instanceof Problem ? { state: "off", ...error.wording } : describe("unpaired"),
      );
    }
  }

  /** @param {Connection} connection */
  async #use(connection) {
    this.#connection?.close("off");
    this.#connection = connection;
    const report = () => this.#set(describe(connection.state));
    report();
    await connection.listen(() => {
      stayAwake();
      report();
    });
    if (this.#connection !== connection) return;
    this.#connection = null;
    report();
    this.#retryAfter(RETRY_MS);
  }

  /** @param {number[]} delays */
  #retryAfter([delay, ...later]) {
    clearTimeout(this.#retry);
    if (delay === undefined || this.status.state !== "off") return;
    this.#retry = setTimeout(() => this.refresh().then(() => this.#retryAfter(later)), delay);
  }

  /** @param {Status} status */
  #set(status) {
    const changed = status.state !== this.status.state;
    this.status = status;
    if (changed) this.dispatchEvent(new Event("change"));
  }
}
