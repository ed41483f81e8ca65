from pathlib import Path

import numpy as np
import pytest

from privacy_guard.classifier.model import Assessment
from privacy_guard.errors import GuardError
from privacy_guard.report import Tag, Tags
from privacy_guard.training.dataset import Dataset
from privacy_guard.training.evaluate import assign_folds, measure, out_of_fold
from privacy_guard.training.labels import Example
from privacy_guard.training.recipes import Recipe


def test_figures_on_a_worked_example():
    def shown(score, *words):
        return Assessment(score, {"children": score}, Tags(tuple(Tag(w, 1, 1) for w in words)))

    child, other = Example(Path(), True, 3, "children"), Example(Path(), False, 0)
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


def test_random_labels_cannot_be_predicted_out_of_fold():
    random = np.random.default_rng(0)
    examples = [Example(Path(), bool(label)) for label in random.integers(0, 2, 150)]
    data = Dataset(examples, {"siglip2.pooled": random.normal(size=(150, 768))})
    found = out_of_fold(data, Recipe(("siglip2.pooled",), clusters=100))
    assert measure(data, found).auc < 0.62


@pytest.mark.parametrize(("folds", "cause"), [("1,", "has no fold"), ("1,1", "in one fold")])
def test_bad_folds_are_named(folds, cause):
    with pytest.raises(GuardError, match=cause):
        assign_folds([Example(Path("a"), True, fold=fold) for fold in folds.split(",")], 0)
