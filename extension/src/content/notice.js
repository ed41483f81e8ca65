/** The small card in the page. Its root is closed, and its buttons obey only a real person. */
/* exported Notice, serveNotice */

const NOTICE_STYLE = `
  :host { all: initial !important; }
  #card {
    color-scheme: light dark; box-sizing: border-box; position: fixed; inset: 16px 16px auto auto;
    margin: 0; padding: 14px 16px; width: max-content; max-width: min(400px, 100vw - 32px);
    border: 1px solid light-dark(#c9cfd8, #4a515c); border-radius: 12px; direction: ltr;
    background: light-dark(#fff, #22262d); color: light-dark(#1b1f26, #eef0f4);
    box-shadow: 0 6px 24px #0003; font: 14px/1.45 system-ui, sans-serif; overflow-wrap: anywhere;
  }
  dialog::backdrop { background: #0004; }
  [popover] { pointer-events: none; }
  p { margin: 0; }
  #from { color: light-dark(#1f57b5, #8fb6f7); font-size: 12px; font-weight: 600; }
  #title { font-weight: 600; }
  #remedy { color: light-dark(#4b5462, #b9c0cb); }
  #buttons { display: flex; flex-wrap: wrap; gap: 8px; margin-top: 12px; }
  button {
    padding: 6px 12px; border: 1px solid light-dark(#8a93a1, #747d8b); border-radius: 8px;
    background: none; color: inherit; font: inherit; cursor: pointer;
  }
  button:first-child { background: #2563c9; border-color: #2563c9; color: #fff; }
  button:focus-visible { outline: 2px solid light-dark(#1f57b5, #8fb6f7); outline-offset: 2px; }
`;
const BRIEF_MS = 5000;
// A click or key meant for the page must not send a photo as the card appears.
const GUARD_MS = 600;

/** @param {string} tag @param {string} [id] @param {string} [text] */
function noticeElement(tag, id = "", text = "") {
  const element = document.createElementNS("http://www.w3.org/1999/xhtml", tag);
  return Object.assign(element, { id, textContent: text });
}

class Notice {
  #host = noticeElement("div");
  #root = this.#host.attachShadow({ mode: "closed" });
  /** @type {HTMLElement | null} */
  #card = null;
  #brief = false;
  #keeper = 0;

  constructor() {
    this.#host.setAttribute("data-privacy-guard", "");
    this.#root.append(noticeElement("style", "", NOTICE_STYLE));
    for (const type of ["click", "mousedown", "pointerdown", "keydown", "keyup", "focusin"]) {
      this.#root.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  /** @param {NoticeContent} content @returns {Promise<Choice>} settles only for a question */
  show({ kind, title, remedy = "" }) {
    this.#remove();
    // A dialog takes the focus, which only a question may do.
    const card = noticeElement(kind === "question" ? "dialog" : "div", "card");
    const held = kind === "question" ? " Nothing has been sent." : "";
    card.append(
      noticeElement("p", "from", "Privacy Guard"),
      noticeElement("p", "title", title),
      noticeElement("p", "remedy", (remedy + held).trim()),
    );
    this.#card = this.#root.appendChild(card);
    this.#brief = kind === "brief";
    if (this.#brief) setTimeout(() => this.#remove(), BRIEF_MS);
    return new Promise((resolve) => {
      if (kind === "question") this.#addButtons(card, resolve);
      else Object.assign(card, { popover: "manual", role: "alert" });
      this.#open();
      // A page that redraws itself takes the card with it. Not an observer: against a page that
      // removes strangers with one of its own, the two would never let it run again.
      this.#keeper = setInterval(() => this.#host.isConnected || this.#open(), 250);
    });
  }

  /** A brief notice sees out its time. */
  close() {
    if (!this.#brief) this.#remove();
  }

  /** @param {HTMLElement} card @param {(choice: Choice) => void} resolve */
  #addButtons(card, resolve) {
    const shown = performance.now();
    /** @param {Choice} choice @returns {(event: Event) => void} */
    const choose = (choice) => (event) => {
      if (!event.isTrusted || (choice === "send" && performance.now() - shown < GUARD_MS)) return;
      this.#remove();
      resolve(choice);
    };
    const buttons = card.appendChild(noticeElement("div", "buttons"));
    /** @type {[Choice, string][]} */
    const choices = [
      ["retry", "Try again"],
      ["cancel", "Cancel"],
      ["send", "Send unchecked"],
    ];
    for (const [choice, label] of choices) {
      const button = buttons.appendChild(noticeElement("button", choice, label));
      button.addEventListener("click", choose(choice));
    }
    card.addEventListener("cancel", choose("cancel"));
    card.role = "alertdialog";
    card.setAttribute("aria-labelledby", "from title");
    card.setAttribute("aria-describedby", "remedy");
  }

  #open() {
    const card = this.#card;
    if (!card) return;
    document.documentElement?.append(this.#host);
    if (!card.isConnected) return;
    if (!(card instanceof HTMLDialogElement)) return card.showPopover();
    // Only the topmost modal dialog takes clicks, and upload forms are often modal themselves.
    card.close();
    card.showModal();
  }

  #remove() {
    clearInterval(this.#keeper);
    // Closing, unlike removing, gives the focus back to where it was.
    if (this.#card instanceof HTMLDialogElement) this.#card.close();
    this.#card?.remove();
    this.#card = null;
    this.#host.remove();
  }
}

/** Show what the background script sends, and send back the choices. @param {chrome.runtime.Port} port */
function serveNotice(port) {
  const notice = new Notice();
  port.onMessage.addListener(async (content) => port.postMessage(await notice.show(content)));
  port.onDisconnect.addListener(() => notice.close());
}
