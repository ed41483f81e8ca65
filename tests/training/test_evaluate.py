from pathlib import Path

import numpy as np
import pytest

from privacy_guard.classifier.model import Assessment
from privacy_guard.report import Tag, Tags
from privacy_guard.training.dataset import Dataset, Example
from privacy_guard.training.evaluate import SourceFigures, measure, out_of_fold
from privacy_guard.training.recipes import Recipe


def test_figures_on_a_worked_example():
    def shown(score, *words):
        return Assessment(score, {"children": score}, Tags(tuple(Tag(w, 1, 1) for w in words)))

    child, other = (
        Example(Path(), True, 3, "children", source="a"),
        Example(Path(), False, 0, source="b"),
    )
    figures = measure(
        Dataset([child, child, other, other, other, other], {}),
        [shown(0.9, "childhood"), shown(0.4, "fun", "play area", "sky", "childhood")]
        + [shown(score) for score in (0.6, 0.1, 0.1, 0.1)],
    )
    assert figures.balanced_accuracy == (1 / 2 + 3 / 4) / 2
    assert figures.auc == 7 / 8
    assert figures.called_private_by_score == {0: 1 / 4, 3: 1 / 2}
    assert figures.categories["children"].tagged == 1 / 2
    assert figures.mean_tagged is None
    assert figures.sources == {
        "a": SourceFigures(2, 2, 1 / 2, None),
        "b": SourceFigures(4, 0, None, 1 / 4),
    }
    bands = [(band.up_to, band.images, band.private) for band in figures.calibration]
    assert bands == [(0.3, 3, 0), (0.5, 1, 1), (0.7, 1, 0), (1.0, 1, 1)]


def test_calibration_also_counts_the_classes_as_equal():
    examples = [Example(Path(), private) for private in (True, False, False, False)]
    [band] = measure(Dataset(examples, {}), [Assessment(0.5, {}, Tags())] * 4).calibration
    assert (band.private, band.private_if_balanced) == pytest.approx((1 / 4, 1 / 2))


def test_random_labels_cannot_be_predicted_out_of_fold():
    random = np.random.default_rng(0)
    examples = [Example(Path(), bool(label)) for label in random.integers(0, 2, 100)]
    data = Dataset(examples, {"siglip2.pooled": random.normal(size=(100, 768))})
    half = np.arange(100) < 50
    found = out_of_fold(data, Recipe(("siglip2.pooled",), clusters=50), [half, ~half])
    assert measure(data, found).auc < 0.65
