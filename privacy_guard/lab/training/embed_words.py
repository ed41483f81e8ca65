"""Embed the vocabulary and cues with SigLIP 2's text tower. It needs the `study` extra."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
import transformers

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.cues import CUES_FILE, read_cues
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.classifier.vocabulary import (
    EMBEDDING_LAYER,
    WORDS_FILE,
    fingerprint,
    read_words,
)
from privacy_guard.networks.catalog import backbones_for

_PROMPTS = ("a photo of {}.", "{}")
_TOKENS = 64
_TOKEN_KINDS = 256_000


def embed(phrases: Sequence[str]) -> Floats:
    [siglip] = backbones_for([EMBEDDING_LAYER], paths.models_dir())
    # It would list the whole image tower as unused.
    logging.getLogger("transformers").setLevel(logging.ERROR)
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        siglip.repository, revision=siglip.revision, token=False
    )
    config = transformers.SiglipTextConfig(vocab_size=_TOKEN_KINDS)
    tower = transformers.SiglipTextModel.from_pretrained(siglip.folder, config=config)

    def embed_with(prompt: str) -> Floats:
        # The tower was trained on lower case, padded to 64 tokens, and is poor without either.
        texts = [prompt.format(phrase).lower() for phrase in phrases]
        ids = tokenizer(texts, padding="max_length", max_length=_TOKENS, return_tensors="pt")
        with torch.inference_mode():
            outputs = [tower(batch).pooler_output for batch in ids["input_ids"].split(32)]
        return unit_rows(torch.cat(outputs).numpy())

    return unit_rows(np.sum([embed_with(prompt) for prompt in _PROMPTS], axis=0))


def refresh(
    table: Path, phrases: Sequence[str], tower: Callable[[Sequence[str]], Floats] = embed
) -> None:
    file = table.with_suffix(".npz")
    if file.is_file() and np.load(file)["fingerprint"] == fingerprint(phrases):
        return
    print(f"Embedding the {len(phrases):,} phrases of {table.name}. This can take minutes.")
    embeddings = tower(phrases).astype(np.float16)
    np.savez_compressed(file, embeddings=embeddings, fingerprint=fingerprint(phrases))


if __name__ == "__main__":
    refresh(WORDS_FILE, [word.phrase for word in read_words()])
    refresh(CUES_FILE, [row["phrase"] for row in read_cues()])
