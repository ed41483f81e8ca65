"""5,000 complete checks in one worker. Run with -s for the figures."""

import itertools
import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from tests.command import resident_bytes
from tests.tables import rows


@pytest.mark.full
@pytest.mark.usefixtures("backbones")
def test_memory_stays_level_and_findings_stay_quiet(data):
    [table] = (data / "everyday").glob("*.csv")
    scores = {row["file"]: row["score"] for row in rows(table)}
    large = itertools.cycle(["../screens/specimen_passport.jpg", "../camera/iphone_hdr_YES.jpg"])
    small = itertools.cycle(scores)
    files = [next(small if n % 100 else large) for n in range(5000)]
    command = [sys.executable, "-m", "privacy_guard", "check", "--json", *files]
    sizes, warned = [], {}
    with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=table.parent) as check:
        for file, line in zip(files, check.stdout, strict=False):
            report = json.loads(line)
            assert report["error"] is None
            warned[file] = {(f["kind"], f["detail"]) for f in report["findings"] if f["warn"]}
            sizes.append(resident_bytes(check.pid))
    assert len(sizes) == 5000

    early, late = np.median(sizes[450:550]), np.median(sizes[-101:-1])
    print(f"{early / 1e6:.0f} MB at the 500th check, {late / 1e6:.0f} MB at the 5,000th")
    for score in "0123":
        found = [warned[file] for file in scores if scores[file] == score]
        kinds = Counter(d if k == "concept" else k for each in found for k, d in each)
        print(f"Score {score}: findings warn on {sum(map(bool, found))} of {len(found)}, {kinds}")
    public = [bool(warned[file]) for file in scores if scores[file] == "0"]
    assert np.mean(public) <= 0.01
    assert late <= 1.1 * early
