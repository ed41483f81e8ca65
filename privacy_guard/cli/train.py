"""`privacy-guard train` and `privacy-guard evaluate`."""

import json
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated

import typer

from privacy_guard import wording
from privacy_guard.cli import datasets as shared
from privacy_guard.cli.console import say
from privacy_guard.device import Device
from privacy_guard.errors import ToolError
from privacy_guard.lab.training.recipes import RECIPES, Recipe, RecipeName

if TYPE_CHECKING:
    from privacy_guard.arrays import Flags
    from privacy_guard.lab.training.dataset import Example
    from privacy_guard.lab.training.evaluate import Figures


def train(
    labels: shared.LabelsArgument,
    out: shared.Out,
    model: Annotated[
        RecipeName, typer.Option(case_sensitive=False, help="Which layers to use.")
    ] = RecipeName.DEFAULT,
    clusters: shared.Clusters = Recipe.clusters,
    seed: shared.Seed = Recipe.seed,
    images: shared.ImagesOption = None,
    private_is: shared.PrivateIs = None,
    device: shared.DeviceOption = Device.AUTO,
    cache: shared.Cache = None,
) -> None:
    """Train a classifier on labelled images, for the app or for check --model."""
    from privacy_guard.classifier.storage import save_model
    from privacy_guard.lab.training.fit import fit
    from privacy_guard.lab.training.folds import require_trainable

    recipe = replace(RECIPES[model], clusters=clusters, seed=seed)
    examples = shared.read_examples(labels, images, private_is)
    require_trainable(examples, clusters)
    data = shared.load_dataset(examples, shared.app_extractors(recipe.layers, device), cache)
    say("Fitting…")
    save_model(fit(data, recipe), out)
    say(f"Trained on {wording.count(len(data.examples), 'image')} and saved in {out}.")
    say("To use it in the app, choose that folder under “Model” in the settings.")


def evaluate(
    labels: shared.LabelsArgument,
    model: Annotated[str, typer.Option(help="default, paper, or a folder from train.")] = "default",
    trained: Annotated[
        bool,
        typer.Option("--trained", help="Score the shipped classifier, not its recipe out of fold."),
    ] = False,
    by_source: Annotated[
        bool, typer.Option("--by-source", help="Hold out each source in turn, in place of folds.")
    ] = False,
    test: shared.Test = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    clusters: shared.Clusters = Recipe.clusters,
    seed: shared.Seed = Recipe.seed,
    images: shared.ImagesOption = None,
    private_is: shared.PrivateIs = None,
    device: shared.DeviceOption = Device.AUTO,
    cache: shared.Cache = None,
) -> None:
    """Measure a model on labelled images.

    default and paper are fitted anew on each fold's complement. A folder is scored as it is.
    """
    from privacy_guard.classifier.storage import SHIPPED, load_model
    from privacy_guard.lab.training import folds
    from privacy_guard.lab.training.evaluate import measure, out_of_fold

    def split(examples: list[Example]) -> list[Flags]:
        found = folds.by_source(examples) if by_source else folds.folds_of(examples, seed)
        folds.fewest_trained_on(examples, found, clusters)
        return found

    as_it_is = trained or model not in SHIPPED
    if as_it_is + by_source + bool(test) > 1:
        raise ToolError("Choose one of --by-source, --test and a trained classifier.")
    examples = shared.read_examples(labels, images, private_is, test)
    if as_it_is:
        classifier = load_model(model)
        data = shared.load_dataset(examples, shared.app_extractors(classifier.needs, device), cache)
        assessments = classifier.assess(data.features)
        method = "scored by the trained classifier (meaningless if it was trained on them)"
    else:
        recipe = replace(RECIPES[RecipeName(model)], clusters=clusters, seed=seed)
        split(examples)  # Bad folds are refused before the slow part.
        data = shared.load_dataset(examples, shared.app_extractors(recipe.layers, device), cache)
        held_out = split(data.examples)
        with shared.progress("Fitting") as on_step:
            assessments = out_of_fold(data, recipe, held_out, on_step)
        data = data.subset(folds.tested(held_out))
        method = "each scored without its own source" if by_source else "out of fold"
    figures = measure(data, assessments)
    print(json.dumps(asdict(figures)) if as_json else _readable(figures, method))


def _readable(figures: Figures, method: str) -> str:
    lines = [
        f"{wording.count(figures.images, 'image')}, {method}",
        f"Balanced accuracy  {figures.balanced_accuracy:.3f}",
        f"F1-macro           {figures.f1_macro:.3f}",
    ]
    if figures.auc is not None:
        lines.append(f"AUC                {figures.auc:.3f}")
    lines.append(f"Tags agree         {figures.tags_agree:.3f}")
    for score, share in figures.called_private_by_score.items():
        lines.append(f"Score {score} called private  {share:6.1%}")
    if figures.categories:
        lines.append(f"\n{'Category':<14}Images  Called private  Recognised  Tagged")
    for name, c in figures.categories.items():
        shares = f"{c.called_private:>16.1%}{c.recognised:>12.1%}{c.tagged:>8.1%}"
        lines.append(f"{wording.printable(name):<14}{c.images:>6}{shares}")
    if figures.mean_tagged is not None:
        lines.append(f"Tagged, over categories of 30 or more images: {figures.mean_tagged:.1%}")
    if figures.sources:
        lines.append(f"\n{'Source':<22}Images  Private  Caught  False alarms")
    for name, s in figures.sources.items():
        caught, alarms = ("" if x is None else f"{x:.1%}" for x in (s.caught, s.false_alarms))
        counts = f"{s.images:>6}{s.private:>9}{caught:>8}{alarms:>14}"
        lines.append(f"{wording.printable(name):<22}{counts}".rstrip())
    lines.append("\nScore up to  Images  Mean score  Private  Private, classes balanced")
    for band in figures.calibration:
        shares = f"{band.private:>9.1%}{band.private_if_balanced:>27.1%}"
        lines.append(f"{band.up_to:<13}{band.images:>6}{band.mean_score:>12.2f}{shares}")
    return "\n".join(lines)
