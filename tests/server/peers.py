"""The two sides that the server talks to, for a test to play."""

import json
import queue
import secrets
import socket
from base64 import b32decode
from concurrent.futures import Future

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from privacy_guard.browser import protocol
from privacy_guard.store.pairings import pairing_id

EXTENSION = "chrome-extension://abcdefghijklmnopabcdefghijklmnop"
PATIENCE = 20


class Desk:
    """A reviewer whose questions the test answers by hand."""

    def __init__(self):
        self.questions = queue.Queue()

    def review(self, upload, on_asking):
        answer = Future()
        self.questions.put((upload, on_asking, answer))
        return answer

    def next(self):
        return self.questions.get(timeout=PATIENCE)


class Client:
    """The browser's side of the protocol."""

    def __init__(self, code, origin=EXTENSION, host="127.0.0.1"):
        _, port, *letters = code.split("-")
        self.port, self.secret = int(port), b32decode("".join(letters))
        self.nonce = secrets.token_hex(32)
        line = socket.create_connection(("127.0.0.1", self.port))
        self.socket = connect(f"ws://{host}:{port}", sock=line, origin=origin).__enter__()

    def send(self, kind, **rest):
        self.socket.send(json.dumps({"type": kind, **rest}))

    def receive(self):
        frame = self.socket.recv(PATIENCE)
        return json.loads(frame) if isinstance(frame, str) else frame

    def hello(self, version=protocol.VERSION):
        self.send("hello", protocol=version, pairing=pairing_id(self.secret), nonce=self.nonce)
        return self.receive()

    def proof(self, role, challenge):
        return protocol.proof(self.secret, role, self.port, self.nonce, challenge["nonce"])

    def authenticate(self, browser="Firefox"):
        self.send("proof", proof=self.proof("browser", self.hello()), browser=browser)
        self.state = self.receive()["state"]
        return self

    def announce(self, identifier, *sizes):
        photos = [{"name": f"{index}.jpg", "size": size} for index, size in enumerate(sizes)]
        self.send("check", id=identifier, site="https://example.org", photos=photos)

    def check(self, identifier, *contents):
        self.announce(identifier, *map(len, contents))
        for data in contents:
            for at in range(0, len(data), protocol.FRAME_BYTES):
                self.socket.send(data[at : at + protocol.FRAME_BYTES])


def close_code(action):
    """The code with which the server hangs up during the action."""
    with pytest.raises(ConnectionClosed) as closed:
        action()
    return closed.value.rcvd.code
