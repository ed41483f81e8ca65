import pytest

from privacy_guard import Guard


@pytest.fixture
def guard(checker):
    made = Guard()
    made._checker = checker
    return made
