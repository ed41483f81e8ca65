"""What the detector looks for, as OWL-ViT's embeddings of phrases. They ship with the app."""

import csv
from enum import StrEnum, auto
from functools import cache

import numpy as np

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import sigmoid
from privacy_guard.classifier.vocabulary import read_words, stored_embeddings

OBJECTS_FILE = paths.bundled("resources") / "objects.csv"

# The detector knows these tags better by other words.
_SENSES = {
    "face": "human face",
    "portrait": "human face",
    "people": "person",
    "license plate": "vehicle registration plate",
    "toast": "wine glass",
}


class Label(StrEnum):
    FACE = auto()
    HEAD = auto()
    PLATE = auto()
    DOCUMENT = auto()
    """An identity document or a bank card. The detector is poor at telling which."""
    SIGNATURE = auto()
    SCREEN = auto()
    PERSON = auto()
    VEHICLE = auto()
    ANIMAL = auto()


def read_objects() -> list[tuple[str, str]]:
    """Each phrase after what it stands for: first the labels, and then every concrete tag."""
    with OBJECTS_FILE.open(encoding="utf-8", newline="") as file:
        labelled = [(row["label"], row["phrase"]) for row in csv.DictReader(file)]
    tags = dict.fromkeys(word.tag for word in read_words() if word.tag and word.tag_is_concrete)
    return labelled + [(_tag_key(tag), _SENSES.get(tag, tag)) for tag in tags]


def label_scores(meanings: Floats) -> dict[Label, Floats]:
    """For each label, each box's score from 0 to 1."""
    return {label: _scores(meanings, label) for label in Label}


def tag_scores(meanings: Floats, tag: str) -> Floats:
    return _scores(meanings, _tag_key(tag))


def _tag_key(tag: str) -> str:
    return f"tag {tag}"


def _scores(meanings: Floats, key: str) -> Floats:
    keys, embeddings = _embeddings()
    logits = meanings[:, :-1] @ embeddings[keys == key].T + meanings[:, -1:]
    return sigmoid(logits.max(axis=1, initial=-np.inf))


@cache
def _embeddings() -> tuple[np.ndarray, Floats]:
    keys, phrases = zip(*read_objects(), strict=True)
    return np.array(keys), stored_embeddings(OBJECTS_FILE, phrases)
