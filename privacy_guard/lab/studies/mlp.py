"""The tag paper's MLP, on each image's few tags, with the networks of all seeds trained at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from privacy_guard.arrays import Flags, Floats

HIDDEN = (128, 32)


@dataclass(frozen=True)
class TopTags:
    """The entries of each row that are not zeroed. Both arrays are (images, k)."""

    columns: np.ndarray
    values: Floats
    width: int

    @classmethod
    def of(cls, probabilities: Floats, k: int) -> TopTags:
        columns = np.argsort(-probabilities, axis=1, kind="stable")[:, :k]
        values = np.take_along_axis(probabilities, columns, axis=1).astype(np.float32)
        return cls(columns, values, probabilities.shape[1])

    def cut(self, rows: Flags, k: int) -> TopTags:
        return TopTags(self.columns[rows, :k], self.values[rows, :k], self.width)


@dataclass(frozen=True)
class Settings:
    learning_rate: float
    weight_decay: float
    epochs: int
    batch: int
    balanced: bool


class Networks:
    """Separate networks whose weights are stacked. Each depends on its own seed alone."""

    def __init__(self, width: int, seeds: Sequence[int]) -> None:
        self._generators = [torch.Generator().manual_seed(seed) for seed in seeds]
        self.layers = [
            (self._drawn(inputs, inputs, outputs), self._drawn(inputs, 1, outputs))
            for inputs, outputs in pairwise((width, *HIDDEN, 1))
        ]

    def fit(self, tags: TopTags, private: Flags, settings: Settings) -> Networks:
        columns, values = torch.tensor(tags.columns), torch.tensor(tags.values)
        targets = torch.tensor(private, dtype=torch.float32)
        odds = (~private).sum() / max(int(private.sum()), 1) if settings.balanced else 1.0
        optimiser = torch.optim.AdamW(
            [tensor for layer in self.layers for tensor in layer],
            lr=settings.learning_rate,
            weight_decay=settings.weight_decay,
            fused=True,
        )
        for _ in range(settings.epochs):
            orders = [torch.randperm(len(targets), generator=g) for g in self._generators]
            for rows in torch.split(torch.stack(orders), settings.batch, dim=1):
                losses = functional.binary_cross_entropy_with_logits(
                    self._forward(columns[rows], values[rows]),
                    targets[rows],
                    pos_weight=torch.tensor(odds),
                    reduction="none",
                )
                optimiser.zero_grad()
                torch.autograd.backward(losses.mean(dim=1).sum())
                optimiser.step()
        return self

    def logits(self, tags: TopTags) -> Floats:
        """(seeds, images)."""
        shape = (len(self._generators), -1, -1)
        columns, values = (torch.tensor(x).expand(shape) for x in (tags.columns, tags.values))
        with torch.no_grad():
            return self._forward(columns, values).numpy()

    def _forward(self, columns: Tensor, values: Tensor) -> Tensor:
        (first, bias), *rest = self.layers
        seeds, width, _ = first.shape
        # All but k inputs are zero, so the first layer is a weighted sum of k of its rows.
        rows = (columns + width * torch.arange(seeds)[:, None, None]).flatten(0, 1)
        summed = functional.embedding_bag(
            rows, first.flatten(0, 1), per_sample_weights=values.flatten(0, 1), mode="sum"
        )
        x = summed.view(seeds, -1, HIDDEN[0]) + bias
        for weights, bias in rest:
            x = torch.baddbmm(bias, x.relu(), weights)
        return x[..., 0]

    def _drawn(self, inputs: int, *shape: int) -> Tensor:
        """As `torch.nn.Linear` draws them."""
        drawn = torch.stack([torch.rand(shape, generator=g) for g in self._generators])
        return ((2 * drawn - 1) / float(np.sqrt(inputs))).requires_grad_()
