/** Dropped folders, read into trees that can be checked and then handed on. */
/* exported readTree, filesIn, withFilesReplaced */

/** @param {FileSystemEntry} entry @returns {Promise<Tree | null>} null if it can't be read */
async function readTree(entry) {
  const { name } = entry;
  try {
    if (entry.isFile) {
      const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
      return {
        name,
        file: await new Promise((resolve, reject) => fileEntry.file(resolve, reject)),
      };
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    /** @type {FileSystemEntry[]} */
    const entries = [];
    // A reader gives a hundred entries at a time.
    for (let count = -1; count < entries.length;) {
      count = entries.length;
      entries.push(
        ...(await new Promise((resolve, reject) => reader.readEntries(resolve, reject))),
      );
    }
    const children = await Promise.all(entries.map(readTree));
    return { name, children: children.filter((child) => child !== null) };
  } catch {
    return null;
  }
}

/** @param {Tree} tree @returns {File[]} */
function filesIn(tree) {
  return "file" in tree ? [tree.file] : tree.children.flatMap(filesIn);
}

/**
 * @param {Tree} tree
 * @param {Map<File, File | null>} allowed
 * @returns {Tree | null}
 */
function withFilesReplaced(tree, allowed) {
  if ("file" in tree) {
    const file = allowed.get(tree.file);
    return file ? { name: file.name, file } : null;
  }
  const children = tree.children.map((child) => withFilesReplaced(child, allowed));
  return { name: tree.name, children: children.filter((child) => child !== null) };
}
