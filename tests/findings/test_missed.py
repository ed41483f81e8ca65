"""The pictures in missed/, each with what is expected of it."""

import numpy as np
import pytest
from PIL import Image

from privacy_guard.report import Box, Cover
from privacy_guard.sharing.remains import share_under
from tests.findings.regions import filled_share
from tests.tables import rows


def holds(row, report):
    if row["expected"] in ("warn", "nothing"):
        return report.warn == (row["expected"] == "warn")
    return report.warn and row["expected"] in report.warning_kinds


def places(row):
    return [[int(edge) for edge in box.split()] for box in row["covered"].split("|") if box]


def test_those_about_text_warn_and_are_boxed(guard, data):
    wrong = []
    for row in rows(data / "missed" / "expected.csv"):
        if (file := data / "missed" / row["file"]).suffix == ".png" or "note-on" in file.name:
            report, size = guard.check(file), Image.open(file).size * 2
            covers = [Cover(f.box) for f in report.findings if f.box and f.kind != "content"]
            shares = [share_under(Box(*np.divide(box, size)), 0, covers) for box in places(row)]
            wrong += [file.name] * (not holds(row, report) or min(shares, default=1) < 1)
    assert wrong == []


@pytest.mark.full
def test_every_row_holds_and_its_boxes_are_filled(guard, data):
    wrong = []
    for row in rows(data / "missed" / "expected.csv"):
        file = data / "missed" / row["file"]
        copy = guard.safe_copy(file, redact=True) if places(row) else None
        shares = [filled_share(file, copy, box) for box in places(row)]
        wrong += [file.name] * (not holds(row, guard.check(file)) or min(shares, default=1) < 0.95)
    assert wrong == []
