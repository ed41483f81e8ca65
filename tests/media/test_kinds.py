"""The app and the extension tell files apart by one list."""

import json
import shutil
import subprocess

import pytest

from privacy_guard import paths
from privacy_guard.media.kinds import HEAD_BYTES, Kind, kind_of_file
from tests import carriers
from tests.command import json_lines, run
from tests.needs import lacking
from tests.pictures import encode

PACKET = b"G@\0\x10\0" + b"\xff" * 183
FORMATS = ("JPEG", "PNG", "WEBP", "HEIF", "AVIF", "GIF", "TIFF", "BMP", "ICO", "QOI", "JPEG2000")
SAMPLES = {
    **{name: (encode(carriers.PHOTO, name), Kind.PICTURE) for name in FORMATS},
    "JPEG XL": (b"\xff\x0a\xfa\x1f", Kind.PICTURE),
    "boxed JPEG XL": (b"\0\0\0\x0cJXL \r\n\x87\n", Kind.PICTURE),
    "HEIC by a later brand": (b"\0\0\0\x18ftypMiHE\0\0\0\0mif1heic", Kind.PICTURE),
    "RAF": (b"FUJIFILMCCD-RAW 0201", Kind.RAW),
    "CR3": (b"\0\0\0\x18ftypcrx \0\0\0\1crx isom", Kind.RAW),
    "3GP": (b"\0\0\0\x14ftyp3gp4\0\0\2\x003gp4", Kind.VIDEO),
    "old MOV": (b"\0\0\0\x08wide\0\0\0\x10mdat", Kind.VIDEO),
    "MPEG stream": (PACKET * 3, Kind.VIDEO),
    "camcorder stream": ((bytes(4) + PACKET) * 3, Kind.VIDEO),
    "letter": (b"%PDF-1.7", Kind.DOCUMENT),
    "picture.mp4": (carriers.JPEG, Kind.PICTURE),
    "song.mp4": (b"\0\0\0\x18ftypM4A \0\0\0\0isom", Kind.OTHER),
    "BMW.txt": (b"BMW for sale, one careful owner", Kind.OTHER),
    "program.ts": (b"G" * 600, Kind.OTHER),
    **{f"a.{ending}": (b"?", Kind.VIDEO) for ending in ("3gp", "MTS", "m2ts")},
    "a.JXL": (b"?", Kind.PICTURE),
    "a.nef": (b"?", Kind.RAW),
}
IN_THE_EXTENSION = {Kind.PICTURE: "photo", Kind.RAW: "photo", Kind.VIDEO: "video"}
SNIFF = """
const fs = require("fs"), paths = JSON.parse(fs.readFileSync(0));
const file = (path) => new File([fs.readFileSync(path)], require("path").basename(path));
const print = (kinds) => console.log(JSON.stringify([HEAD_BYTES, kinds]));
Promise.all(paths.map(file).map(kindOf)).then(print);
"""


@pytest.fixture
def files(tmp_path):
    for name, (content, _) in SAMPLES.items():
        (tmp_path / name).write_bytes(content)
    return [tmp_path / name for name in SAMPLES]


def assert_the_extension_agrees(files):
    if not shutil.which("node"):
        lacking("Node.js is not installed")
    folder = paths.bundled("extension") / "src" / "content"
    script = "".join((folder / name).read_text("utf-8") for name in ("signatures.js", "sniff.js"))
    opening = "globalThis.File ??= require('buffer').File;"
    names = json.dumps([*map(str, files)])
    printed = subprocess.check_output(
        ["node", "-e", opening + script + SNIFF], input=names, text=True
    )
    ours = [IN_THE_EXTENSION.get(kind_of_file(file), "other") for file in files]
    assert json.loads(printed) == [HEAD_BYTES, ours]


def test_made_files(files):
    assert {f.name: kind_of_file(f) for f in files} == {n: kind for n, (_, kind) in SAMPLES.items()}
    assert_the_extension_agrees(files)


def test_real_files_are_told_without_their_names(data, tmp_path):
    kinds = {"video": {Kind.VIDEO}, "jxl": {Kind.PICTURE}, "raw": {Kind.RAW, Kind.PICTURE}}
    kinds |= {"pdf": {Kind.DOCUMENT}, "office": {Kind.DOCUMENT, Kind.ARCHIVE}}
    for folder, expected in kinds.items():
        for number, path in enumerate((data / "carriers" / folder).iterdir()):
            (bare := tmp_path / f"{folder}{number}").write_bytes(path.read_bytes()[:HEAD_BYTES])
            assert kind_of_file(bare) in expected, path
    assert_the_extension_agrees(list(tmp_path.iterdir()))


@pytest.mark.usefixtures("backbones")
def test_a_folder_with_files_that_cannot_be_read_yet_is_no_approval(public_photo):
    for name in ("a.jxl", "b.3gp", "c.mts"):
        public_photo.with_name(name).write_bytes(b"?")
    finished = run("check", "--json", public_photo.parent)
    verdicts = [report["verdict"] for report in json_lines(finished)]
    assert (finished.returncode, verdicts) == (2, ["unchecked"] * 3 + ["public"])
