"""Which layers each shipped classifier fuses."""

from dataclasses import dataclass
from enum import StrEnum


class RecipeName(StrEnum):
    DEFAULT = "default"
    PAPER = "paper"


@dataclass(frozen=True)
class Recipe:
    layers: tuple[str, ...]
    centred: tuple[int, ...] = ()
    """The positions of the layers that are centred on their training mean."""
    cues: bool = False
    emphasis: bool = False
    """Whether rare categories and clearly private images count for more."""
    clusters: int = 250
    seed: int = 0


RECIPES = {
    RecipeName.DEFAULT: Recipe(
        ("siglip2.pooled", "siglip2.block10"), centred=(0, 1), cues=True, emphasis=True
    ),
    RecipeName.PAPER: Recipe(("resnet50.47", "resnet50.avg_pool")),
}
