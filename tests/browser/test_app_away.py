"""Without a working app, a photo stays held until the person says otherwise."""

from selenium.webdriver import ActionChains, Keys

from tests.browser.browsers import only_chromium
from tests.browser.expected import sent
from tests.browser.waiting import until

PRESS_BY_SCRIPT = """
    const host = document.querySelector("[data-privacy-guard]");
    const everywhere = {bubbles: true, composed: true};
    for (const target of [host, arguments[0]]) {
        target.click();
        target.dispatchEvent(new MouseEvent("click", everywhere));
        target.dispatchEvent(new KeyboardEvent("keydown", {key: "Enter", ...everywhere}));
    }
    return host.shadowRoot;
"""


def test_the_app_quits_during_a_check_and_comes_back(browsers, guard, private, website):
    photos = {name: private(f"{name}.jpg") for name in ["chromium", "firefox"]}
    for name, photo in photos.items():
        browsers(name).open("change")
        browsers(name).pick(photo)
        browsers(name).expect_notice("Waiting for your choice")
    guard.stop()
    for name in photos:
        browsers(name).expect_notice("isn’t running")

    guard.start()
    for count, name in enumerate(photos):
        browsers(name).come_to_front()
        browsers(name).press("retry")
        guard.question()
        assert website.requests == count
        guard.share()
        website.wait_for(count + 1)
    assert website.received == [sent(photo) for photo in photos.values()]


def test_the_badge_follows_the_app_and_the_extension_reconnects_by_itself(browser, guard):
    browser.open_own_page()
    until(lambda: browser.badge() == "", "a plain badge")
    guard.server.stop()
    until(lambda: browser.badge() == "off", "the badge to say off")
    guard.server.start()
    until(lambda: browser.badge() == "", "a plain badge again")
    assert any(
        each.connected and each.name.lower() == browser.name for each in guard.server.browsers
    )


def test_only_the_person_can_send_unchecked(browser, guard, private):
    photo = private("sent.jpg")
    guard.server.stop()
    # A strict content policy and a modal upload form must not disable the notice.
    browser.open("modal", page="strict.html")
    browser.pick(private("cancelled.jpg"))
    browser.expect_notice("isn’t running")
    assert browser.in_notice("#card").value_of_css_property("border-top-left-radius") == "12px"
    browser.press("cancel")
    until(lambda: not browser.notice(), "the notice to go")

    browser.pick(photo)
    browser.expect_notice("isn’t running")
    # The driver even hands the page the button, once its guard time is over.
    browser.run("return new Promise((done) => setTimeout(done, 700))")
    assert browser.run(PRESS_BY_SCRIPT, browser.in_notice("#send")) is None
    browser.run("document.querySelector('[data-privacy-guard]').remove()")
    browser.expect_notice("Send unchecked")
    assert browser.website.requests == 0

    browser.press("send")
    assert browser.website.wait_for(1) == [sent(photo)]


@only_chromium
def test_a_frame_asks_in_the_top_page_and_escape_cancels(browser, guard, private):
    guard.server.stop()
    browser.open("frame-cross-origin")
    browser.pick(private("private.jpg"))
    browser.expect_notice("isn’t running")
    ActionChains(browser.driver).send_keys(Keys.ESCAPE).perform()
    browser.driver.switch_to.frame(0)
    assert until(browser.seen, "the cancel event") == ["cancel"]
    assert browser.website.requests == 0


@only_chromium
def test_a_photo_waits_for_an_app_that_is_loading(browser, guard, harmless):
    photo = harmless("harmless.jpg")
    guard.server.set_state("loading")
    browser.open("change")
    browser.pick(photo)
    browser.expect_notice("still starting")
    assert (browser.website.requests, guard.uploads) == (0, [])
    guard.server.set_state("ready")
    assert browser.website.wait_for(1) == [sent(photo)]
    assert len(guard.uploads) == 1


@only_chromium
def test_a_photo_stays_held_if_the_background_script_dies(browser, guard, private):
    photo = private("private.jpg")
    browser.open("change")
    browser.pick(photo)
    guard.question()
    browser.driver.execute_cdp_cmd("ServiceWorker.enable", {})
    browser.driver.execute_cdp_cmd("ServiceWorker.stopAllWorkers", {})
    browser.expect_notice("interrupted")
    until(lambda: not guard.asking(), "the dialog to go")
    assert browser.website.requests == 0
    browser.press("retry")
    guard.share()
    assert browser.website.wait_for(1) == [sent(photo)]


@only_chromium
def test_documents_need_no_app(browser, guard, tmp_path):
    document = tmp_path / "letter.pdf"
    document.write_bytes(b"%PDF-1.7")
    guard.server.stop()
    browser.open("change")
    browser.pick(document)
    assert browser.website.wait_for(1) == [sent(document)]
    assert browser.notice() == ""


@only_chromium
def test_a_paused_app_shows_on_the_badge_and_still_decides(browser, guard, harmless):
    guard.server.set_state("paused")
    browser.open_own_page()
    until(lambda: browser.badge() == "off", "the badge to say off")
    until(lambda: "app is paused" in browser.text("#status"), "the page to say so")
    browser.open("change")
    browser.pick(harmless("harmless.jpg"))
    browser.website.wait_for(1)
    assert len(guard.uploads) == 1


def test_a_photo_that_vanishes_is_reported_and_harms_no_later_check(browser, guard, harmless):
    gone, other = harmless("gone.jpg"), harmless("other.jpg")
    # Large enough for several frames.
    other.write_bytes(other.read_bytes() + bytes(3_000_000))
    guard.server.set_state("loading")
    browser.open("change")
    browser.pick(gone)
    browser.expect_notice("still starting")
    gone.unlink()
    guard.server.set_state("ready")
    browser.expect_notice("can’t be read")
    browser.press("cancel")
    browser.pick(other)
    assert browser.website.wait_for(1) == [sent(other)]
    assert [upload.files[0].content for upload in guard.uploads] == [other.read_bytes()]
