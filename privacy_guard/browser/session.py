"""One trusted connection: photos in, decisions out."""

import asyncio
import contextlib
import json
import logging
from collections.abc import Iterable
from typing import Any

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

from privacy_guard.browser import protocol
from privacy_guard.browser.protocol import AppState, Cancel, Check, Close, Limits, RefusedError
from privacy_guard.browser.uploads import Reviewer, Upload
from privacy_guard.errors import GuardError
from privacy_guard.media.source import Source
from privacy_guard.sharing.outgoing import Decision

_log = logging.getLogger(__name__)


class Backlog:
    """The checks that all connections together hold in memory."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._sizes: list[int] = []

    def admit(self, check: Check) -> None:
        if any(photo.size > self._limits.photo_bytes for photo in check.photos):
            raise GuardError("upload_too_large", megabytes=self._limits.photo_bytes >> 20)
        if (
            len(self._sizes) >= self._limits.queued_checks
            or sum(self._sizes) + check.size > self._limits.queued_bytes
        ):
            raise GuardError("too_many_uploads")
        self._sizes.append(check.size)

    def release(self, check: Check) -> None:
        self._sizes.remove(check.size)


def _described(decision: Decision) -> dict[str, Any]:
    copy = decision.copy
    if not (decision.share and copy):
        return {"share": decision.share}
    replacement = {"name": copy.name, "media_type": copy.media_type, "size": len(copy.data)}
    return {"share": True, "replacement": replacement}


class Session:
    def __init__(
        self, socket: ServerConnection, pairing: str, reviewer: Reviewer, backlog: Backlog
    ) -> None:
        self.pairing = pairing
        self._socket = socket
        self._reviewer = reviewer
        self._backlog = backlog
        self._reviews: dict[int, asyncio.Task[None]] = {}
        self._sending = asyncio.Lock()

    async def serve(self) -> None:
        """Answer requests until the connection ends. Its open questions end with it."""
        try:
            async for frame in self._socket:
                request = protocol.parse(protocol.REQUEST, frame)
                running = self._reviews.get(request.id)
                if isinstance(request, Cancel):
                    if running:
                        running.cancel()
                elif running:
                    raise RefusedError(Close.MALFORMED, "this id is in use")
                else:
                    await self._begin(request)
        finally:
            for review in self._reviews.values():
                review.cancel()

    async def tell(self, state: AppState) -> None:
        await self._send({"type": "state", "state": state})

    async def revoke(self) -> None:
        await self._socket.close(Close.UNPAIRED, "revoked")

    async def _begin(self, check: Check) -> None:
        try:
            self._backlog.admit(check)
        except GuardError as error:
            await self._fail(check.id, error)
            await self._receive(check, keep=False)
            return
        photos = None
        try:
            photos = await self._receive(check)
        finally:
            if photos is None:
                self._backlog.release(check)
        if photos is None:
            return

        def forget(_: object) -> None:
            del self._reviews[check.id]
            self._backlog.release(check)

        upload = Upload(check.site, photos, check.private_window)
        self._reviews[check.id] = asyncio.create_task(self._review(check.id, upload))
        self._reviews[check.id].add_done_callback(forget)

    async def _receive(self, check: Check, keep: bool = True) -> tuple[Source, ...] | None:
        """None if the browser withdraws the check part-way."""
        photos = []
        for announced in check.photos:
            frames, missing = [], announced.size
            while missing:
                frame = await self._socket.recv()
                if isinstance(frame, str):
                    if protocol.parse(protocol.REQUEST, frame) == Cancel(
                        type="cancel", id=check.id
                    ):
                        return None
                    raise RefusedError(Close.MALFORMED, "a message in the middle of a photo")
                if not 0 < len(frame) <= missing:
                    raise RefusedError(Close.MALFORMED, "a photo differs from its announced size")
                missing -= len(frame)
                if keep:
                    frames.append(frame)
            photos.append(Source(announced.name, b"".join(frames)))
        return tuple(photos)

    async def _review(self, identifier: int, upload: Upload) -> None:
        loop = asyncio.get_running_loop()

        def on_asking() -> None:
            if not loop.is_closed():
                message = {"type": "asking", "id": identifier}
                asyncio.run_coroutine_threadsafe(self._send(message), loop)

        try:
            decisions = await asyncio.wrap_future(self._reviewer.review(upload, on_asking))
        except GuardError as error:
            await self._fail(identifier, error)
        except asyncio.CancelledError:
            # If the app withdrew the question, the browser is still waiting for an answer.
            await self._fail(identifier, GuardError("check_stopped"))
            raise
        except Exception as error:
            _log.error("Checking an upload failed with %s", type(error).__name__)
            await self._fail(identifier, GuardError("upload_failed"))
        else:
            message = {
                "type": "decision",
                "id": identifier,
                "photos": [*map(_described, decisions)],
            }
            copies = [each.copy.data for each in decisions if each.share and each.copy]
            # A cancel must not cut a copy short, or the browser would lose its place.
            await asyncio.shield(self._send(message, copies))

    async def _fail(self, identifier: int, error: GuardError) -> None:
        await self._send(
            {"type": "error", "id": identifier, "title": error.title, "remedy": error.remedy}
        )

    async def _send(self, message: dict[str, Any], files: Iterable[bytes] = ()) -> None:
        async with self._sending:
            with contextlib.suppress(ConnectionClosed):
                await self._socket.send(json.dumps(message))
                for data in files:
                    for at in range(0, len(data), protocol.FRAME_BYTES):
                        await self._socket.send(data[at : at + protocol.FRAME_BYTES])
