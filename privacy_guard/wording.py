"""How reports are put into words, the same in the terminal and on screen."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable

from privacy_guard.report import THRESHOLD, Because, Report, Verdict

# A second reason is named only when it is nearly certain.
_REASON_BARS = (THRESHOLD, 0.8)
CATEGORY_NAMES = {
    "children": "children",
    "portrait": "portrait",
    "health": "health",
    "social": "friends or family",
    "body": "bare skin or intimacy",
    "home": "inside a home",
    "embarrassing": "an unguarded moment",
    "identity": "identity document",
    "money": "money matters",
    "text": "personal text",
    "plate": "number plate",
    "beliefs": "worship or politics",
}
VERDICT_NAMES = {
    Verdict.PRIVATE: "Looks private",
    Verdict.PUBLIC: "Looks fine",
    Verdict.UNCHECKED: "Not checked",
}
_BECAUSE = {
    (Because.SENSITIVITY, True): "It warns because your sensitivity is Careful.",
    (Because.SENSITIVITY, False): "No warning, because your sensitivity is Relaxed.",
    (Because.CORRECTED, True): "You asked to be warned about photos like this.",
    (Because.CORRECTED, False): "No warning: you said that photos like this are fine.",
    (Because.MUTED, False): "No warning: you turned this kind of photo off.",
    (Because.TRUSTED, False): "No warning: you trust this site.",
}


def shown_verdict(report: Report) -> Verdict:
    """A photo that warns is never shown as fine, whatever the classifier said."""
    return Verdict.PRIVATE if report.warn and report.verdict is Verdict.PUBLIC else report.verdict


def because(report: Report) -> str:
    return _BECAUSE[report.because, report.warn] if report.because else ""


def _verdict_name(report: Report) -> str:
    same = shown_verdict(report) is report.verdict
    return VERDICT_NAMES[report.verdict] if same else "May be private"


def _with_reasons(opening: str, report: Report) -> str:
    ranked = sorted(report.categories, key=report.categories.__getitem__, reverse=True)
    found = [n for n, bar in zip(ranked, _REASON_BARS, strict=False) if report.categories[n] >= bar]
    if shown_verdict(report) is not Verdict.PRIVATE or not found:
        return opening
    return f"{opening}: {', '.join(CATEGORY_NAMES.get(name, name) for name in found)}"


def headline(report: Report) -> str:
    if report.verdict is Verdict.UNCHECKED:
        return "This file was not checked"
    return _with_reasons(f"This photo {_verdict_name(report).lower()}", report)


def summary(report: Report) -> str:
    """The headline's short form, for lists."""
    name = _verdict_name(report)
    return f"{name}: {report.error}" if report.error else _with_reasons(name, report)


def percent(score: float) -> int:
    """Rounded down, so that a score just under the threshold is never shown as 50."""
    return math.floor(round(score * 100, 6))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def tally(verdicts: Iterable[Verdict]) -> str:
    """For example "2 look private, 1 looks fine, 1 not checked"."""
    counts = Counter(verdicts)
    parts = []
    for verdict, name in VERDICT_NAMES.items():
        if number := counts[verdict]:
            words = name.lower() if number == 1 else name.lower().replace("looks", "look")
            parts.append(f"{number:,} {words}")
    return ", ".join(parts)


def others_note(number: int) -> str:
    if number == 1:
        return "1 other file is not a picture and was not checked."
    return f"{number:,} other files are not pictures and were not checked."


def printable(name: str) -> str:
    """A name on one line, with control codes, direction overrides and stray bytes spelled out."""
    return "".join(
        character.encode("unicode_escape").decode() if _misleads(character) else character
        for character in name
    )


def _misleads(character: str) -> bool:
    overrides = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in overrides
    )
