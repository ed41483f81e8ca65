"""Fit what the search for parts has learned. For developers.

python -m privacy_guard.lab.training.fit_parts DATA, where DATA holds everyday/ and screenshots/.
"""

import sys
from pathlib import Path
from random import Random

from privacy_guard import paths
from privacy_guard.arrays import Network
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.device import Device
from privacy_guard.lab.framing.framed import Stock, frame
from privacy_guard.lab.framing.layouts import LAYOUTS
from privacy_guard.lab.training import fit_looks, fit_ranking
from privacy_guard.lab.training.labels import read_labels
from privacy_guard.networks.catalog import backbones_for
from privacy_guard.networks.runtime import Runtime

# The other two folds, and every second screenshot, are left to test on.
_FOLDS = ("0", "1", "2")
_NO_PLAIN_PHOTOS = ("meme-templates", "screenshots-apps", "screenshots-webpii")
_OF_EACH_LAYOUT = 60


def refresh(data: Path, network: Network) -> None:
    examples = read_labels(data / "everyday").examples
    photos = [e.file for e in examples if e.fold in _FOLDS and e.source not in _NO_PLAIN_PHOTOS]
    stock, rng = Stock(photos, photos, sorted((data / "screenshots").glob("*.png"))[::2]), Random(0)
    layouts = enumerate(LAYOUTS * _OF_EACH_LAYOUT)
    drawn = [frame(layout, seed, rng.choice(photos), stock) for seed, layout in layouts]
    fit_ranking.refresh(map(fit_ranking.examples, drawn))
    fit_looks.refresh(fit_looks.lessons(stock, drawn), network)


if __name__ == "__main__":
    print("Learning how turned and framed pictures look. This takes about ten minutes.")
    siglip = backbones_for([EMBEDDING_LAYER], paths.models_dir())
    refresh(Path(sys.argv[1]), Runtime(siglip, Device.CPU))
