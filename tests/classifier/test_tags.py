import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.classifier.storage import load_model


@pytest.fixture(scope="module")
def tagger():
    return load_model("default").tagger


def names_for(tagger, present, private, **categories):
    presence = np.array([present.get(word.name, 0.0) for word in tagger.words])
    tags = tagger.explain(presence, private, categories)
    return [tag.name for tag in (*tags.abstract, *tags.concrete)]


@given(st.integers(0, 10**6), st.floats(0.001, 0.2), st.booleans())
def test_tags_are_present_drivers_ranked_and_few(tagger, seed, density, private):
    random = np.random.default_rng(seed)
    size = len(tagger.words)
    tags = tagger.explain(random.random(size) * (random.random(size) < density), private, {})
    concrete = {word.tag: word.tag_is_concrete for word in tagger.words}
    for side, shown in enumerate((tags.abstract, tags.concrete)):
        assert len({tag.name for tag in shown}) == len(shown) <= 5
        assert all(concrete[tag.name] == side for tag in shown)
        assert all(tag.presence >= 0.5 and (tag.weight > 0) == private for tag in shown)
        pulls = [abs(tag.presence * tag.weight) for tag in shown]
        assert private or pulls == sorted(pulls, reverse=True)


def test_each_named_category_has_a_tag_even_if_no_word_stands_out(tagger):
    for category in load_model("default").categories.names:
        [name] = names_for(tagger, {}, private=True, **{category: 0.9})
        assert category in {word.category for word in tagger.words if word.tag == name}


def test_the_reason_comes_before_what_is_beside_the_point(tagger):
    assert names_for(tagger, {"bagpipe": 0.9, "boy": 0.3}, True, children=0.9)[0] != "bagpipe"
    assert "license plate" in names_for(tagger, {"car": 0.9}, True, plate=0.9)


def test_a_word_for_a_thing_is_never_an_abstract_tag(tagger):
    things = {"person", "vehicle", "couch"}
    assert things <= {word.name for word in tagger.words}
    assert not things & {word.tag for word in tagger.words if not word.tag_is_concrete}


def test_a_toddler_by_a_flower_is_explained_by_the_child(tagger):
    present = {"child": 0.8, "children": 0.85, "kid": 0.8, "poppy": 1.0}
    assert names_for(tagger, present, private=True) == ["child"]
    assert names_for(tagger, present, private=False) == ["flower"]


def test_a_word_that_training_hardly_saw_can_explain(tagger):
    assert names_for(tagger, {"credit card": 0.9}, private=True) == ["credit card"]
