"""The public Python API."""

import io
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil
import pytest
from PIL import Image, ImageOps

from privacy_guard import Box, Cover, Guard, GuardError, Settings
from privacy_guard.store.profile import Profile
from tests import carriers, pictures
from tests.findings import drawn
from tests.samples import HARMLESS, LOCATED, PRIVATE, has_gps, located

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "python.md").read_text("utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
PRINTED = [
    ["True public ", "location near Arezzo, Italy", "a.jpg public text", "does not exist"],
    ["b.jpg ('location', 'other metadata') 0"],
    ["True"],
    ["file_missing", "is_original a.jpg is the original"],
]


@pytest.fixture
def guard(guard_of, home):
    return guard_of(Profile(home, pytest.fail))


def kinds(report):
    return [finding.kind for finding in report.findings]


@pytest.mark.usefixtures("backbones")
@pytest.mark.parametrize(
    ("example", "printed"), list(zip(EXAMPLES, PRINTED, strict=True)), ids=range(4)
)
def test_the_examples_run_as_scripts_without_qt_and_store_nothing(example, printed, tmp_path, home):
    (tmp_path / "a.jpg").write_bytes(LOCATED)
    watch = "import sys\nassert not {'PySide6', 'torch'} & set(sys.modules)"
    (tmp_path / "script.py").write_text(f"print('started')\n{example}\n{watch}")
    finished = subprocess.run(
        [sys.executable, "script.py"], cwd=tmp_path, capture_output=True, text=True, timeout=600
    )
    assert (finished.returncode, finished.stderr) == (0, "")
    assert finished.stdout.count("started") == 1
    assert [words for words in printed if words not in finished.stdout] == []
    assert ((tmp_path / "a.jpg").read_bytes(), list(home.iterdir())) == (LOCATED, [])


def test_the_examples_pass_a_strict_type_check(tmp_path):
    scripts = [tmp_path / f"example_{number}.py" for number in range(len(EXAMPLES))]
    for script, example in zip(scripts, EXAMPLES, strict=True):
        script.write_text(example, "utf-8")
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", *scripts]
    finished = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert finished.returncode == 0, finished.stdout


@pytest.mark.usefixtures("backbones")
def test_at_a_prompt_a_guard_needs_no_closing_and_follows_the_working_directory(public_photo):
    lines = [
        "import os; from privacy_guard import Guard",
        "guard = Guard(); guard.check(b'')",
        f"os.chdir({str(public_photo.parent)!r})",
        "print(guard.check('flower.jpg').verdict, guard._checker._worker.pid)",
    ]
    printed = subprocess.check_output([sys.executable, "-"], input="\n".join(lines), text=True)
    verdict, worker = printed.split()
    assert (verdict, psutil.pid_exists(int(worker))) == ("public", False)


def test_a_path_bytes_and_a_pillow_image_agree(guard, tmp_path):
    (path := tmp_path / "a.jpg").write_bytes(LOCATED)
    loaded = Image.open(path).convert("RGB")
    items = [path, str(path), LOCATED, bytearray(LOCATED), Image.open(path), loaded]
    reports = list(guard.check_all(items))
    assert [(r.verdict, r.warn, kinds(r), r.skipped) for r in reports] == [
        ("public", True, ["location"], ())
    ] * 6
    assert len({report.score for report in reports[:5]}) == 1
    assert reports[5].score == pytest.approx(reports[0].score, abs=0.02)
    assert not has_gps(guard.safe_copy(loaded).data)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGBA", "CMYK", "I;16", "F", "YCbCr", "HSV"])
def test_a_pillow_image_of_any_mode_is_checked(guard, mode):
    picture = pictures.passport().convert("L" if mode in ("I;16", "F") else "RGB").convert(mode)
    assert guard.check(picture, quick=True).verdict == "private"


def test_a_pillow_image_is_seen_upright_and_left_as_it_was(guard):
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = Image.open(io.BytesIO(pictures.encode(carriers.PHOTO, "JPEG", exif=exif)))
    turned.load()
    before = dict(turned.info)
    copy = Image.open(io.BytesIO(guard.safe_copy(turned).data))
    assert np.array_equal(copy, ImageOps.exif_transpose(turned))
    assert turned.info == before


def test_whatever_is_bad_gives_an_unchecked_report(guard, tmp_path):
    closed = pictures.flower()
    closed.close()
    bad = {
        "file_missing": tmp_path / "gone.jpg",
        "file_is_folder": tmp_path,
        "file_empty": b"",
        "not_a_picture": b"words",
        "picture_damaged": Image.open(io.BytesIO(HARMLESS[:2000])),
        "image_unreadable": closed,
        "file_unreadable": "a\0.jpg",
    }
    reports = list(guard.check_all(bad.values()))
    assert [report.error.code for report in reports] == list(bad)
    assert {(r.verdict, r.warn, "picture" in r.skipped) for r in reports} == {
        ("unchecked", True, True)
    }
    with pytest.raises(TypeError, match="not int"):
        guard.check(5)
    with pytest.raises(TypeError, match="use check"):
        next(guard.check_all("a.jpg"))


def test_reports_come_in_order_and_before_the_items_run_out(guard):
    def endless():
        while True:
            yield from (HARMLESS, PRIVATE)

    reports = guard.check_all(endless(), quick=True)
    assert [next(reports).verdict for _ in range(4)] == ["public", "private"] * 2
    reports.close()
    assert all(future.cancelled() for *_, future in list(guard._checker._queue))


def test_threads_share_a_guard(guard):
    with ThreadPoolExecutor(4) as pool:
        reports = pool.map(lambda data: guard.check(data, quick=True), [HARMLESS, PRIVATE] * 3)
    assert [report.warn for report in reports] == [False, True] * 3


def test_given_settings_and_corrections_replace_the_users(guard, checker, home):
    guard.profile.corrections.add(guard.check(HARMLESS), "a.jpg", warn=True)
    (home / "settings.json").write_text('{"muted": ["identity", "text"], "colour": "red"}')
    with pytest.warns(UserWarning, match="colour"):
        theirs = Guard()
    for each, expected in ((theirs, [True, False]), (Guard(Settings(), []), [False, True])):
        each._checker = checker
        assert [r.warn for r in each.check_all([HARMLESS, PRIVATE], quick=True)] == expected


@pytest.mark.parametrize("name", ["a.jpg", "a", "link.jpg", "./a.jpg"])
def test_a_copy_never_goes_over_its_original(guard, tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    Path("a.jpg").write_bytes(LOCATED)
    os.link("a.jpg", "link.jpg")
    copy = guard.safe_copy("a.jpg")
    with pytest.raises(GuardError, match="is the original"):
        copy.save(name)
    assert Path("a.jpg").read_bytes() == LOCATED
    assert [copy.save("b.png").name for _ in range(2)] == ["b.jpg", "b (2).jpg"]


def test_missing_models_and_a_closed_guard_raise(config, tmp_path):
    with pytest.raises(GuardError, match="privacy-guard setup"), Guard(models=tmp_path):
        pass
    with Guard(models=config.models_dir) as guard:
        pass
    with pytest.raises(GuardError, match="closed"):
        guard.check(HARMLESS)


def frames_of(data):
    with Image.open(io.BytesIO(data)) as image:
        return [(image.seek(n), np.asarray(image.convert("L")))[1] for n in range(image.n_frames)]


CARD_PAGE = drawn.screen(f"Card {drawn.CARD}", size=(480, 200))
PLAIN_PAGE = drawn.screen("Minutes of the garden club", size=(480, 200))


def test_a_cover_belongs_to_its_page_and_to_the_like_pages_after_it(guard):
    pages = [PLAIN_PAGE, CARD_PAGE, CARD_PAGE, PLAIN_PAGE, CARD_PAGE]
    tiff = pictures.encode(pages[0], "TIFF", save_all=True, append_images=pages[1:])
    copy = guard.safe_copy(tiff, redact=True)
    pairs = zip(frames_of(tiff), frames_of(copy.data), strict=True)
    assert [not np.array_equal(*pair) for pair in pairs] == [False, True, True, False, True]
    assert "card_number" not in kinds(copy.report)
    given = guard.safe_copy(tiff, covers=[Cover(Box(0, 0, 1, 1), frame=3)])
    assert [page.max() == 0 for page in frames_of(given.data)] == [False, False, False, True, False]


def test_in_an_animation_a_cover_is_on_wherever_its_finding_shows(guard):
    frames = [PLAIN_PAGE, CARD_PAGE, PLAIN_PAGE, CARD_PAGE]
    gif = pictures.encode(frames[0], "GIF", save_all=True, append_images=frames[1:])
    pairs = zip(frames_of(gif), frames_of(guard.safe_copy(gif, redact=True).data), strict=True)
    covered = [(after == 0).sum() > (before == 0).sum() + 1000 for before, after in pairs]
    assert covered == [False, True, False, True]


@pytest.mark.parametrize("size", [(5000, 1), (1, 5000), (16400, 16), (1, 1)])
def test_a_thin_strip_can_be_redacted_and_has_a_thumbnail(guard, size):
    copy = guard.safe_copy(Image.new("RGB", size, "green"), redact=True)
    assert Image.open(io.BytesIO(copy.data)).size == size
    assert copy.thumbnail.rgb[:3] == bytes([0, 128, 0])


def test_a_heic_is_saved_under_a_true_ending(guard, tmp_path):
    copy = guard.safe_copy(located(carriers.PHOTO, "HEIF"))
    assert (copy.save(tmp_path / "b.heic").name, copy.removed[0].code) == ("b.jpg", "location")
