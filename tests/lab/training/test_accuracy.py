"""Out-of-fold figures through the real CPU runtime. CI takes a fixed sample; --full takes all."""

from dataclasses import replace

import numpy as np
import pytest

from privacy_guard.classifier.encoding import Linear
from privacy_guard.classifier.storage import load_model
from privacy_guard.device import Device
from privacy_guard.lab.training import evaluate
from privacy_guard.lab.training.dataset import Dataset
from privacy_guard.lab.training.evaluate import measure
from privacy_guard.lab.training.features import AppExtractor, extract
from privacy_guard.lab.training.fit import fit
from privacy_guard.lab.training.folds import by_source, folds_of
from privacy_guard.lab.training.labels import read_labels
from privacy_guard.lab.training.recipes import RECIPES
from privacy_guard.report import Report, Verdict
from privacy_guard.sharing.policy import apply_policy
from privacy_guard.sharing.similarity import can_be_called_fine
from privacy_guard.store.corrections import Correction
from privacy_guard.store.settings import Settings

BOTH = ("siglip2", "resnet50")


def out_of_fold(data, recipe):
    return evaluate.out_of_fold(data, recipe, folds_of(data.examples, 0))


@pytest.fixture(scope="module")
def features_of(backbones, feature_cache):
    def extracted(files, networks):
        extractors = [AppExtractor(backbones[network], Device.CPU) for network in networks]
        found = extract(files, extractors, feature_cache)
        assert not found.skipped
        return found.features

    return extracted


@pytest.fixture(scope="module")
def load(data, features_of):
    def loader(name, step=1, networks=("siglip2",)):
        examples = read_labels(data / name).examples[::step]
        return Dataset(examples, features_of([e.file for e in examples], networks))

    return loader


def test_a_sample_of_everyday(load):
    sample = load("everyday", step=7, networks=BOTH)
    default, paper = (
        measure(sample, out_of_fold(sample, replace(RECIPES[name], clusters=100)))
        for name in ("default", "paper")
    )
    # With a seventh of the data these bars are lower, and still far above a broken pipeline.
    assert default.balanced_accuracy >= 0.87
    assert default.auc >= 0.95
    assert default.mean_tagged >= 0.7
    assert default.categories["children"].tagged >= 0.7
    assert paper.balanced_accuracy >= 0.78
    assert paper.auc >= 0.87


@pytest.mark.parametrize(("name", "bar"), [("default", 0.92), ("paper", 0.85)])
def test_a_shipped_classifier_meets_a_bar_that_a_broken_one_misses(load, name, bar):
    """It was trained on these, so this shows that it is whole, not how good it is."""
    sample, shipped = load("everyday", step=7, networks=BOTH), load_model(name)
    weights, bias = shipped.verdict.weights, shipped.verdict.bias
    first, second = shipped.codebooks
    broken = [
        replace(shipped, verdict=Linear(np.roll(weights, 1, axis=-1), bias)),
        replace(shipped, verdict=Linear(weights, bias + 3)),
        replace(shipped, verdict=Linear(weights, bias - 3)),
        replace(shipped, codebooks={key: shipped.codebooks[key] for key in (second, first)}),
    ]
    whole, *others = (measure(sample, m.assess(sample.features)) for m in (shipped, *broken))
    assert whole.balanced_accuracy >= bar > max(each.balanced_accuracy for each in others)
    assert whole.called_private_by_score[3] >= 0.95


@pytest.mark.parametrize("name", ["default", "paper"])
def test_a_shipped_classifier_on_photos_that_it_never_saw(data, features_of, name):
    """photos/ shows people, and camera/ has scenery, things and test patterns."""
    people, others = (
        load_model(name).scores(features_of(sorted(files), BOTH))
        for files in ((data / "photos").iterdir(), (data / "camera").glob("*.jpg"))
    )
    assert np.mean(people[:, None] > others) >= 0.97  # This is the AUC.
    assert np.mean(people >= 0.5) >= 0.75
    assert np.mean(others >= 0.5) <= 0.1


def test_the_shipped_model_leans_the_way_of_dipa2s_annotators(load):
    """They agree little with each other, so no classifier can score high here."""
    sample = load("dipa2", step=7)
    assert measure(sample, load_model("default").assess(sample.features)).auc >= 0.63


@pytest.mark.parametrize("step", [7, pytest.param(1, marks=pytest.mark.full)])
def test_private_verdicts_on_dipa2_show_a_tag(load, step):
    found = load_model("default").assess(load("dipa2", step).features)
    assert np.mean([bool(a.tags.abstract or a.tags.concrete) for a in found if a.private]) >= 0.98


@pytest.mark.full
def test_default_on_everyday(load):
    everyday = load("everyday")
    figures = measure(everyday, out_of_fold(everyday, RECIPES["default"]))
    assert figures.balanced_accuracy >= 0.92
    assert figures.called_private_by_score[3] >= 0.98
    assert figures.called_private_by_score[0] <= 0.03
    assert figures.mean_tagged >= 0.85
    assert figures.tags_agree >= 0.9


@pytest.mark.full
def test_default_on_sources_that_it_never_saw(load):
    everyday = load("everyday")
    found = evaluate.out_of_fold(everyday, RECIPES["default"], by_source(everyday.examples))
    assert measure(everyday, found).balanced_accuracy >= 0.905


@pytest.mark.full
def test_paper_on_everyday(load):
    everyday = load("everyday", networks=BOTH)
    figures = measure(everyday, out_of_fold(everyday, RECIPES["paper"]))
    assert figures.balanced_accuracy == pytest.approx(0.857, abs=0.015)


@pytest.mark.full
@pytest.mark.parametrize("name", ["default", "paper"])
def test_the_shipped_classifiers_are_what_the_recipes_give(load, name):
    everyday = load("everyday", networks=BOTH)
    models = fit(everyday, RECIPES[name]), load_model(name)
    rebuilt, shipped = (model.scores(everyday.features) >= 0.5 for model in models)
    assert np.mean(rebuilt == shipped) >= 0.97


@pytest.mark.full
def test_corrections_quieten_one_category_and_spare_the_rest(load):
    """A user calls 10 warnings of one category fine. Run with -s for the table."""
    everyday = load("everyday")
    labels, scores = everyday.categories, np.array([e.score for e in everyday.examples])
    reports = [
        Report("", Verdict.PRIVATE, a.score, categories=a.categories, embedding=a.embedding)
        for a in out_of_fold(everyday, RECIPES["default"])
    ]
    warned = np.array([report.score >= 0.5 for report in reports])

    def silenced(rows, corrections):
        return sum(not apply_policy(reports[row], Settings(), corrections).warn for row in rows)

    results = {}
    for name in ("children", "social", "portrait", "plate", "body", "health", "text", "home"):
        own, others = np.flatnonzero(warned & (labels == name)), (scores == 3) & (labels != name)
        runs = []
        for seed in range(100, 120):
            shown, unseen = np.split(np.random.default_rng(seed).permutation(own), [10])
            said = [
                Correction(0, 0, "", False, report.categories, report.embedding)
                for report in (reports[row] for row in shown)
                if can_be_called_fine(report)
            ]
            lost = silenced(np.flatnonzero(others & warned), said) / others.sum()
            runs.append((silenced(unseen, said) / len(unseen), lost))
        fewer, lost = results[name] = np.mean(runs, axis=0)
        print(f"{name}: {fewer:.0%} fewer warnings, {100 * lost:.1f} points of recall lost")
    assert all(lost < 0.02 for _, lost in results.values())
    assert np.mean([fewer for fewer, _ in results.values()]) >= 0.5
