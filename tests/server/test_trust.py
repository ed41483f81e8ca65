import socket

import pytest
from websockets.exceptions import InvalidStatus

from privacy_guard.browser import protocol
from privacy_guard.browser.protocol import Close
from tests.server.peers import close_code


def test_a_code_pairs_a_browser_and_is_then_replaced(server, dial):
    code = server.pairing_code()
    assert (server.pairing_code(), server.browsers) == (code, [])
    dial(code).authenticate("Chromium")
    assert [(each.name, each.connected) for each in server.browsers] == [("Chromium", True)]
    assert server.pairing_code() != code


def test_the_app_proves_itself_afresh_each_time(server, dial):
    first, second = dial(server.pairing_code()), dial(server.pairing_code())
    second.nonce = first.nonce
    one, two = first.hello(), second.hello()
    assert one["proof"] == first.proof("app", one)
    assert one["proof"] != two["proof"]


def test_a_pairing_outlives_the_app_but_an_unused_code_does_not(start_server, dial):
    first = start_server()
    used = first.pairing_code()
    dial(used).authenticate()
    unused = first.pairing_code()
    first.stop()
    second = start_server()
    second.set_state("ready")
    assert dial(used).authenticate().state == "ready"
    assert close_code(dial(unused).hello) == Close.UNPAIRED


@pytest.mark.parametrize(
    "options",
    [
        {"origin": "https://example.org"},
        {"origin": "null"},
        {"origin": None},
        {"origin": "https://example.org/chrome-extension://abc"},
        {"host": "localhost"},
    ],
)
def test_only_an_extension_that_names_our_address_gets_a_socket(server, dial, options):
    with pytest.raises(InvalidStatus, match="403"):
        dial(server.pairing_code(), **options)


@pytest.mark.parametrize("fault", ["guess", "reflection", "other port", "other connection"])
def test_a_wrong_proof_gets_no_check(server, dial, desk, fault):
    client = dial(server.pairing_code())
    challenge = client.hello()
    if fault == "other port":
        client.port += 1
    if fault == "other connection":
        challenge = dial(server.pairing_code()).hello()
    answers = {"guess": "0" * 64, "reflection": challenge["proof"]}
    client.send("proof", proof=answers.get(fault, client.proof("browser", challenge)), browser="x")
    assert close_code(client.receive) == Close.UNPAIRED
    assert server.browsers == []
    assert desk.questions.empty()


@pytest.mark.parametrize("greets", [False, True])
def test_a_check_without_a_proof_is_refused(server, dial, desk, greets):
    client = dial(server.pairing_code())
    if greets:
        client.hello()
    client.announce(1, 0)
    assert close_code(client.receive) == Close.MALFORMED
    assert desk.questions.empty()


def test_revoking_hangs_up_and_keeps_that_browser_out(server, dial):
    code = server.pairing_code()
    revoked = dial(code).authenticate("Chromium")
    other = dial(server.pairing_code()).authenticate("Firefox")
    halfway = dial(code)
    challenge = halfway.hello()

    server.revoke(server.browsers[0].id)

    assert close_code(revoked.receive) == Close.UNPAIRED
    assert close_code(dial(code).hello) == Close.UNPAIRED
    halfway.send("proof", proof=halfway.proof("browser", challenge), browser="Chromium")
    assert close_code(halfway.receive) == Close.UNPAIRED
    server.set_state("ready")
    assert other.receive() == {"type": "state", "state": "ready"}
    assert [each.name for each in server.browsers] == ["Firefox"]


@pytest.mark.parametrize(("step", "word"), [(1, "newer"), (-1, "older")])
def test_another_version_is_named_on_both_sides(server, dial, step, word):
    client = dial(server.pairing_code())
    client.send("hello", protocol=protocol.VERSION + step)
    assert close_code(client.receive) == Close.VERSION
    assert client.socket.close_reason == str(protocol.VERSION)
    assert word in server.problem.title


def test_a_pairing_that_cannot_be_saved_is_refused(server, dial, tmp_path):
    (tmp_path / "browsers.json").unlink()
    (tmp_path / "browsers.json").mkdir()
    assert close_code(dial(server.pairing_code()).authenticate) == Close.NOT_SAVED
    assert "can't be saved" in server.problem.title


def test_a_silent_client_is_dropped(start_server, dial):
    server = start_server(seconds_to_authenticate=1)
    client = dial(server.pairing_code())
    with socket.create_connection(("127.0.0.1", client.port), timeout=20) as mute:
        assert close_code(client.receive) == Close.TOO_SLOW
        assert mute.recv(1) == b""


def test_connections_are_limited(start_server, dial):
    code = start_server(connections=2).pairing_code()
    first, _ = dial(code).authenticate(), dial(code).authenticate()
    assert close_code(dial(code).receive) == 1013
    first.socket.close()
    assert dial(code).authenticate().state == "loading"


def test_a_taken_port_is_reported_and_can_be_left(start_server, dial):
    first = start_server()
    taken = dial(first.pairing_code()).authenticate().port
    second = start_server()
    assert not second.listening
    assert f"Another program is using port {taken}" in second.problem.title

    second.move_to_free_port()
    assert (second.problem, second.browsers) == (None, [])
    assert dial(second.pairing_code()).authenticate().port != taken
