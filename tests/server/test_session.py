import logging
import os
import threading

import pytest

from privacy_guard.browser.protocol import FRAME_BYTES, Close
from privacy_guard.browser.uploads import Upload
from privacy_guard.errors import GuardError
from privacy_guard.media.source import Source
from privacy_guard.sharing.outgoing import Decision
from tests.samples import copy_of
from tests.server.peers import PATIENCE, close_code


def is_withdrawn(answer):
    done = threading.Event()
    answer.add_done_callback(lambda _: done.set())
    return done.wait(PATIENCE) and answer.cancelled()


def test_photos_arrive_whole_and_decisions_return_in_order(client, desk):
    large, copy = os.urandom(2 * FRAME_BYTES + 1), os.urandom(FRAME_BYTES + 1)
    client.check(7, large, b"", b"small")
    upload, on_asking, answer = desk.next()
    photos = (Source("0.jpg", large), Source("1.jpg", b""), Source("2.jpg", b"small"))
    assert upload == Upload("https://example.org", photos)

    on_asking()
    assert client.receive() == {"type": "asking", "id": 7}
    replacement = copy_of(copy, "copy.png", "image/png")
    answer.set_result([Decision(True), Decision(False, replacement), Decision(True, replacement)])
    described = {"name": "copy.png", "media_type": "image/png", "size": len(copy)}
    assert client.receive()["photos"] == [
        {"share": True},
        {"share": False},
        {"share": True, "replacement": described},
    ]
    assert client.receive() + client.receive() == copy


def test_an_open_question_holds_up_no_other_check(client, desk):
    client.check(1, b"a")
    client.check(2, b"b")
    desk.next()
    desk.next()[2].set_result([Decision(True)])
    assert client.receive()["id"] == 2


@pytest.mark.parametrize("how", ["cancel", "disconnect", "quit"])
def test_the_question_is_withdrawn(server, client, desk, how):
    client.check(1, b"a")
    answer = desk.next()[2]
    endings = {
        "cancel": lambda: client.send("cancel", id=1),
        "disconnect": client.socket.close,
        "quit": server.stop,
    }
    endings[how]()
    assert is_withdrawn(answer)


@pytest.mark.parametrize(
    ("end", "title"),
    [
        (lambda answer: answer.set_exception(GuardError("file_empty")), "The file is empty."),
        (lambda answer: answer.set_exception(KeyError("x")), "The check failed unexpectedly."),
        (lambda answer: answer.cancel(), "The check was stopped."),
    ],
)
def test_a_failed_check_is_an_error_and_never_silence(client, desk, end, title):
    client.check(1, b"a")
    end(desk.next()[2])
    assert client.receive() == {"type": "error", "id": 1, "title": title, "remedy": ""}


def test_the_state_is_repeated_as_a_heartbeat(start_server, dial):
    client = dial(start_server(heartbeat_seconds=0.01).pairing_code()).authenticate()
    assert [client.receive(), client.receive()] == 2 * [{"type": "state", "state": "loading"}]


def test_an_oversized_photo_is_refused_and_the_connection_lives_on(start_server, dial, desk):
    client = dial(start_server(photo_bytes=10).pairing_code()).authenticate()
    client.check(1, b"small", 11 * b"x")
    assert "too large" in client.receive()["title"]
    client.check(2, 10 * b"x")
    assert desk.next()[0].files[0].content == 10 * b"x"


@pytest.mark.parametrize("limit", [{"queued_bytes": 10}, {"queued_checks": 1}])
def test_the_queue_is_limited_over_all_connections(start_server, dial, desk, limit):
    code = start_server(**limit).pairing_code()
    first, second = dial(code).authenticate(), dial(code).authenticate()
    first.check(1, 6 * b"a")
    answer = desk.next()[2]
    second.check(1, 6 * b"b")
    assert "busy" in second.receive()["title"]

    answer.set_exception(GuardError("closed"))
    first.receive()
    second.check(2, 6 * b"c")
    assert desk.next()[0].files[0].content == 6 * b"c"


def test_a_check_can_be_withdrawn_in_the_middle_of_a_photo(start_server, dial, desk):
    client = dial(start_server(queued_bytes=10).pairing_code()).authenticate()
    client.announce(1, 10)
    client.socket.send(b"half")
    client.send("cancel", id=1)
    client.check(2, 10 * b"a")
    assert desk.next()[0].files[0].content == 10 * b"a"


def test_a_broken_upload_gives_its_room_back(start_server, dial, desk):
    code = start_server(queued_bytes=10).pairing_code()
    broken = dial(code).authenticate()
    broken.announce(1, 10)
    broken.send("cancel", id=2)
    assert close_code(broken.receive) == Close.MALFORMED
    dial(code).authenticate().check(1, 10 * b"a")
    assert desk.next()[0].files[0].content == 10 * b"a"


@pytest.mark.parametrize(
    ("frame", "code"),
    [(b"four", Close.MALFORMED), (b"", Close.MALFORMED), (bytes(FRAME_BYTES + 1), 1009)],
    ids=["too long", "empty", "over the frame limit"],
)
def test_a_frame_that_was_not_announced_ends_the_connection(client, desk, frame, code):
    client.announce(1, 3)
    assert close_code(lambda: (client.socket.send(frame), client.receive())) == code
    assert desk.questions.empty()


def test_an_id_cannot_be_used_twice_at_once(client, desk):
    client.check(1, b"a")
    answer = desk.next()[2]
    client.announce(1, 1)
    assert is_withdrawn(answer)
    assert close_code(lambda: (client.receive(), client.receive())) == Close.MALFORMED


def test_nothing_of_a_photo_is_logged_or_stored(client, desk, caplog, tmp_path):
    caplog.set_level(logging.DEBUG)
    client.socket.debug = client.socket.protocol.debug = False
    stored = {path: path.read_bytes() for path in tmp_path.rglob("*")}
    client.check(1, b"secret pixels")
    desk.next()[2].set_exception(ValueError("secret pixels"))
    client.receive()
    assert caplog.messages == ["Checking an upload failed with ValueError"]
    assert {path: path.read_bytes() for path in tmp_path.rglob("*")} == stored
