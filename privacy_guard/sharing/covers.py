"""What a copy covers. The command line, the API and the dialogs all choose here."""

from collections.abc import Iterable
from enum import Enum, auto

from privacy_guard.report import Because, Cover, Finding, FindingKind, Report, found_in

_IN_THE_FILE = (FindingKind.LOCATION, FindingKind.CAMERA, FindingKind.HIDDEN_CONTENT)
# These say where something is. What is private on it has findings of its own.
_OUTLINES = (FindingKind.CONCEPT, FindingKind.DOCUMENT)


class Scope(Enum):
    NOTHING = auto()
    WARNINGS = auto()
    """For a copy that is made unasked. A product's barcode is no reason to paint on a photo."""
    EVERYTHING = auto()
    """For `--redact` and the editor: all faces and plates, and findings that are only noted."""


def is_due(finding: Finding, scope: Scope, original: Report) -> bool:
    """Whether a copy covers it. `original` has been through the policy."""
    if not finding.box or finding.kind in _OUTLINES or scope is Scope.NOTHING:
        return False
    if finding.kind is FindingKind.SCREEN:  # Most show nothing personal, and a cover is large.
        return _look_warns(original) and "text" in found_in(original.categories)
    if finding.kind in (FindingKind.FACE, FindingKind.PLATE) and _look_warns(original):
        return True
    return scope is Scope.EVERYTHING or finding.warn


def covers_for(findings: Iterable[Finding], scope: Scope, original: Report) -> list[Cover]:
    due = (finding for finding in findings if is_due(finding, scope, original))
    return list(dict.fromkeys(Cover(each.box, each.frame) for each in due if each.box))


def needs_search(report: Report, scope: Scope) -> bool:
    """A copy that only loses metadata needs no detector."""
    shows = _look_warns(report) or any(kind not in _IN_THE_FILE for kind in report.warning_kinds)
    return scope is Scope.EVERYTHING or (scope is Scope.WARNINGS and shows)


def copy_would_help(report: Report) -> bool:
    """Whether the report has a warning that a safe copy could remove or lessen."""
    return not report.error and (report.warn or bool(report.warning_kinds))


def _look_warns(report: Report) -> bool:
    by_verdict = report.warn and report.because is not Because.FINDING
    return by_verdict or FindingKind.CONCEPT in report.warning_kinds
