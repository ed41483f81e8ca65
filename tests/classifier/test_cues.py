import math

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.classifier.cues import load_cues, read_cues
from privacy_guard.classifier.storage import load_model

CUES, ROWS = load_cues(), read_cues()
TOPICS = sorted({row["topic"] for row in ROWS})


@given(st.integers(0, len(ROWS) - 1), st.floats(0.1, 30))
def test_a_phrase_gives_its_own_topic_at_any_length(phrase, length):
    [cues] = CUES.encode(length * CUES.phrases[[phrase]])
    assert TOPICS[cues[:-1].argmax()] == ROWS[phrase]["topic"]
    assert (cues[-1] > 1) == (ROWS[phrase]["side"] == "private")


def test_the_topics_shares_add_up_to_one():
    for cues in CUES.encode(np.random.default_rng(0).normal(size=(5, 768))):
        assert math.isclose(np.square(cues[:-1]).sum(), 1, abs_tol=1e-5)


def test_the_shipped_default_holds_the_listed_cues():
    shipped = load_model("default").cues
    np.testing.assert_allclose(shipped.phrases, CUES.phrases, atol=1e-6)
    np.testing.assert_array_equal(shipped.topics, CUES.topics)
