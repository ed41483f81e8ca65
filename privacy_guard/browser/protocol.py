"""The messages on the socket, and its limits. docs/protocol.md has examples."""

import base64
import hmac
from dataclasses import dataclass
from enum import IntEnum
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from privacy_guard.media.limits import MAX_BYTES

VERSION = 1
FRAME_BYTES = 1024 * 1024

AppState = Literal["loading", "ready", "paused", "failed"]


@dataclass(frozen=True)
class Limits:
    connections: int = 32
    seconds_to_authenticate: float = 5
    photo_bytes: int = MAX_BYTES
    queued_bytes: int = 2 * MAX_BYTES
    queued_checks: int = 64
    # Browsers stop a background script that hears nothing for 30 seconds.
    heartbeat_seconds: float = 10


class Close(IntEnum):
    """Why the app hangs up."""

    MALFORMED = 4000
    UNPAIRED = 4001
    VERSION = 4002
    TOO_SLOW = 4003
    NOT_SAVED = 4004


class RefusedError(Exception):
    def __init__(self, code: Close, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


_Hex32 = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
_Id = Annotated[int, Field(ge=0, lt=2**53)]


class _Message(BaseModel):
    model_config = ConfigDict(frozen=True, strict=True)


class Greeting(_Message):
    """The part of `hello` that every version of the protocol keeps."""

    type: Literal["hello"]
    protocol: int


class Hello(Greeting):
    pairing: str = Field(max_length=64)
    nonce: _Hex32


class Proof(_Message):
    type: Literal["proof"]
    proof: _Hex32
    browser: str = Field(min_length=1, max_length=60)


class Announced(_Message):
    name: str = Field(max_length=1024)
    size: int = Field(ge=0, lt=2**53)


class Check(_Message):
    type: Literal["check"]
    id: _Id
    site: str = Field(max_length=2048)
    private_window: bool = False
    photos: tuple[Announced, ...] = Field(min_length=1, max_length=1000)

    @property
    def size(self) -> int:
        return sum(photo.size for photo in self.photos)


class Cancel(_Message):
    type: Literal["cancel"]
    id: _Id


GREETING = TypeAdapter(Greeting)
HELLO = TypeAdapter(Hello)
PROOF = TypeAdapter(Proof)
REQUEST: TypeAdapter[Check | Cancel] = TypeAdapter(
    Annotated[Check | Cancel, Field(discriminator="type")]
)


def parse[T](expected: TypeAdapter[T], frame: str | bytes) -> T:
    if not isinstance(frame, str):
        raise RefusedError(Close.MALFORMED, "expected a text frame")
    try:
        return expected.validate_json(frame)
    except ValidationError as error:
        # Only the kind of fault: the error's own text quotes the input.
        raise RefusedError(Close.MALFORMED, f"bad message: {error.errors()[0]['type']}") from None


def proof(
    secret: bytes, role: Literal["app", "browser"], port: int, browser_nonce: str, app_nonce: str
) -> str:
    """The role stops a proof being reflected, and the port stops it being relayed."""
    text = f"privacy-guard/{VERSION} {role} {port} {browser_nonce} {app_nonce}"
    return hmac.digest(secret, text.encode(), "sha256").hex()


def pairing_code(port: int, secret: bytes) -> str:
    letters = base64.b32encode(secret).decode()
    return "-".join(["PG", str(port), *(letters[at : at + 8] for at in range(0, len(letters), 8))])
