"""What a copy covers. The command line, the API and the dialogs all choose here."""

from collections.abc import Iterable
from enum import Enum, auto

from privacy_guard.report import TOLD, Cover, Finding, FindingKind, Report, found_in

# These say where something is. What is private on it has findings of its own.
_OUTLINES = (FindingKind.CONCEPT, FindingKind.DOCUMENT, FindingKind.CONTENT)


class Scope(Enum):
    NOTHING = auto()
    WARNINGS = auto()
    """For a copy that is made unasked. A product's barcode is no reason to paint on a photo."""
    EVERYTHING = auto()
    """For `--redact` and the editor: all faces and plates, and findings that are only noted.

    Of a conversation or a letter it takes the personal details, and leaves the rest to be read.
    """


def is_due(finding: Finding, scope: Scope, original: Report) -> bool:
    """Whether a copy covers it. `original` has been through the policy."""
    if not finding.box or finding.kind in _OUTLINES or scope is Scope.NOTHING:
        return False
    if finding.kind is FindingKind.SCREEN:  # Most show nothing personal, and a cover is large.
        return _look_warns(original) and "text" in found_in(original.categories)
    if finding.kind is FindingKind.FIELD and finding.detail.code in TOLD:
        return scope is Scope.WARNINGS and FindingKind.CONTENT in original.warning_kinds
    if scope is Scope.EVERYTHING or finding.warn:
        return True
    if finding.kind in (FindingKind.FACE, FindingKind.PLATE):
        return _look_warns(original)
    # A name alone gives no warning, but goes with the address or the conversation that does.
    return finding.kind is not FindingKind.BARCODE and _text_warns(original)


def covers_for(findings: Iterable[Finding], scope: Scope, original: Report) -> list[Cover]:
    due = (finding for finding in findings if is_due(finding, scope, original))
    return list(dict.fromkeys(Cover(each.box, each.frame) for each in due if each.box))


def needs_search(report: Report, scope: Scope) -> bool:
    """A copy that only loses metadata needs no detector."""
    shows = _look_warns(report) or any(each.warn and each.box for each in report.findings)
    return scope is Scope.EVERYTHING or (scope is Scope.WARNINGS and shows)


def copy_would_help(report: Report) -> bool:
    """Whether the report has a warning that a safe copy could remove or lessen."""
    return not report.error and (report.warn or bool(report.warning_kinds))


def _look_warns(report: Report) -> bool:
    by_verdict = report.warn and not report.warns_of_findings_alone
    return by_verdict or FindingKind.CONCEPT in report.warning_kinds


def _text_warns(report: Report) -> bool:
    is_found = any(f.warn and f.box and f.kind is not FindingKind.BARCODE for f in report.findings)
    return is_found or (_look_warns(report) and "text" in found_in(report.categories))
