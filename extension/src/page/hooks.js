/**
 * Runs in the page's own world, for the routes that fire no event a content script could catch.
 * It holds no secrets and decides nothing. It is one function so as to leave no globals behind.
 */
(() => {
  const bridge = performance;
  const listen = EventTarget.prototype.addEventListener.bind(bridge);
  const dispatch = EventTarget.prototype.dispatchEvent.bind(bridge);

  /**
   * A proxy keeps the method's name, length and native look.
   * @param {any} owner
   * @param {string} name
   * @param {(self: any, args: any[], original: () => any) => any} around may change `args`
   * @param {"value" | "get" | "set"} [slot]
   */
  function wrap(owner, name, around, slot = "value") {
    const descriptor = owner && Object.getOwnPropertyDescriptor(owner, name);
    if (!descriptor?.[slot]) return;
    descriptor[slot] = new Proxy(descriptor[slot], {
      apply: (method, self, args) => around(self, args, () => Reflect.apply(method, self, args)),
    });
    Object.defineProperty(owner, name, descriptor);
  }

  /** @param {string} type @param {(detail: any) => void} handle */
  function on(type, handle) {
    listen(`privacy-guard:${type}`, (event) => handle(/** @type {CustomEvent} */ (event).detail));
  }

  /**
   * An event's related target is the one way to pass a node between the worlds.
   * @param {string} type
   * @param {EventTarget | null} relatedTarget
   * @returns {boolean} false if the content script objects
   */
  function show(type, relatedTarget) {
    return dispatch(new FocusEvent(`privacy-guard:${type}`, { relatedTarget, cancelable: true }));
  }

  /** @type {Map<number, PromiseWithResolvers<any>>} */
  const asked = new Map();
  on("answer", ({ id, value, error }) => {
    if (error?.name === "TypeError") asked.get(id)?.reject(new TypeError(error.message));
    else if (error) asked.get(id)?.reject(new DOMException(error.message, error.name));
    else asked.get(id)?.resolve(value);
    asked.delete(id);
  });

  /** @param {string} type @param {unknown} data @returns {Promise<any> | null} null if not taken */
  function ask(type, data) {
    const id = Math.random();
    const detail = { id, data };
    if (dispatch(new CustomEvent(`privacy-guard:${type}`, { detail, cancelable: true })))
      return null;
    const answer = Promise.withResolvers();
    asked.set(id, answer);
    return answer.promise;
  }

  // Inputs outside the document, whose events never reach the window.

  /** @param {any} node @param {unknown[]} _ @param {() => unknown} original */
  function beforeOpening(node, _, original) {
    const input = node?.localName === "input" ? node : node?.closest?.("label")?.control;
    if (input?.type === "file") show("watch", input);
    return original();
  }
  wrap(HTMLElement.prototype, "click", beforeOpening);
  wrap(HTMLInputElement.prototype, "showPicker", beforeOpening);
  wrap(EventTarget.prototype, "dispatchEvent", (node, args, original) =>
    args[0]?.type === "click" ? beforeOpening(node, args, original) : original(),
  );

  // Listeners run in the order they were added, so ours must be added before the page's.
  const HELD_EVENTS = new Set(["input", "change", "drop", "paste"]);
  wrap(EventTarget.prototype, "addEventListener", (target, args, original) => {
    const [type, listener, options] = args;
    if (type === "drop" || type === "paste") args[1] = reassure(listener);
    if (HELD_EVENTS.has(type) && (options === true || options?.capture)) {
      const inDocument = target instanceof Node && target.getRootNode() === document;
      show("watch", target instanceof Node && !inDocument ? target : null);
    }
    return original();
  });

  wrap(HTMLFormElement.prototype, "submit", (form, _, original) =>
    show("submit", form) ? original() : undefined,
  );

  // Listeners that ignore a drop or paste unless it is trusted. A replay is the person's own act,
  // so they get a view of it that says so. A view fails where a real event is needed, which is why
  // only a listener that itself mentions isTrusted gets one.

  let replaying = false;
  on("replay-begins", () => (replaying = true));
  on("replay-ends", () => (replaying = false));

  /** @type {ProxyHandler<any>} */
  const TRUSTED_VIEW = {
    get(event, key) {
      const value = key === "isTrusted" || event[key];
      return typeof value === "function" && key !== "constructor" ? value.bind(event) : value;
    },
    set: (event, key, value) => Reflect.set(event, key, value),
  };
  /** @type {WeakMap<Function, Function>} */
  const reassured = new WeakMap();

  /** @param {unknown} listener */
  function reassure(listener) {
    if (typeof listener !== "function") return listener;
    if (!Function.prototype.toString.call(listener).includes("isTrusted")) return listener;
    /** @type {ProxyHandler<Function>["apply"]} */
    const apply = (method, self, args) =>
      Reflect.apply(method, self, replaying ? [new Proxy(args[0], TRUSTED_VIEW)] : args);
    if (!reassured.has(listener)) reassured.set(listener, new Proxy(listener, { apply }));
    return reassured.get(listener);
  }
  for (const owner of [window, Document.prototype, HTMLElement.prototype]) {
    for (const name of ["ondrop", "onpaste"]) {
      wrap(owner, name, (_, args, original) => ((args[0] = reassure(args[0])), original()), "set");
    }
  }
  wrap(EventTarget.prototype, "removeEventListener", (_, args, original) => {
    original();
    if (!reassured.has(args[1])) return;
    args[1] = reassured.get(args[1]);
    original();
  });

  // Entries and handles, which a replayed drop lacks.

  /** Files are copied between the worlds, so they are known by their looks. @param {File | null} file */
  const keyOf = (file) => `${file?.size} ${file?.lastModified} ${file?.name}`;

  /** @type {Map<string, string>} */
  const paths = new Map();
  on("path", ({ file, path }) => paths.set(keyOf(file), path));
  wrap(
    File.prototype,
    "webkitRelativePath",
    (file, _, original) => original() || (paths.get(keyOf(file)) ?? ""),
    "get",
  );

  /** @type {Map<string, StandIn>} */
  const standIns = new Map();
  on("replay-begins", (/** @type {StandIn[]} */ items) => {
    for (const item of items) standIns.set(keyOf(item.file), item);
    // Like real items, they can be read only while the event lasts.
    setTimeout(() => items.forEach(({ file }) => standIns.delete(keyOf(file))));
  });

  /** @param {any} kind a class that this browser may lack @param {object} members */
  function dressedAs(kind, members) {
    const prototype = kind?.prototype ?? Object.prototype;
    return Object.create(prototype, Object.getOwnPropertyDescriptors(members));
  }

  /** @param {Tree} tree @param {string} [parent] @returns {object} */
  function entryOf(tree, parent = "") {
    const isFile = "file" in tree;
    const fullPath = `${parent}/${tree.name}`;
    const common = { name: tree.name, fullPath, isFile, isDirectory: !isFile, filesystem: null };
    if (isFile) {
      const file = (/** @type {FileCallback} */ done) => void setTimeout(() => done(tree.file));
      return dressedAs(globalThis.FileSystemFileEntry, { ...common, file });
    }
    const createReader = () => {
      const unread = tree.children.map((child) => entryOf(child, fullPath));
      return {
        readEntries: (/** @type {Function} */ done) =>
          void setTimeout(() => done(unread.splice(0))),
      };
    };
    return dressedAs(globalThis.FileSystemDirectoryEntry, { ...common, createReader });
  }

  /** A handle that can only be read. @param {Tree} tree @returns {FileSystemHandle} */
  function handleOf(tree) {
    const permission = async (/** @type {{mode?: string}} */ { mode } = {}) =>
      mode === "readwrite" ? "denied" : "granted";
    const common = {
      name: tree.name,
      queryPermission: permission,
      requestPermission: permission,
      async isSameEntry(/** @type {unknown} */ other) {
        return other === this;
      },
    };
    if ("file" in tree) {
      const getFile = async () => tree.file;
      return dressedAs(FileSystemFileHandle, { ...common, kind: "file", getFile });
    }
    const children = new Map(tree.children.map((child) => [child.name, handleOf(child)]));
    /** @param {"keys" | "values" | "entries"} part */
    const listing = (part) =>
      async function* () {
        yield* children[part]();
      };
    const child = async (/** @type {string} */ name) =>
      children.get(name) ?? Promise.reject(new DOMException(name, "NotFoundError"));
    return dressedAs(FileSystemDirectoryHandle, {
      ...common,
      kind: "directory",
      keys: listing("keys"),
      values: listing("values"),
      entries: listing("entries"),
      [Symbol.asyncIterator]: listing("entries"),
      getFileHandle: child,
      getDirectoryHandle: child,
    });
  }

  /** @param {DataTransferItem} item */
  const standInFor = (item) => (standIns.size ? standIns.get(keyOf(item.getAsFile())) : undefined);
  wrap(DataTransferItem.prototype, "webkitGetAsEntry", (item, _, original) => {
    const standIn = standInFor(item);
    return standIn ? entryOf(standIn.tree) : original();
  });
  wrap(DataTransferItem.prototype, "getAsFileSystemHandle", (item, _, original) => {
    const standIn = standInFor(item);
    return standIn ? Promise.resolve(standIn.handle ?? handleOf(standIn.tree)) : original();
  });

  // Pickers and the clipboard, which the content script opens in the page's place.

  /** @param {(FileSystemHandle | File)[]} picked */
  const asHandles = (picked) =>
    picked.map((each) => (each instanceof File ? handleOf({ name: each.name, file: each }) : each));
  if ("showOpenFilePicker" in window) {
    wrap(
      window,
      "showOpenFilePicker",
      (_, [options], original) => ask("pick", options)?.then(asHandles) ?? original(),
    );
    wrap(
      FileSystemFileHandle.prototype,
      "getFile",
      (handle, _, original) => ask("read-handle", handle) ?? original(),
    );
  }

  /** @param {Record<string, Blob>[]} items */
  const asItems = (items) => items.map((blobs) => new ClipboardItem(blobs));
  wrap(
    globalThis.Clipboard?.prototype,
    "read",
    (_, [options], original) => ask("read-clipboard", options)?.then(asItems) ?? original(),
  );
})();
