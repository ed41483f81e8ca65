import numpy as np
import pytest

from privacy_guard.device import Device
from privacy_guard.errors import GuardError
from privacy_guard.lab.studies.backbones import from_hub, six_layers
from privacy_guard.lab.training.features import AppExtractor
from tests import pictures


def features(extractor, picture):
    return extractor(extractor.pixels(picture))


def test_the_six_layers_are_distinct_and_include_the_apps_two(backbones):
    six = features(six_layers(backbones["resnet50"], "cpu"), pictures.flower())
    assert [values.shape[1] for values in six.values()] == [512] * 5 + [2048]
    assert len({values.tobytes() for values in six.values()}) == 6
    assert all(values.min() >= 0 for values in six.values())
    app = features(AppExtractor(backbones["resnet50"], Device.CPU), pictures.flower())
    for layer in ("47", "avg_pool"):
        assert np.corrcoef(six[layer], app[f"resnet50.{layer}"])[0, 1] > 0.99


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "width"),
    [
        ("timm/resnet18.a1_in1k", 512),
        ("facebook/dinov2-small", 384),
        ("microsoft/resnet-50", 2048),
        ("google/vit-base-patch16-224", 768),
    ],
)
def test_a_hub_model_gives_the_same_features_each_time_it_is_loaded(name, width):
    first, second = (features(from_hub(name, "cpu"), pictures.flower())[name] for _ in range(2))
    assert first.shape == (1, width)
    assert np.array_equal(first, second)


def test_a_name_that_is_no_hub_id_is_refused():
    with pytest.raises(GuardError, match="a/b/c can't be loaded"):
        from_hub("a/b/c", "cpu")
