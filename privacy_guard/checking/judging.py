"""From the views of a file to its one verdict."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from privacy_guard.arrays import Features, Pixels
from privacy_guard.classifier.model import Assessment, Model
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.errors import UnreadableError
from privacy_guard.findings.concepts import Concepts
from privacy_guard.media.medium import Part, View
from privacy_guard.report import WHOLE, Finding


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
    concepts: Sequence[Finding]


def judge(
    views: Sequence[View], features: Features, model: Model, network: Callable[[Pixels], Features]
) -> Judgement:
    """`features` has one row for each view. Raises `UnreadableError`."""
    assessed = model.assess(features)
    if not all(0 <= each.score <= 1 for each in assessed):
        raise UnreadableError("score_invalid")
    whole = Part(WHOLE)
    rows = zip(views, features[EMBEDDING_LAYER], strict=True)
    seen = [Seen(view, Concepts(row), [whole]) for view, row in rows]
    found, view = max(zip(assessed, views, strict=True), key=lambda pair: pair[0].score)
    categories = {n: max(each.categories[n] for each in assessed) for n in found.categories}
    return Judgement(seen, view, whole, found, categories, _named(seen))


def _named(seen: Sequence[Seen]) -> list[Finding]:
    """Each concept once, in the first view that shows it."""
    first: dict[str, Finding] = {}
    for each in seen:
        for finding in each.concepts.findings(each.view.index):
            first.setdefault(finding.detail.code, finding)
    return list(first.values())
