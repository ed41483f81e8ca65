from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_info, threadpool_limits

from privacy_guard.classifier.model import Assessment
from privacy_guard.lab.training.dataset import Dataset, Example
from privacy_guard.lab.training.evaluate import SourceFigures, measure, out_of_fold
from privacy_guard.lab.training.fit import fit
from privacy_guard.lab.training.recipes import Recipe
from privacy_guard.report import Tag, Tags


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


def test_fitting_takes_one_blas_thread_and_gives_the_others_back(monkeypatch):
    def threads():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    def watched(*arguments):
        during.update(threads())
        return usual(*arguments)

    during, usual = set(), LogisticRegression.fit
    monkeypatch.setattr(LogisticRegression, "fit", watched)
    examples = [Example(Path(), n % 2 == 0) for n in range(12)]
    data = Dataset(examples, {"siglip2.pooled": np.random.default_rng(0).normal(size=(12, 768))})
    with threadpool_limits(2, "blas"):
        before = threads()
        fit(data, Recipe(("siglip2.pooled",), clusters=4))
        assert (during, threads()) == ({1}, before)
