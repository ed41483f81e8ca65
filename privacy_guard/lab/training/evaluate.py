"""Figures for a classifier, only ever from images that it was not fitted on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score

from privacy_guard.arrays import Flags, Floats
from privacy_guard.classifier.model import Assessment
from privacy_guard.classifier.vocabulary import read_words
from privacy_guard.lab.training.dataset import Dataset
from privacy_guard.lab.training.fit import fit
from privacy_guard.lab.training.recipes import Recipe
from privacy_guard.report import THRESHOLD

MIN_IMAGES_FOR_MEAN = 30
TOP_TAGS = 3

_BAND_EDGES = (0.0, 0.1, 0.3, 0.5, 0.7, 0.9, 1.0)


@dataclass(frozen=True)
class CategoryFigures:
    images: int
    called_private: float
    recognised: float
    """The share for which this category's own score reached the threshold."""
    tagged: float
    """The share with a word of this category among the top three tags of either kind."""


@dataclass(frozen=True)
class SourceFigures:
    images: int
    private: int
    caught: float | None
    false_alarms: float | None


@dataclass(frozen=True)
class Band:
    """The images whose score lies between the last band's limit and `up_to`."""

    up_to: float
    images: int
    mean_score: float
    private: float
    private_if_balanced: float


@dataclass(frozen=True)
class Figures:
    images: int
    balanced_accuracy: float
    f1_macro: float
    auc: float | None
    called_private_by_score: dict[int, float]
    categories: dict[str, CategoryFigures]
    mean_tagged: float | None
    """The mean of `tagged` over the categories with 30 or more images."""
    tags_agree: float
    sources: dict[str, SourceFigures]
    calibration: list[Band]


def out_of_fold(
    data: Dataset,
    recipe: Recipe,
    folds: Sequence[Flags],
    on_step: Callable[[int, int], None] = lambda done, total: None,
) -> list[Assessment]:
    """One for each image that some fold holds out, in the data's order."""
    found: dict[int, Assessment] = {}
    for done, held_out in enumerate(folds):
        on_step(done, len(folds))
        assessments = fit(data.subset(~held_out), recipe).assess(data.subset(held_out).features)
        found.update(zip(np.flatnonzero(held_out).tolist(), assessments, strict=True))
    return [found[row] for row in sorted(found)]


def measure(data: Dataset, assessments: Sequence[Assessment]) -> Figures:
    truth, labels, scores, sources = data.private, data.categories, data.scores, data.sources
    called = np.array([assessment.private for assessment in assessments])
    categories = {
        name: _category_figures(name, list(compress(assessments, labels == name)))
        for name in sorted(set(labels[truth].tolist()) - {""})
    }
    tagged = [c.tagged for c in categories.values() if c.images >= MIN_IMAGES_FOR_MEAN]
    recalls = [(called[truth == side] == side).mean() for side in np.unique(truth)]
    both = len(recalls) == 2
    return Figures(
        images=len(truth),
        balanced_accuracy=float(np.mean(recalls)),
        f1_macro=float(f1_score(truth, called, average="macro")),
        auc=float(roc_auc_score(truth, [a.score for a in assessments])) if both else None,
        called_private_by_score={
            int(score): float(called[scores == score].mean())
            for score in np.unique(scores[scores >= 0])
        },
        categories=categories,
        mean_tagged=float(np.mean(tagged)) if tagged else None,
        tags_agree=float(np.mean([a.tags_agree for a in assessments])),
        sources={
            name: _source_figures(truth[sources == name], called[sources == name])
            for name in sorted(set(sources.tolist()) - {""})
        },
        calibration=_calibration(truth, np.array([a.score for a in assessments])),
    )


def _category_figures(name: str, assessments: Sequence[Assessment]) -> CategoryFigures:
    words = {word.tag for word in read_words() if word.category == name}
    tops = [(*a.tags.abstract[:TOP_TAGS], *a.tags.concrete[:TOP_TAGS]) for a in assessments]
    return CategoryFigures(
        images=len(assessments),
        called_private=float(np.mean([a.private for a in assessments])),
        recognised=float(np.mean([a.categories.get(name, 0) >= THRESHOLD for a in assessments])),
        tagged=float(np.mean([any(tag.name in words for tag in top) for top in tops])),
    )


def _source_figures(truth: Flags, called: Flags) -> SourceFigures:
    def share(side: Flags) -> float | None:
        return float(called[side].mean()) if side.any() else None

    return SourceFigures(len(truth), int(truth.sum()), share(truth), share(~truth))


def _calibration(truth: Flags, scores: Floats) -> list[Band]:
    bands = np.digitize(scores, _BAND_EDGES[1:-1])
    # The classifier is fitted with balanced classes, and its score is meant in that sense.
    weights = 1 / np.bincount(truth)[truth.astype(int)]
    return [
        Band(
            up_to=_BAND_EDGES[band + 1],
            images=int(rows.sum()),
            mean_score=float(scores[rows].mean()),
            private=float(truth[rows].mean()),
            private_if_balanced=float(np.average(truth[rows], weights=weights[rows])),
        )
        for band in np.unique(bands)
        for rows in [bands == band]
    ]
