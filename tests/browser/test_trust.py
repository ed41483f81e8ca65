"""Nobody gets a check, or a photo, without the secret."""

import contextlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from privacy_guard.browser import protocol
from privacy_guard.desktop.extension import put_in_folder
from tests.browser.browsers import Browser, only_chromium
from tests.browser.expected import sent
from tests.server.peers import Client, close_code

OPEN_SOCKET = """return new Promise((done) => {
    const socket = new WebSocket(`ws://127.0.0.1:${arguments[0]}/`);
    socket.onopen = () => done("open");
    socket.onclose = () => done("refused");
})"""
OFFER_OWN_PHOTO = """return (async () => {
    const file = new File([new Uint8Array(arguments[0])], "own.jpg", {type: "image/jpeg"});
    const transfer = new DataTransfer();
    transfer.items.add(file);
    target.files = transfer.files;
    target.dispatchEvent(new Event("change", {bubbles: true}));

    // The browser itself fires a checkbox's events, so this change is a trusted one.
    const disguised = stage.appendChild(document.createElement("input"));
    disguised.type = "checkbox";
    disguised.oninput = () => Object.assign(disguised, {type: "file", files: transfer.files});
    disguised.onchange = target.onchange;
    disguised.click();

    const folder = await navigator.storage.getDirectory();
    const handle = await folder.getFileHandle("own.jpg", {create: true});
    await file.stream().pipeTo(await handle.createWritable());
    return (await handle.getFile()).size;
})()"""


@contextlib.contextmanager
def running(server):
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield
        server.shutdown()


def test_a_web_page_gets_no_check(browser, guard, private):
    data = private("own.jpg").read_bytes()
    browser.open("change")
    assert browser.run(OPEN_SOCKET, guard.port) == "refused"
    assert browser.run(OFFER_OWN_PHOTO, list(data)) == len(data)
    browser.website.wait_for(2)
    assert guard.uploads == []


def test_a_client_without_the_secret_gets_no_check(guard):
    client = Client(guard.server.pairing_code())
    with client.socket:
        challenge = client.hello()
        client.secret = bytes(20)
        client.send("proof", proof=client.proof("browser", challenge), browser="Stranger")
        assert close_code(lambda: (client.check(1, b"photo"), client.receive())) == 4001
    assert guard.uploads == []


def test_a_stand_in_without_the_secret_gets_no_photo(browser, guard, private):
    heard = []

    def pretend(socket):
        with contextlib.suppress(ConnectionClosed):
            heard.append(socket.recv())
            socket.send(json.dumps({"type": "challenge", "nonce": "0" * 64, "proof": "0" * 64}))
            socket.send(json.dumps({"type": "state", "state": "ready"}))
            while True:
                heard.append(socket.recv())

    guard.server.stop()
    with running(serve(pretend, "127.0.0.1", guard.port)):
        browser.open("change")
        browser.pick(private("private.jpg"))
        browser.expect_notice(f"Another program is using Privacy Guard’s port {guard.port}")
    assert {json.loads(frame)["type"] for frame in heard} == {"hello"}
    assert browser.website.requests == 0


@only_chromium
def test_a_web_server_on_the_port_is_named(browser, guard, private):
    guard.server.stop()
    with running(HTTPServer(("127.0.0.1", guard.port), BaseHTTPRequestHandler)):
        browser.open("change")
        browser.pick(private("private.jpg"))
        browser.expect_notice("Another program is using")


@only_chromium
@pytest.mark.parametrize(("step", "words"), [(1, "extension is older"), (-1, "app is older")])
def test_a_version_mismatch_is_named_on_both_sides(
    browser, guard, private, monkeypatch, step, words
):
    guard.server.stop()
    monkeypatch.setattr(protocol, "VERSION", protocol.VERSION + step)
    guard.server.start()
    browser.open("change")
    browser.pick(private("private.jpg"))
    browser.expect_notice(words)
    assert "than this app" in guard.server.problem.title


@only_chromium
def test_a_revoked_browser_holds_photos_until_it_is_paired_again(browser, guard, harmless):
    photo = harmless("harmless.jpg")
    for each in guard.server.browsers:
        if each.name == "Chromium":
            guard.server.revoke(each.id)
    browser.open("change")
    browser.pick(photo)
    browser.expect_notice("doesn’t recognise this browser")
    assert (browser.website.requests, guard.uploads) == (0, [])

    code = guard.server.pairing_code()
    assert "isn’t a whole code" in browser.enter_code(code[:-1])
    assert "doesn’t know this code" in browser.enter_code(code[:-8] + "AAAAAAAA")
    assert "Connected" in browser.enter_code(f" {code.lower()} ")
    browser.open("change")
    browser.pick(photo)
    assert browser.website.wait_for(1) == [sent(photo)]


def test_a_browser_that_was_never_paired_holds_photos(guard, screen, website, private, tmp_path):
    website.forget()
    browser = Browser("chromium", screen, website, put_in_folder(tmp_path / "new"), tmp_path)
    with browser.driver:
        browser.find_first_run_page()
        browser.open("change")
        browser.pick(private("private.jpg"))
        browser.expect_notice("isn’t connected to Privacy Guard yet")
    assert (website.requests, guard.uploads) == (0, [])
