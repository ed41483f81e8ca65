"""A real safe copy, from the dialog's button to the bytes that a site receives."""

from tests.browser.expected import pixels
from tests.browser.website import Received
from tests.samples import LOCATED, has_gps


def test_the_site_gets_the_copy_and_never_the_location(browser, guard, tmp_path):
    photo = tmp_path / "At home 2024-05-01.jpg"
    photo.write_bytes(LOCATED)
    browser.open("change")
    browser.pick(photo)
    copy = guard.share_safe_copy()
    assert browser.website.wait_for(1) == [Received("photo.jpg", "image/jpeg", copy.data)]

    guard.app.preferences.change(remove_location=True)
    browser.pick(photo)
    assert browser.website.wait_for(2)[1] == Received(photo.name, "image/jpeg", copy.data)
    assert not guard.asking()
    assert not has_gps(copy.data)
    assert pixels(copy.data) == pixels(LOCATED)
    assert photo.read_bytes() == LOCATED
