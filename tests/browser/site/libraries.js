// Upload widgets from npm, set up as their own guides suggest. routes.js loads this, bundled.

import { Editor } from "@tiptap/core";
import FileHandler from "@tiptap/extension-file-handler";
import StarterKit from "@tiptap/starter-kit";
import Uppy from "@uppy/core";
import "@uppy/core/css/style.css";
import Dashboard from "@uppy/dashboard";
import "@uppy/dashboard/css/style.css";
import XHRUpload from "@uppy/xhr-upload";
import { Dropzone } from "dropzone";
import * as FilePond from "filepond";
import "filepond/dist/filepond.css";
import { createElement } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";
import { useDropzone } from "react-dropzone";

function ReactZone() {
  const { getRootProps, getInputProps } = useDropzone({ onDrop: (files) => upload(files) });
  return createElement(
    "div",
    getRootProps({ id: "target" }),
    createElement("input", getInputProps()),
  );
}

const LIBRARIES = {
  uppy() {
    const uppy = new Uppy({ autoProceed: true })
      .use(Dashboard, { inline: true, target: stage })
      .use(XHRUpload, { endpoint: "/upload" });
    uppy.on("complete", () => setTimeout(() => uppy.clear()));
  },
  dropzone: () => new Dropzone(put('<div id="target"></div>'), { url: "/upload" }),
  filepond() {
    put('<div id="target"><input type="file" multiple></div>');
    FilePond.create(stage.querySelector("input"), { server: "/upload", credits: false });
  },
  "react-dropzone": () => flushSync(() => createRoot(stage).render(createElement(ReactZone))),
  tiptap() {
    const take = (_, files) => upload(files);
    const extensions = [StarterKit, FileHandler.configure({ onDrop: take, onPaste: take })];
    new Editor({ element: stage, extensions });
  },
};

LIBRARIES[route]();
requestAnimationFrame(() => requestAnimationFrame(() => (document.body.dataset.ready = "")));
