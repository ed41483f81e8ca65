"""The tagger: convolutions along the words, and two exchanges between neighbouring lines."""

import torch
from torch import Tensor, nn

from privacy_guard.findings.text.layout import Neighbours
from privacy_guard.findings.text.tagger import DETAILS
from privacy_guard.findings.text.tokens import BUCKETS, CUES

_WIDTH, _CUE, _LINE = 128, 16, 48


class _Along(nn.Module):
    def __init__(self, reach: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(_WIDTH)
        self.mix = nn.Conv1d(_WIDTH, _WIDTH, 3, padding=reach, dilation=reach)

    def forward(self, words: Tensor) -> Tensor:
        return words + torch.relu(self.mix(self.norm(words).T[None]))[0].T


class _Between(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.tell = nn.Sequential(nn.LayerNorm(2 * _WIDTH), nn.Linear(2 * _WIDTH, _LINE), nn.ReLU())
        self.hear = nn.Linear((len(Neighbours._fields) + 1) * _LINE, _WIDTH)

    def forward(self, words: Tensor, lines: Tensor, ends: Tensor, neighbours: Tensor) -> Tensor:
        told = self.tell(words[ends].flatten(1))
        beside = torch.cat([told.new_zeros(1, _LINE), told])[neighbours].flatten(1)
        heard: Tensor = self.hear(torch.cat([told, beside], dim=1))
        return words + heard[lines]


class Tagger(nn.Module):
    def __init__(self, known_width: int) -> None:
        super().__init__()
        self.cues = nn.Embedding(BUCKETS, _CUE)
        nn.init.normal_(self.cues.weight, std=0.1)
        self.enter = nn.Sequential(
            nn.Dropout(0.1), nn.Linear(known_width + CUES * _CUE, _WIDTH), nn.ReLU()
        )
        self.along = nn.ModuleList(_Along(reach) for reach in (1, 2, 3, 1, 5, 1))
        self.between = nn.ModuleList([_Between(), _Between()])
        self.leave = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, len(DETAILS)))

    def forward(
        self, known: Tensor, cues: Tensor, lines: Tensor, ends: Tensor, neighbours: Tensor
    ) -> Tensor:
        words = self.enter(torch.cat([known, self.cues(cues).flatten(1)], dim=1))
        for number, along in enumerate(self.along):
            if number in (2, 4):
                words = self.between[number // 4](words, lines, ends, neighbours)
            words = along(words)
        logits: Tensor = self.leave(words)
        return logits if self.training else logits.softmax(dim=1)
