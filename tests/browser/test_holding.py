"""What is held and what isn't, and what the page and the person see meanwhile."""

import base64

import pytest

from privacy_guard.media.limits import MAX_BYTES
from tests.browser.browsers import SPOT, only_chromium
from tests.browser.expected import sent
from tests.browser.waiting import pause, until

MP4 = b"\0\0\0\x18ftypisom\0\0\2\0isommp41" + bytes(100)


@pytest.fixture
def file(tmp_path):
    def write(name, data):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


def test_a_harmless_photo_goes_through_without_a_dialog(browser, guard, harmless):
    photo = harmless("harmless.jpg")
    browser.open("trusted")
    browser.pick(photo)
    assert browser.website.wait_for(1) == [sent(photo)]
    assert [upload.files[0].content for upload in guard.uploads] == [photo.read_bytes()]
    assert not guard.asking()
    # The page saw one pick, and nothing of how the events were made.
    assert [each for each in browser.seen() if each != "click file 0"] == [
        "input file 1",
        "change file 1",
    ]


def test_a_slow_check_shows_a_notice_that_leaves_the_focus_alone(browser, guard, harmless):
    guard.may_check.clear()
    browser.open("paste")
    browser.paste(harmless("harmless.jpg"))
    browser.expect_notice("Checking your photo")
    assert browser.run("return document.activeElement.id") == "target"
    guard.may_check.set()
    browser.website.wait_for(1)
    until(lambda: not browser.notice(), "the notice to go")


@only_chromium
def test_a_picture_dragged_within_the_page_is_not_held(browser, guard, private):
    data = base64.b64encode(private("own.jpg").read_bytes()).decode()
    browser.open("drop")
    browser.run(
        """const image = Object.assign(new Image(200, 100), {src: arguments[0]});
        stage.append(image);
        addEventListener("dragover", () => (window.hovered = true));
        addEventListener("drop", (event) => seen.push(event.isTrusted));
        return image.decode();""",
        f"data:image/jpeg;base64,{data}",
    )
    browser.screen.drag(
        browser.on_screen(100, 350),
        browser.on_screen(*SPOT),
        lambda: browser.run("return window.hovered"),
    )
    until(lambda: True in browser.seen(), "the real drop")
    assert guard.uploads == []


@pytest.mark.parametrize(("action", "route"), [("pick", "change"), ("drop", "drop")])
def test_a_mixed_batch_keeps_its_order_names_and_types(
    browser, guard, private, harmless, file, action, route
):
    files = [
        file("z.pdf", b"%PDF-1.7"),
        private("refused.jpg"),
        harmless("harmless é <b>.png"),
        file("clip.mp4", MP4),
        private("allowed.jpg"),
    ]
    browser.open(route)
    getattr(browser, action)(*files)
    assert [photo.name for photo in guard.question().files] == [files[i].name for i in (1, 2, 4)]
    assert browser.website.requests == 0
    guard.share(tick="allowed.jpg")
    assert browser.website.wait_for(4) == [sent(files[i]) for i in (0, 2, 3, 4)]
    browser.expect_notice("Video not checked")


@only_chromium
def test_photos_are_told_by_their_bytes(browser, guard, private, file):
    kinds = ["heic", "avif", "webp", "gif", "tiff", "bmp", "png", "jpg"]
    photos = [file(f"{kind} photo", private(f"photo.{kind}").read_bytes()) for kind in kinds]
    photos += [file("photo.txt", photos[-1].read_bytes()), file("damaged.jpg", b"no picture")]
    others = [file("cars", b"BMW is a make of car"), file("clip", MP4), file("empty.jpg", b"")]
    browser.open("change")
    browser.pick(*photos, *others)
    assert [photo.name for photo in guard.question().files] == [path.name for path in photos]
    guard.refuse()
    assert browser.website.wait_for(3) == [sent(path) for path in others]


@only_chromium
def test_a_photo_too_large_to_check_is_never_sent_silently(browser, guard, private, file):
    huge = file("huge.jpg", b"\xff\xd8\xff")
    with huge.open("r+b") as sparse:
        sparse.truncate(MAX_BYTES + 1)
    browser.open("change")
    browser.run("target.onchange = () => seen.push(...[...target.files].map(({name}) => name))")
    browser.pick(huge, private("private.jpg"))
    browser.expect_notice("“huge.jpg” is too large to check")
    assert browser.seen() == []
    browser.press("send")
    guard.refuse()
    assert until(browser.seen, "the page to get its files") == ["huge.jpg"]


def test_closing_the_tab_takes_the_dialog_away(browser, guard, private):
    browser.driver.switch_to.new_window("tab")
    browser.open("change")
    browser.pick(private("private.jpg"))
    guard.question()
    browser.close_other_tabs()
    until(lambda: not guard.asking(), "the dialog to go")
    assert browser.website.requests == 0


@only_chromium
def test_picking_again_replaces_the_question(browser, guard, private):
    second = private("second.jpg")
    browser.open("change")
    browser.pick(private("first.jpg"))
    guard.question()
    [first] = guard.app.presenter.dialogs
    browser.pick(second)
    until(lambda: first not in guard.app.presenter.dialogs, "the first dialog to go")
    assert guard.question().files[0].name == second.name
    guard.share()
    assert browser.website.wait_for(1) == [sent(second)]


@only_chromium
def test_a_refusal_looks_like_a_closed_picker(browser, guard, private, harmless):
    browser.open("change")
    browser.pick(harmless("harmless.jpg"))
    browser.website.wait_for(1)
    browser.browse(private("private.jpg"))
    guard.refuse()
    assert until(browser.seen, "the cancel event") == ["cancel"]
    assert browser.run("return [...target.files].map(({name}) => name)") == ["harmless.jpg"]


@only_chromium
def test_a_page_that_sees_through_the_replay_gets_nothing(browser, guard, private):
    """A known limit, which has to stay on the safe side."""
    browser.open("drop-trusted-indirectly")
    browser.run("addEventListener('drop', () => seen.push('drop'))")
    browser.drop(private("private.jpg"))
    guard.share()
    until(lambda: "drop" in browser.seen(), "the replay")
    assert browser.website.requests == 0


def test_a_decision_that_takes_45_seconds_still_arrives(browsers, guard, private, website):
    """Browsers stop an idle background script after 30 s. Both wait at once, to save time."""
    photos = {name: private(f"{name}.jpg") for name in ["chromium", "firefox"]}
    for name, photo in photos.items():
        browsers(name).open("change")
        browsers(name).pick(photo)
        browsers(name).expect_notice("Waiting for your choice")
    pause(45)
    assert website.requests == 0
    for count in (1, 2):
        guard.share()
        website.wait_for(count)
    assert website.received == [sent(photo) for photo in photos.values()]
