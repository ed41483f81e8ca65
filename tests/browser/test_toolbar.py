"""The popup's pause, and tabs that were open before the extension was."""

from tests.browser.browsers import only_chromium
from tests.browser.expected import sent
from tests.browser.waiting import until

SITE_TAB = "(await chrome.tabs.query({url: 'http://127.0.0.1/*'}))[0].id"


def toggle_pause(browser):
    """In the real popup. Returns the badge of the site's tab."""

    def badge():
        return browser.run(
            f"return (async () => chrome.action.getBadgeText({{tabId: {SITE_TAB}}}))()"
        )

    def popup_is_ready():
        return browser.run("""return chrome.runtime.getContexts({contextTypes: ["POPUP"]})
            .then(() => chrome.extension.getViews({type: "popup"})[0]?.pause?.innerText)""")

    site = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    browser.open_own_page()
    before = badge()
    browser.run(f"""return (async () => {{
        await chrome.tabs.update({SITE_TAB}, {{active: true}});
        await chrome.action.openPopup();
    }})()""")
    until(popup_is_ready, "the popup")
    browser.run("chrome.extension.getViews({type: 'popup'})[0].pause.click()")
    until(lambda: badge() != before, "the badge to change")
    after = badge()
    browser.run("chrome.extension.getViews({type: 'popup'})[0].close()")
    browser.driver.close()
    browser.driver.switch_to.window(site)
    return after


def test_a_pause_covers_one_site_until_it_is_resumed(browser, guard, private):
    photo = private("private.jpg")
    browser.open("change")
    assert toggle_pause(browser) == "II"
    browser.pick(photo)
    assert browser.website.wait_for(1) == [sent(photo)]
    assert guard.uploads == []

    browser.driver.switch_to.new_window("tab")
    elsewhere = browser.website.origin.replace("127.0.0.1", "localhost")
    browser.driver.get(f"{elsewhere}/?route=change")
    browser.pick(photo)
    assert guard.question().site == elsewhere
    browser.close_other_tabs()
    until(lambda: not guard.asking(), "the dialog to go")

    assert toggle_pause(browser) == ""
    browser.pick(photo)
    assert guard.question().site == browser.website.origin
    assert browser.website.requests == 1


@only_chromium
def test_a_tab_that_was_open_before_the_extension_is_guarded(browser, guard, private):
    """Reloading the extension cuts off the tab's old scripts, as if it never had any."""
    photo = private("private.jpg")
    browser.open("detached-click")
    browser.run("window.before = HTMLElement.prototype.click")
    browser.driver.switch_to.new_window("tab")
    browser.open_own_page()
    browser.run("setTimeout(() => chrome.runtime.reload(), 100)")
    browser.driver.switch_to.window(browser.home)
    until(lambda: browser.run("return before !== HTMLElement.prototype.click"), "new scripts")

    browser.browse(photo)
    guard.question()
    assert browser.website.requests == 0
    guard.share()
    assert browser.website.wait_for(1) == [sent(photo)]
    assert len(guard.uploads) == 1


def test_the_badge_warns_when_access_to_sites_is_withheld(browser):
    """Only a person can withhold it, so the browser's answer is changed in one of our pages."""
    browser.driver.switch_to.new_window("tab")
    browser.open_own_page()
    marks = browser.run("""return (async () => {
        const {showStatus} = await import("/background/badge.js");
        const marks = [];
        chrome.action.setBadgeText = async ({text, tabId}) => tabId ?? marks.push(text);
        for (const granted of [true, false]) {
            chrome.permissions.contains = async () => granted;
            await showStatus({state: "ready", title: "Connected."});
        }
        return marks;
    })()""")
    browser.close_other_tabs()
    assert marks == ["", "!"]
