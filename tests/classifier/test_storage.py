import numpy as np
import pytest

from privacy_guard.classifier.storage import FILE_NAME, load_model, model_folder, save_model
from privacy_guard.errors import GuardError

SHIPPED = model_folder("default") / FILE_NAME


def rewritten(folder, **changes):
    np.savez(folder / FILE_NAME, **(dict(np.load(SHIPPED)) | changes))
    return str(folder)


def test_a_saved_model_gives_the_same_assessments(tmp_path):
    model = load_model("default")
    save_model(model, tmp_path / "new" / "folder")
    random = np.random.default_rng(0)
    features = {layer: random.normal(size=(3, 768)) for layer in model.needs}
    assert load_model(str(tmp_path / "new" / "folder")).assess(features) == model.assess(features)


def test_the_shipped_models_fuse_two_layers_of_250():
    for name, layers in {
        "default": ["siglip2.pooled", "siglip2.block10"],
        "paper": ["resnet50.47", "resnet50.avg_pool"],
    }.items():
        model = load_model(name)
        assert list(model.codebooks) == layers
        assert model.verdict.weights.shape == (
            500 + (model.cues.topics.shape[1] if model.cues else 0),
        )


def test_a_model_from_another_vocabulary_still_opens(tmp_path):
    folder = rewritten(tmp_path, **{"tags.names": ["gone", "child"], "tags.weights": [1.0, 2.0]})
    tagger = load_model(folder).tagger
    kept = {w.name: x for w, x in zip(tagger.words, tagger.linear.weights, strict=True) if x}
    assert kept == {"child": 2.0}


def test_a_newer_format_is_named(tmp_path):
    with pytest.raises(GuardError, match="newer version"):
        load_model(rewritten(tmp_path, format=2))


def test_pickles_are_never_loaded(tmp_path):
    with pytest.raises(GuardError, match="damaged"):
        load_model(rewritten(tmp_path, layers=np.array([{}], dtype=object)))


@pytest.mark.parametrize("length", [0, 3, 5000])
def test_a_cut_file_is_named(tmp_path, length):
    (tmp_path / FILE_NAME).write_bytes(SHIPPED.read_bytes()[:length])
    with pytest.raises(GuardError, match="damaged"):
        load_model(str(tmp_path))
