/**
 * Chromium's file handles. The page only says which picker to open or which handle to read, so it
 * has no way to have bytes of its own checked.
 */
/* global kindOf, reviewFiles */
/* exported pickFiles, readHandle, rememberAllowed */

// A page that reads a whole folder at once gets one dialog for it.
const GATHER_MS = 50;
// Long enough for a page's own retries, short enough that choosing the folder again asks again.
const REFUSAL_MS = 10_000;

/** @type {Map<string, Promise<File | null>>} a page reads the same handle again and again */
const verdicts = new Map();
/** @type {{files: File[], allowed: Promise<(File | null)[]>} | null} */
let gathering = null;

/** @param {File} file */
const versionOf = ({ name, size, lastModified }) => `${size} ${lastModified} ${name}`;

/** @param {File} file */
function rememberAllowed(file) {
  verdicts.set(versionOf(file), Promise.resolve(file));
}

/** @param {OpenFilePickerOptions} [options] @returns {Promise<(FileSystemFileHandle | File)[]>} */
async function pickFiles(options) {
  const handles = await window.showOpenFilePicker(options);
  const files = await Promise.all(handles.map((handle) => handle.getFile()));
  const picked = (await reviewFiles(files)).flatMap((file, index) => {
    if (file !== files[index]) return file ?? [];
    rememberAllowed(file);
    return /** @type {FileSystemFileHandle | File} */ (handles[index]);
  });
  if (!picked.length) throw new DOMException("The user aborted a request.", "AbortError");
  return picked;
}

/** Whether the file is in the site's own storage. @param {FileSystemFileHandle} handle */
async function belongsToSite(handle) {
  const buckets = navigator.storageBuckets;
  const names = (await buckets?.keys()) ?? [];
  for (const storage of [navigator.storage, ...names.map((name) => buckets?.open(name))]) {
    if (await (await (await storage)?.getDirectory())?.resolve(handle)) return true;
  }
  return false;
}

/** @param {File} file */
async function reviewWithOthers(file) {
  if (!gathering) {
    /** @type {File[]} */
    const files = [];
    const allowed = new Promise((resolve) => setTimeout(resolve, GATHER_MS)).then(() => {
      gathering = null;
      return reviewFiles(files);
    });
    gathering = { files, allowed };
  }
  const index = gathering.files.push(file) - 1;
  const allowed = (await gathering.allowed)[index];
  if (!allowed) setTimeout(() => verdicts.delete(versionOf(file)), REFUSAL_MS);
  return allowed;
}

/** @param {FileSystemFileHandle} handle */
async function readHandle(handle) {
  const file = await handle.getFile();
  if ((await kindOf(file)) === "other") return file;
  if (await belongsToSite(handle).catch(() => false)) return file;
  const version = versionOf(file);
  if (!verdicts.has(version)) verdicts.set(version, reviewWithOthers(file));
  const allowed = await verdicts.get(version);
  if (!allowed) throw new DOMException("The user did not share this file.", "NotAllowedError");
  // Never another file that merely has the same name, size and date.
  return versionOf(allowed) === version ? file : allowed;
}
