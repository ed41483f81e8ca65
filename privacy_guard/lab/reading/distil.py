"""Write resources/text/lexicon.npz: one short vector for each common word, from a large teacher."""

from collections.abc import Iterable, Sequence

import numpy as np
import torch
from sklearn.decomposition import PCA
from transformers import AutoModel, AutoTokenizer
from wordfreq import top_n_list, zipf_frequency

from privacy_guard.arrays import Floats
from privacy_guard.findings.text.lexicon import LEXICON_FILE, TOKEN, Trait, folded
from privacy_guard.lab.reading.gazetteer import first_names, last_names, towns

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_WORDS = {"en": 20_000, "de": 11_000, "fr": 9_000, "es": 9_000, "it": 9_000, "nl": 9_000}
_WIDTH = 96
_SPREAD_OF_INT8 = 32


def refresh() -> None:
    spelled: dict[str, tuple[float, str]] = {}
    for language, count in _WORDS.items():
        for word in filter(str.isalpha, top_n_list(language, count)):
            entry = zipf_frequency(word, language), word
            spelled[folded(word)] = max(entry, spelled.get(folded(word), entry))
    common = sorted(spelled, key=spelled.__getitem__, reverse=True)
    vectors = PCA(_WIDTH, random_state=0).fit_transform(embed([spelled[w][1] for w in common]))
    # Halfway to whitening, so that the first few directions don't drown the rest.
    vectors /= np.sqrt(vectors.std(axis=0))
    vectors *= _SPREAD_OF_INT8 / 2 / vectors.std()

    traits: dict[str, int] = {}
    for trait, names in zip(Trait, (first_names(), last_names(), towns()), strict=True):
        for word in _words_of(names):
            traits[word] = traits.get(word, 0) | trait
    words = ["", *common, *sorted(traits.keys() - spelled.keys())]
    np.savez_compressed(
        LEXICON_FILE,
        words=np.frombuffer("\n".join(words).encode(), np.uint8),
        vectors=np.vstack([np.zeros(_WIDTH), vectors]).round().clip(-127, 127).astype(np.int8),
        traits=np.array([traits.get(word, 0) for word in words], np.uint8),
        frequencies=np.array([10 * spelled.get(w, (0, ""))[0] for w in words]).astype(np.uint8),
    )


@torch.inference_mode()
def embed(texts: Sequence[str]) -> Floats:
    tokenizer, teacher = AutoTokenizer.from_pretrained(TEACHER), AutoModel.from_pretrained(TEACHER)
    # Texts of one length go together, and need no padding.
    pieces = tokenizer(list(texts), truncation=True, max_length=128)["input_ids"]
    vectors = np.zeros((len(texts), teacher.config.hidden_size), np.float32)
    lengths = np.array([len(each) for each in pieces])
    for length in np.unique(lengths):
        same = np.flatnonzero(lengths == length)
        for rows in np.array_split(same, len(same) // 256 + 1):
            states = teacher(torch.tensor([pieces[row] for row in rows])).last_hidden_state
            vectors[rows] = states.mean(dim=1).numpy()
    return vectors


def _words_of(names: Iterable[str]) -> set[str]:
    return {folded(word) for name in names for word in TOKEN.findall(name) if len(word) > 2}
