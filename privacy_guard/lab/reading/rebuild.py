"""Rebuild resources/text/. For developers: it needs the `study` extra and labelled screenshots."""

import csv
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from privacy_guard import paths
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.device import Device
from privacy_guard.findings.concepts import Concepts
from privacy_guard.findings.examination import Examination
from privacy_guard.findings.text.meaning import MEANING_FILE
from privacy_guard.lab.reading import distil, fit_meaning, fit_tagger
from privacy_guard.lab.reading.fit_meaning import Reader, Sample
from privacy_guard.lab.training.embed_words import embed
from privacy_guard.media.medium import network_input
from privacy_guard.media.opening import open_medium
from privacy_guard.media.source import Source
from privacy_guard.networks.catalog import backbones_for
from privacy_guard.networks.ocr import Ocr
from privacy_guard.networks.runtime import Runtime


class Screenshot(NamedTuple):
    row: dict[str, str]
    sample: Sample


def read_screenshots(folder: Path) -> list[Screenshot]:
    """Its labels.csv has the columns `file` and `private`."""
    network, ocr = Runtime(backbones_for([EMBEDDING_LAYER], paths.models_dir()), Device.AUTO), Ocr()
    found = []
    with (folder / "labels.csv").open(encoding="utf-8", newline="") as table:
        for row in csv.DictReader(table):
            view = open_medium(Source.file(folder / row["file"])).views()[0]
            examination = Examination(ocr, thorough=False)
            examination.add(
                view, Concepts(network(network_input(view.picture))[EMBEDDING_LAYER][0])
            )
            seen = fit_meaning.seen_in(examination.text)
            found.append(Screenshot(row, Sample(seen, row["private"] == "1")))
    return found


def embed_phrases() -> None:
    vectors = embed([row["phrase"] for row in fit_meaning.read_phrases()])
    np.savez_compressed(fit_meaning.PHRASE_VECTORS_FILE, embeddings=vectors.astype(np.float16))


def refresh_meaning(real: list[Sample]) -> None:
    reader = Reader(made_up := list(fit_meaning.invented()))
    reader.fit(made_up, real)
    reader.save(made_up[0].seen, MEANING_FILE)


if __name__ == "__main__":
    distil.refresh()
    fit_tagger.refresh()
    embed_phrases()
    refresh_meaning([each.sample for each in read_screenshots(Path(sys.argv[1]))])
