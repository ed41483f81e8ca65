"""Which images are held out together. A fold is a mask of them; the rest are trained on."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from sklearn.model_selection import StratifiedKFold

from privacy_guard.arrays import Flags
from privacy_guard.errors import ToolError
from privacy_guard.lab.training.dataset import Example

FOLDS = 5
TEST = "test"

_PUBLISHED_SPLIT = {"train", "training", "val", "valid", "validation", TEST}


def require_trainable(examples: Sequence[Example], clusters: int = 1, where: str = "") -> None:
    if len({example.private for example in examples}) == 1:
        label = "private" if examples[0].private else "public"
        raise ToolError(f"Every training image{where} is {label}.", "Training needs both kinds.")
    if len(examples) < clusters:
        raise ToolError(
            f"There are {len(examples)} training images{where}, fewer than k = {clusters}.",
            "Add images, or lower k with --clusters.",
        )


def fewest_trained_on(
    examples: Sequence[Example], folds: Sequence[Flags], clusters: int = 1
) -> int:
    """Refuses folds that leave too little to train on."""
    for held_out in folds:
        require_trainable(list(compress(examples, ~held_out)), clusters, " beside a held-out part")
    return min(int((~held_out).sum()) for held_out in folds)


def folds_of(examples: Sequence[Example], seed: int) -> list[Flags]:
    """The set's own folds or test part, which can keep albums together, or five drawn ones."""
    require_trainable(examples)
    given = [example.fold for example in examples]
    if TEST in given and len(set(given)) > 1 and set(given) <= _PUBLISHED_SPLIT:
        return [np.array(given) == TEST]
    if any(given):
        return _by_name(examples, given, "fold")
    private = np.array([example.private for example in examples])
    if min(private.sum(), (~private).sum()) < FOLDS:
        raise ToolError(f"Evaluation needs at least {FOLDS} private and {FOLDS} public images.")
    splits = StratifiedKFold(FOLDS, shuffle=True, random_state=seed).split(private, private)
    return [np.isin(np.arange(len(private)), held_out) for _, held_out in splits]


def by_source(examples: Sequence[Example]) -> list[Flags]:
    return _by_name(examples, [example.source for example in examples], "source")


def tested(folds: Sequence[Flags]) -> Flags:
    return np.asarray(np.any(folds, axis=0))


def _by_name(examples: Sequence[Example], names: list[str], column: str) -> list[Flags]:
    if "" in names:
        file = examples[names.index("")].file
        raise ToolError(f"{file.name} has no {column}.", f"Give every image a {column}.")
    if len(set(names)) < 2:
        raise ToolError(f"All images are in one {column}.", "Holding one out takes several.")
    return [np.array(names) == name for name in sorted(set(names))]
