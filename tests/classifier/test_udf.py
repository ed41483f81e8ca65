import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from sklearn.utils.estimator_checks import parametrize_with_checks

from privacy_guard.classifier.encoding import initial_features, triangle
from privacy_guard.classifier.udf import UDFClassifier, UDFEncoder

ROWS = arrays(float, st.tuples(st.integers(1, 5), st.just(4)), elements=st.floats(-9, 9, width=32))


@given(ROWS, ROWS)
def test_triangle_encoding_matches_the_definition(features, centroids):
    expected = []
    for row in features:
        distances = [math.dist(row, centroid) for centroid in centroids]
        mean = sum(distances) / len(distances)
        expected.append([max(0, mean - distance) for distance in distances])
    np.testing.assert_allclose(triangle(features, centroids), expected, atol=1e-6)


@given(ROWS)
def test_initial_features_are_signed_roots_of_unit_length(rows):
    for row, found in zip(rows, initial_features(rows), strict=True):
        roots = [math.copysign(math.sqrt(abs(value)), value) for value in row]
        length = math.hypot(*roots) or 1
        np.testing.assert_allclose(found, [root / length for root in roots], atol=1e-9)


@parametrize_with_checks([UDFEncoder(3, random_state=0), UDFClassifier(6, Cs=(9,), random_state=0)])
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


def test_each_layer_has_its_own_codebook_and_only_named_ones_are_centred():
    X = np.random.default_rng(0).normal(3, 1, (50, 7))
    encoder = UDFEncoder(4, layer_widths=(3, 4), centred=(1,), random_state=0).fit(X)
    first, second = encoder.codebooks_
    assert not first.offset.any()
    np.testing.assert_allclose(second.offset, X[:, 3:].mean(axis=0))
    assert encoder.transform(X).shape == (50, 8)


def test_passthrough_columns_follow_the_codes_unchanged():
    X = np.random.default_rng(0).normal(size=(20, 6))
    found = UDFEncoder(3, passthrough=2, random_state=0).fit_transform(X)
    np.testing.assert_allclose(found[:, :3], UDFEncoder(3, random_state=0).fit_transform(X[:, :4]))
    np.testing.assert_array_equal(found[:, 3:], X[:, 4:])


def test_emphasis_moves_weight_within_a_class_and_not_between_classes():
    X = np.random.default_rng(0).normal(size=(60, 4))
    y = np.arange(60) < 20

    def logits(emphasis):
        return UDFClassifier(8, Cs=(9,), random_state=0).fit(X, y, emphasis).decision_function(X)

    np.testing.assert_allclose(logits(np.where(y, 5, 1)), logits(None), atol=1e-6)
    assert logits(np.where(np.arange(60) == 0, 20, 1))[0] > logits(None)[0] + 0.2


def test_wrong_widths_are_named():
    with pytest.raises(ValueError, match="add up to 5"):
        UDFEncoder(2, layer_widths=(2, 3)).fit(np.ones((4, 4)))
