"""Embed the detector's phrases with OWL-ViT's text tower. It needs the `study` extra.

Set-up leaves that tower out, so this fetches the whole checkpoint into the hub client's cache.
"""

from collections.abc import Sequence
from typing import Any

import torch
import transformers

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.findings.objects.phrases import OBJECTS_FILE, read_objects
from privacy_guard.lab.training.embed_words import refresh
from privacy_guard.networks.catalog import detector_backbone

_TOKENS = 16


def embed(phrases: Sequence[str]) -> Floats:
    owlvit = detector_backbone(paths.models_dir())
    pinned: dict[str, Any] = {"revision": owlvit.revision, "token": False}
    tokenizer = transformers.AutoTokenizer.from_pretrained(owlvit.repository, **pinned)
    model = transformers.OwlViTForObjectDetection.from_pretrained(owlvit.repository, **pinned)
    ids = tokenizer(list(phrases), padding="max_length", max_length=_TOKENS, return_tensors="pt")
    with torch.inference_mode():
        pooled = model.owlvit.text_model(**ids).pooler_output
        return unit_rows(model.owlvit.text_projection(pooled).numpy())


if __name__ == "__main__":
    refresh(OBJECTS_FILE, [phrase for _, phrase in read_objects()], embed)
