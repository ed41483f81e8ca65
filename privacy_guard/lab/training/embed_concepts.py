"""Embed the phrases of resources/concepts.csv. For developers: it needs the `dev` extra."""

import numpy as np

from privacy_guard.findings.concepts import EMBEDDINGS_FILE, read_phrases
from privacy_guard.lab.training.embed_words import embed


def refresh() -> None:
    rows = read_phrases()
    groups, phrases = [row["group"] for row in rows], [row["phrase"] for row in rows]
    embeddings = embed(phrases).astype(np.float16)
    np.savez_compressed(EMBEDDINGS_FILE, groups=groups, phrases=phrases, embeddings=embeddings)


if __name__ == "__main__":
    refresh()
