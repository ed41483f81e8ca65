"""Embed the vocabulary with SigLIP 2's text tower. For developers: it needs the `dev` extra."""

import logging
from collections.abc import Sequence

import numpy as np
import torch
import transformers

from privacy_guard import paths
from privacy_guard.arrays import Floats
from privacy_guard.classifier.encoding import unit_rows
from privacy_guard.classifier.vocabulary import (
    EMBEDDING_LAYER,
    EMBEDDINGS_FILE,
    fingerprint,
    read_words,
)
from privacy_guard.networks.catalog import Backbone, backbones_for

_PROMPTS = ("a photo of {}.", "{}")
_TOKENS = 64
_TOKEN_KINDS = 256_000


def embed(phrases: Sequence[str], siglip: Backbone) -> Floats:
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


def refresh() -> None:
    words = read_words()
    if EMBEDDINGS_FILE.is_file() and np.load(EMBEDDINGS_FILE)["fingerprint"] == fingerprint(words):
        return
    print(f"Embedding {len(words):,} words. This takes several minutes.")
    [siglip] = backbones_for([EMBEDDING_LAYER], paths.models_dir())
    embeddings = embed([word.phrase for word in words], siglip).astype(np.float16)
    np.savez_compressed(EMBEDDINGS_FILE, embeddings=embeddings, fingerprint=fingerprint(words))


if __name__ == "__main__":
    refresh()
