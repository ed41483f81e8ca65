"""Write version 1 of every stored format. It runs on the code of commit 1eeb710, not on today's.

cd CHECKOUT_OF_1eeb710 && PYTHONPATH=. python PATH/TO/make_version_1.py PATH/TO/version-1
"""

import json
import os
import shutil
import sqlite3
import sys
from datetime import date
from pathlib import Path

from privacy_guard.sharing.holding import Holding

from privacy_guard.report import Finding, FindingKind, Report, Verdict
from privacy_guard.store.history import Outcome
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.pairings import Pairing, Pairings
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder
from privacy_guard.store.stamp import Stamp
from tests import pictures
from tests.command import json_lines, run

PHOTOS = Path("/tmp/photos")


def write_profile(home):
    profile = Profile(home, sys.exit)
    profile.change(
        folders=[
            Folder(path=PHOTOS / os.fsdecode(b"caf\xe9")),
            Folder(path=PHOTOS / "outbox", destination=PHOTOS / "synced"),
        ],
        sensitivity="careful",
        muted=["home", "plate"],
        trusted_sites=["album.example", "shop.example:8443"],
        remove_location=True,
        model="paper",
        device="cpu",
        history_days=365,
        welcomed=True,
    )
    kinds, verdicts = list(FindingKind), list(Verdict)
    for number, outcome in enumerate(Outcome):
        verdict = verdicts[number % 3]
        score = None if verdict is Verdict.UNCHECKED else number / 16
        findings = tuple(Finding(kind, True) for kind in kinds[number : number + 2])
        report = Report(f"Grüße {number}.jpg", verdict, score, findings=findings)
        profile.history.add(report, f"https://{number}.example", outcome)
    for number, warn in enumerate((True, False)):
        embedding = bytes([number + 1]) * 1536
        report = Report("", Verdict.PRIVATE, categories={"home": 0.75}, embedding=embedding)
        profile.corrections.add(report, f"room {number}.jpg", warn)

    pairings = Pairings(home / "browsers.json")
    pairings.move(27999)
    for number, browser in enumerate(("Firefox", "Chromium")):
        secret = bytes([number + 1]) * 20
        pairings.add(Pairing(secret=secret, browser=browser, since=date(2027, 1, 2 + number)))

    for name in ("seen", "seen-by-watch"):
        ledger = Ledger(home / f"{name}.sqlite", sys.exit)
        ledger.add_folder(str(PHOTOS / name))
        ledger.remember({str(PHOTOS / name / os.fsdecode(b"caf\xe9.jpg")): Stamp(1, 2, 3, 4)})

    (PHOTOS / "outbox").mkdir(parents=True)
    (PHOTOS / "outbox" / "held.jpg").write_bytes(b"the original")
    Holding(home).take(PHOTOS / "outbox" / "held.jpg")
    for database in home.glob("*.sqlite"):
        sqlite3.connect(database).execute("PRAGMA wal_checkpoint(TRUNCATE)")


def write_classifier(out):
    for side, picture in (("private", pictures.flower()), ("public", pictures.temple())):
        (PHOTOS / "labelled" / side).mkdir(parents=True)
        for n in range(6):
            crop = picture.crop((12 * n, 8 * n, 500 + 12 * n, 340 + 8 * n))
            crop.save(PHOTOS / "labelled" / side / f"{n}.jpg")
    empty = {"PRIVACY_GUARD_HOME": PHOTOS / "home"}
    run("train", PHOTOS / "labelled", "-o", out / "classifier", "--clusters", "4", **empty)
    files = [
        pictures.save(getattr(pictures, n)(), PHOTOS / f"{n}.png") for n in ("flower", "temple")
    ]
    checked = run("check", "--json", "--quick", "--model", out / "classifier", *files, **empty)
    reports = {Path(report.pop("path")).stem: report for report in json_lines(checked)}
    (out / "reports.json").write_text(json.dumps(reports, indent=1))


if __name__ == "__main__":
    write_profile(PHOTOS / "profile")
    ignored = shutil.ignore_patterns("*-wal", "*-shm")
    shutil.copytree(PHOTOS / "profile", Path(sys.argv[1], "profile"), ignore=ignored)
    write_classifier(Path(sys.argv[1]))
    shutil.rmtree(PHOTOS)
