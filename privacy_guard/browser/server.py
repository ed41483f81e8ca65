"""The listening socket and its thread. This is all that the rest of the app needs."""

import asyncio
import contextlib
import errno
import logging
import socket
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from dataclasses import dataclass
from datetime import date
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from privacy_guard.browser.protocol import FRAME_BYTES, AppState, Close, Limits, RefusedError
from privacy_guard.browser.session import Backlog, Session
from privacy_guard.browser.trust import Trust, from_extension
from privacy_guard.browser.uploads import Reviewer
from privacy_guard.errors import GuardError
from privacy_guard.store.pairings import Pairings

HOST = "127.0.0.1"

# At debug level the library would log the content of frames.
_wire_log = logging.getLogger(f"{__name__}.wire")
_wire_log.setLevel(logging.WARNING)


@dataclass(frozen=True)
class Browser:
    id: str
    name: str
    since: date
    connected: bool


def _cannot_listen(port: int, error: OSError) -> GuardError:
    if error.errno == errno.EADDRINUSE:
        return GuardError("port_taken", port=port)
    return GuardError("port_refused", port=port, cause=error)


class BrowserServer:
    """Call its methods from one thread. `on_change` may be called from any."""

    def __init__(
        self,
        reviewer: Reviewer,
        pairings: Pairings,
        on_change: Callable[[], None] = lambda: None,
        limits: Limits | None = None,
    ) -> None:
        self._reviewer = reviewer
        self._pairings = pairings
        self._on_change = on_change
        self._limits = limits or Limits()
        self._trust = Trust(pairings, on_change)
        self._backlog = Backlog(self._limits)
        self._state: AppState = "loading"
        self._listen_problem: GuardError | None = None
        # Replaced, never changed, so that another thread can read it.
        self._sessions: frozenset[Session] = frozenset()
        self._running: tuple[threading.Thread, asyncio.AbstractEventLoop, asyncio.Event] | None
        self._running = None

    @property
    def listening(self) -> bool:
        return self._running is not None

    @property
    def problem(self) -> GuardError | None:
        """What keeps a browser from connecting, if anything does."""
        return self._listen_problem or self._trust.problem or self._pairings.problem

    @property
    def fault(self) -> GuardError | None:
        """A problem that keeps a paired browser from being guarded."""
        return self._pairings.problem or (self.problem if self._pairings.browsers else None)

    @property
    def browsers(self) -> list[Browser]:
        connected = {session.pairing for session in self._sessions}
        return [
            Browser(each.id, each.browser, each.since, each.id in connected)
            for each in self._pairings.browsers
        ]

    def read_pairings_again(self) -> None:
        """Call it after a fault. The file also names the port, which may have changed."""
        port = self._pairings.port
        if self._pairings.problem:
            self._pairings.reload()
        if self._pairings.port != port:
            self.stop()
            self.start()

    def pairing_code(self) -> str:
        return self._trust.code()

    def start(self) -> None:
        """Listen. If that fails the app goes on without browsers, and `problem` says why."""
        if self.listening:
            return
        try:
            listener = socket.create_server((HOST, self._pairings.port))
        except OSError as error:
            self._listen_problem = _cannot_listen(self._pairings.port, error)
        else:
            self._listen_problem = None
            started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = Future()
            thread = threading.Thread(
                target=lambda: asyncio.run(self._serve(listener, started)),
                name="browser-server",
                daemon=True,
            )
            thread.start()
            self._running = (thread, *started.result())
        self._on_change()

    def stop(self) -> None:
        if self._running:
            (thread, loop, stopping), self._running = self._running, None
            loop.call_soon_threadsafe(stopping.set)
            thread.join()

    def move_to_free_port(self) -> None:
        """Every browser has to be paired again afterwards."""
        with socket.create_server((HOST, 0)) as probe:
            port = probe.getsockname()[1]
        self.stop()
        self._pairings.move(port)
        self.start()

    def set_state(self, state: AppState) -> None:
        self._state = state
        for session in self._sessions:
            self._submit(session.tell(state))

    def revoke(self, identifier: str) -> None:
        self._pairings.remove(identifier)
        self._submit(self._disconnect(identifier))
        self._on_change()

    def _submit(self, work: Coroutine[None, None, None]) -> None:
        if running := self._running:
            asyncio.run_coroutine_threadsafe(work, running[1])
        else:
            work.close()

    async def _disconnect(self, identifier: str) -> None:
        await asyncio.gather(*(s.revoke() for s in self._sessions if s.pairing == identifier))

    async def _serve(
        self,
        listener: socket.socket,
        started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]],
    ) -> None:
        stopping = asyncio.Event()
        started.set_result((asyncio.get_running_loop(), stopping))
        server = await serve(
            self._handle,
            sock=listener,
            process_request=self._screen,
            compression=None,
            max_size=FRAME_BYTES,
            max_queue=4,
            open_timeout=self._limits.seconds_to_authenticate,
            close_timeout=1,
            server_header=None,
            logger=_wire_log,
        )
        await stopping.wait()
        server.close()
        # A client that never finishes its handshake must not keep the app from quitting.
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2)

    def _screen(self, connection: ServerConnection, request: Request) -> Response | None:
        if not from_extension(request.headers, self._pairings.port):
            return connection.respond(HTTPStatus.FORBIDDEN, "Forbidden\n")
        return None

    async def _handle(self, connection: ServerConnection) -> None:
        # Refused after the handshake, because a browser can't see why a handshake failed.
        if len(connection.server.connections) > self._limits.connections:
            await connection.close(CloseCode.TRY_AGAIN_LATER, "too many connections")
            return
        try:
            async with asyncio.timeout(self._limits.seconds_to_authenticate):
                pairing = await self._trust.authenticate(connection)
            await self._attend(Session(connection, pairing, self._reviewer, self._backlog))
        except TimeoutError:
            await connection.close(Close.TOO_SLOW, "no proof in time")
        except RefusedError as refusal:
            await connection.close(refusal.code, refusal.reason)
        except ConnectionClosed:
            pass

    async def _attend(self, session: Session) -> None:
        self._sessions |= {session}
        self._on_change()
        heartbeat = asyncio.create_task(self._beat(session))
        try:
            await session.serve()
        finally:
            heartbeat.cancel()
            self._sessions -= {session}
            self._on_change()

    async def _beat(self, session: Session) -> None:
        while True:
            await session.tell(self._state)
            await asyncio.sleep(self._limits.heartbeat_seconds)
