import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from privacy_guard.lab.studies import tag_study
from privacy_guard.lab.studies.mlp import Settings
from privacy_guard.lab.studies.tagging import RatedTagging

PRIVATE = np.arange(80) % 2 == 0
TRAIN = np.arange(80) < 60


def tagging_of(probabilities):
    width = probabilities.shape[1]
    return RatedTagging(
        [f"w{n}" for n in range(width)], probabilities, np.arange(width) % 2 == 1, None
    )


@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=20))
def test_f1_macro_matches_scikit_learn(pairs):
    truth, called = np.array([(True, False), *pairs]).T
    [found] = tag_study.f1_macro(tag_study.outcomes(truth, called[None]))
    assert found == pytest.approx(100 * f1_score(truth, called, average="macro"))


def test_held_out_images_touch_neither_selection_nor_tuning():
    random = np.random.default_rng(0)
    first = random.random((80, 60))
    second = np.where(TRAIN[:, None], first, random.random((80, 60)))
    found = [
        (
            tag_study.Selection(t, y, TRAIN).relevance.tolist(),
            tag_study.tune(t, y, TRAIN, trials=3, seed=0),
        )
        for t, y in ((tagging_of(first), PRIVATE), (tagging_of(second), PRIVATE == TRAIN))
    ]
    assert found[0] == found[1]


def test_each_kind_keeps_its_most_telling_tags(monkeypatch):
    monkeypatch.setattr(tag_study, "SELECTED", 2)
    probabilities = 0.1 + PRIVATE[:, None] * np.array([0.1, 0.2, 0.9, 0.3, 0.8, 0.0])
    chosen = tag_study.Selection(tagging_of(probabilities), PRIVATE, TRAIN).chosen
    assert {kind: words.tolist() for kind, words in chosen.items()} == {
        "abstract": [2, 4],
        "concrete": [3, 1],
        "combined": [2, 4],
    }


def test_an_image_short_of_one_kind_is_left_out_of_all():
    probabilities = np.full((80, 8), 0.5)
    probabilities[-3:, [1, 3]] = 0
    selection = tag_study.Selection(tagging_of(probabilities), PRIVATE, TRAIN)
    settings = Settings(0.01, 0.01, 1, 128, False)
    tested = [np.sum(selection.test("abstract", k, ~TRAIN, settings, [0])) for k in (2, 3, 5)]
    assert tested == [20, 17, 0]


def test_strong_pairs_match_the_definition():
    probabilities = np.random.default_rng(0).random((80, 76))
    tagging = tagging_of(probabilities)
    images = {word: set() for word in tagging.words}
    for image in range(60):
        for side in (0, 1):
            for word in sorted(range(side, 76, 2), key=lambda w: -probabilities[image, w])[:25]:
                images[f"w{word}"].add(image)
    expected = {
        (a, c)
        for a in tagging.words[::2]
        for c in tagging.words[1::2]
        if len(images[a] & images[c]) / len(images[a] | images[c]) > 0.5
    }
    found = tag_study.Selection(tagging, PRIVATE, TRAIN).strong_pairs()
    assert {(pair.abstract, pair.concrete) for pair in found} == expected != set()
