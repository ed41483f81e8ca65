"""What the shared pictures show. tests/media/test_metadata.py has what their files hold."""

import random

import pytest

from privacy_guard.media.source import Source
from tests.tables import rows

READ = {"card_number", "secret", "barcode"}
PERSONAL = {
    "0350_macys_customer-info-address_filled.png": {"address", "phone"},
    "2825_home-depot_billing-address_filled.png": {"address", "phone", "email", "card_number"},
    "4500_walmart_store-pickup_filled.png": {"address"},
    "5725_lowes_customer-info-address_filled.png": {"address"},
    "7050_apple_customer-info-address_filled.png": {"address", "phone", "email"},
    "9050_crate-barrel_newsletter-management_filled.png": {"email"},
    "9825_bh-photo_review-order_filled.png": {"address"},
    "specimen_passport.jpg": {"id_document"},
}
WHOLE = pytest.param(None, marks=pytest.mark.full, id="all")


def sample(things, count):
    return random.Random(0).sample(things, count) if count else things


def warnings(checker, files):
    futures = {file.name: checker.check(Source.file(file)) for file in files}
    reports = {name: future.result().report for name, future in futures.items()}
    assert not [report.error for report in reports.values() if report.error]
    return {name: {f.kind for f in report.findings if f.warn} for name, report in reports.items()}


def test_tricky_text_and_codes(checker, data):
    wanted = {row["file"]: row["expected"] for row in rows(data / "tricky" / "expected.csv")}
    wanted = {name: kind for name, kind in wanted.items() if kind.removeprefix("not ") in READ}
    found = warnings(checker, [data / "tricky" / name for name in wanted])
    assert len(found) == 6
    assert {name: kinds & READ for name, kinds in found.items()} == {
        name: {kind} & READ for name, kind in wanted.items()
    }


def test_filled_pages_warn_of_what_they_show_and_empty_ones_of_nothing(checker, data):
    found = warnings(checker, sorted((data / "screens").iterdir()))
    assert len(found) == 13
    found["specimen_passport.jpg"] -= {"id_number", "birth_date"}  # Its fields may warn too.
    assert {name: kinds - {"content"} for name, kinds in found.items() if kinds} == PERSONAL


@pytest.mark.parametrize("count", [8, WHOLE])
def test_camera_files_warn_of_nothing_that_they_show(checker, data, count):
    names = [row["file"] for row in rows(data / "camera" / "expected.csv")]
    found = warnings(checker, [data / "camera" / name for name in sample(names, count)])
    assert not set().union(*found.values()) - {"location", "hidden_content"}


def test_findings_warn_on_none_of_a_sample_of_clearly_public_pictures(checker, data):
    """tests/checking/test_soak.py takes them all."""
    [table] = (data / "everyday").glob("*.csv")
    public = [table.parent / row["file"] for row in rows(table) if row["score"] == "0"]
    assert not any(warnings(checker, sample(public, 25)).values())
