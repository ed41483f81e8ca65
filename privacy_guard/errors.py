"""Errors that any interface can show to a person."""

from typing import Any

from privacy_guard.messages import Message


class GuardError(Exception):
    """What went wrong, as a code with arguments. `title` and `remedy` are its wording."""

    def __init__(self, code: str, /, **arguments: object) -> None:
        self.message = message = Message(code, **arguments)
        self.code, self.title, self.remedy = code, message.statement, message.remedy
        super().__init__(str(message))

    def __reduce__(self) -> tuple[Any, ...]:
        return _blank, (type(self), *self.args), vars(self)


class UnreadableError(GuardError):
    """One file can't be checked. Others still can."""

    @classmethod
    def of(cls, fault: Message) -> UnreadableError:
        return cls(fault.code, **fault.arguments)


class SetupNeededError(GuardError):
    """The models are missing or damaged, and set-up will mend that."""


class ToolError(GuardError):
    """From a command, the lab or the installer, which are outside the core and word their own."""

    def __init__(self, title: str, remedy: str = "") -> None:
        super().__init__("tool", title=title, remedy=remedy)


def presentable(error: BaseException, code: str) -> GuardError:
    """An error of ours as it is. Any other becomes the cause of the fault with this code."""
    if isinstance(error, GuardError):
        return error
    return GuardError(code, cause=f"{type(error).__name__}: {error}".removesuffix(": "))


def _blank(kind: type[GuardError], text: str) -> GuardError:
    """For unpickling, which would otherwise pass the wording to `__init__` as a code."""
    return kind.__new__(kind, text)
