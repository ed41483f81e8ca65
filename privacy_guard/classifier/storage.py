"""A classifier on disk: one NumPy archive of plain arrays, with no pickle in it."""

import io
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from privacy_guard import paths
from privacy_guard.classifier.categories import Categories
from privacy_guard.classifier.cues import Cues
from privacy_guard.classifier.encoding import Codebook, Linear
from privacy_guard.classifier.model import Model
from privacy_guard.classifier.presence import Presence
from privacy_guard.classifier.tags import Tagger
from privacy_guard.classifier.vocabulary import load_vocabulary
from privacy_guard.errors import GuardError
from privacy_guard.store.files import write_private

FORMAT = 1
FILE_NAME = "classifier.npz"
SHIPPED = ("default", "paper")


def model_folder(name: str) -> Path:
    return paths.bundled("resources") / "classifiers" / name if name in SHIPPED else Path(name)


def save_model(model: Model, folder: Path) -> None:
    numbers: dict[str, np.ndarray] = {}
    linears = {
        "verdict": model.verdict,
        "categories": model.categories.linear,
        "tags": model.tagger.linear,
    }
    for part, linear in linears.items():
        numbers |= {f"{part}.weights": linear.weights, f"{part}.bias": linear.bias}
    for layer, book in model.codebooks.items():
        numbers |= {f"{layer}.offset": book.offset, f"{layer}.centroids": book.centroids}
    if model.cues:
        numbers |= {"cues.phrases": model.cues.phrases, "cues.topics": model.cues.topics}
    arrays: dict[str, Any] = {
        "format": FORMAT,
        "layers": list(model.codebooks),
        "categories.names": np.array(model.categories.names, dtype=str),
        "tags.names": [word.name for word in model.tagger.words],
        **{name: np.asarray(values, dtype=np.float32) for name, values in numbers.items()},
    }
    buffer = io.BytesIO()
    np.savez_compressed(buffer, **arrays)
    try:
        write_private(folder / FILE_NAME, buffer.getvalue())
    except OSError as error:
        raise GuardError("classifier_not_saved", folder=folder, cause=error) from error


def load_model(name: str) -> Model:
    """`name` is `default`, `paper` or a folder."""
    file = model_folder(name) / FILE_NAME
    if not file.is_file():
        raise GuardError("classifier_missing", name=name)
    try:
        with np.load(file) as stored:
            if stored["format"] > FORMAT:
                raise GuardError("classifier_newer", file=file)
            return _model(dict(stored))
    except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise GuardError("classifier_damaged", file=file) from error


def _model(arrays: dict[str, np.ndarray]) -> Model:
    def linear(part: str) -> Linear:
        return Linear(arrays[f"{part}.weights"], arrays[f"{part}.bias"])

    codebooks = {
        layer: Codebook(arrays[f"{layer}.offset"], arrays[f"{layer}.centroids"])
        for layer in arrays["layers"].tolist()
    }
    categories = Categories(tuple(arrays["categories.names"].tolist()), linear("categories"))
    # Weights are matched by name, so a classifier outlives changes to the vocabulary.
    vocabulary = load_vocabulary()
    weights = dict(zip(arrays["tags.names"].tolist(), arrays["tags.weights"], strict=True))
    tag_weights = np.array([weights.get(word.name, 0) for word in vocabulary.words])
    presence = Presence(vocabulary, categories.names)
    tagger = Tagger(vocabulary, presence, Linear(tag_weights, arrays["tags.bias"]))
    cues = Cues(arrays["cues.phrases"], arrays["cues.topics"]) if "cues.topics" in arrays else None
    return Model(codebooks, linear("verdict"), categories, tagger, cues)
