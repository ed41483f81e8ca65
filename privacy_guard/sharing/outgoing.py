"""A file on its way to a site or out of an outbox, and what the history says of it afterwards."""

from dataclasses import dataclass, field

from privacy_guard.checking.results import Checked, SafeCopy
from privacy_guard.errors import GuardError
from privacy_guard.report import Report
from privacy_guard.sharing.release import Action, Release
from privacy_guard.store.history import Outcome


@dataclass(frozen=True)
class Decision:
    share: bool
    copy: SafeCopy | None = None
    """A safe copy that goes in place of the original."""


@dataclass(frozen=True)
class Outgoing:
    checked: Checked
    site: str = ""
    """Empty for an outbox."""
    release: Release = field(default=Release(Action.ASK))
    stripped: SafeCopy | GuardError | None = None
    """The copy without the location, or why there is none, once it has been tried."""
    chosen: SafeCopy | None = None
    """A copy that the person chose to send."""

    @property
    def waits(self) -> bool:
        return self.release.action is Action.ASK and not self.chosen

    @property
    def stripped_report(self) -> Report | None:
        if isinstance(self.stripped, GuardError):
            return Report.unchecked(self.checked.report.path, self.stripped.message)
        return self.stripped.report if self.stripped else None

    @property
    def copy(self) -> SafeCopy | None:
        """What leaves in place of the original."""
        return self.chosen or (self.stripped if isinstance(self.stripped, SafeCopy) else None)

    @property
    def report(self) -> Report:
        """The report of what would leave: the copy if there is one, or else the original."""
        return self.copy.report if self.copy else self.checked.report


# For what left, and whether that warned: the outcome on a site, and the one from an outbox.
_LEFT = {
    ("original", False): (Outcome.SHARED, Outcome.MOVED_ON),
    ("original", True): (Outcome.SHARED_ANYWAY, Outcome.SENT_ANYWAY),
    ("stripped", False): (Outcome.SHARED_STRIPPED, Outcome.MOVED_ON_STRIPPED),
    ("stripped", True): (Outcome.SHARED_ANYWAY_STRIPPED, Outcome.SENT_ANYWAY_STRIPPED),
    ("chosen", False): (Outcome.SHARED_COPY, Outcome.SENT_COPY),
    ("chosen", True): (Outcome.SHARED_COPY_ANYWAY, Outcome.SENT_COPY_ANYWAY),
}


def outcome_of_leaving(outgoing: Outgoing, from_outbox: bool) -> Outcome:
    what = "chosen" if outgoing.chosen else "stripped" if outgoing.copy else "original"
    return _LEFT[what, outgoing.report.warn][from_outbox]


def outcome_of_check(report: Report) -> Outcome:
    """For a file that is going nowhere, and waits for no decision."""
    if report.error:
        return Outcome.NOT_CHECKED
    return Outcome.WARNED if report.warn else Outcome.NO_WARNING
