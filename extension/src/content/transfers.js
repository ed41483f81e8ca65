/** Holds a drop or a paste, and replays it with what the person allowed. */
/* global deliver, embeddedPhotos, filesIn, guarding, insertAtCaret, isFileInput, newTransfer,
   photosInRtf, readTree, rememberAllowed, rememberCaret, reviewFiles, shadowRootOf, swallow,
   tellPage, withFilesReplaced, withPhotosReplaced */
/* exported onDragStartOrEnd, onTransfer */

/** @typedef {{file: File, folder: FileSystemEntry | null, handle?: Promise<FileSystemHandle | null>}} Item */

/** @type {string | null} during a drag that began in this page: the address dragged, or "" */
let draggedFromHere = null;

/** @param {DragEvent} event */
function onDragStartOrEnd({ isTrusted, type, dataTransfer }) {
  const started = isTrusted && type === "dragstart";
  draggedFromHere = started ? (dataTransfer?.getData("text/uri-list") ?? "") : null;
}

/** The page has what is dragged within it already. @param {DataTransfer} transfer */
function movesWithinPage(transfer) {
  const address = draggedFromHere;
  draggedFromHere = null;
  // The end of a drag can go unannounced, so a file also has to come with the same address.
  if (!transfer.files.length) return address !== null;
  return Boolean(address) && transfer.getData("text/uri-list") === address;
}

/** @param {DragEvent | ClipboardEvent} event */
function onTransfer(event) {
  const transfer = "dataTransfer" in event ? event.dataTransfer : event.clipboardData;
  if (!event.isTrusted || !transfer || !guarding()) return;
  if (event.type === "drop" && movesWithinPage(transfer)) return;
  // A transfer can be read only while its event lasts.
  const items = [...transfer.items].flatMap((item) => takeItem(item, event.type === "drop"));
  const embedded = [
    ...embeddedPhotos(transfer.getData("text/html")),
    ...photosInRtf(transfer.getData("text/rtf")),
  ];
  if (!items.length && !embedded.length) return;
  const types = transfer.types.filter((type) => !/^Files$|^application\/x-moz-/.test(type));
  swallow(event);
  void holdTransfer(event, items, new Map(types.map((t) => [t, transfer.getData(t)])), embedded);
}

/** @param {DataTransferItem} item @param {boolean} dropped @returns {Item[]} */
function takeItem(item, dropped) {
  const file = item.getAsFile();
  if (!file) return [];
  const entry = item.webkitGetAsEntry();
  const handle = dropped ? item.getAsFileSystemHandle?.().catch(() => null) : undefined;
  return [{ file, folder: entry?.isDirectory ? entry : null, handle }];
}

/**
 * @param {DragEvent | ClipboardEvent} event
 * @param {Item[]} items
 * @param {Map<string, string>} strings
 * @param {File[]} embedded
 */
async function holdTransfer(event, items, strings, embedded) {
  const findTarget = rememberTarget(event);
  const restoreCaret = rememberCaret(event);
  const trees = await Promise.all(
    items.map(async ({ file, folder }) => {
      const { name } = file;
      return folder ? ((await readTree(folder)) ?? { name, children: [] }) : { name, file };
    }),
  );
  const files = [...trees.flatMap(filesIn), ...embedded];
  const reviewed = await reviewFiles(files);
  const allowed = new Map(files.map((file, index) => [file, reviewed[index]]));
  const intact = (/** @type {File} */ file) => allowed.get(file) === file;

  /** @type {StandIn[]} */
  const standIns = [];
  for (const [index, original] of trees.entries()) {
    const tree = withFilesReplaced(original, allowed);
    if (!tree) continue;
    // A real handle reaches the originals, so the page gets one only if it may have them all.
    const handle = (filesIn(original).every(intact) && (await items[index].handle)) || null;
    if (handle) filesIn(original).forEach(rememberAllowed);
    standIns.push({
      file: "file" in tree ? tree.file : new window.File([], tree.name),
      tree,
      handle,
    });
  }

  if (!files.every(intact)) {
    const html = embedded.length ? strings.get("text/html") : null;
    const text = strings.get("text/plain") ?? "";
    // The other forms of the same content may hold the photo too, or its address.
    strings.clear();
    if (html) {
      const kept = reviewed.slice(-embedded.length);
      strings.set("text/html", await withPhotosReplaced(html, embedded, kept));
      if (!embeddedPhotos(text).length) strings.set("text/plain", text);
    }
  }

  const target = findTarget();
  const emptied = files.length && !reviewed.some(Boolean) && !strings.get("text/plain")?.trim();
  if (target && !emptied) await replay(event, target, standIns, strings, restoreCaret);
  else if (event instanceof DragEvent) {
    // Otherwise the page's "drop here" would stay lit.
    const dataTransfer = newTransfer([new window.File([], "")]);
    target?.dispatchEvent(new DragEvent("dragleave", { ...pointerOf(event), dataTransfer }));
  }
}

/** @param {Event} event @returns {() => Element | undefined} the target, or what is left around it */
function rememberTarget(event) {
  const path = /** @type {Element[]} */ (event.composedPath()).filter((node) => node.localName);
  // The path ends at the edge of a closed shadow root.
  for (let root = shadowRootOf(path[0]); root; root = shadowRootOf(path[0])) {
    const inner =
      event instanceof DragEvent
        ? root.elementFromPoint(event.clientX, event.clientY)
        : root.activeElement;
    if (!inner || path.includes(inner)) break;
    path.unshift(inner);
  }
  return () => path.find((node) => node.isConnected);
}

/** @param {DragEvent} event */
function pointerOf({ clientX, clientY, screenX, screenY, altKey, ctrlKey, metaKey, shiftKey }) {
  const place = { clientX, clientY, screenX, screenY };
  return { ...place, altKey, ctrlKey, metaKey, shiftKey, bubbles: true, composed: true };
}

/** @param {Event} original @param {DataTransfer} dataTransfer */
function copyOfEvent(original, dataTransfer) {
  if (original instanceof DragEvent) {
    return new DragEvent("drop", { ...pointerOf(original), cancelable: true, dataTransfer });
  }
  const options = { bubbles: true, composed: true, cancelable: true, clipboardData: dataTransfer };
  const event = new ClipboardEvent("paste", options);
  // Firefox's constructor drops the files.
  if (event.wrappedJSObject) {
    Object.defineProperty(event.wrappedJSObject, "clipboardData", { value: dataTransfer });
  }
  return event;
}

/**
 * @param {Event} original
 * @param {Element} target
 * @param {StandIn[]} standIns
 * @param {Map<string, string>} strings
 * @param {() => void} restoreCaret
 */
async function replay(original, target, standIns, strings, restoreCaret) {
  const files = standIns.map(({ file }) => file);
  const dataTransfer = newTransfer(files, [...strings]);
  tellPage("replay-begins", standIns);
  const leftToBrowser = target.dispatchEvent(copyOfEvent(original, dataTransfer));
  tellPage("replay-ends", null);
  if (!leftToBrowser) return;

  const dropped = original.type === "drop";
  if (isFileInput(target)) {
    const inside = standIns.flatMap(({ tree }) => filesIn(tree));
    const count = target.multiple || target.webkitdirectory ? inside.length : 1;
    if (dropped && inside.length && !target.disabled) deliver(target, inside.slice(0, count));
  } else if (target.matches(":read-write") || Object(target).isContentEditable) {
    const inputType = dropped ? "insertFromDrop" : "insertFromPaste";
    const options = { bubbles: true, composed: true, cancelable: true, inputType, dataTransfer };
    if (!target.dispatchEvent(new InputEvent("beforeinput", options))) return;
    await insertAtCaret(/** @type {HTMLElement} */ (target), restoreCaret, files, strings);
  }
}
