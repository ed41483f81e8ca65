// One way for a site to take a photo per route, chosen by ?route=. Each uploads as early as it can.

const stage = document.getElementById("stage");
const BIG = "display:block;box-sizing:border-box;width:500px;height:300px";
const INPUT = `<input id="target" type="file" name="file" multiple style="${BIG}">`;

const ownHtml = trustedTypes.createPolicy("own", { createHTML: (html) => html });

window.seen = [];
window.onerror = (message) => seen.push(`error: ${message}`);

function upload(files, names = []) {
  if (!files.length) return;
  const body = new FormData();
  [...files].forEach((file, index) => body.append("file", file, names[index] || file.name));
  return fetch(`${window.home ?? ""}/upload`, { method: "POST", body, mode: "no-cors" });
}
const uploadPicked = ({ target }) => upload(target.files);

function put(html, parent = stage) {
  parent.innerHTML = ownHtml.createHTML(html);
  return parent.firstElementChild;
}
function button(onClick) {
  put('<button id="target">Choose</button>').onclick = async () => {
    try {
      await onClick();
    } catch (error) {
      seen.push(error.name);
    }
  };
}
function newInput() {
  const input = document.createElement("input");
  input.type = "file";
  input.onchange = uploadPicked;
  return (window.keptAlive = input);
}
function parsed(html) {
  return (window.keptAlive = put(html, document.createElement("div")));
}
function shadow(mode, parent = stage) {
  return put("<div></div>", parent).attachShadow({ mode });
}
function dropZone(onDrop, zone = put('<div id="target"></div>')) {
  zone.ondragover = (event) => event.preventDefault();
  zone.ondragleave = () => seen.push("dragleave");
  zone.ondrop = (event) => {
    event.preventDefault();
    onDrop(event.dataTransfer, event);
  };
  return zone;
}
function frame(attributes) {
  return stage.appendChild(Object.assign(document.createElement("iframe"), attributes));
}
const INNER = `<body style="margin:0">${INPUT}<script>
  window.home = "${location.origin}"; ${upload}
  addEventListener("change", ({ target }) => upload(target.files), true);
</script>`;

function form() {
  return put(`<form method="post" action="/upload" enctype="multipart/form-data">
    ${INPUT}<button id="send">Send</button></form>`);
}

async function uploadEntry(entry) {
  if (entry.isFile) return entry.file((file) => upload([file], [entry.fullPath.slice(1)]));
  const reader = entry.createReader();
  for (let batch; (batch = await new Promise((done) => reader.readEntries(done))).length;) {
    batch.forEach(uploadEntry);
  }
}
async function uploadHandle(handle, parent = "") {
  const path = parent + handle.name;
  if (handle.kind === "directory") {
    for await (const child of handle.values()) uploadHandle(child, `${path}/`);
  } else {
    handle.getFile().then(
      (file) => upload([file], [parent + file.name]),
      (error) => seen.push(error.name),
    );
  }
}

// Uploads pictures as they appear, like an editor that saves its content.
function editor() {
  const box = put('<div id="target" contenteditable></div>');
  new MutationObserver(async () => {
    for (const image of box.querySelectorAll("img:not([data-sent])")) {
      image.dataset.sent = "";
      const blob = await (await fetch(image.src)).blob();
      if (blob.size) upload([blob], ["picture"]);
    }
  }).observe(box, { childList: true, subtree: true });
}

const ROUTES = {
  change() {
    const input = put(INPUT);
    input.onchange = uploadPicked;
    input.oncancel = () => seen.push("cancel");
  },
  input: () => put(INPUT).addEventListener("input", uploadPicked),
  polled() {
    const input = put(INPUT);
    setInterval(() => upload(input.files) && (input.value = ""), 1);
  },
  removed: () =>
    button(() => {
      const input = document.body.appendChild(newInput());
      input.click();
      input.remove();
    }),
  "removed-capture": () =>
    button(() => {
      const input = document.body.appendChild(parsed(INPUT));
      input.addEventListener("change", uploadPicked, true);
      input.click();
      input.remove();
    }),
  "detached-click": () => button(() => newInput().click()),
  "detached-show-picker": () => button(() => newInput().showPicker()),
  "detached-dispatch": () => button(() => newInput().dispatchEvent(new MouseEvent("click"))),
  "detached-capture": () =>
    button(() => {
      const input = parsed(INPUT);
      input.parentNode.addEventListener("input", uploadPicked, true);
      input.click();
    }),
  "detached-label": () =>
    button(() => {
      const label = parsed(`<label><span>Choose</span>${INPUT}</label>`);
      label.control.onchange = uploadPicked;
      label.firstElementChild.click();
    }),
  "shadow-open": () => (put(INPUT, shadow("open")).onchange = uploadPicked),
  "shadow-closed": () => (put(INPUT, shadow("closed")).onchange = uploadPicked),
  "shadow-nested-capture"() {
    const root = shadow("closed", shadow("closed"));
    root.addEventListener("change", uploadPicked, true);
    put(INPUT, root);
  },
  "frame-cross-origin": () => frame({ src: `//localhost:${location.port}/?route=change` }),
  "frame-blank"() {
    const { body } = frame({}).contentDocument;
    body.style.margin = 0;
    put(INPUT, body).onchange = uploadPicked;
  },
  "frame-srcdoc": () => frame({ srcdoc: INNER }),
  "frame-sandboxed": () => frame({ sandbox: "allow-scripts", srcdoc: INNER }),
  "frame-written"() {
    const written = frame({}).contentDocument;
    written.write(INNER);
    written.close();
  },
  form,
  "form-scripted"() {
    const element = form();
    document.getElementById("send").onclick = (event) => {
      event.preventDefault();
      element.submit();
    };
  },
  "form-on-change"() {
    const element = form();
    element.onchange = () => element.submit();
  },
  trusted() {
    const input = put(INPUT);
    for (const type of ["click", "input", "change"]) {
      addEventListener(type, () => seen.push(`${type} ${input.type} ${input.files?.length}`), true);
    }
    input.onchange = (event) => event.isTrusted && uploadPicked(event);
  },
  replaced() {
    put(INPUT);
    stage.onchange = uploadPicked;
    window.redraw = () => put(INPUT);
  },
  modal() {
    const dialog = put(`<dialog>${INPUT}</dialog>`);
    dialog.onchange = uploadPicked;
    dialog.showModal();
  },
  "folder-input"() {
    put('<input id="target" type="file" webkitdirectory>').onchange = ({ target: { files } }) =>
      upload(
        files,
        [...files].map((file) => file.webkitRelativePath),
      );
  },

  drop: () => dropZone(({ files }) => upload(files)),
  "drop-shadow": () =>
    dropZone(({ files }) => upload(files), put(`<p style="${BIG}">`, shadow("closed"))),
  "drop-entry": () =>
    dropZone(({ items }) => [...items].forEach((item) => uploadEntry(item.webkitGetAsEntry()))),
  "drop-handle": () =>
    dropZone(({ items }) =>
      [...items].forEach((item) => item.getAsFileSystemHandle().then(uploadHandle)),
    ),
  "drop-trusted"() {
    dropZone(() => {}).ondrop = (event) => {
      event.preventDefault();
      if (event.isTrusted) upload(event.dataTransfer.files);
    };
  },
  "drop-trusted-indirectly": () => dropZone(({ files }, event) => event.isTrusted && upload(files)),
  "paste-trusted"() {
    const listener = (event) => event.isTrusted && upload(event.clipboardData.files);
    const removed = (event) => event.isTrusted && listener(event);
    const box = put('<textarea id="target"></textarea>');
    for (const each of [listener, listener, removed]) box.addEventListener("paste", each);
    box.removeEventListener("paste", removed);
  },
  paste() {
    put('<textarea id="target"></textarea>').onpaste = ({ clipboardData }) =>
      upload(clipboardData.files);
  },
  editable: editor,

  "open-picker": () =>
    button(async () => (await showOpenFilePicker()).forEach((handle) => uploadHandle(handle))),
  "directory-picker": () =>
    button(async () => {
      const folder = await showDirectoryPicker();
      seen.push("allowed");
      await uploadHandle(folder);
    }),
  "clipboard-read": () =>
    button(async () => {
      for (const item of await navigator.clipboard.read()) {
        upload(
          [await item.getType(item.types.find((type) => type.startsWith("image/")))],
          ["picture"],
        );
      }
    }),
};

const route = new URLSearchParams(location.search).get("route");
if (route in ROUTES) {
  ROUTES[route]();
  document.body.dataset.ready = "";
} else {
  document.head.append(
    Object.assign(document.createElement("link"), { rel: "stylesheet", href: "/libraries.css" }),
    Object.assign(document.createElement("script"), { src: "/libraries.js" }),
  );
}
