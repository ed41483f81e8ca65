"""Damaged pictures never take the app down or hold it up."""

import random
import sys
from collections import Counter

import psutil
import pytest

from privacy_guard.checking.checker import Checker
from privacy_guard.media.source import Source
from privacy_guard.report import Verdict
from tests import pictures
from tests.findings import drawn
from tests.media.test_mutations import mutated
from tests.samples import HARMLESS, located

SECONDS = 30
MEMORY = 3 << 30


def samples():
    photo, page = pictures.temple().resize((192, 128)), drawn.screen(drawn.CARD, size=(220, 64))
    frames = {"save_all": True, "append_images": [photo.rotate(180)]}
    return [
        *(located(photo, name) for name in ("JPEG", "PNG", "WEBP", "HEIF", "AVIF")),
        *(pictures.encode(photo, name, **frames) for name in ("GIF", "TIFF", "WEBP", "PNG")),
        pictures.encode(photo, "JPEG", progressive=True),
        pictures.encode(photo, "TIFF", compression="tiff_lzw"),
        *(pictures.encode(page, name) for name in ("BMP", "PNG")),
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="caps the worker's memory")
@pytest.mark.parametrize("count", [65, pytest.param(2000, marks=pytest.mark.full)])
def test_each_gets_a_verdict_or_a_cause(config, count):
    checker, originals, outcomes = Checker(config, job_seconds=SECONDS), samples(), Counter()
    checker.start()
    try:
        for seed in range(count):
            checker.wait_until_loaded()
            worker = psutil.Process(checker._worker.pid)
            worker.rlimit(psutil.RLIMIT_DATA, (MEMORY, MEMORY))
            data = mutated(originals[seed % len(originals)], random.Random(seed))
            report = checker.check(Source(str(seed), data)).result(2 * SECONDS).report
            assert (report.verdict is Verdict.UNCHECKED) == bool(report.error), seed
            # These would be a hang, and a fault in our own code.
            assert not (report.error or "").startswith(("The check took", "The check failed")), seed
            outcomes[report.error or "checked"] += 1
        assert checker.check(Source("whole", HARMLESS)).result(60).report.verdict is Verdict.PUBLIC
    finally:
        checker.stop()
    print(outcomes)
    assert count / 10 < outcomes["checked"] < count
