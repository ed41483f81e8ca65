"""Fit resources/text/meaning.onnx, on the examples and on real screenshots."""

import csv
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from sklearn.cluster import KMeans
from sklearn.linear_model import LogisticRegression
from torch import Tensor, nn

from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.findings.text.layout import Layout
from privacy_guard.findings.text.lexicon import FOLDER
from privacy_guard.findings.text.lines import Line
from privacy_guard.findings.text.meaning import Evidence, evidence
from privacy_guard.findings.text.tagger import tag
from privacy_guard.lab.reading.corpus import HARMLESS, LANGUAGES, examples
from privacy_guard.lab.reading.invented import Page
from privacy_guard.lab.reading.to_onnx import export
from privacy_guard.report import CONTENTS

PHRASES_FILE = FOLDER / "screens.csv"
PHRASE_VECTORS_FILE = PHRASES_FILE.with_suffix(".npz")

_TOPICS = 512
# The cosine from which a word counts towards a topic.
_NEAR = 0.4
_PENALTY, _EXAMPLE_WEIGHT, _PRIVATE_WEIGHT = 0.2, 0.4, 3
# Added to the sum of the counts, so that a few words say less than a page of them.
_DOUBT = 60
# A few cropped lines have no look to speak of, so they get a second opinion that trusts its words.
_NOTE_DOUBT, _LOOK_IN_A_NOTE, _PAGE_IN_NOTES = 3, 0.5, 0.7
_FACT_WEIGHT = 0.3
# A byline, a date or a price makes no page private.
_ON_ANY_PAGE = ("{name}", "{name}", "{date}", "{date}", "{time}", "{amount}", "{town}", "{number}")
_PROGRAM_PAGES = 50
# SigLIP's own scale, and how far the look may move the log-odds.
_SHARPNESS, _MOST_FOR_LOOK = 100, 3.0
_LOOK_IN_NAMING = 0.6
_BAR = -0.4


class Sample(NamedTuple):
    seen: Evidence
    is_private: bool
    content: str = ""
    """Only of the examples."""
    is_note: bool = False


def seen_in(lines: Sequence[Line]) -> Evidence:
    return evidence(lines, list(tag(Layout(lines))) if lines else [])


def invented() -> Iterator[Sample]:
    random = Random(0)
    for language in LANGUAGES:
        for content, rows in examples(language).screens:
            for extra in ([], random.sample(_ON_ANY_PAGE, 2)):
                (page := Page(language, random)).add_screen([*rows, *extra])
                yield Sample(seen_in(page.lines), content != HARMLESS, content, len(rows) == 1)
        for _ in range(_PROGRAM_PAGES):
            (page := Page(language, random)).add_program(random.randint(4, 20))
            yield Sample(seen_in(page.lines), False, HARMLESS)


def read_phrases() -> list[dict[str, str]]:
    with PHRASES_FILE.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


class Reader(nn.Module):
    """Counts the words near each topic, and weighs that with the facts and the look."""

    topics: Tensor
    phrases: Tensor

    def __init__(self, samples: Sequence[Sample]) -> None:
        super().__init__()
        words = np.unique(np.vstack([each.seen.words for each in samples]), axis=0)
        centres = KMeans(_TOPICS, n_init=1, random_state=0).fit(unit_rows(words)).cluster_centers_
        self.register_buffer("topics", _tensor(unit_rows(centres)))
        self.register_buffer("phrases", _tensor(np.load(PHRASE_VECTORS_FILE)["embeddings"]))
        groups = [row["group"] for row in read_phrases()]
        self._private = [[n for n, g in enumerate(groups) if g == content] for content in CONTENTS]
        self._harmless = [n for n, group in enumerate(groups) if group not in CONTENTS]
        width = _TOPICS + len(samples[0].seen.facts)
        self.verdict, self.note = nn.Linear(width, 1), nn.Linear(width, 1)
        self.content = nn.Linear(width, len(CONTENTS))

    def nearness(self, words: Tensor) -> Tensor:
        return torch.relu(nn.functional.normalize(words, dim=1) @ self.topics.T - _NEAR)

    def forward(self, words: Tensor, facts: Tensor, look: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """The log-odds as a page and as a note, each content's chance, and each word's pull."""
        nearness, fits = self.nearness(words), _SHARPNESS * self.phrases @ look
        kinds = torch.stack([fits[rows].logsumexp(0) for rows in self._private])
        lead = kinds.logsumexp(0) - fits[self._harmless].logsumexp(0)
        lead = lead.clip(-_MOST_FOR_LOOK, _MOST_FOR_LOOK)
        as_page, as_note = (_described(nearness, facts, doubt) for doubt in (_DOUBT, _NOTE_DOUBT))
        page, note = self.verdict(as_page) + lead, self.note(as_note) + _LOOK_IN_A_NOTE * lead
        contents = (self.content(as_note) + _LOOK_IN_NAMING * kinds).softmax(0)
        return torch.cat([page, note]) - _BAR, contents, nearness @ self.verdict.weight[0, :_TOPICS]

    @torch.no_grad()
    def fit(self, made_up: Sequence[Sample], real: Sequence[Sample]) -> None:
        samples = [*made_up, *real]
        seen = [(self.nearness(_tensor(s.seen.words)), _tensor(s.seen.facts)) for s in samples]
        as_pages, as_notes = (
            np.array([_described(*each, doubt).numpy() for each in seen])
            for doubt in (_DOUBT, _NOTE_DOUBT)
        )
        private = np.array([each.is_private for each in samples])
        weights = np.where(private, _PRIVATE_WEIGHT, 1.0)
        weights[: len(made_up)] = _EXAMPLE_WEIGHT
        is_note = np.array([each.is_note for each in samples])
        _fill(self.verdict, as_pages, private, np.where(is_note, 0, weights))
        _fill(self.note, as_notes, private, np.where(is_note, 1, weights * _PAGE_IN_NOTES))
        named = [n for n, each in enumerate(samples) if each.content in CONTENTS]
        contents = [list(CONTENTS).index(samples[n].content) for n in named]
        _fill(self.content, as_notes[named], np.array(contents), np.ones(len(named)))

    def save(self, example: Evidence, file: Path) -> None:
        inputs = {"words": _tensor(example.words), "facts": _tensor(example.facts)}
        export(self, {**inputs, "look": self.phrases[0].clone()}, ["words"], file)


def _described(nearness: Tensor, facts: Tensor, doubt: float) -> Tensor:
    counts = nearness.sum(dim=0)
    return torch.cat([(counts / (counts.sum() + doubt)).sqrt(), _FACT_WEIGHT * facts])


def _fill(layer: nn.Linear, rows: Floats, labels: np.ndarray, weights: np.ndarray) -> None:
    fitted = LogisticRegression(alpha=_PENALTY, max_iter=1000).fit(
        rows, labels, sample_weight=weights
    )
    layer.weight.copy_(_tensor(fitted.coef_))
    layer.bias.copy_(_tensor(fitted.intercept_))


def _tensor(values: Floats) -> Tensor:
    return torch.tensor(values, dtype=torch.float32)
