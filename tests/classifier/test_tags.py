import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.classifier.storage import load_model


@pytest.fixture(scope="module")
def tagger():
    return load_model("default").tagger


def names_for(tagger, present, private):
    presence = np.array([present.get(word.name, 0.0) for word in tagger.words])
    tags = tagger.explain(presence, private)
    return [tag.name for tag in (*tags.abstract, *tags.concrete)]


@given(st.integers(0, 10**6), st.floats(0.001, 0.2), st.booleans())
def test_tags_are_present_drivers_ranked_and_few(tagger, seed, density, private):
    random = np.random.default_rng(seed)
    size = len(tagger.words)
    tags = tagger.explain(random.random(size) * (random.random(size) < density), private)
    words = {word.name: word for word in tagger.words}
    for concrete, shown in enumerate((tags.abstract, tags.concrete)):
        assert len(shown) <= 5
        assert all(words[tag.name].concrete == concrete for tag in shown)
        assert all(tag.presence >= 0.5 and (tag.weight > 0) == private for tag in shown)
        pulls = [abs(tag.presence * tag.weight) for tag in shown]
        assert pulls == sorted(pulls, reverse=True)
    groups = [words[tag.name].group for tag in (*tags.abstract, *tags.concrete)]
    assert len(set(groups)) == len(groups)


def test_a_toddler_by_a_flower_is_explained_by_the_child(tagger):
    present = {"child": 0.8, "children": 0.85, "kid": 0.8, "poppy": 1.0}
    assert names_for(tagger, present, private=True) == ["child"]
    assert names_for(tagger, present, private=False) == ["poppy"]


def test_a_word_that_training_hardly_saw_can_explain(tagger):
    assert names_for(tagger, {"credit card": 0.9}, private=True) == ["credit card"]
