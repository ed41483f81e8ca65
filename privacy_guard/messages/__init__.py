"""The core says things as a code with arguments. This package alone turns them into words."""

from typing import Any, Self

from privacy_guard.messages.details import DETAILS
from privacy_guard.messages.faults import FAULTS

_WORDS = {**DETAILS, **FAULTS}


class Message(str):
    """A code with arguments. As a string it is their wording, with any remedy at the end."""

    code: str
    arguments: dict[str, object]
    statement: str
    remedy: str

    def __new__(cls, code: str, /, **arguments: object) -> Self:
        plain = {name: _plain(value) for name, value in arguments.items()}
        statement, _, remedy = _WORDS[code].partition("\n")
        statement, remedy = statement.format(**plain), remedy.format(**plain)
        message = super().__new__(cls, f"{statement} {remedy}" if remedy else statement)
        message.code, message.arguments = code, plain
        message.statement, message.remedy = statement, remedy
        return message

    def __getnewargs_ex__(self) -> tuple[tuple[str], dict[str, Any]]:
        return (self.code,), self.arguments


def _plain(value: object) -> object:
    """Text or a number, so that any message can pass between processes."""
    if isinstance(value, OSError) and value.strerror:
        return value.strerror
    return value if isinstance(value, str | int | float) else str(value)


NOTHING = Message("nothing")
