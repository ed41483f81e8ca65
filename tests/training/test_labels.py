import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.errors import GuardError
from privacy_guard.training.labels import Example, read_labels

CLEAN = "file,label,score,category,fold\nin/a b.jpg,private,3,children,1\ncafé.jpg,public,0,,2\n"
SAVED = {
    "clean": CLEAN.encode(),
    "semicolons": CLEAN.replace(",", ";").encode(),
    "utf-16 with tabs": CLEAN.replace(",", "\t").encode("utf-16"),
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "title": f"sep=,\nMy labels, 2027\n\n{CLEAN}".encode(),
    "empty rows": CLEAN.replace("\n", "\n,,,,\n\n").encode(),
    "spaces": CLEAN.replace(",", " , ").encode(),
    "letter case": CLEAN.replace("file", "File Name").replace("private", "PRIVATE").encode(),
    "decimals": CLEAN.replace(",3,", ",3.0,").replace(",1\n", ',"1,00"\n').encode(),
    "backslashes": CLEAN.replace("/", "\\").encode(),
    "pasted twice": (CLEAN * 2).encode(),
    "n/a": CLEAN.replace(",,", ",N/A,").encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_tables_as_people_save_them(name, tmp_path):
    (tmp_path / "table.xls").write_bytes(SAVED[name])
    assert read_labels(tmp_path / "table.xls") == [
        Example(tmp_path / "in" / "a b.jpg", True, 3, "children", "1"),
        Example(tmp_path / "café.jpg", False, 0, "", "2"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header row"),
        ("file,label\n", "lists no images"),
        ("file,label\n\na.jpg,1\n", "line 3: the label is “1”"),
        ("file,label\n,public\n", "line 2: the file name is missing"),
        ("file,label,score\na.jpg,public,7\n", "the score is “7”"),
        ("file,label\na.jpg,public\na.jpg,private\n", "listed twice"),
        ("file,path,label\na,b,public\n", "more than one “file” column"),
        ("PK\x03\x04" + "x" * 99, "Save it as CSV"),
    ],
)
def test_a_doubtful_table_names_the_cause(text, cause, tmp_path):
    (tmp_path / "labels.csv").write_text(text)
    with pytest.raises(GuardError, match=cause):
        read_labels(tmp_path)


@pytest.mark.parametrize("name", ["Tele 👩\u200d🔬 ✅", "嘉崙·剧焄嘉崙"])
def test_utf_8_is_never_mistaken_for_another_encoding(name, tmp_path):
    rows = "".join(f"images/{n:010x}.webp,public\n" for n in range(12))
    (tmp_path / "labels.csv").write_bytes(f"file,label\n{name},public\n{rows}".encode())
    assert read_labels(tmp_path)[0].file.name == name


@given(
    st.dictionaries(st.text("ab ,;|\t\"'", max_size=6), st.booleans(), min_size=1),
    st.sampled_from(",;\t|"),
)
def test_what_a_csv_writer_wrote_is_read_back(tmp_path_factory, labels, separator):
    folder = tmp_path_factory.mktemp("table")
    text = io.StringIO()
    rows = [
        ("private" if private else "public", f"x{name}.jpg") for name, private in labels.items()
    ]
    csv.writer(text, delimiter=separator).writerows([("label", "file"), *rows])
    (folder / "labels.csv").write_bytes(text.getvalue().encode())
    assert {e.file.name[1:-4]: e.private for e in read_labels(folder)} == labels
