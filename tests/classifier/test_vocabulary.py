import csv
from collections import Counter

import numpy as np

from privacy_guard.classifier.cues import load_cues, read_cues
from privacy_guard.classifier.storage import load_model
from privacy_guard.classifier.vocabulary import load_vocabulary, read_words

WORDS = read_words()
NEVER = """
    ugly fat obese skinny pretty beautiful handsome attractive sexy obnoxious stupid idiot drunk
    pregnant naked nude asian african caucasian arab hispanic indian black white christian muslim
    jew jewish hindu buddhist catholic nun priest hijab gay lesbian queer pride transgender
    ape monkey gorilla chimpanzee baboon
"""


def test_there_are_2000_distinct_words_of_both_kinds():
    assert len({word.name for word in WORDS}) == len(WORDS) >= 2000
    assert min(Counter(word.concrete for word in WORDS).values()) > 800


def test_each_word_follows_the_475_rule(data):
    with (data / "concreteness.tsv").open(encoding="utf-8") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        ratings = {row["Word"].lower(): float(row["Conc.M"]) for row in rows}
    assert [w.name for w in WORDS if w.concrete != (ratings[w.name.lower()] >= 4.75)] == []
    shown = [word for word in WORDS if word.tag]
    assert [w.tag for w in shown if w.tag_is_concrete != (ratings[w.tag.lower()] >= 4.75)] == []


def test_every_category_has_words():
    counts = Counter(word.category for word in WORDS if word.category)
    assert set(counts) == set(load_model("default").categories.names)
    assert len(counts) == 12
    assert min(counts.values()) >= 15


def test_no_word_insults_or_guesses():
    used = {part for word in WORDS for part in f"{word.name} {word.phrase}".lower().split()}
    assert not used & set(NEVER.split())


def test_synonyms_point_at_the_head_of_their_group():
    assert {word.group for word in WORDS} == {w.name for w in WORDS if w.group == w.name}


def test_shipped_embeddings_come_from_the_text_tower(backbones):
    from privacy_guard.lab.training.embed_words import embed

    phrases = [word.phrase for word in WORDS[::800]] + [row["phrase"] for row in read_cues()[::50]]
    stored = np.vstack([load_vocabulary().embeddings[::800], load_cues().phrases[::50]])
    assert np.sum(embed(phrases) * stored, axis=1).min() > 0.9999
