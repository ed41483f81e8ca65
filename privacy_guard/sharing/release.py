"""The one decision on a file that is about to leave. The socket and the outbox only deliver it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from privacy_guard.report import Caveat, FindingKind, Report, Skipped
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.store.corrections import Correction
from privacy_guard.store.settings import Settings


class Action(Enum):
    PASS = auto()
    STRIP = auto()
    """A copy without the location goes in its place."""
    ASK = auto()


@dataclass(frozen=True)
class Release:
    action: Action
    caveat: Caveat | None = None
    """What the person has to be told along with the question."""


def release(
    report: Report,
    settings: Settings,
    corrections: Sequence[Correction] = (),
    site: str = "",
    stripped: Report | None = None,
    approved: Release | None = None,
) -> Release:
    """A pure function. `site` is empty for an outbox.

    After `STRIP`, make the copy and call again with its report as `stripped`, an unchecked one if
    there is no copy. After `ASK`, call again with that question as `approved` if the answer is yes.
    """
    # If a stripped copy was shown, it still goes even if the setting has been turned off since.
    wanted = settings.remove_location or stripped is not None
    caveat = _caveat(report, stripped) if wanted else None
    if caveat and not (approved and approved.caveat is caveat):
        return Release(Action.ASK, caveat)
    strips = wanted and report.has_location and not caveat
    leaving = (stripped or _without_location(report)) if strips else report
    if not approved and apply_policy(leaving, settings, corrections, site).warn:
        return Release(Action.ASK)
    return Release(Action.STRIP if strips else Action.PASS)


def _caveat(report: Report, stripped: Report | None) -> Caveat | None:
    if not report.has_location:
        return Caveat.LOCATION_UNKNOWN if Skipped.METADATA in report.skipped else None
    # A file that can't be checked has no safe copy, since the copy could not be checked either.
    return Caveat.LOCATION_STAYS if report.error or (stripped and stripped.error) else None


def _without_location(report: Report) -> Report:
    others = (finding for finding in report.findings if finding.kind is not FindingKind.LOCATION)
    return replace(report, findings=tuple(others))
