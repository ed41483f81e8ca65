/** The one way from files that a page is about to get to the files that it may have. */
/* global kindOf, Notice */
/* exported guarding, learnIfPaused, reviewFiles */

let pausedHere = false;

/** False on a paused site, and in the scripts that a removed or updated extension leaves behind. */
function guarding() {
  return !pausedHere && Boolean(chrome.runtime?.id);
}

async function learnIfPaused() {
  pausedHere = false;
  pausedHere = (await chrome.runtime.sendMessage({ type: "paused?" }).catch(() => false)) === true;
}

/**
 * @param {ReviewRequest} request
 * @param {AbortSignal} [signal]
 * @returns {Promise<Outcome[] | null>} null if no answer came
 */
function askBackground(request, signal) {
  return new Promise((resolve) => {
    const port = chrome.runtime.connect({ name: "review" });
    /** @param {Outcome[] | null} outcomes */
    const finish = (outcomes) => {
      port.disconnect();
      resolve(outcomes);
    };
    port.onMessage.addListener(finish);
    port.onDisconnect.addListener(() => resolve(null));
    signal?.addEventListener("abort", () => finish(null));
    port.postMessage(request);
  }).catch(() => null);
}

/** @param {ReviewRequest} request @param {AbortSignal} [signal] @returns {Promise<Outcome[]>} */
async function decide(request, signal) {
  while (!signal?.aborted) {
    const outcomes = await askBackground(request, signal);
    if (outcomes) return outcomes;
    if (signal?.aborted || !request.photos.length) break;
    const choice = await new Notice().show({
      kind: "question",
      title: "The check was interrupted.",
      remedy: "If this happens again, reload the page.",
    });
    if (choice !== "retry") return request.photos.map(() => choice === "send");
  }
  return request.photos.map(() => false);
}

/**
 * @param {File[]} files
 * @param {AbortSignal} [signal] withdraws the question
 * @returns {Promise<(File | null)[]>} for each file: itself, its replacement, or null
 */
async function reviewFiles(files, signal) {
  const kinds = await Promise.all(files.map(kindOf));
  const photos = files.filter((_, index) => kinds[index] === "photo");
  const videos = kinds.filter((kind) => kind === "video").length;
  if (!photos.length && !videos) return files;
  const outcomes = await decide({ photos, videos }, signal);
  let next = 0;
  return files.map((file, index) => {
    const outcome = kinds[index] === "photo" ? outcomes[next++] : true;
    if (typeof outcome === "boolean") return outcome ? file : null;
    // In Firefox a page can use only the files made by its own window.File.
    return new window.File([outcome], outcome.name, { type: outcome.type });
  });
}
