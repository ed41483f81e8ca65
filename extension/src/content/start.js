/** Puts the listeners in place before the page's first script runs. The only file that acts. */
/* global answerPage, bridge, deferSubmit, guarding, learnIfPaused, onDragStartOrEnd,
   onTransfer, pickFiles, readClipboard, readHandle, serveNotice, watch */

function watchWindow() {
  watch(window);
  window.addEventListener("dragstart", onDragStartOrEnd, true);
  window.addEventListener("dragend", onDragStartOrEnd, true);
  window.addEventListener("drop", onTransfer, true);
  window.addEventListener("paste", onTransfer, true);
  window.addEventListener("pageshow", onPageShow, true);
}

/** A page that comes back from the browser's cache has missed our messages. @param {PageTransitionEvent} event */
function onPageShow(event) {
  if (event.persisted && chrome.runtime?.id) void learnIfPaused();
}

watchWindow();
// document.open and document.write erase every listener on the window.
new MutationObserver(watchWindow).observe(document, { childList: true });

bridge.addEventListener("privacy-guard:watch", (event) => {
  watchWindow();
  watch(/** @type {FocusEvent} */ (event).relatedTarget);
});
bridge.addEventListener("privacy-guard:submit", (event) => {
  const form = /** @type {FocusEvent} */ (event).relatedTarget;
  const submit = () => deferSubmit(form, submit) || HTMLFormElement.prototype.submit.call(form);
  if (deferSubmit(form, submit)) event.preventDefault();
});
answerPage("pick", guarding, pickFiles);
answerPage("read-handle", guarding, readHandle);
answerPage("read-clipboard", guarding, readClipboard);

chrome.runtime.onConnect.addListener(serveNotice);
chrome.runtime.onMessage.addListener(() => void learnIfPaused());
void learnIfPaused();
