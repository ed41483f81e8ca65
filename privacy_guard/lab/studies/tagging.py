"""The tags that the tag study works on: SigLIP 2's, or another tagger's from files."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

import numpy as np

from privacy_guard.arrays import Flags, Floats
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.classifier.presence import word_logits
from privacy_guard.classifier.vocabulary import load_vocabulary, read_words
from privacy_guard.errors import ToolError
from privacy_guard.lab.training.images import Images
from privacy_guard.lab.training.labels import IMAGE_HEADINGS
from privacy_guard.lab.training.tables import Records, Table, by_column, number, optional, plain

CONCRETE_FROM = 4.75
MOST_TAGS = 25

_RATING_COLUMNS = {
    "word": ("word", "tag", "concept"),
    "rating": ("concm", "concreteness", "rating"),
}
_TAG_COLUMNS = {
    "file": IMAGE_HEADINGS,
    "tag": ("tag", "word", "concept"),
    "probability": ("probability", "prob", "confidence", "value", "score"),
}


@dataclass(frozen=True)
class Tagging:
    words: list[str]
    probabilities: Floats
    """(images, words). 0 where the tagger did not give the word."""


@dataclass(frozen=True)
class RatedTagging(Tagging):
    concrete: Flags
    ratings: Floats | None
    """Without a table of ratings, only the side of 4.75 is known."""


def siglip_tagging(embeddings: Floats) -> Tagging:
    vocabulary = load_vocabulary()
    logits = word_logits(vocabulary.embeddings, unit_rows(embeddings).T).T
    # SigLIP's own probability is low even for true words. This keeps its order and has nothing
    # to tune: an image's 25 best words get 0.5 or more.
    bar = np.partition(logits, -MOST_TAGS, axis=1)[:, [-MOST_TAGS]]
    probabilities = 1 / (1 + np.exp(bar - logits))
    return Tagging(
        [_word(word.name) for word in vocabulary.words], probabilities.astype(np.float32)
    )


def read_tagging(path: Path, files: Sequence[Path]) -> Tagging:
    """A row for each image and tag, or a row for each image with a column for each tag."""
    table, images = Table(path), Images(path.parent, files)
    rows = {file: row for row, file in enumerate(files)}
    columns: dict[str, Floats] = defaultdict(lambda: np.zeros(len(files), np.float32))
    matches: dict[str, list[Path]] = {}
    for line, cells in _tag_records(table):
        with table.at(line):
            name, word = cells["file"], _word(cells["tag"])
            if name not in matches:
                matches[name] = images.matches(name) or images.matches(PurePath(name).stem)
            if len(matches[name]) > 1:
                raise ValueError(f"“{name}” could be {matches[name][0]} or {matches[name][1]}")
            value = number(optional(cells["probability"]) or "0", "probability", 1)
            for file in matches[name] if value else ():
                # Two senses of a word can share a spelling, and so a rating.
                columns[word][rows[file]] = max(value, columns[word][rows[file]])
    if not columns:
        raise ToolError(
            f"{path} has tags for none of the labelled images.", "Name them as the labels do."
        )
    words = sorted(columns)
    return Tagging(words, np.column_stack([columns[word] for word in words]))


def _tag_records(table: Table) -> Records:
    found = table.headed(_TAG_COLUMNS, list(_TAG_COLUMNS))
    # A wide table may have "tag" and "value" among its thousands of words.
    if found and len(found[0]) < MOST_TAGS:
        yield from by_column(found[1], table.positions(found[0], _TAG_COLUMNS))
        return
    found = table.headed(_TAG_COLUMNS, ["file"])
    if not found:
        raise ToolError(
            f"{table.path} has no header row with a “file” (or “id”) column.",
            "Give it the columns file, tag and probability, or file and one for each tag.",
        )
    header, rows = found
    file = next(at for at, heading in enumerate(header) if plain(heading) in IMAGE_HEADINGS)
    for line, row in rows:
        for at, (word, cell) in enumerate(zip(header, row, strict=False)):
            if at != file and word and cell != "0":
                yield line, {"file": row[file], "tag": word, "probability": cell}


def read_ratings(path: Path) -> dict[str, float]:
    table = Table(path)
    records = table.records(_RATING_COLUMNS, list(_RATING_COLUMNS))
    if not records:
        raise ToolError(f"{path} has no header row with the columns “Word” and “Conc.M”.")
    ratings = {}
    for line, cells in records:
        with table.at(line):
            if optional(cells["rating"]):
                ratings[_word(cells["word"])] = number(cells["rating"], "rating", 5)
    return ratings


def rate(tagging: Tagging, ratings: dict[str, float] | None) -> RatedTagging:
    """Keeps the words whose side is known, from the ratings or else from our own vocabulary."""
    sides = {_word(word.name): word.concrete for word in read_words()}
    if ratings is not None:
        sides = {word: rating >= CONCRETE_FROM for word, rating in ratings.items()}
    words = [word for word in tagging.words if word in sides]
    concrete = np.array([sides[word] for word in words], dtype=bool)
    for kind, count in (("abstract", (~concrete).sum()), ("concrete", concrete.sum())):
        if not count:
            raise ToolError(
                f"None of the tags is known to be {kind}.", "Give ratings with --concreteness."
            )
    return RatedTagging(
        words,
        tagging.probabilities[:, [word in sides for word in tagging.words]],
        concrete,
        np.array([ratings[word] for word in words]) if ratings else None,
    )


def _word(cell: str) -> str:
    return " ".join(cell.lower().replace("_", " ").split())
