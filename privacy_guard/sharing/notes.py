"""What a safe copy no longer has and what remains, in words."""

from collections import Counter
from collections.abc import Sequence

from privacy_guard import wording
from privacy_guard.checking.results import SafeCopy
from privacy_guard.report import ALL_TEXT, IDENTITY, FindingKind, Report, Verdict

_COVERED: dict[str, str] = {
    FindingKind.FACE: "faces",
    FindingKind.PLATE: "number plates",
    FindingKind.SCREEN: "screens",
    IDENTITY: "the document’s details",
    "bank_card": "the card’s details",
    "chat": "the messages",
    "ticket": "the ticket’s details",
    "prescription": "the medical details",
    "conversation": "the messages",
    "mail": "the messages",
    "health": "the medical details",
    "calendar": "the appointments",
    "diary": "the notes",
    ALL_TEXT: "all lines of text",
}
_STILL_SHOWS = {
    "children": "a child",
    "portrait": "a person close up",
    "health": "something medical",
    "home": "the inside of a home",
    "identity": "an identity document",
    "plate": "a number plate",
}


def copy_notes(copy: SafeCopy) -> list[str]:
    return [removed_note(copy.removed, copy.covered), remains_note(copy.report)]


def removed_note(removed: Sequence[str], covered: int) -> str:
    parts = [f"Removed: {wording.listed(removed)}."] if removed else []
    parts += [f"Covered: {wording.count(covered, 'area')}."] if covered else []
    return " ".join(parts) or "There was nothing to remove."


def remains_note(copy: Report) -> str:
    """`copy` is the safe copy's own report, after the policy."""
    left = [note for note in (_look(copy), _findings(copy), _bare(copy)) if note]
    if not copy.warn and (reason := wording.because(copy)):
        left.insert(0, reason)
    return " ".join(filter(None, [_covered(copy), *(left or [_all_clear(copy)])]))


def _covered(copy: Report) -> str:
    # All text includes the text on any document.
    subjects = [s for s in copy.covered if s != ALL_TEXT or len(copy.covered) == 1]
    names = wording.listed(list(dict.fromkeys(_COVERED[subject] for subject in subjects)))
    return f"{wording.capital(names)} are covered." if names else ""


def _look(copy: Report) -> str:
    if not copy.warn or copy.warns_of_findings_alone:
        return ""
    shown = [
        _STILL_SHOWS.get(name) or wording.CATEGORY_NAMES.get(name, name)
        for name in wording.warning_categories(copy)
    ]
    if shown:
        return f"It still shows {wording.listed(shown)}."
    is_private = copy.verdict is Verdict.PRIVATE
    return f"The copy {'still looks private' if is_private else 'may still be private'}."


def _findings(copy: Report) -> str:
    names = wording.finding_names(copy) if copy.warn else []
    return f"Still in the copy: {wording.listed(names)}." if names else ""


def _bare(copy: Report) -> str:
    """As many as one frame shows, since an animation shows the same face again and again."""
    numbers: dict[FindingKind, int] = {}
    for (kind, _), number in Counter((f.kind, f.frame) for f in copy.findings).items():
        if kind in (FindingKind.FACE, FindingKind.PLATE):
            numbers[kind] = max(number, numbers.get(kind, 0))
    things = [wording.count(n, wording.FINDING_NAMES[kind]) for kind, n in numbers.items()]
    verb = "is" if sum(numbers.values()) == 1 else "are"
    return f"{wording.listed(things)} {verb} not covered." if things else ""


def _all_clear(copy: Report) -> str:
    if not copy.is_thorough:
        return "Checked again: it gives no warning. Faces and plates were not looked for."
    return f"Checked again: nothing {'else ' if copy.covered else ''}private was found."
