from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.errors import GuardError
from privacy_guard.lab.training import folds
from privacy_guard.lab.training.dataset import Example


def named(column, names):
    return [Example(Path("a"), n % 2 == 0, **{column: x}) for n, x in enumerate(names.split(","))]


@given(st.integers(5, 30), st.integers(5, 30), st.integers(0, 99))
def test_drawn_folds_hold_out_each_image_once(private, public, seed):
    examples = [Example(Path(), n < private) for n in range(private + public)]
    drawn = folds.folds_of(examples, seed)
    assert (np.sum(drawn, axis=0) == 1).all()
    assert all(fold[:private].any() and fold[private:].any() for fold in drawn)
    assert np.array_equal(drawn, folds.folds_of(examples, seed))


def test_a_published_split_tests_on_its_test_part_alone():
    [held_out] = folds.folds_of(named("fold", "train,val,test,test"), 0)
    assert held_out.tolist() == [False, False, True, True]


def test_sources_are_held_out_whole():
    assert np.array_equal(folds.by_source(named("source", "x,y,x")), [[1, 0, 1], [0, 1, 0]])


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("1,", "has no fold"),
        ("1,1", "in one fold"),
        ("1,2,1,2", "beside a held-out part is public"),
        ("1,1,2,2", "2 training images beside a held-out part, fewer than k = 3"),
    ],
)
def test_bad_folds_are_named(names, cause):
    examples = named("fold", names)
    with pytest.raises(GuardError, match=cause):
        folds.fewest_trained_on(examples, folds.folds_of(examples, 0), clusters=3)
