"""Photos that the classifier never saw, framed in many layouts. docs/parts.md has the figures."""

import random
from collections import defaultdict
from statistics import mean

import pytest
from PIL import Image

from privacy_guard import wording
from privacy_guard.checking.jobs import Depth
from privacy_guard.checking.judging import judge
from privacy_guard.classifier.storage import load_model
from privacy_guard.lab.framing.framed import Stock, frame
from privacy_guard.lab.framing.layouts import LAYOUTS, turned
from privacy_guard.media.medium import network_input
from privacy_guard.media.picture.decoding.decode import decode
from privacy_guard.media.source import Source
from privacy_guard.networks.runtime import cpu_engine
from privacy_guard.report import THRESHOLD, FindingKind
from tests import pictures
from tests.findings.set_aside import SET_ASIDE
from tests.tables import rows

CLEARLY_PRIVATE, CLEARLY_PUBLIC = 0.8, 0.2


def check(checker, source):
    report = checker.check(source, depth=Depth.QUICK).result().report
    assert not report.error
    return report


def warns(report):
    return report.score >= THRESHOLD or FindingKind.CONCEPT in report.warning_kinds


def unseen(checker, data, photos, screenshots):
    """The clearly private photos, and a stock of clearly public ones. None was tuned on."""
    dipa, rng = rows(data / "dipa2" / "labels.csv"), random.Random(0)
    files = [data / "dipa2" / row["file"] for row in dipa if row["fold"] in "34"]
    tuned_on = {(data / row["file"]).stem for row in dipa if row["fold"] not in "34"}
    files += [f for f in sorted((data / "regions").glob("*.jpg")) if f.stem not in tuned_on]
    screens = sorted((data / "screenshots").glob("*.png"))[1::2]
    rng.shuffle(files), rng.shuffle(screens)
    files, screens = files[:photos], screens[:screenshots]
    alone = {file: check(checker, Source.file(file)) for file in (*files, *screens)}
    private = [file for file in files if alone[file].score >= CLEARLY_PRIVATE]
    quiet = {
        f for f, report in alone.items() if report.score < CLEARLY_PUBLIC and not warns(report)
    }
    public, harmless = ([file for file in each if file in quiet] for each in (files, screens))
    return private, Stock(public, private, harmless)


def shares_that_warn(checker, private, stock, rounds):
    """Of the pictures with one private photo, and of the same layouts without."""
    rng, warned, placed = random.Random(1), defaultdict(list), []
    for seed, layout in enumerate([*LAYOUTS, turned, *SET_ASIDE] * rounds, start=20_000):
        for is_private in (True, False):
            framed = frame(layout, seed, rng.choice(private if is_private else stock.photos), stock)
            report = check(checker, Source("framed", framed.data))
            for group in (layout.__name__, "ASIDE" if layout in SET_ASIDE else "TUNED", "ALL"):
                warned[group, is_private].append(warns(report))
            if is_private and report.part and report.score >= THRESHOLD:
                placed.append(report.part.likeness(framed.chosen) >= 0.5)
    for (group, is_private), each in sorted(warned.items()):
        print(f"{group:10} {'private' if is_private else 'public':8} {sum(each)} of {len(each)}")
    print(f"The part that warns is the private photo in {sum(placed)} of {len(placed)}")
    return mean(warned["ALL", True]), mean(warned["ALL", False]), mean(placed)


def test_a_sample_of_framed_photos(checker, data):
    """The bounds allow for its size: one picture of each layout."""
    caught, false, placed = shares_that_warn(checker, *unseen(checker, data, 40, 6), rounds=1)
    assert caught >= 13 / 16
    assert false <= 2 / 16
    assert placed >= 0.8


@pytest.mark.full
def test_framed_photos_warn_as_they_do_alone(checker, data):
    caught, false, placed = shares_that_warn(checker, *unseen(checker, data, None, 60), rounds=20)
    assert caught >= 0.93
    assert false <= 0.07
    assert placed >= 0.9


def test_the_parts_that_were_missed_warn(checker, data):
    names = [row["file"] for row in rows(data / "missed" / "expected.csv")]
    files = [data / "missed" / name for name in names if name.startswith("part-")]
    reports = {file.name: check(checker, Source.file(file)) for file in files}
    assert len(reports) == 6
    assert not [name for name, report in reports.items() if report.score < THRESHOLD]
    assert [name for name, report in reports.items() if not report.part] == ["part-turned.jpg"]


def test_a_file_with_too_many_photos_to_judge_says_so(checker):
    sheet = Image.new("RGB", (1620, 1260), "white")
    for place in range(63):
        photo = (pictures.flower, pictures.temple)[place % 2]().resize((160, 160))
        sheet.paste(photo, (10 + place % 9 * 180, 10 + place // 9 * 180))
    report = check(checker, Source("sheet", pictures.encode(sheet, "PNG")))
    assert report.skipped == ("text", "parts")
    assert "too many photos" in wording.summary(report)


def test_a_picture_that_is_private_beyond_doubt_takes_no_further_pass(backbones):
    [view] = decode(pictures.encode(pictures.passport(), "JPEG"))
    features = cpu_engine(backbones["siglip2"])(network_input(view.picture))
    judged = judge([view], features, load_model("default"), lambda _: pytest.fail("a further pass"))
    assert judged.assessment.private
