import os

import pytest


def lacking(what):
    """Skip a test on a machine that lacks something. CI has it all, so there the test fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(what)
