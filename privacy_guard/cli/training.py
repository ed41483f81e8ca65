"""`privacy-guard train` and `privacy-guard evaluate`."""

import json
from collections.abc import Iterable
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privacy_guard import paths, wording
from privacy_guard.cli.console import counting_bar, say
from privacy_guard.cli.setup import set_up_visibly
from privacy_guard.device import Device
from privacy_guard.errors import GuardError
from privacy_guard.networks.catalog import backbones_for
from privacy_guard.training.recipes import RECIPES, Recipe, RecipeName

if TYPE_CHECKING:
    from privacy_guard.training.dataset import Dataset
    from privacy_guard.training.evaluate import Figures
    from privacy_guard.training.labels import Example

_NAMED_SKIPS = 20

Table = Annotated[Path, typer.Argument(help="A labels table, or a folder with labels.csv.")]
Clusters = Annotated[int, typer.Option(min=2, help="k, the centroids for each layer.")]
Seed = Annotated[int, typer.Option(min=0, max=2**32 - 1, help="Fixes the result.")]
DeviceOption = Annotated[Device, typer.Option(case_sensitive=False, help="Where the model runs.")]
Cache = Annotated[Path | None, typer.Option(help="The folder that keeps computed features.")]


def train(
    table: Table,
    out: Annotated[Path, typer.Option("--out", "-o", help="The folder to write.", file_okay=False)],
    model: Annotated[
        RecipeName, typer.Option(case_sensitive=False, help="Which layers to use.")
    ] = RecipeName.DEFAULT,
    clusters: Clusters = Recipe.clusters,
    seed: Seed = Recipe.seed,
    device: DeviceOption = Device.AUTO,
    cache: Cache = None,
) -> None:
    """Train a classifier on labelled images, for use with check --model."""
    from privacy_guard.classifier.storage import save_model
    from privacy_guard.training.fit import fit, require_trainable
    from privacy_guard.training.labels import read_labels

    recipe = replace(RECIPES[model], clusters=clusters, seed=seed)
    examples = read_labels(table)
    require_trainable(examples, recipe)
    data = _dataset(examples, recipe.layers, device, cache)
    say("Fitting…")
    save_model(fit(data, recipe), out)
    say(f"Trained on {wording.count(len(data.examples), 'image')} and saved in {out}.")


def evaluate(
    table: Table,
    model: Annotated[str, typer.Option(help="default, paper, or a folder from train.")] = "default",
    trained: Annotated[
        bool,
        typer.Option("--trained", help="Score the shipped classifier, not its recipe out of fold."),
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
    clusters: Clusters = Recipe.clusters,
    seed: Seed = Recipe.seed,
    device: DeviceOption = Device.AUTO,
    cache: Cache = None,
) -> None:
    """Measure a model on labelled images.

    default and paper are fitted anew on each fold's complement. A folder is scored as it is.
    """
    from privacy_guard.classifier.storage import SHIPPED, load_model
    from privacy_guard.training.evaluate import assign_folds, measure, out_of_fold
    from privacy_guard.training.fit import require_trainable
    from privacy_guard.training.labels import read_labels

    examples = read_labels(table)
    if trained or model not in SHIPPED:
        classifier = load_model(model)
        data = _dataset(examples, classifier.needs, device, cache)
        assessments = classifier.assess(data.features)
        method = "scored by the trained classifier (meaningless if it was trained on them)"
    else:
        recipe = replace(RECIPES[RecipeName(model)], clusters=clusters, seed=seed)
        require_trainable(examples, recipe)
        assign_folds(examples, seed)  # Bad folds are refused before the slow part.
        data = _dataset(examples, recipe.layers, device, cache)
        assessments = out_of_fold(data, recipe, lambda i, n: say(f"Fitting fold {i + 1} of {n}…"))
        method = "out of fold"
    figures = measure(data, assessments)
    print(json.dumps(asdict(figures)) if as_json else _readable(figures, method))


def _dataset(
    examples: list["Example"], layers: Iterable[str], device: Device, cache: Path | None
) -> "Dataset":
    from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
    from privacy_guard.training.dataset import Dataset
    from privacy_guard.training.features import extract

    backbones = backbones_for([*layers, EMBEDDING_LAYER], paths.models_dir())
    if not all(backbone.is_prepared for backbone in backbones):
        set_up_visibly()
    files = [example.file for example in examples]
    cache = cache or paths.data_dir() / "feature-cache"
    say(f"Computing features of {wording.count(len(files), 'image')}…")
    with counting_bar() as bar:
        task = bar.add_task("Features", total=len(files))
        try:
            found = extract(files, backbones, device, cache, lambda: bar.advance(task))
        except OSError as error:
            raise GuardError(f"Features can't be kept in {cache}: {error.strerror}.") from error
    if found.notice:
        say(found.notice)
    if found.skipped:
        say(f"Left out {wording.count(len(found.skipped), 'image')} that could not be read:")
        for file, cause in list(found.skipped.items())[:_NAMED_SKIPS]:
            say(f"  {file}: {cause}")
        if len(found.skipped) > _NAMED_SKIPS:
            say(f"  and {len(found.skipped) - _NAMED_SKIPS:,} more")
    return Dataset([e for e in examples if e.file not in found.skipped], found.features)


def _readable(figures: "Figures", method: str) -> str:
    lines = [
        f"{wording.count(figures.images, 'image')}, {method}",
        f"Balanced accuracy  {figures.balanced_accuracy:.3f}",
        f"F1-macro           {figures.f1_macro:.3f}",
    ]
    if figures.auc is not None:
        lines.append(f"AUC                {figures.auc:.3f}")
    for score, share in figures.called_private_by_score.items():
        lines.append(f"Score {score} called private  {share:6.1%}")
    if figures.categories:
        lines.append(f"\n{'Category':<14}Images  Called private  Recognised  Tagged")
    for name, c in figures.categories.items():
        shares = f"{c.called_private:>16.1%}{c.recognised:>12.1%}{c.tagged:>8.1%}"
        lines.append(f"{wording.printable(name):<14}{c.images:>6}{shares}")
    if figures.mean_tagged is not None:
        lines.append(f"Tagged, over categories of 30 or more images: {figures.mean_tagged:.1%}")
    return "\n".join(lines)
