"""How reports are put into words, the same in the terminal and on screen."""

import math
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from privacy_guard.report import (
    Because,
    Caveat,
    Finding,
    FindingKind,
    Report,
    Skipped,
    Verdict,
    named_in,
)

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
_MAY_BE_PRIVATE = "May be private"
FINDING_NAMES = {
    FindingKind.LOCATION: "location",
    FindingKind.CAMERA: "camera",
    FindingKind.HIDDEN_CONTENT: "hidden content",
    FindingKind.CARD_NUMBER: "card number",
    FindingKind.IBAN: "bank account",
    FindingKind.ID_DOCUMENT: "identity document",
    FindingKind.SECRET: "password or key",
    FindingKind.EMAIL: "email address",
    FindingKind.PHONE: "phone number",
    FindingKind.ADDRESS: "address",
    FindingKind.NAME: "name",
    FindingKind.BIRTH_DATE: "date of birth",
    FindingKind.ACCOUNT: "account number",
    FindingKind.ID_NUMBER: "personal number",
    FindingKind.BOOKING: "booking or order number",
    FindingKind.AMOUNT: "amount of money",
    FindingKind.WATCH_WORD: "detail of yours",
    FindingKind.CONTENT: "private text",
    FindingKind.BARCODE: "barcode",
    FindingKind.FACE: "face",
    FindingKind.PLATE: "number plate",
    FindingKind.SCREEN: "screen",
    FindingKind.DOCUMENT: "document",
    FindingKind.FIELD: "detail",
    FindingKind.CONCEPT: "sensitive subject",
}
_SUBJECTS = (FindingKind.CONCEPT, FindingKind.CONTENT)
_OPENINGS = {**dict.fromkeys(_SUBJECTS, "Seems to show"), FindingKind.FIELD: "Details of"}
# These are shown as boxes, and get no line of their own.
_ONLY_BOXES = (FindingKind.FACE, FindingKind.PLATE, FindingKind.SCREEN, FindingKind.DOCUMENT)
_GIVES_AWAY = {
    FindingKind.FIELD: "personal details",
    FindingKind.LOCATION: "where it was taken",
    FindingKind.HIDDEN_CONTENT: "more than it shows",
    FindingKind.BARCODE: "what its barcode holds",
}
_BECAUSE = {
    (Because.SENSITIVITY, True): "It warns because your sensitivity is Careful.",
    (Because.SENSITIVITY, False): "No warning, because your sensitivity is Relaxed.",
    (Because.CORRECTED, True): "You asked to be warned about photos like this.",
    (Because.CORRECTED, False): "No warning: you said that photos like this are fine.",
    (Because.MUTED, False): "No warning: you turned this kind of photo off.",
    (Because.READING, False): "No warning: its text was read, and nothing in it is private.",
    (Because.TRUSTED, False): "No warning: you trust this site.",
}


_CAVEATS = {
    Caveat.LOCATION_STAYS: (
        "Its location could not be removed, and would go with it.",
        "The location could not be removed from {}, and would go too.",
    ),
    Caveat.LOCATION_UNKNOWN: (
        "It may hold a location, which could not be looked for and would go with it.",
        "{} may hold a location, which could not be looked for and would go too.",
    ),
}


def shown_verdict(report: Report) -> Verdict:
    """A photo that warns is never shown as fine, whatever the classifier said."""
    if _is_cleared(report):
        return Verdict.PUBLIC
    return Verdict.PRIVATE if report.warn and report.verdict is Verdict.PUBLIC else report.verdict


def _is_cleared(report: Report) -> bool:
    return not report.warn and report.because in (Because.COVERED, Because.READING)


def because(report: Report) -> str:
    """Why the warning departs from the verdict. Empty for a finding, which has its own line."""
    return _BECAUSE.get((report.because, report.warn), "") if report.because else ""


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def finding_text(finding: Finding) -> str:
    """For example "Location: near Arezzo, Italy", or "Seems to show a bank card"."""
    return _kind_with(finding.kind, finding.detail)


def _kind_with(kind: FindingKind, detail: str) -> str:
    name = capital(FINDING_NAMES[kind])
    opening = _OPENINGS.get(kind, f"{name}:")
    return f"{opening} {printable(detail)}" if detail else name


def finding_lines(report: Report) -> list[tuple[str, bool]]:
    """Each distinct finding once, with whether it warns. Those that do come first."""
    ranked = sorted(report.findings, key=lambda finding: not finding.warn)
    lines: dict[str, bool] = {}
    for finding in ranked:
        if finding.kind not in _ONLY_BOXES:
            lines.setdefault(finding_text(finding), finding.warn)
    return list(lines.items())


def by_kind(findings: Iterable[Finding]) -> list[str]:
    """One line for each kind, so that a page full of addresses still fits a dialog."""
    kinds: dict[FindingKind, list[Finding]] = {}
    for finding in findings:
        if finding.kind not in _ONLY_BOXES:
            kinds.setdefault(finding.kind, []).append(finding)
    lines = []
    for kind, same in kinds.items():
        details: list[str] = list(
            dict.fromkeys(finding.detail for finding in same if finding.detail)
        )
        if len(details) > 3:
            details[2:] = [f"{len(details) - 2:,} more"]
        lines.append(_kind_with(kind, listed(details)))
    return lines


def finding_names(report: Report) -> list[str]:
    return list(dict.fromkeys(_short_name(f) for f in report.findings if f.warn))


def _short_name(finding: Finding) -> str:
    if finding.kind is FindingKind.FIELD:
        return f"details of {finding.detail}"
    return printable(finding.detail) if finding.kind in _SUBJECTS else FINDING_NAMES[finding.kind]


def _verdict_name(report: Report) -> str:
    if _is_cleared(report):
        return VERDICT_NAMES[Verdict.PUBLIC]
    same = shown_verdict(report) is report.verdict and not report.warns_of_findings_alone
    return VERDICT_NAMES[report.verdict] if same else _MAY_BE_PRIVATE


def warning_categories(report: Report) -> list[str]:
    """The one or two categories that a warning names."""
    if shown_verdict(report) is not Verdict.PRIVATE or report.warns_of_findings_alone:
        return []
    return named_in(report.open_categories)


def _categories(report: Report) -> list[str]:
    return [CATEGORY_NAMES.get(name, name) for name in warning_categories(report)]


def _with_reasons(opening: str, reasons: Sequence[str]) -> str:
    return f"{opening}: {', '.join(dict.fromkeys(reasons))}" if reasons else opening


def _given_away(report: Report) -> str:
    kinds = [kind for kind in report.warning_kinds if kind not in _SUBJECTS]
    if not kinds:
        return f"seems to show {listed(finding_names(report))}"
    things = [_GIVES_AWAY.get(kind) or _with_article(FINDING_NAMES[kind]) for kind in kinds]
    return f"gives away {listed(things if len(things) < 3 else [*things[:2], 'more'])}"


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def headline(report: Report) -> str:
    if report.verdict is Verdict.UNCHECKED:
        return "This file was not checked"
    if report.warns_of_findings_alone:
        return f"This photo {_given_away(report)}"
    return _with_reasons(f"This photo {_verdict_name(report).lower()}", _categories(report))


def summary(report: Report) -> str:
    """The headline's short form, for lists."""
    name = _verdict_name(report)
    if report.error:
        return f"{name}: {report.error}"
    found = finding_names(report) if report.warn else []
    note = " (too many photos in it to judge each)" * (Skipped.PARTS in report.skipped)
    return _with_reasons(name, [*_categories(report), *found]) + note


def past_summary(verdict: Verdict, categories: Sequence[str], found: Sequence[FindingKind]) -> str:
    """A summary made from the few fields that the history keeps."""
    reasons = [CATEGORY_NAMES.get(name, name) for name in categories]
    reasons += [FINDING_NAMES[kind] for kind in found]
    name = _MAY_BE_PRIVATE if reasons and verdict is Verdict.PUBLIC else VERDICT_NAMES[verdict]
    if reasons and verdict is Verdict.UNCHECKED:
        name += ", but found"
    return _with_reasons(name, reasons)


def caveat_lines(caveats: Iterable[Caveat | None], of_one_file: bool) -> list[str]:
    """What "Always remove location" could not do, for the files that are in question."""
    counts = Counter(filter(None, caveats))
    return [
        single if of_one_file else several.format(count(counts[caveat], "file"))
        for caveat, (single, several) in _CAVEATS.items()
        if counts[caveat]
    ]


def percent(score: float) -> int:
    """Rounded down, so that a score just under the threshold is never shown as 50."""
    return math.floor(round(score * 100, 6))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def safe_copies(number: int) -> str:
    return f"{number:,} safe {'copy' if number == 1 else 'copies'}"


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
