/** What the browser would have done with a paste or drop: it does nothing with a replayed one. */
/* global dataAddress */
/* exported rememberCaret, insertAtCaret */

/** @param {Event} event @returns {() => void} puts the caret where the event happened */
function rememberCaret(event) {
  const selection = getSelection();
  let range = selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : null;
  if (event instanceof DragEvent) {
    const position = document.caretPositionFromPoint(event.clientX, event.clientY);
    range = null;
    if (position && !position.offsetNode.nodeName.match(/^(INPUT|TEXTAREA)$/)) {
      range = document.createRange();
      range.setStart(position.offsetNode, position.offset);
    }
  }
  return () => {
    if (!range?.startContainer.isConnected) return;
    selection?.removeAllRanges();
    selection?.addRange(range);
  };
}

/** Pasted HTML can carry scripts, which the browser's own paste removes too. @param {string} html */
function withoutScripts(html) {
  const holder = document.implementation.createHTMLDocument().createElement("div");
  holder.setHTML(html, {
    sanitizer: { removeElements: ["style", "link", "meta", "base", "title"] },
  });
  return holder.innerHTML;
}

/**
 * @param {HTMLElement} target
 * @param {() => void} restoreCaret
 * @param {File[]} files
 * @param {Map<string, string>} strings
 */
async function insertAtCaret(target, restoreCaret, files, strings) {
  const [html, text] = [strings.get("text/html"), strings.get("text/plain")];
  const rich = target.isContentEditable && !target.closest('[contenteditable="plaintext-only"]');
  const pictures = rich && !html ? files.filter(({ type }) => type.startsWith("image/")) : [];
  const addresses = await Promise.all(pictures.map(dataAddress));

  let editor = target;
  while (editor.parentElement?.isContentEditable) editor = editor.parentElement;
  editor.focus({ preventScroll: true });
  if (target.isContentEditable) restoreCaret();

  for (const address of addresses) document.execCommand("insertImage", false, address);
  if (rich && html) document.execCommand("insertHTML", false, withoutScripts(html));
  else if (text && !addresses.length) document.execCommand("insertText", false, text);
}
