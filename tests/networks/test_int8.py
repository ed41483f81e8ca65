"""The prepared int8 network against float32, on everyday photos."""

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score

from privacy_guard.classifier.storage import load_model
from privacy_guard.device import Device
from privacy_guard.lab.training.dataset import Dataset
from privacy_guard.lab.training.features import AppExtractor, extract
from privacy_guard.lab.training.fit import fit
from privacy_guard.lab.training.folds import folds_of
from privacy_guard.lab.training.labels import read_labels
from privacy_guard.lab.training.recipes import RECIPES
from privacy_guard.networks.torch_engine import TorchEngine
from privacy_guard.report import THRESHOLD


class Float32(AppExtractor):
    version = "torch float32"

    def __init__(self, backbone):
        super().__init__(backbone, Device.CPU)
        self._engine = TorchEngine(backbone, "cpu")

    def __call__(self, pixels):
        return self._engine(pixels)


@pytest.fixture
def both(data, backbones, feature_cache):
    def load(step):
        examples, siglip = read_labels(data / "everyday").examples[::step], backbones["siglip2"]
        files = [example.file for example in examples]
        return [
            Dataset(examples, extract(files, [extractor], feature_cache).features)
            for extractor in (AppExtractor(siglip, Device.CPU), Float32(siglip))
        ]

    return load


def test_scores_stay_close_on_a_sample(both):
    small, exact = (load_model("default").scores(each.features) for each in both(step=280))
    assert np.abs(small - exact).mean() < 0.02


@pytest.mark.full
def test_verdicts_and_accuracy_out_of_fold(both):
    """Each runtime's features go through the classifiers that were fitted on the other folds."""
    small, exact = both(step=1)
    called = np.zeros((2, len(small.examples)), bool)
    for held_out in folds_of(small.examples, 0):
        model = fit(small.subset(~held_out), RECIPES["default"])
        for row, each in zip(called, (small, exact), strict=True):
            row[held_out] = model.scores(each.subset(held_out).features) >= THRESHOLD
    agreeing = np.mean(called[0] == called[1])
    ours, reference = (balanced_accuracy_score(small.private, row) for row in called)
    print(f"{agreeing:.2%} agree; balanced accuracy {ours:.4f} in int8, {reference:.4f} in float32")
    assert agreeing >= 0.985
    assert reference - ours <= 0.005
