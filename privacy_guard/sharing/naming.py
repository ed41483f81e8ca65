"""Safe copies on their way out: what to call them, and when one may go unasked."""

from dataclasses import replace
from pathlib import Path

from privacy_guard.browser.upload import Replacement
from privacy_guard.checking.jobs import SafeCopy
from privacy_guard.report import FindingKind, Report
from privacy_guard.sharing.policy import judge
from privacy_guard.store.profile import Profile
from privacy_guard.store.staging import with_true_suffix


def has_location(report: Report) -> bool:
    return any(f.warn and f.kind is FindingKind.LOCATION for f in report.findings)


def must_lose_location(report: Report, profile: Profile) -> bool:
    return profile.settings.remove_location and has_location(report)


def only_location_warns(report: Report, profile: Profile, site: str = "") -> bool:
    others = tuple(f for f in report.findings if f.kind is not FindingKind.LOCATION)
    return has_location(report) and not judge(replace(report, findings=others), profile, site).warn


def judged(copy: SafeCopy, profile: Profile, site: str = "") -> SafeCopy:
    report = judge(copy.checked.report, profile, site)
    return replace(copy, checked=replace(copy.checked, report=report))


def true_name(name: str, copy: SafeCopy) -> str:
    """The name as it is, unless its ending would misstate the copy's format."""
    return with_true_suffix(Path(Path(name).name or "photo"), copy.suffix).name


def changes_format(name: str, copy: SafeCopy) -> bool:
    return bool(Path(name).suffix) and true_name(name, copy) != Path(name).name


def neutral_name(copy: SafeCopy, number: int | None = None) -> str:
    """A name can hold a date, a place or a person. This one says nothing."""
    return f"photo{'' if number is None else f'-{number}'}{copy.suffix}"


def as_replacement(copy: SafeCopy, name: str) -> Replacement:
    return Replacement(true_name(name, copy), copy.media_type, copy.data)
