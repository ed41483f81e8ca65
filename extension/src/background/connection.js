/** One socket to the app: the mutual proof, then checks. docs/protocol.md has the messages. */

import { PROTOCOL, newNonce, proof } from "./pairing.js";
import { Problem, describe } from "./wording.js";

const FRAME_BYTES = 1024 * 1024;
const HANDSHAKE_MS = 10_000;
// The app speaks every 10 s, so this much silence means that it hangs.
const SILENCE_MS = 35_000;
const UNREADABLE = {
  title: "The photo can’t be read.",
  remedy: "It may have been moved or changed. Cancel, then choose it again.",
};

/**
 * @typedef {{name: string, media_type: string, size: number}} Replacement
 * @typedef {object} Waiting
 * @property {number} count
 * @property {() => void} onAsking
 * @property {(outcomes: Outcome[]) => void} resolve
 * @property {(problem: unknown) => void} reject
 */

function browserName() {
  const brands = navigator.userAgentData?.brands.map(({ brand }) => brand);
  if (!brands) return "Firefox";
  return brands.find((brand) => !/^Not|^Chromium$/.test(brand)) ?? "Chromium";
}

/** @param {CloseEvent} event @param {boolean} trusted @returns {LinkState} */
function whyClosed({ code, reason }, trusted) {
  if (code === 4001) return "refused";
  if (code === 4002) return Number(reason) < PROTOCOL ? "old-app" : "old-extension";
  if (code === 4004) return "unsaved";
  if (code === 1013) return "crowded";
  return trusted || code === 1001 ? "off" : "impostor";
}

export class Connection {
  /** @type {(string | ArrayBuffer)[]} */
  #frames = [];
  #wake = () => {};
  /** @type {LinkState | null} why the connection ended */
  #ended = null;
  #trusted = false;
  #deadline = 0;
  #nextId = 1;
  /** @type {Promise<unknown>} */
  #turn = Promise.resolve();
  /** @type {Map<number, Waiting>} */
  #waiting = new Map();
  #socket;
  #pairing;

  /**
   * @param {import("./pairing.js").Pairing} pairing
   * @returns {Promise<Connection>} once the app has proved itself; a Problem otherwise
   */
  static async open(pairing) {
    // A socket's errors all look alike, and browsers delay one that has failed before by up to a
    // minute. A plain request has neither fault.
    /** @param {LinkState} state */
    const problem = (state) => new Problem(describe(state, pairing.port));
    const answer = await fetch(`http://127.0.0.1:${pairing.port}/`, {
      mode: "no-cors",
      credentials: "omit",
      cache: "no-store",
      signal: AbortSignal.timeout(HANDSHAKE_MS),
    }).catch((error) => {
      throw problem(error.name === "TimeoutError" ? "impostor" : "off");
    });
    void answer.body?.cancel();
    const connection = new Connection(pairing);
    await connection.#authenticate().catch(() => {
      connection.close("impostor");
      throw problem(connection.#ended ?? "impostor");
    });
    return connection;
  }

  /** @param {import("./pairing.js").Pairing} pairing */
  constructor(pairing) {
    this.#pairing = pairing;
    this.state = /** @type {LinkState} */ ("off");
    this.#socket = new WebSocket(`ws://127.0.0.1:${pairing.port}/`);
    this.#socket.binaryType = "arraybuffer";
    this.#socket.onmessage = ({ data }) => {
      if (this.#trusted) this.#expectWithin(SILENCE_MS, "off");
      this.#frames.push(data);
      this.#wake();
    };
    this.#socket.onclose = (event) => this.close(whyClosed(event, this.#trusted));
    this.#expectWithin(HANDSHAKE_MS, "impostor");
  }

  /** @param {LinkState} reason */
  close(reason) {
    this.#ended ??= reason;
    clearTimeout(this.#deadline);
    this.#socket.close();
    this.#wake();
  }

  /**
   * Hand out the app's answers until the connection ends.
   * @param {() => void} onState called on every heartbeat
   */
  async listen(onState) {
    try {
      for (;;) {
        const message = await this.#message();
        const waiting = this.#waiting.get(message.id);
        if (message.type === "state") {
          this.state = message.state;
          onState();
        } else if (message.type === "asking") waiting?.onAsking();
        else if (message.type === "error") waiting?.reject(new Problem(message));
        else if (message.type === "decision") {
          const outcomes = await this.#outcomes(message.photos);
          if (waiting && outcomes.length !== waiting.count) throw new Error("wrong count");
          waiting?.resolve(outcomes);
        }
      }
    } catch {
      this.close("off");
    }
    this.state = this.#ended ?? "off";
    for (const { reject } of this.#waiting.values()) reject(this.#lost());
  }

  /**
   * @param {{site: string, private_window: boolean}} destination
   * @param {File[]} photos
   * @param {() => void} onAsking
   * @param {AbortSignal} signal
   * @returns {Promise<Outcome[]>}
   */
  async check(destination, photos, onAsking, signal) {
    signal.throwIfAborted();
    if (this.#ended) throw this.#lost();
    const id = this.#nextId++;
    const { promise, resolve, reject } = Promise.withResolvers();
    const withdraw = () => {
      this.#inTurn(() => this.#send({ type: "cancel", id }));
      reject(signal.reason);
    };
    this.#waiting.set(id, { count: photos.length, onAsking, resolve, reject });
    signal.addEventListener("abort", withdraw);
    this.#inTurn(async () => {
      const announced = photos.map(({ name, size }) => ({
        name: name.slice(0, 1024).toWellFormed(),
        size,
      }));
      this.#send({ type: "check", id, ...destination, photos: announced });
      try {
        for (const photo of photos) await this.#stream(photo, signal);
      } catch {
        this.#send({ type: "cancel", id });
        reject(new Problem(UNREADABLE));
      }
    });
    try {
      return await promise;
    } finally {
      signal.removeEventListener("abort", withdraw);
      this.#waiting.delete(id);
    }
  }

  /** Nothing may come between the frames of a check. @param {() => unknown} sending */
  #inTurn(sending) {
    this.#turn = this.#turn.then(sending).catch(() => this.close("off"));
  }

  /** Sending while reading is quicker than one after the other. @param {File} photo @param {AbortSignal} signal */
  async #stream(photo, signal) {
    let missing = photo.size;
    for await (const chunk of photo.stream()) {
      missing -= chunk.length;
      if (missing < 0 || signal.aborted || this.#ended) throw new Error("stopped");
      for (let at = 0; at < chunk.length; at += FRAME_BYTES) {
        this.#socket.send(chunk.subarray(at, at + FRAME_BYTES));
      }
    }
    if (missing) throw new Error("the file has shrunk");
  }

  #lost() {
    return new Problem(describe(this.#ended ?? "off"));
  }

  async #authenticate() {
    const nonce = newNonce();
    this.#socket.onopen = () =>
      this.#send({ type: "hello", protocol: PROTOCOL, pairing: this.#pairing.id, nonce });
    const challenge = await this.#message();
    if (challenge.proof !== (await proof(this.#pairing, "app", nonce, challenge.nonce))) {
      throw new Error("wrong proof");
    }
    this.#trusted = true;
    this.#send({
      type: "proof",
      proof: await proof(this.#pairing, "browser", nonce, challenge.nonce),
      browser: browserName(),
    });
    this.state = (await this.#message()).state;
  }

  /** @param {{share: boolean, replacement?: Replacement}[]} photos */
  async #outcomes(photos) {
    /** @type {Outcome[]} */
    const outcomes = [];
    for (const { share, replacement } of photos) {
      outcomes.push(replacement ? await this.#file(replacement) : share === true);
    }
    return outcomes;
  }

  /** @param {Replacement} replacement */
  async #file({ name, media_type, size }) {
    const parts = [];
    for (let missing = size; missing > 0;) {
      const frame = await this.#frame();
      if (typeof frame === "string" || frame.byteLength > missing) throw new Error("wrong size");
      parts.push(frame);
      missing -= frame.byteLength;
    }
    return new File(parts, name, { type: media_type });
  }

  async #message() {
    return JSON.parse(String(await this.#frame()));
  }

  async #frame() {
    for (;;) {
      const frame = this.#frames.shift();
      if (frame !== undefined) return frame;
      if (this.#ended) throw new Error("closed");
      await new Promise((resolve) => (this.#wake = () => resolve(null)));
    }
  }

  /** @param {object} message */
  #send(message) {
    if (!this.#ended) this.#socket.send(JSON.stringify(message));
  }

  /** @param {number} milliseconds @param {LinkState} otherwise */
  #expectWithin(milliseconds, otherwise) {
    clearTimeout(this.#deadline);
    this.#deadline = setTimeout(() => this.close(otherwise), milliseconds);
  }
}
