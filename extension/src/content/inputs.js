/** Holds what a person picks in a file input, and any form that would send it. */
/* global guarding, newTransfer, reviewFiles, shadowRootOf, swallow, tellPage */
/* exported watch, deferSubmit, deliver, isFileInput */

/**
 * @typedef {object} Hold
 * @property {AbortController} withdrawn
 * @property {HTMLFormElement | null} form
 * @property {(() => void) | null} submit a submission that waits for the files
 */

/** @type {Map<HTMLInputElement, Hold>} */
const holds = new Map();
/** @type {WeakMap<HTMLInputElement, File[]>} what an input held when its picker opened */
const earlierFiles = new WeakMap();
/** @type {{input: HTMLInputElement, files: File[], seen: Set<string>} | null} */
let delivery = null;
/** @type {EventTarget | null} the target of the last `input` event, unless that was a pick */
let lastEdited = null;

/** @param {unknown} target @returns {target is HTMLInputElement} */
function isFileInput(target) {
  return /** @type {Element} */ (target)?.localName === "input" && Object(target).type === "file";
}

/** Listen on a target, ahead of the page. Doing it twice does no harm. @param {EventTarget | null} target */
function watch(target) {
  if (!target) return;
  target.addEventListener("click", onClick, true);
  target.addEventListener("input", onPicked, true);
  target.addEventListener("change", onPicked, true);
  target.addEventListener("submit", onSubmit, true);
  watch(shadowRootOf(target));
}

/** Events stop at the edge of a shadow root, and a page may remove an input. @param {Event} event */
function followInward(event) {
  const [target] = event.composedPath();
  watch(shadowRootOf(target));
  if (!isFileInput(target)) return null;
  watch(target.getRootNode());
  watch(target);
  return target;
}

/** @param {Event} event */
function onClick(event) {
  if (delivery?.input.type === "checkbox") return event.stopImmediatePropagation();
  const input = followInward(event);
  if (input) earlierFiles.set(input, [...(input.files ?? [])]);
}

/** @param {Event} event */
function onPicked(event) {
  if (!event.isTrusted) return;
  if (delivery) {
    if (delivery.input.type === "checkbox") fill(delivery.input, delivery.files);
    delivery.seen.add(event.type);
    return;
  }
  const input = followInward(event);
  // A page could otherwise have files of its own checked, by the means that `deliver` uses.
  if (event.type === "input") lastEdited = input ? null : event.composedPath()[0];
  if (!input || input === lastEdited || !guarding()) return;
  const files = [...(input.files ?? [])];
  if (files.length) void hold(input, files);
  if (holds.has(input)) event.stopImmediatePropagation();
}

/** @param {HTMLInputElement} input @param {File[]} files */
async function hold(input, files) {
  input.value = "";
  holds.get(input)?.withdrawn.abort();
  /** @type {Hold} */
  const held = { withdrawn: new AbortController(), form: input.form, submit: null };
  holds.set(input, held);
  const findInput = rememberPlace(input);

  const allowed = await reviewFiles(files, held.withdrawn.signal);
  if (held.withdrawn.signal.aborted) return;
  holds.delete(input);
  const target = findInput();
  const kept = allowed.filter((file) => file !== null);
  if (!kept.length) {
    // As if the person had closed the picker.
    fill(target, earlierFiles.get(input) ?? []);
    target.dispatchEvent(new Event("cancel", { bubbles: true }));
    return;
  }
  restorePaths(files, allowed);
  deliver(target, kept);
  held.submit?.();
}

/** A replacement takes the original's place in a chosen folder. @param {File[]} files @param {(File | null)[]} allowed */
function restorePaths(files, allowed) {
  allowed.forEach((file, index) => {
    const path = files[index].webkitRelativePath;
    if (!file || !path || file === files[index]) return;
    tellPage("path", { file, path: path.slice(0, path.lastIndexOf("/") + 1) + file.name });
  });
}

/**
 * Pages redraw themselves, and the input that was picked from may be gone after the hold.
 * @param {HTMLInputElement} input
 * @returns {() => HTMLInputElement} gives the input, or the new one that took its place
 */
function rememberPlace(input) {
  if (!input.isConnected) return () => input;
  /** @param {ParentNode} parent */
  const lookalikes = (parent) =>
    [...parent.querySelectorAll("input")].filter(
      (other) => isFileInput(other) && other.name === input.name && other.accept === input.accept,
    );
  /** @type {[ParentNode, HTMLInputElement[]][]} */
  const places = [];
  for (let parent = input.parentNode; parent; parent = parent.parentNode) {
    places.push([parent, lookalikes(parent)]);
  }
  const address = location.href;
  return () => {
    const place = places.find(([parent]) => parent.isConnected);
    // On another screen of the same site, a like input may send to someone else.
    if (input.isConnected || !place || location.href !== address) return input;
    const [parent, before] = place;
    const now = lookalikes(parent);
    const successor = now.length === before.length ? now[before.indexOf(input)] : null;
    return successor && !before.includes(successor) ? successor : input;
  };
}

/** @param {HTMLInputElement} input @param {File[]} files */
function fill(input, files) {
  if (input.type !== "file") input.type = "file";
  input.files = newTransfer(files).files;
}

/**
 * Give an input its files, with the events that a pick would have fired.
 *
 * Some pages ignore events made by a script. For a clicked checkbox the browser itself fires
 * `input` and `change`, so the input becomes one for an instant. Our listeners come first: they
 * hide the click, and turn it back before the page sees anything.
 * @param {HTMLInputElement} input
 * @param {File[]} files
 */
function deliver(input, files) {
  if (!isFileInput(input)) return;
  const seen = new Set();
  if (input.isConnected) {
    watch(input.getRootNode());
    delivery = { input, files, seen };
    input.type = "checkbox";
    input.click();
    input.checked = false;
    delivery = null;
  }
  if (!seen.size) {
    fill(input, files);
    input.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  }
  if (!seen.has("change")) input.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * @param {EventTarget | null} form
 * @param {() => void} submit
 * @returns {boolean} whether the submission has to wait
 */
function deferSubmit(form, submit) {
  const held = [...holds.values()].find((each) => each.form && each.form === form);
  if (held) held.submit = submit;
  return Boolean(held);
}

/** @param {Event} event */
function onSubmit(event) {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const { submitter } = /** @type {SubmitEvent} */ (event);
  // Through the prototype, because a field of the same name hides a form's method.
  const submit = () =>
    HTMLFormElement.prototype.requestSubmit.call(form, submitter?.isConnected ? submitter : null);
  if (deferSubmit(form, submit)) swallow(event);
}
