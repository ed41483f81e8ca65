/** What the content scripts need to reach the page's own world, where page/hooks.js runs. */
/* global cloneInto */
/* exported bridge, tellPage, answerPage, newTransfer, shadowRootOf, swallow */

// Both worlds see this object, and document.write doesn't erase its listeners.
const bridge = window.performance;

/** @param {string} type @param {unknown} data */
function tellPage(type, data) {
  const detail = typeof cloneInto === "function" ? cloneInto(data, window) : data;
  bridge.dispatchEvent(new CustomEvent(`privacy-guard:${type}`, { detail }));
}

/**
 * Do a job in the page's place. A request that isn't taken is left to the browser.
 * @param {string} type
 * @param {() => boolean} takes
 * @param {(data: any) => Promise<unknown>} job
 */
function answerPage(type, takes, job) {
  bridge.addEventListener(`privacy-guard:${type}`, (event) => {
    const { detail } = /** @type {CustomEvent} */ (event);
    if (!detail || event.defaultPrevented || !takes()) return;
    event.preventDefault();
    const { id, data } = detail;
    job(data).then(
      (value) => tellPage("answer", { id, value }),
      ({ name, message }) => tellPage("answer", { id, error: { name, message } }),
    );
  });
}

/** @param {File[]} files @param {[string, string][]} [strings] */
function newTransfer(files, strings = []) {
  // In Firefox, what a content script puts into a transfer of its own is hidden from the page.
  const transfer = new (window.wrappedJSObject ?? window).DataTransfer();
  for (const [type, text] of strings) transfer.setData(type, text);
  for (const file of files) transfer.items.add(file);
  return transfer;
}

/** @param {EventTarget | null | undefined} target @returns {ShadowRoot | null} */
function shadowRootOf(target) {
  if (!(target instanceof HTMLElement)) return null;
  return target.openOrClosedShadowRoot ?? chrome.dom?.openOrClosedShadowRoot(target) ?? null;
}

/** Keep an event from the page, and from the browser's own handling. @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}
