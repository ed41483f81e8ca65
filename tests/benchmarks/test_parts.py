"""The benchmark is too slow for CI, so a rename could break it unnoticed."""

import importlib

import pytest

from tests.benchmarks.__main__ import PARTS


@pytest.mark.parametrize("name", PARTS)
def test_each_part_can_be_imported(name):
    assert callable(importlib.import_module(f"tests.benchmarks.{name}").main)
