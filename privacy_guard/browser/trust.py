"""Who may talk to the app: the filter on the handshake, pairing codes and the mutual proof."""

import hmac
import json
import re
import secrets
import threading
from collections.abc import Callable
from datetime import date

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers

from privacy_guard.browser import protocol
from privacy_guard.browser.protocol import Close, RefusedError
from privacy_guard.errors import GuardError
from privacy_guard.store.pairings import SECRET_BYTES, Pairing, Pairings, pairing_id

_EXTENSION_ORIGIN = re.compile(r"(chrome|moz)-extension://[a-z0-9-]+")


def from_extension(headers: Headers, port: int) -> bool:
    """Keeps web pages out. Programs can forge both headers, so this proves nothing."""
    origins = headers.get_all("Origin")
    return (
        headers.get_all("Host") == [f"127.0.0.1:{port}"]
        and len(origins) == 1
        and _EXTENSION_ORIGIN.fullmatch(origins[0]) is not None
    )


class Trust:
    """Knows the paired secrets, and the one on offer to the next browser."""

    def __init__(self, pairings: Pairings, on_change: Callable[[], None]) -> None:
        self._pairings = pairings
        self._on_change = on_change
        self._lock = threading.Lock()
        self._offered: bytes | None = None
        self.problem: GuardError | None = None

    def code(self) -> str:
        """The code for the next browser. It lives in memory only, until one uses it."""
        with self._lock:
            self._offered = self._offered or secrets.token_bytes(SECRET_BYTES)
            return protocol.pairing_code(self._pairings.port, self._offered)

    async def authenticate(self, socket: ServerConnection) -> str:
        """Exchange proofs and return the pairing's id, or raise RefusedError."""
        frame = await socket.recv()
        version = protocol.parse(protocol.GREETING, frame).protocol
        if version != protocol.VERSION:
            is_newer = version > protocol.VERSION
            self._report(GuardError("extension_newer" if is_newer else "extension_older"))
            raise RefusedError(Close.VERSION, str(protocol.VERSION))
        hello = protocol.parse(protocol.HELLO, frame)
        secret = self._secret(hello.pairing)

        nonce = secrets.token_hex(32)
        session = (self._pairings.port, hello.nonce, nonce)
        ours = protocol.proof(secret, "app", *session)
        await socket.send(json.dumps({"type": "challenge", "nonce": nonce, "proof": ours}))
        answer = protocol.parse(protocol.PROOF, await socket.recv())
        if not hmac.compare_digest(answer.proof, protocol.proof(secret, "browser", *session)):
            raise RefusedError(Close.UNPAIRED, "wrong proof")

        # Asked again, because the pairing may have been revoked while we waited.
        self._keep(self._secret(hello.pairing), answer.browser)
        self._report(None)
        return hello.pairing

    def _secret(self, identifier: str) -> bytes:
        for secret in (*(each.secret for each in self._pairings.browsers), self._offered):
            if secret and pairing_id(secret) == identifier:
                return secret
        raise RefusedError(Close.UNPAIRED, "unknown pairing")

    def _keep(self, secret: bytes, browser: str) -> None:
        try:
            with self._lock:
                if secret == self._offered:
                    self._pairings.add(Pairing(secret=secret, browser=browser, since=date.today()))
                    self._offered = None
        except GuardError as error:
            self._report(error)
            raise RefusedError(Close.NOT_SAVED, "the pairing can't be saved") from error

    def _report(self, problem: GuardError | None) -> None:
        self.problem = problem
        self._on_change()
