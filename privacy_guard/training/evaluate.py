"""Figures for a classifier, only ever from images that it was not fitted on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from sklearn.metrics import f1_score, roc_auc_score
from sklearn.model_selection import StratifiedKFold

from privacy_guard.classifier.model import Assessment
from privacy_guard.classifier.vocabulary import read_words
from privacy_guard.errors import GuardError
from privacy_guard.report import THRESHOLD
from privacy_guard.training.dataset import Dataset
from privacy_guard.training.fit import fit
from privacy_guard.training.labels import Example
from privacy_guard.training.recipes import Recipe

FOLDS = 5
MIN_IMAGES_FOR_MEAN = 30
TOP_TAGS = 3


@dataclass(frozen=True)
class CategoryFigures:
    images: int
    called_private: float
    recognised: float
    """The share for which this category's own score reached the threshold."""
    tagged: float
    """The share with a word of this category among the top three tags of either kind."""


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


def assign_folds(examples: Sequence[Example], seed: int) -> np.ndarray:
    """The table's own folds, which can keep albums together, or else five stratified ones."""
    given = np.array([example.fold for example in examples])
    if (given != "").any():
        if (given == "").any():
            file = examples[int(np.argmax(given == ""))].file
            raise GuardError(f"{file.name} has no fold.", "Give every image a fold, or none.")
        if len(set(given)) < 2:
            raise GuardError("All images are in one fold.", "Use several, or drop the column.")
        return given
    private = np.array([example.private for example in examples])
    if min(private.sum(), (~private).sum()) < FOLDS:
        raise GuardError(f"Evaluation needs at least {FOLDS} private and {FOLDS} public images.")
    folds = np.zeros(len(examples), dtype=int)
    splits = StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(private, private)
    for fold, (_, held_out) in enumerate(splits):
        folds[held_out] = fold
    return folds


def out_of_fold(
    data: Dataset, recipe: Recipe, on_fold: Callable[[int, int], None] = lambda done, total: None
) -> list[Assessment]:
    folds = assign_folds(data.examples, recipe.seed)
    names = np.unique(folds)
    found: dict[int, Assessment] = {}
    for done, name in enumerate(names):
        on_fold(done, len(names))
        held_out = folds == name
        assessments = fit(data.subset(~held_out), recipe).assess(data.subset(held_out).features)
        found.update(zip(np.flatnonzero(held_out).tolist(), assessments, strict=True))
    return [found[row] for row in range(len(folds))]


def measure(data: Dataset, assessments: Sequence[Assessment]) -> Figures:
    truth, labels = data.private, data.categories
    called = np.array([assessment.private for assessment in assessments])
    scores = np.array([-1 if e.score is None else e.score for e in data.examples])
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
    )


def _category_figures(name: str, assessments: Sequence[Assessment]) -> CategoryFigures:
    words = {word.name for word in read_words() if word.category == name}
    tops = [(*a.tags.abstract[:TOP_TAGS], *a.tags.concrete[:TOP_TAGS]) for a in assessments]
    return CategoryFigures(
        images=len(assessments),
        called_private=float(np.mean([a.private for a in assessments])),
        recognised=float(np.mean([a.categories.get(name, 0) >= THRESHOLD for a in assessments])),
        tagged=float(np.mean([any(tag.name in words for tag in top) for top in tops])),
    )
