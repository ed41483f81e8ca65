"""Which networks there are, and where their files lie."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from privacy_guard import paths

WEIGHTS_FILE = "model.safetensors"
PREPARED_FORMAT = 1

BOXES_LAYER, MEANINGS_LAYER = "owlvit.boxes", "owlvit.meanings"

_LAYERS = {
    "siglip2": ("siglip2.pooled", "siglip2.block10"),
    "resnet50": ("resnet50.47", "resnet50.avg_pool"),
    "owlvit": (BOXES_LAYER, MEANINGS_LAYER),
}


@dataclass(frozen=True)
class Backbone:
    name: str
    title: str
    layers: tuple[str, ...]
    repository: str
    revision: str
    size: int
    sha256: str
    """This and `size` are those of the stored file, which lacks the unused tensors."""
    folder: Path
    side: int
    """Of the square picture that it takes."""
    min_cosine: float = 0.99
    """How near an engine must come to the probe. A mean over patches is steadier than each one."""
    unused: Sequence[str] = ()
    """Tensors with one of these words in their name are not downloaded."""

    @property
    def weights(self) -> Path:
        return self.folder / WEIGHTS_FILE

    @property
    def prepared(self) -> Path:
        """The export that runs on a CPU."""
        return self.folder / f"prepared-{PREPARED_FORMAT}.onnx"

    @property
    def probe(self) -> Path:
        """A picture and its float32 features. Written last, so it marks a finished set-up."""
        return self.folder / f"probe-{PREPARED_FORMAT}.npz"

    @property
    def is_downloaded(self) -> bool:
        return self.weights.is_file() and self.weights.stat().st_size == self.size

    @property
    def is_prepared(self) -> bool:
        return self.prepared.is_file() and self.probe.is_file()


def all_backbones(models: Path) -> list[Backbone]:
    downloads = json.loads((paths.bundled("resources") / "downloads.json").read_bytes())
    return [
        Backbone(name=name, layers=layers, folder=models / name, **downloads[name])
        for name, layers in _LAYERS.items()
    ]


def backbones_for(layers: Iterable[str], models: Path) -> list[Backbone]:
    wanted = set(layers)
    return [backbone for backbone in all_backbones(models) if wanted & set(backbone.layers)]


def detector_backbone(models: Path) -> Backbone:
    [detector] = backbones_for([BOXES_LAYER], models)
    return detector
