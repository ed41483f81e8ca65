from pathlib import Path

import numpy as np
import pytest

from privacy_guard.classifier.vocabulary import load_vocabulary
from privacy_guard.errors import GuardError
from privacy_guard.lab.studies.tagging import rate, read_ratings, read_tagging, siglip_tagging

FILES = [Path("in/1.jpg"), Path("in/2.jpg"), Path("in/3.jpg")]
TABLES = {
    "long": "image,tag,probability\n1,love,0.9\n1,Teddy_Bear,.5\n2.jpg,love,0.25\n9,love,1\n",
    "wide": "file,love,teddy bear\nin/1.jpg,0.9,0.5\n2,0.25,\n3,0,0\n",
    "spreadsheet": "Tags\n\nID;Love;Teddy bear\n1,00;0,9;50%\n2;2,5E-1;N/A\n",
}


@pytest.mark.parametrize("name", TABLES)
def test_tags_from_a_file_are_rated_from_another(name, tmp_path):
    (tmp_path / "tags.csv").write_text(TABLES[name])
    (tmp_path / "ratings.tsv").write_text("Word\tConc.M\nlove\t4,74\nteddy bear\t4.75\nnull\t2\n")
    ratings = read_ratings(tmp_path / "ratings.tsv")
    rated = rate(read_tagging(tmp_path / "tags.csv", FILES), ratings)
    assert rated.words == ["love", "teddy bear"]
    assert rated.concrete.tolist() == [False, True]
    np.testing.assert_allclose(rated.probabilities, [[0.9, 0.5], [0.25, 0], [0, 0]])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("love,dog\n1,1\n", "no header row"),
        ("id,tag,probability\n1,love,90\n", "line 2: the probability is “90”"),
        ("id,love\n7,1\n", "none of the labelled images"),
        ("id,love\n1,1\n", "None of the tags is known to be concrete"),
    ],
)
def test_a_doubtful_table_names_the_cause(text, cause, tmp_path):
    (tmp_path / "tags.csv").write_text(text)
    with pytest.raises(GuardError, match=cause):
        rate(read_tagging(tmp_path / "tags.csv", FILES), None)


def test_siglip_gives_every_word_a_probability_and_the_best_25_a_half():
    vocabulary = load_vocabulary()
    found = siglip_tagging(vocabulary.embeddings[[5, 900]]).probabilities
    assert found.argmax(axis=1).tolist() == [5, 900]
    assert (found > 0).all()
    assert (found >= 0.5).sum(axis=1).tolist() == [25, 25]


def test_the_published_ratings_put_our_words_on_the_recorded_side(data):
    tagging = siglip_tagging(load_vocabulary().embeddings[:1])
    rated = rate(tagging, read_ratings(data / "concreteness.tsv"))
    assert np.array_equal(rated.concrete, rate(tagging, None).concrete)
