"""A redacted copy, with its search and its second check, against one stock pass of the detector."""

import time

from privacy_guard import Guard
from tests import pictures
from tests.benchmarks.inputs import KINDS, photo
from tests.benchmarks.stock import detector_pass
from tests.benchmarks.timing import median


def main(top):
    stock = detector_pass()
    files = {"Passport": pictures.save(pictures.passport(), top / "passport.jpg")}
    files |= {name: photo(size, suffix, top) for name, (size, suffix) in KINDS.items()}
    with Guard() as guard:
        start = time.perf_counter()
        guard.safe_copy(files["Passport"], redact=True)
        print(f"The first copy, which loads the detector: {time.perf_counter() - start:.1f} s")
        for name, file in files.items():
            baseline = median(stock, file, rounds=3)
            ours = median(lambda each: guard.safe_copy(each, redact=True), file, rounds=3)
            print(
                f"{name:14}{ours * 1e3:7.0f} ms, stock {baseline * 1e3:.0f} ({ours / baseline:.2f})"
            )
