import csv
import io
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from privacy_guard.errors import GuardError
from privacy_guard.lab.training.dataset import Example
from privacy_guard.lab.training.labels import read_labels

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
    assert read_labels(tmp_path / "table.xls").examples == [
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
        ("id,label\n5.01234E+10,public\n", "rounded the id"),
        ("file,label\na.jpg,maybe\n", "must be “private” or “public”"),
        ("7,public\n8,privat\n9,private\n", "line 2: the label is “privat”"),
        ("file,File,label\na,b,public\n", "more than one “file” column"),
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
    assert read_labels(tmp_path).examples[0].file.name == name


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
    assert {e.file.name[1:-4]: e.private for e in read_labels(folder).examples} == labels


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def sides(labels, folder):
    return {e.file.relative_to(folder).as_posix(): e.private for e in labels.examples}


BY_ID = {
    "no header": "4711,private\n815,public\n99,Public\n",
    "label first": "private\t4711\npublic\t815\npublic\t99\n",
    "a row number first": "1;4711;clearly private\n2;815;clearly public\n3;99;public\n",
    "a header": "Photo ID,Privacy\n4711.0,private\n0815,public\n99,public\n",
    "id and file": "id,file,label\n1,4711_0a1b2c3d4e_z.JPG,private\n2,815,public\n3,99,public\n",
    "a title": "sep=;\nMy list\n4711;private\n815;public\n99;public\n",
    "ids as numbers": '"4,711",private\n8.15E+02,public\n99,public\n',
    "numbers": "4711,0\n815,1\n99,1\n",
}


@pytest.mark.parametrize("name", BY_ID)
def test_images_named_by_id_are_found_in_any_subfolder(name, tmp_path):
    touch(tmp_path, "all/a/4711_0a1b2c3d4e_z.jpg", "all/b/000815.png", "all/b/815.txt")
    (tmp_path / "list.csv").write_text(BY_ID[name])
    labels = read_labels(tmp_path / "list.csv", tmp_path / "all", private_is=0)
    expected = {"a/4711_0a1b2c3d4e_z.jpg": True, "b/000815.png": False, "99": False}
    assert sides(labels, tmp_path / "all") == expected


def test_a_name_is_never_matched_to_a_doubtful_image(tmp_path):
    touch(tmp_path, "a/1.jpg", "b/1.jpg")
    (tmp_path / "labels.csv").write_text("file,label\nA/1.JPG,public\nc/1.jpg,private\n")
    assert sides(read_labels(tmp_path), tmp_path).keys() & {"b/1.jpg", "c/1.jpg"} == {"c/1.jpg"}
    (tmp_path / "labels.csv").write_text("id,label\n1,public\n")
    with pytest.raises(GuardError, match=r"line 2: “1” could be .*a.1\.jpg or .*b.1\.jpg"):
        read_labels(tmp_path)


def test_votes_are_counted_and_ties_left_out(tmp_path):
    votes = {"a": "private private public", "b": "private public", "c": "undecidable public"}
    rows = [f"{i},{n},{v}\n" for i, cast in votes.items() for n, v in enumerate(cast.split())]
    (tmp_path / "labels.csv").write_text("".join(["id,annotator,label\n", *rows]))
    labels = read_labels(tmp_path)
    assert sides(labels, tmp_path) == {"a": True, "c": False}
    assert labels.undecided == [tmp_path / "b"]


def test_a_pair_of_folders(tmp_path):
    touch(tmp_path, "Private/trip/a.jpg", "Private/notes.txt", "public/b.png", "public/._b.png")
    touch(tmp_path, "other/c.jpg")
    assert sides(read_labels(tmp_path), tmp_path) == {
        "Private/trip/a.jpg": True,
        "public/b.png": False,
    }
    with pytest.raises(GuardError, match="holds no labels"):
        read_labels(tmp_path / "other")


def test_a_workbook_with_the_labels_on_its_second_sheet(tmp_path):
    def sheet(name, *rows):
        cell = '<table:table-cell office:value-type="{}" office:{}value="{}"/>'.format
        cells = [
            [
                cell("string", "string-", x) if isinstance(x, str) else cell("float", "", x)
                for x in row
            ]
            for row in rows
        ]
        body = "".join(f"<table:table-row>{''.join(row)}</table:table-row>" for row in cells)
        return f'<table:table table:name="{name}">{body}</table:table>'

    touch(tmp_path, "50123456789.jpg")
    sheets = sheet("Notes", ["Spring"]) + sheet("Labels", ["ID", "Label"], [50123456789, "private"])
    with zipfile.ZipFile(tmp_path / "labels.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr("content.xml", f"<office:spreadsheet>{sheets}</office:spreadsheet>")
    assert sides(read_labels(tmp_path / "labels.ods"), tmp_path) == {"50123456789.jpg": True}
