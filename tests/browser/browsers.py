"""Chromium and Firefox with the real extension, and what a person does in them."""

import itertools
import json
import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.browser.screen import DRAG_SOURCE, as_files
from tests.browser.waiting import pause, until
from tests.browser.website import ESBUILD

CHROMIUM = ["chromium", "chromium-browser"]
FIREFOX = ["firefox-esr", "firefox"]
HELPERS = ["chromedriver", "geckodriver", "Xvfb", "xdotool", "openbox"]
# Where the pages put whatever takes a photo.
SPOT = (150, 40)
ALLOW_X = 710
FIREFOX_UUID = "0d7e6f3a-52c4-4f0b-8a55-3c1b7e9d2a64"

only_chromium = pytest.mark.parametrize("browser", ["chromium"], indirect=True)


def find(*names):
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    path = os.pathsep.join([os.environ["PATH"], str(cache / "privacy-guard-tests/bin")])
    return next(filter(None, (shutil.which(name, path=path) for name in names)), None)


def missing_tools():
    needed = [CHROMIUM, FIREFOX, *([name] for name in HELPERS)]
    missing = [names[0] for names in needed if not find(*names)]
    return missing if ESBUILD.exists() else [*missing, "the npm packages"]


def start_chromium(screen, extension, profile):
    options = webdriver.ChromeOptions()
    options.binary_location = find(*CHROMIUM)
    flags = "disable-gpu disable-quic no-first-run disable-background-networking disable-sync"
    for flag in [*flags.split(), "disable-component-update", f"user-data-dir={profile}"]:
        options.add_argument(f"--{flag}")
    options.add_argument(f"--load-extension={extension}")
    if os.geteuid() == 0:
        options.add_argument("--no-sandbox")
    options.add_argument(
        "--host-resolver-rules=MAP localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    )
    options.add_experimental_option("enableExtensionTargets", True)
    options.add_experimental_option("excludeSwitches", ["enable-automation"])
    options.add_experimental_option("prefs", {"extensions.ui.developer_mode": True})
    service = webdriver.ChromeService(
        find("chromedriver"), env=screen.environment, popen_kw={"cwd": profile}
    )
    return webdriver.Chrome(options, service)


def start_firefox(screen, extension, profile):
    options = webdriver.FirefoxOptions()
    options.binary_location = find(*FIREFOX)
    manifest = json.loads((extension / "manifest.json").read_text())
    identifier = manifest["browser_specific_settings"]["gecko"]["id"]
    options.set_preference("extensions.webextensions.uuids", json.dumps({identifier: FIREFOX_UUID}))
    options.set_preference("network.dns.forceResolve", "127.0.0.1")
    # Takes the place of pressing Firefox's own Paste button.
    options.set_preference("dom.events.testing.asyncClipboard", True)
    options.add_argument("--profile")
    options.add_argument(str(profile))
    service = webdriver.FirefoxService(
        find("geckodriver"),
        env=screen.environment,
        popen_kw={"cwd": profile},
        service_args=["--allow-system-access"],
    )
    driver = webdriver.Firefox(options, service)
    driver.install_addon(str(extension), temporary=True)
    return driver


class Browser:
    def __init__(self, name, screen, website, extension, profile):
        os.environ["SE_OFFLINE"] = "true"
        self.name, self.screen, self.website = name, screen, website
        start = {"chromium": start_chromium, "firefox": start_firefox}[name]
        self.driver = start(screen, extension, profile)
        self.driver.set_window_rect(0, 0, 1100, 760)
        self.run = self.driver.execute_script

    def element(self, selector):
        return until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def text(self, selector):
        return self.element(selector).get_property("textContent")

    def find_first_run_page(self):
        """The extension opens it by itself. Afterwards it is the only tab."""

        def found():
            for handle in self.driver.window_handles:
                self.driver.switch_to.window(handle)
                if self.driver.current_url.endswith("/pages/welcome.html"):
                    return True
            return False

        until(found, "the first-run page")
        self.pages = self.driver.current_url.removesuffix("/welcome.html")
        self.home = self.driver.current_window_handle
        self.close_other_tabs()

    def pair(self, code):
        self.find_first_run_page()
        self.screen.copy({"text/plain": code.encode()})
        self.element("#code").send_keys(Keys.CONTROL, "v")
        until(lambda: self.text("#heading") == "You’re all set", "the pairing")

    def close_other_tabs(self):
        for handle in set(self.driver.window_handles) - {self.home}:
            self.driver.switch_to.window(handle)
            self.driver.close()
        self.driver.switch_to.window(self.home)

    def enter_code(self, code):
        """Submit a code on the first-run page, and return what the page answers."""
        self.open_own_page()
        self.ask("status")
        self.run(
            "steps.hidden = false; title.textContent = 'Connecting…'; code.value = arguments[0]",
            code,
        )
        self.run("form.requestSubmit()")
        until(lambda: self.text("#title") != "Connecting…", "an answer to the code")
        return self.text("#status")

    def ask(self, kind, **rest):
        """Send the background script a message, from one of the extension's own pages."""
        return self.run("return chrome.runtime.sendMessage(arguments[0])", {"type": kind, **rest})

    def open_own_page(self):
        self.driver.get(f"{self.pages}/welcome.html")

    def badge(self):
        return self.run("return chrome.action.getBadgeText({})")

    def come_to_front(self):
        title = f"Upload test {self.name}"
        self.run("document.title = arguments[0]", title)

        def in_front():
            if self.screen.active_title().startswith(title):
                return True
            self.screen.do("search", "--onlyvisible", "--name", title, "windowactivate")
            return False

        until(in_front, "the browser to come to the front")

    def open(self, route, page=""):
        self.driver.get(f"{self.website.origin}/{page}?route={route}")
        self.element("body[data-ready]")
        self.come_to_front()

    def click_at(self, x, y):
        actions = ActionChains(self.driver, duration=0)
        actions.w3c_actions.pointer_action.move_to_location(round(x), round(y)).click()
        actions.perform()

    def on_screen(self, x, y):
        left, top = self.run("""return [
            window.mozInnerScreenX ?? screenX + (outerWidth - innerWidth) / 2,
            window.mozInnerScreenY ?? screenY + outerHeight - innerHeight]""")
        return round(left + x), round(top + y)

    def click(self):
        """With the real mouse, which also reaches frames and closed shadow roots.

        The button stays down until the press has counted. After a press and release in the same
        instant, a busy Chromium may refuse a picker for want of user activation.
        """
        self.screen.do("mousemove", *self.on_screen(*SPOT), "mousedown", 1)
        try:
            until(lambda: self.run("return navigator.userActivation.isActive"), "the press")
        finally:
            self.screen.do("mouseup", 1)

    def pick(self, *paths):
        """Choose files through the driver, which is quicker than the dialog."""
        frames = self.driver.find_elements(By.TAG_NAME, "iframe")
        if frames:
            self.driver.switch_to.frame(frames[0])
        field = self.element("input[type=file]")
        # The driver adds to what an input holds, where a dialog replaces it.
        self.run("arguments[0].value = ''", field)
        field.send_keys("\n".join(map(str, paths)))
        self.driver.switch_to.default_content()

    def browse(self, path):
        """Choose a file in the browser's own dialog."""
        self.click()
        self.screen.choose(path)

    def browse_folder(self, path):
        """Also presses Allow in Chromium's prompt, whose height depends on the fonts."""

        heights = itertools.cycle([125, 125, 150, 175, 100])

        def allowed():
            # The prompt ignores a click that comes early, or soon after another.
            pause(0.7)
            self.screen.do("mousemove", *self.on_screen(ALLOW_X, next(heights)), "click", 1)
            pause(0.2)
            return "allowed" in self.seen()

        self.run("seen = []")
        self.browse(path)
        until(allowed, "the prompt about the folder")

    def allow_clipboard(self):
        if self.name == "chromium":
            self.driver.set_permissions("clipboard-read", "granted")

    def drop(self, *paths):
        self.run("""window.hovered = false;
            addEventListener("dragover", () => (window.hovered = true), true)""")
        self.screen.copy(as_files(paths))
        self.screen.drag(
            DRAG_SOURCE, self.on_screen(*SPOT), lambda: self.run("return window.hovered")
        )

    def paste(self, *paths):
        self.paste_content(as_files(paths))

    def paste_content(self, content):
        self.screen.copy(content)
        self.run("document.querySelector('[contenteditable], textarea')?.focus()")
        ActionChains(self.driver).key_down(Keys.CONTROL).send_keys("v").key_up(
            Keys.CONTROL
        ).perform()

    def seen(self):
        return self.run("return seen")

    def in_notice(self, selector):
        """Drivers can look into a closed shadow root. Pages can't."""
        for host in self.driver.find_elements(By.CSS_SELECTOR, "[data-privacy-guard]"):
            return host.shadow_root.find_element(By.CSS_SELECTOR, selector)
        return None

    def notice(self):
        try:
            card = self.in_notice("#card")
            return card.text if card else ""
        except WebDriverException:
            return "(changing)"

    def expect_notice(self, words):
        until(lambda: words in self.notice(), f"a notice that says {words!r}")

    def press(self, choice):
        def pressed():
            if "Send unchecked" not in self.notice():
                return True
            box = self.in_notice(f"#{choice}").rect
            self.click_at(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            # "Send unchecked" ignores clicks at first.
            return choice != "send"

        self.expect_notice("Send unchecked")
        until(pressed, f"the button {choice!r} to work")
