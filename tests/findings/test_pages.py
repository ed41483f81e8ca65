"""What Tesseract still reads in the redacted copy of a page, and how much else is covered."""

from collections import Counter

import pytest

from privacy_guard.checking.jobs import Depth
from privacy_guard.media.source import Source
from privacy_guard.sharing.covers import Scope
from tests.findings import legibility
from tests.findings.rendered import render
from tests.tables import rows

MOST_READ, MOST_COVERED = 0.08, 0.1


def redact_all(guard, originals, copies):
    """Gives the contents of which the copies still warn, or "" where they don't."""
    left = Counter()
    for name in {r["file"] for r in rows(originals / "values.csv") if r["kind"] != "ordinary"}:
        copy = guard.safe_copy(originals / name, redact=True)
        copy.save(copies / name)
        named = [
            f.detail.code if f.kind == "content" else f.kind for f in copy.report.findings if f.warn
        ]
        left[str(min(named, default="look")) if copy.report.warn else ""] += 1
    return left


def assert_redacted(guard, originals, copies):
    left, shares = redact_all(guard, originals, copies), legibility.average(originals, copies)
    print(f"Read: {shares.still_read:.1%}. Covered: {shares.covered:.1%}. Still warn: {left}")
    assert shares.still_read <= MOST_READ
    assert shares.covered <= MOST_COVERED


@pytest.mark.parametrize("name", ["payslip-fr.png", "flight-it.png", "shop-0350.png"])
def test_a_page_loses_its_values_keeps_its_text_and_stops_warning(guard, data, name):
    copy = guard.safe_copy(data / "pages" / name, redact=True)
    values = [row for row in rows(data / "pages" / "values.csv") if row["file"] == name]
    measured = legibility.measure(data / "pages" / name, copy.data, values)
    assert len(measured.legible) > 3
    assert len(measured.still_read) <= MOST_READ * len(measured.legible)
    assert len(measured.covered) <= MOST_COVERED * len(measured.ordinary)
    assert not copy.report.warn


def test_covers_are_not_taken_for_the_bubbles_of_a_chat(guard, data):
    copy = guard.safe_copy(data / "pages" / "terminal-de.jpg", redact=True)
    assert "field" not in {each.kind for each in copy.search.report.findings}


def test_a_copy_with_all_text_covered_stops_warning_even_when_checked_afresh(guard, data):
    source = Source.file(data / "pages" / "inbox-it.png")
    checked = guard.submit_check(source, depth=Depth.THOROUGH).result()
    assert checked.report.warn
    copy = guard.submit_copy(checked, Scope.WARNINGS).result()
    assert not copy.report.warn
    assert not guard.check(copy.data).warn


@pytest.mark.full
def test_the_shared_pages(guard, data, tmp_path):
    assert_redacted(guard, data / "pages", tmp_path)


@pytest.mark.full
def test_layouts_that_were_set_aside(guard, tmp_path_factory):
    originals, copies = tmp_path_factory.mktemp("pages"), tmp_path_factory.mktemp("copies")
    render(originals, set_aside=True)
    labels = rows(originals / "labels.csv")
    warned = Counter((r["private"], guard.check(originals / r["file"]).warn) for r in labels)
    print(f"(private, warns): {warned}")
    assert_redacted(guard, originals, copies)
    assert warned["1", True] >= 0.85 * (warned["1", True] + warned["1", False])
    assert warned["0", True] <= 0.08 * (warned["0", True] + warned["0", False])
