"""What a copy covers. The command line, the API and the dialogs all choose here."""

from collections.abc import Iterable
from enum import Enum, auto

from privacy_guard.report import Cover, Finding, FindingKind, Report


class Scope(Enum):
    NOTHING = auto()
    WARNINGS = auto()
    """For a copy that is made unasked. A product's barcode is no reason to paint on a photo."""
    EVERYTHING = auto()
    """For `--redact` and the editor: faces too, and findings that are only noted."""


def covers_for(
    findings: Iterable[Finding], scope: Scope, is_animation: bool
) -> dict[Cover, Finding]:
    """Each cover with the finding that it hides.

    In an animation a cover is on in every frame, because not every frame is searched.
    """
    return {
        Cover(finding.box, None if is_animation else finding.frame): finding
        for finding in findings
        if finding.box and (scope is Scope.EVERYTHING or (scope is Scope.WARNINGS and finding.warn))
    }


def copy_would_help(report: Report) -> bool:
    """Whether the report has a warning that a safe copy could remove."""
    return not report.error and any(
        kind is not FindingKind.CONCEPT for kind in report.warning_kinds
    )
