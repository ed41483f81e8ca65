"""A small network says of each word which personal detail it is part of, if any."""

from collections.abc import Iterator
from enum import StrEnum, auto
from functools import cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from onnxruntime import InferenceSession

from privacy_guard.findings.text.layout import Layout
from privacy_guard.findings.text.lexicon import FOLDER
from privacy_guard.findings.text.tokens import encode
from privacy_guard.networks.onnx_engine import open_session

TAGGER_FILE = FOLDER / "tagger.onnx"
# A needless cover costs less than a detail that stays readable.
_TAGGED_FROM = 0.3


class Detail(StrEnum):
    """In the order of the tagger's outputs."""

    NONE = auto()
    NAME = auto()
    USER = auto()
    STREET = auto()
    TOWN = auto()
    POSTCODE = auto()
    EMAIL = auto()
    PHONE = auto()
    BIRTH = auto()
    ACCOUNT = auto()
    CARD = auto()
    CVV = auto()
    EXPIRY = auto()
    ID = auto()
    BOOKING = auto()
    CODE = auto()
    PASSWORD = auto()
    KEY = auto()
    AMOUNT = auto()
    """Of money. It is personal only on a page about somebody's money."""


DETAILS = list(Detail)


class Tagged(NamedTuple):
    detail: Detail
    line: int
    span: tuple[int, int]
    chance: float
    """That it is this detail."""
    certainty: float
    """That it is any."""


def tag(layout: Layout) -> Iterator[Tagged]:
    tokens, encoded = encode(layout)
    [chances] = _tagger().run(None, encoded.inputs())
    is_word = np.array([token.end > token.start for token in tokens])
    is_tagged = is_word & (1 - chances[:, 0] >= _TAGGED_FROM)
    best = np.where(is_tagged, chances[:, 1:].argmax(axis=1) + 1, 0)
    for number, run in groupby(range(len(tokens)), best.__getitem__):
        if number:
            places = list(run)
            first, last = tokens[places[0]], tokens[places[-1]]
            chance = float(chances[places, number].mean())
            certainty = 1 - float(chances[places, 0].mean())
            yield Tagged(DETAILS[number], first.line, (first.start, last.end), chance, certainty)


@cache
def _tagger() -> InferenceSession:
    return open_session(TAGGER_FILE, threads=1)
