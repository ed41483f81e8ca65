/** A notice in a tab. It goes to the top frame, since the asking frame may be tiny or hidden. */

export class TabNotice {
  /** @type {chrome.runtime.Port | null} */
  #port = null;
  /** @type {NoticeContent | null} */
  #content = null;
  /** @type {(choice: Choice) => void} */
  #answer = () => {};
  #tabId;
  #frames;

  /** @param {chrome.runtime.MessageSender} sender */
  constructor({ tab, frameId = 0 }) {
    this.#tabId = tab?.id ?? chrome.tabs.TAB_ID_NONE;
    this.#frames = this.#tabId < 0 ? [] : [...new Set([0, frameId])];
  }

  /**
   * @param {NoticeContent} content
   * @returns {Promise<Choice>} the button pressed; "cancel" if the notice can't be shown
   */
  show(content) {
    this.#content = content;
    return new Promise((resolve) => {
      this.#answer = resolve;
      this.#post();
    });
  }

  close() {
    this.#frames = [];
    this.#port?.disconnect();
    this.#port = null;
    this.#answer("cancel");
  }

  #post() {
    if (!this.#frames.length) return this.#answer("cancel");
    if (!this.#port) {
      this.#port = chrome.tabs.connect(this.#tabId, { name: "notice", frameId: this.#frames[0] });
      this.#port.onMessage.addListener((choice) => this.#answer(choice));
      this.#port.onDisconnect.addListener(() => {
        void chrome.runtime.lastError;
        this.#port = null;
        this.#frames.shift();
        this.#post();
      });
    }
    this.#port.postMessage(this.#content);
  }
}
