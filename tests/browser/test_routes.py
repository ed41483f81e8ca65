"""Every way in which a site can take a photo: held, then refused, shared or swapped."""

import base64

import pytest

from tests.browser.browsers import only_chromium
from tests.browser.expected import COPY, pixels, sent, sent_copy
from tests.browser.waiting import until

CHROMIUM = {
    "pick": """change input polled trusted form-on-change frame-cross-origin frame-blank
        frame-srcdoc frame-sandboxed frame-written uppy dropzone filepond react-dropzone""",
    "browse": """removed removed-capture detached-click detached-show-picker detached-dispatch
        detached-capture detached-label shadow-open shadow-closed shadow-nested-capture
        open-picker""",
    "drop": """drop drop-trusted drop-shadow drop-entry drop-handle change uppy dropzone filepond
        react-dropzone tiptap""",
    "paste": "paste paste-trusted tiptap",
}
FIREFOX = {
    "pick": "change trusted frame-sandboxed frame-written react-dropzone",
    "browse": "detached-capture shadow-nested-capture",
    "drop": "drop uppy",
    "paste": "paste paste-trusted",
}
CASES = [
    (browser, action, route)
    for browser, actions in [("chromium", CHROMIUM), ("firefox", FIREFOX)]
    for action, routes in actions.items()
    for route in routes.split()
]
NAMES = ["refused", "shared", "swapped"]


def three_answers(browser, guard, offer, meanwhile=lambda: None, files_each=1):
    """Refuse, share, then swap. The page is never reloaded, so a late leak would show too."""
    website = browser.website
    answers = [guard.refuse, guard.share, lambda: guard.swap(COPY)]
    for count, (name, answer) in enumerate(zip(NAMES, answers, strict=True)):
        requests = website.requests
        offer(name)
        assert guard.question().site == website.origin
        meanwhile()
        browser.expect_notice("Waiting for your choice")
        assert website.requests == requests
        answer()
        until(lambda: not browser.notice(), "the hold to end")
        website.wait_for(count * files_each)
    return website.received


@pytest.fixture
def photos(private):
    return {name: private(f"{name}.jpg") for name in NAMES}


@pytest.mark.parametrize(("browser", "action", "route"), CASES, indirect=["browser"])
def test_a_photo_waits_for_the_answer(browser, guard, photos, action, route):
    browser.open(route)
    received = three_answers(browser, guard, lambda name: getattr(browser, action)(photos[name]))
    assert received == [sent(photos["shared"]), sent_copy()]


@pytest.mark.parametrize("route", ["form", "form-scripted"])
def test_a_form_submitted_during_the_hold_waits_for_its_photo(browser, guard, photos, route):
    browser.open(route)
    received = three_answers(
        browser, guard, lambda name: browser.pick(photos[name]), browser.element("#send").click
    )
    assert received == [sent(photos["shared"]), sent_copy()]
    assert browser.website.requests == 2


@only_chromium
def test_an_input_replaced_during_the_hold_hands_over_to_the_new_one(browser, guard, photos):
    browser.open("replaced")
    received = three_answers(
        browser, guard, lambda name: browser.pick(photos[name]), lambda: browser.run("redraw()")
    )
    assert received == [sent(photos["shared"]), sent_copy()]


@pytest.mark.parametrize(
    ("browser", "action", "route"),
    [
        ("chromium", "pick", "folder-input"),
        ("chromium", "drop", "drop-entry"),
        ("chromium", "drop", "drop-handle"),
        ("chromium", "browse_folder", "directory-picker"),
        ("firefox", "drop", "drop-entry"),
    ],
    indirect=["browser"],
)
def test_a_photo_in_a_folder_keeps_its_path(browser, guard, private, tmp_path, action, route):
    photos = {name: private(f"{name}/inner/{name}.jpg") for name in NAMES}
    browser.open(route)
    received = three_answers(browser, guard, lambda name: getattr(browser, action)(tmp_path / name))
    assert received == [
        sent(photos["shared"], "shared/inner/shared.jpg"),
        sent_copy("swapped/inner/copy.png"),
    ]


@pytest.mark.parametrize("action", ["paste", "drop"])
def test_a_bare_editor_gets_the_picture(browser, guard, photos, action):
    browser.open("editable")
    received = three_answers(browser, guard, lambda name: getattr(browser, action)(photos[name]))
    assert received == [sent(photos["shared"], "picture"), sent_copy("picture")]


@pytest.mark.parametrize("route", ["paste", "clipboard-read"])
def test_a_screenshot_on_the_clipboard(browser, guard, private, route):
    screenshot = private("screenshot.png").read_bytes()
    browser.open(route)
    browser.allow_clipboard()

    def offer(_):
        if route == "paste":
            return browser.paste_content({"image/png": screenshot})
        browser.screen.copy({"image/png": screenshot})
        return browser.click()

    shared, swapped = three_answers(browser, guard, offer)
    # Browsers encode a bitmap from the clipboard anew.
    assert pixels(shared.data) == pixels(screenshot)
    assert swapped.data == COPY.data


def test_a_photo_inside_pasted_html(browser, guard, photos):
    def offer(name):
        data = base64.b64encode(photos[name].read_bytes()).decode()
        html = f'<p>{name} <img src="data:image/jpeg;base64,{data}" onload="seen.push(1)"></p>'
        browser.paste_content({"text/html": html.encode(), "text/plain": name.encode()})

    browser.open("editable", page="strict.html")
    received = three_answers(browser, guard, offer)
    assert received == [sent(photos["shared"], "picture"), sent_copy("picture")]
    assert browser.text("#target").split() == NAMES
    assert browser.seen() == [], "a script in the pasted HTML ran"


@only_chromium
def test_a_photo_inside_pasted_rtf(browser, guard, photos):
    data = photos["shared"].read_bytes()
    rtf = r"{\rtf1{\pict\jpegblip " + data.hex("\n", 32) + "}}"
    browser.open("paste")
    browser.run("target.onpaste = (event) => seen.push(event.clipboardData.getData('text/rtf'))")
    for answer in [guard.refuse, guard.share]:
        browser.paste_content({"text/rtf": rtf.encode(), "text/plain": b"words"})
        assert guard.question().files[0].content == data
        answer()
        until(lambda: not guard.asking() and not browser.notice(), "the hold to end")
    until(lambda: browser.seen()[-1:] == [rtf], "the second paste")
    assert "".join(browser.seen()) == rtf
