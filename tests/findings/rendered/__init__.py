"""Web pages with invented personal details, as screenshots with a box for each value.

The layouts in set_aside.py measure how the rules do on pages that they weren't written for.
Don't read them, or look at their pictures, while working on the rules.
"""

import csv
from pathlib import Path

from tests.findings.rendered import harmless, private
from tests.findings.rendered import set_aside as unseen
from tests.findings.rendered.camera import Camera
from tests.findings.rendered.layout import LANGUAGES, Page

VALUE_COLUMNS = ("file", "kind", "value", "left", "top", "right", "bottom")
LABEL_COLUMNS = ("file", "private", "layout", "language")


def render(folder, set_aside: bool, seeds=(0,)):
    """Write a PNG for each layout, language and seed, with values.csv and labels.csv.

    A seed gives the same pages wherever Faker, Chromium and the fonts are the same.
    """
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    groups = (unseen.PRIVATE, unseen.HARMLESS) if set_aside else (private.ALL, harmless.ALL)
    wanted = [
        (layout, language, seed, int(layout in groups[0]))
        for seed in seeds
        for layout in groups[0] + groups[1]
        for language in LANGUAGES
    ]
    values, labels = [], []
    with Camera() as camera:
        for layout, language, seed, is_private in wanted:
            file = f"{layout.name}-{language}-{seed}.png"
            picture, pieces = camera.shoot(Page(layout, language, seed))
            (folder / file).write_bytes(picture)
            values += [(file, *piece) for piece in pieces]
            labels.append((file, is_private, layout.name, language))
    _write(folder / "values.csv", VALUE_COLUMNS, values)
    _write(folder / "labels.csv", LABEL_COLUMNS, labels)


def _write(table, columns, rows):
    with table.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([columns, *rows])
