"""Screenshots from headless Chromium, with the box of each piece of text."""

import base64
import math
import os

from selenium import webdriver

from tests.browser.browsers import CHROMIUM, find

SHOW = """
document.documentElement.innerHTML = arguments[0];
return document.documentElement.scrollHeight;
"""
# Goes letter by letter, to learn which part of a wrapped value lies on which line.
MEASURE = """
const pieces = [], range = document.createRange();
const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
for (let node; (node = walker.nextNode()); ) {
  const kind = node.parentElement.closest("[data-kind]")?.dataset.kind ?? "ordinary";
  if (kind === "ordinary" && node.parentElement.closest("q")) continue;
  let piece;
  for (let i = 0; i < node.length; i++) {
    if (node.data[i] === " ") {
      if (piece) piece.text += " ";
      continue;
    }
    range.setStart(node, i);
    range.setEnd(node, i + 1);
    const box = [...range.getClientRects()].findLast((each) => each.width);
    if (!box) continue;
    if (!piece || box.top - piece.top > box.height / 2) {
      pieces.push((piece = {kind, text: "", left: box.left, top: box.top, bottom: box.bottom}));
    }
    piece.text += node.data[i];
    piece.right = box.right;
  }
}
return pieces.filter((each) => each.right <= innerWidth && each.bottom <= innerHeight);
"""
LEAST_ORDINARY = 4  # Letters and digits. The comma between two values isn't text worth keeping.


class Camera:
    """One browser for any number of pages."""

    def __enter__(self):
        browser, driver = find(*CHROMIUM), find("chromedriver")
        if not (browser and driver):
            raise FileNotFoundError("Chromium or chromedriver not found: run .ci/browsers")
        options = webdriver.ChromeOptions()
        options.binary_location = browser
        flags = "headless disable-gpu hide-scrollbars disable-background-networking"
        for flag in [*flags.split(), "host-resolver-rules=MAP * ~NOTFOUND"]:
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        self._driver = webdriver.Chrome(options, webdriver.ChromeService(driver))
        self._driver.get("data:text/html,<!doctype html>")
        return self

    def __exit__(self, *_):
        self._driver.quit()

    def shoot(self, page):
        """The whole page as PNG bytes, and its (kind, text, left, top, right, bottom) in pixels."""
        width, height, ratio = page.screen
        self._resize(width, height, ratio)
        needed = self._driver.execute_script(SHOW, page.html())
        if needed > height:
            self._resize(width, needed, ratio)
        pieces = [
            (
                piece["kind"],
                piece["text"].strip(),
                *(math.floor(piece[edge] * ratio) for edge in ("left", "top")),
                *(math.ceil(piece[edge] * ratio) for edge in ("right", "bottom")),
            )
            for piece in self._driver.execute_script(MEASURE)
            if piece["kind"] != "ordinary" or sum(map(str.isalnum, piece["text"])) >= LEAST_ORDINARY
        ]
        shot = self._driver.execute_cdp_cmd("Page.captureScreenshot", {"optimizeForSpeed": True})
        return base64.b64decode(shot["data"]), pieces

    def _resize(self, width, height, ratio):
        metrics = {"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": False}
        self._driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
