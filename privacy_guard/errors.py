"""Errors that any interface can show to a person."""


class GuardError(Exception):
    """What went wrong, and what to do about it, both as plain sentences."""

    def __init__(self, title: str, remedy: str = "") -> None:
        super().__init__(title, remedy)
        self.title = title
        self.remedy = remedy

    def __str__(self) -> str:
        return f"{self.title} {self.remedy}".strip()


class UnreadableError(GuardError):
    """One file can't be checked. Others still can."""


class SetupNeededError(GuardError):
    """The models are missing or damaged, and set-up will mend that."""
