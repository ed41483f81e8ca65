/** From a page's photos to an outcome for each: by the app, or by the person if the app can't. */

import { stayAwake } from "./link.js";
import { TabNotice } from "./notices.js";
import { isPaused, siteOf } from "./sites.js";
import { Problem } from "./wording.js";

const NOTICE_AFTER_MS = 300;
const MAX_BYTES = 256 * 1024 * 1024;
const MAX_PHOTOS = 200;

/**
 * Split a batch into checks that the app accepts. A photo over the limit ends up alone, so that
 * sending it unchecked sends nothing else.
 * @param {File[]} photos
 */
function inParts(photos) {
  /** @type {File[][]} */
  const parts = [];
  let bytes = Infinity;
  for (const photo of photos) {
    if (bytes + photo.size > MAX_BYTES || parts[parts.length - 1].length === MAX_PHOTOS) {
      parts.push([]);
      bytes = 0;
    }
    parts[parts.length - 1].push(photo);
    bytes += photo.size;
  }
  return parts;
}

class Review {
  #stopped = new AbortController();
  #timer = 0;
  #link;
  #notice;
  #destination;

  /** @param {import("./link.js").Link} link @param {chrome.runtime.MessageSender} sender */
  constructor(link, sender) {
    this.#link = link;
    this.#notice = new TabNotice(sender);
    this.#destination = { site: siteOf(sender), private_window: sender.tab?.incognito ?? false };
  }

  /** @param {ReviewRequest} request @returns {Promise<Outcome[]>} */
  async run({ photos, videos }) {
    if (await isPaused(this.#destination.site)) return photos.map(() => true);
    /** @type {Outcome[]} */
    const outcomes = [];
    for (const part of inParts(photos)) {
      const decided = await this.#decide(part);
      if (!decided) return photos.map(() => false);
      outcomes.push(...decided);
    }
    if (videos) {
      const title = videos === 1 ? "Video not checked" : "Videos not checked";
      this.#show({ kind: "brief", title, remedy: "Only photos are checked." });
    }
    return outcomes;
  }

  stop() {
    this.#stopped.abort();
    clearTimeout(this.#timer);
    this.#notice.close();
  }

  /** @param {NoticeContent} content */
  #show(content) {
    clearTimeout(this.#timer);
    return this.#notice.show(content);
  }

  /** @param {File[]} photos @returns {Promise<Outcome[] | null>} null if cancelled */
  async #decide(photos) {
    const title = photos.length === 1 ? "Checking your photo…" : "Checking your photos…";
    const busy = () => this.#show({ kind: "busy", title });
    this.#timer = setTimeout(busy, NOTICE_AFTER_MS);
    for (;;) {
      try {
        return await this.#check(photos);
      } catch (error) {
        if (this.#stopped.signal.aborted) return null;
        const wording = error instanceof Problem ? error.wording : { title: "The check failed." };
        const choice = await this.#ask(wording);
        if (choice === "cancel") return null;
        if (choice === "send") return photos.map(() => true);
        busy();
      } finally {
        clearTimeout(this.#timer);
      }
    }
  }

  /** @param {File[]} photos */
  async #check(photos) {
    if (photos[0].size > MAX_BYTES) {
      const title = `“${photos[0].name}” is too large to check.`;
      throw new Problem({ title, remedy: `The limit is ${MAX_BYTES / 2 ** 20} MB.` });
    }
    const onAsking = () =>
      this.#show({
        kind: "busy",
        title: "Waiting for your choice",
        remedy: "The app has opened a warning.",
      });
    const connection = await this.#link.ready();
    return connection.check(this.#destination, photos, onAsking, this.#stopped.signal);
  }

  /** @param {Problem["wording"]} wording @returns {Promise<Choice>} */
  #ask({ title, remedy, state }) {
    const answered = new AbortController();
    return new Promise((/** @type {(choice: Choice) => void} */ resolve) => {
      this.#show({ kind: "question", title, remedy }).then(resolve);
      // Nobody should have to keep pressing a button while the app starts.
      if (state === "loading")
        this.#link.addEventListener("change", () => resolve("retry"), answered);
    }).finally(() => answered.abort());
  }
}

/**
 * Serve one hold. The port closes when the page has its answer, or when the page is gone.
 * @param {import("./link.js").Link} link
 * @param {chrome.runtime.Port} port
 */
export function serveReview(link, port) {
  const review = new Review(link, port.sender ?? {});
  const awake = setInterval(stayAwake, 10_000);
  let open = true;
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError;
    open = false;
    clearInterval(awake);
    review.stop();
  });
  port.onMessage.addListener(async (request) => {
    // No outcomes make the page ask the person, where silence would hold for ever.
    const outcomes = await review.run(request).catch(() => null);
    if (open) port.postMessage(outcomes);
  });
}
