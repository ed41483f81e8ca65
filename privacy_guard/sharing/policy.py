"""The one place that decides whether a report warns."""

from collections.abc import Sequence
from dataclasses import replace
from operator import attrgetter

from privacy_guard.report import (
    CONTENTS,
    THRESHOLD,
    Because,
    Finding,
    FindingKind,
    Report,
    Tags,
    found_in,
    named_in,
)
from privacy_guard.sharing.similarity import learned_warning
from privacy_guard.sites import is_trusted
from privacy_guard.store.corrections import Correction
from privacy_guard.store.settings import Sensitivity, Settings

WARN_FROM = {Sensitivity.RELAXED: 0.8, Sensitivity.BALANCED: THRESHOLD, Sensitivity.CAREFUL: 0.25}


def apply_policy(
    report: Report, settings: Settings, corrections: Sequence[Correction] = (), site: str = ""
) -> Report:
    """A pure function. It sets `warn`, and `because` where that departs from the verdict."""
    warn, because = _decide(report, settings, corrections, site)
    report = replace(report, tags=_backed(report, named_in(report.open_categories) if warn else []))
    is_corrected = because is Because.CORRECTED and not warn
    report = replace(report, findings=_with_contents_muted(report, settings, is_corrected))
    # Muting and corrections silence no other finding. A trusted site does.
    if not warn and because is not Because.TRUSTED and (kinds := report.warning_kinds):
        # A key or a location in the metadata says nothing of what the page shows.
        if because is not Because.READING or not any(f.warn and f.box for f in report.findings):
            because = Because.READING if kinds == [FindingKind.CONTENT] else Because.FINDING
            return replace(report, warn=True, because=because)
        warn, because = True, Because.SENSITIVITY  # What was read bears the look out.
    expected = report.score is None or report.score >= THRESHOLD
    return replace(report, warn=warn, because=None if warn == expected else because)


def _with_contents_muted(report: Report, settings: Settings, is_fine: bool) -> tuple[Finding, ...]:
    """What a text is about is a judgement, like the verdict, so the user can overrule it."""
    return tuple(
        replace(each, warn=not is_fine and CONTENTS.get(each.detail.code) not in settings.muted)
        if each.kind is FindingKind.CONTENT
        else each
        for each in report.findings
    )


def _backed(report: Report, named: Sequence[str]) -> Tags:
    """A named category has a tag, even if it is from another frame or the verdict is public."""
    sides = []
    for side in (attrgetter("abstract"), attrgetter("concrete")):
        spare = {tag for each in report.backing.values() for tag in side(each)}
        first = [tag for name in named for tag in side(report.backing.get(name, Tags()))]
        own = [tag for tag in side(report.tags) if tag not in spare]
        sides.append((*(tag for tag in first if tag.name not in {t.name for t in own}), *own))
    return Tags(*sides)


def _decide(
    report: Report, settings: Settings, corrections: Sequence[Correction], site: str
) -> tuple[bool, Because | None]:
    if is_trusted(site, settings.trusted_sites):
        return False, Because.TRUSTED
    if report.score is None:
        return True, None
    if (learned := learned_warning(report, corrections)) is not None:
        return learned, Because.CORRECTED
    if report.score < WARN_FROM[settings.sensitivity]:
        return False, Because.SENSITIVITY
    found = found_in(report.open_categories)
    if not found and _is_answered(report):
        return False, Because.COVERED
    if found and found <= set(settings.muted):
        return False, Because.MUTED
    if report.is_read:
        return False, Because.READING
    return True, Because.SENSITIVITY


def _is_answered(report: Report) -> bool:
    """Whether covers answer a category that was found, or the likeliest if none was."""
    scores = report.categories
    reasons = found_in(scores) or sorted(scores, key=scores.__getitem__)[-1:]
    return any(name not in report.open_categories for name in reasons)
