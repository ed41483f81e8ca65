"""From the views of a file, and the photos inside them, to its one verdict."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from privacy_guard.arrays import Features, Network
from privacy_guard.classifier.model import Assessment, Model
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.errors import UnreadableError
from privacy_guard.findings.concepts import Concepts
from privacy_guard.findings.parts.sights import MOST_PARTS, Sight, look_closer
from privacy_guard.media.medium import Part, View
from privacy_guard.report import THRESHOLD, WHOLE, Finding, FindingKind, Tags, found_in, named_in

# Each part is one more chance of a false alarm, so its log-odds fall by this times ln(parts).
# But a photo scores lower once it is shrunk and encoded again, which makes up for this many.
_DOUBT_OF_MANY, _FREE_PARTS = 0.35, 3
# A view that scores this much is private as a whole, and has no part to point at.
_BEYOND_DOUBT = 0.98
_IN_PRINT = {"text", "money"}


@dataclass(frozen=True)
class Seen:
    """One view, as the classifier saw it."""

    view: View
    concepts: Concepts
    parts: Sequence[Part]
    """The whole view first, and then each photo that was found inside it."""


@dataclass(frozen=True)
class Judgement:
    seen: Sequence[Seen]
    view: View
    part: Part
    assessment: Assessment
    """Of that part of that view, which is the most private."""
    categories: dict[str, float]
    """They count anywhere, since otherwise muting what one page shows would silence the others."""
    backing: dict[str, Tags]
    """A tag for each of them that was found, unless the assessment's own tags speak for it."""
    concepts: Sequence[Finding]
    is_only_print: bool = False
    """Whether all that looks private in it is print, so that reading can settle the matter."""
    is_complete: bool = True
    """False if the file has more photos inside its views than are judged."""

    def beside(self, read: Sequence[Finding], is_read: bool) -> list[Finding]:
        """What was read and the concepts together. Where both name a subject, one gives way."""
        if self.categories.get("identity", 0) >= THRESHOLD:
            read = [each for each in read if each.kind is not FindingKind.CONTENT]
        # The text of a page says better than its look what it is.
        contents = {each.detail.code for each in read if each.kind is FindingKind.CONTENT}
        settled = ["chat", *["ticket"] * any(f.warn for f in read)] if is_read or contents else []
        if "health" in contents and self.is_only_print:
            settled.append("prescription")
        return [*read, *(each for each in self.concepts if each.detail.code not in settled)]


class _Judged(NamedTuple):
    sight: Sight
    assessment: Assessment
    concepts: Concepts


def judge(views: Sequence[View], features: Features, model: Model, network: Network) -> Judgement:
    """`features` has one row for each view. Raises `UnreadableError`."""
    rows = [{name: layer[[n]] for name, layer in features.items()} for n in range(len(views))]
    plain = _assess([Sight(n, Part(WHOLE), row) for n, row in enumerate(rows)], model)
    top = _most_private(plain)
    # Once the file is private, all that is left to learn is which part to point at.
    wanted = [top] if top.assessment.private else plain
    most = 0 if top.assessment.score >= _BEYOND_DOUBT else MOST_PARTS
    if _is_print(top):  # Reading may clear its text, but not a photo that stands in it.
        wanted, most = plain, MOST_PARTS
    closer = look_closer(views, [each.sight for each in wanted], network, most)
    turned = _assess(closer.turned, model)
    parts = _assess(closer.parts, doubting(model, len(closer.parts)))

    wholes = {each.sight.view: each for each in (*plain, *turned)}
    seen = [
        Seen(view, wholes[n].concepts, [wholes[n].sight.part, *_parts_of(n, parts)])
        for n, view in enumerate(views)
    ]
    # A view also counts as it came, so that a wrong turn can't hide it.
    best = _most_private([*plain, *turned, *parts])
    part = best.sight.part if best.sight.part.box != WHOLE else seen[best.sight.view].parts[0]
    counted = [best, *plain, *turned, *(each for each in parts if each.assessment.private)]
    categories = {
        name: max(each.assessment.categories[name] for each in counted)
        for name in best.assessment.categories
    }
    explained = named_in(best.assessment.categories) if best.assessment.private else []
    backing = {
        name: tags
        for each in reversed(counted)
        for name, tags in each.assessment.backing.items()
        if name not in explained
    }
    named = _named([*plain, *turned, *parts], views)
    view = views[best.sight.view]
    is_only_print = closer.is_complete and all(
        _is_print(each) for each in counted[1:] if each.assessment.private or each is best
    )
    return Judgement(
        seen,
        view,
        part,
        best.assessment,
        categories,
        backing,
        named,
        is_only_print,
        closer.is_complete,
    )


def _is_print(judged: _Judged) -> bool:
    found = found_in(judged.assessment.categories)
    return found <= _IN_PRINT and (judged.concepts.is_page or "text" in found)


def doubting(model: Model, parts: int) -> Model:
    """The classifier for one part among that many."""
    bias = model.verdict.bias - _DOUBT_OF_MANY * math.log(max(parts, 1) / _FREE_PARTS)
    return replace(model, verdict=replace(model.verdict, bias=bias))


def _assess(sights: Sequence[Sight], model: Model) -> list[_Judged]:
    judged = [
        _Judged(each, model.assess(each.features)[0], Concepts(each.features[EMBEDDING_LAYER][0]))
        for each in sights
    ]
    if not all(0 <= each.assessment.score <= 1 for each in judged):
        raise UnreadableError("score_invalid")
    return judged


def _most_private(judged: Iterable[_Judged]) -> _Judged:
    return max(judged, key=lambda each: each.assessment.score)


def _parts_of(view: int, judged: Iterable[_Judged]) -> list[Part]:
    return [each.sight.part for each in judged if each.sight.view == view]


def _named(judged: Iterable[_Judged], views: Sequence[View]) -> list[Finding]:
    """A concept of a whole view is named once. One of a part is named for each, with its box."""
    first: dict[str, Finding] = {}
    boxed = []
    for sight, _, concepts in judged:
        for finding in concepts.findings(views[sight.view].index):
            if sight.part.box == WHOLE:
                first.setdefault(finding.detail.code, finding)
            else:
                boxed.append(replace(finding, box=sight.part.box))
    return [*first.values(), *boxed]
