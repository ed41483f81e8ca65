"""A screenshot warns of what it says."""

# ruff: noqa: E501

import random
from collections import Counter

import pytest
from PIL import Image, ImageFilter

from privacy_guard.checking.jobs import CheckJob
from privacy_guard.checking.pipeline import Pipeline
from privacy_guard.findings.text import meaning
from privacy_guard.lab.reading import fit_meaning
from privacy_guard.media.source import Source
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.store.settings import Settings
from tests import pictures
from tests.findings import drawn
from tests.tables import rows

FOLDS = 8
TOLD = {
    "health": [
        "Your biopsy shows an early stage of skin cancer.|We will remove the tumour next month.|Please stop taking your blood thinner before.",
        "Der Befund zeigt eine chronische Niereninsuffizienz.|Ihre Blutwerte haben sich verschlechtert.|Bitte nehmen Sie die Tabletten weiter ein.",
        "Vos analyses confirment un diabete de type 2.|Le traitement commence lundi matin.|Revenez en consultation dans trois mois.",
        "Diagnosis: major depressive disorder|Sertraline 50 mg once daily|Follow up in six weeks",
        "HIV test: positive|Viral load 12,400 copies/ml|Start treatment this week",
    ],
    "money": [
        "Saldo disponible 2.418,07 EUR|Nomina +1.830,00 EUR|Alquiler -740,00 EUR|Farmacia -18,45 EUR",
        "Conto corrente|Saldo contabile 5.902,11 EUR|Stipendio +2.140,00 EUR|Rata mutuo -688,20 EUR",
        "Current account|Available balance $4,210.55|Salary +$2,900.00|Rent -$1,150.00",
    ],
    "conversation": [
        "are you coming tonight?|no sorry, I can't face him|did you tell your mum yet?|not yet, I'm scared",
    ],
    "codes": [
        "Herstelcodes|Bewaar deze codes op een veilige plek|4F7K-92QD|8HM3-XP51|T6R2-LW84|Z9C5-NB37"
    ],
}
HARMLESS = [
    "Diabetes is a common disease.|Exercise lowers the risk.|Ask a doctor for advice.",
    "Coffee $3.50|Tea $2.80|Cake $4.20|Sandwich $6.90",
    "Der Zug nach Berlin faellt heute aus.|Bitte nutzen Sie den Bus.|Wir bitten um Entschuldigung.",
]


def shown(text):
    return drawn.screen(*text.split("|"), size=(720, 360), letters=22)


def test_most_short_notes_warn_of_what_they_mean_and_are_outlined(guard):
    """A few lines are the hardest case: docs/reading.md has the rate."""
    named = []
    for content, text in [(kind, each) for kind in TOLD for each in TOLD[kind]]:
        report = guard.check(shown(text))
        for finding in (each for each in report.findings if each.kind == "content"):
            assert report.warn
            assert 0.02 < finding.box.area < 0.7
            named.append(finding.detail.code == content)
    assert len(named) >= 7
    assert all(named)


@pytest.mark.parametrize("text", HARMLESS)
def test_the_same_subjects_give_no_warning_if_they_are_about_nobody(guard, text):
    assert not guard.check(shown(text)).warn


def test_reading_is_why_an_empty_form_gives_no_warning(guard, empty_form):
    report = guard.check(empty_form)
    assert (report.verdict, report.warn, report.because) == ("private", False, "reading")


@pytest.fixture
def empty_form(data):
    return Image.open(data / "screens" / "0350_macys_customer-info-address_empty.png").convert(
        "RGB"
    )


def test_a_private_photo_in_a_harmless_page_still_warns(guard, data, empty_form):
    photo = Image.open(data / "photos" / "006f87bf928f9ba3.jpg")
    assert guard.check(photo).warn
    photo.thumbnail((420, 420))
    empty_form.paste(photo, (empty_form.width - 440, 200))
    assert guard.check(empty_form).warn


@pytest.mark.parametrize("spoil", ["blurred", "tiny", "foreign"])
def test_text_that_was_not_understood_clears_nothing(guard, empty_form, spoil):
    polish = "Wyniki badań są niepokojące|Proszę zgłosić się jutro|Rozpoznanie nowotwór złośliwy"
    picture = {
        "blurred": empty_form.filter(ImageFilter.GaussianBlur(2.2)),
        "tiny": empty_form.resize([side // 4 for side in empty_form.size]),
        "foreign": shown(polish),
    }[spoil]
    assert not guard.check(pictures.encode(picture, "PNG")).is_read


def group_of(row):
    return (
        "first start"
        if row["kind"] == "first start"
        else ("harmless", "private")[int(row["private"])]
    )


def test_a_sample_of_the_screenshots_that_it_learned_from(guard, data):
    """This shows that the shipped files are whole. The next test measures."""
    table = rows(data / "screenshots" / "labels.csv")
    warned = Counter()
    for group in ("private", "harmless", "first start"):
        chosen = random.Random(0).sample([row for row in table if group_of(row) == group], 3)
        warned[group] = sum(guard.check(data / "screenshots" / r["file"]).warn for r in chosen)
    assert warned["private"] == 3
    assert warned["harmless"] + warned["first start"] <= 1


@pytest.mark.full
def test_screenshots_out_of_fold_by_source(config, data, tmp_path, monkeypatch):
    from privacy_guard.lab.reading.rebuild import read_screenshots

    shots = read_screenshots(data / "screenshots")
    privates = Counter({shot.row["source"]: 0 for shot in shots})
    privates.update(shot.row["source"] for shot in shots if shot.sample.is_private)
    folds = {source: place % FOLDS for place, (source, _) in enumerate(privates.most_common())}
    reader = fit_meaning.Reader(made_up := list(fit_meaning.invented()))
    pipeline, warned = Pipeline(config, lambda so_far: None), Counter()
    monkeypatch.setattr(meaning, "MEANING_FILE", tmp_path / "meaning.onnx")
    try:
        for fold in range(FOLDS):
            reader.fit(made_up, [s.sample for s in shots if folds[s.row["source"]] != fold])
            reader.save(made_up[0].seen, meaning.MEANING_FILE)
            meaning._network.cache_clear()
            for row in (shot.row for shot in shots if folds[shot.row["source"]] == fold):
                checked = pipeline.run(CheckJob(Source.file(data / "screenshots" / row["file"])))
                warned[group_of(row)] += apply_policy(checked.report, Settings()).warn
    finally:
        meaning._network.cache_clear()
    totals = Counter(group_of(shot.row) for shot in shots)
    print({group: f"{warned[group]} of {total}" for group, total in totals.items()})
    assert warned["private"] >= 0.85 * totals["private"]
    assert warned["harmless"] <= 0.08 * totals["harmless"]
    assert warned["first start"] <= 0.03 * totals["first start"]
