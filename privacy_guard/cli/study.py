"""`privacy-guard study`."""

from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privacy_guard import wording
from privacy_guard.cli import datasets as shared
from privacy_guard.cli.console import say
from privacy_guard.device import Device
from privacy_guard.errors import GuardError, ToolError
from privacy_guard.lab.training.recipes import Recipe

if TYPE_CHECKING:
    from privacy_guard.lab.studies.output import Folder
    from privacy_guard.lab.training.dataset import Example

study = typer.Typer(help="Run a paper's experiments.", no_args_is_help=True)

Seeds = Annotated[int, typer.Option(min=1, max=100, help="How many seeds, counting from --seed.")]
Sample = Annotated[int | None, typer.Option(min=10, help="Use only this many images, by --seed.")]


class Part(StrEnum):
    LAYERS = "layers"
    SWEEP = "sweep"
    BACKBONES = "backbones"


@study.command()
def udf(
    labels: shared.LabelsArgument,
    out: shared.Out,
    backbone: Annotated[
        list[str] | None, typer.Option(help="The hub id of another image model. Repeatable.")
    ] = None,
    only: Annotated[
        list[Part] | None, typer.Option(case_sensitive=False, help="Run this part. Repeatable.")
    ] = None,
    clusters: shared.Clusters = Recipe.clusters,
    seeds: Seeds = 1,
    seed: shared.Seed = 0,
    sample: Sample = None,
    test: shared.Test = None,
    images: shared.ImagesOption = None,
    private_is: shared.PrivateIs = None,
    device: shared.DeviceOption = Device.AUTO,
    cache: shared.Cache = None,
) -> None:
    """Unsupervised deep features: six layers, the sweep of k, fusion, and other backbones."""
    _require("matplotlib", *(("timm", "transformers") if backbone else ()))
    from privacy_guard.lab.studies import backbones
    from privacy_guard.lab.studies import udf_study as experiments
    from privacy_guard.lab.studies.output import Folder
    from privacy_guard.lab.training.folds import fewest_trained_on, folds_of

    parts = only or list(Part)
    if only and Part.BACKBONES in only and not backbone:
        raise ToolError("There is no other backbone to compare.", "Name one with --backbone.")
    examples = _sampled(shared.read_examples(labels, images, private_is, test), sample, seed)
    fewest_trained_on(examples, folds_of(examples, seed), clusters)
    folder, place = Folder(out), backbones.torch_device(device)
    others = []
    for name in dict.fromkeys(backbone or ()) if Part.BACKBONES in parts else ():
        say(f"Loading {name}…")
        try:
            others.append(backbones.from_hub(name, place))
        except GuardError as error:
            say(f"{error} It is left out.")
    if not others and set(parts) == {Part.BACKBONES}:
        raise ToolError("None of the backbones could be loaded.")
    [resnet] = shared.ready_backbones(["resnet50.47"])
    data = shared.load_dataset(examples, [backbones.six_layers(resnet, place), *others], cache)

    folds = folds_of(data.examples, seed)
    most = fewest_trained_on(data.examples, folds, clusters)
    sweep = [k for k in experiments.SWEEP if k <= most and Part.SWEEP in parts]
    if Part.SWEEP in parts and most < max(experiments.SWEEP):
        say(f"The sweep leaves out each k above {most}, the number of training images.")
    layers = list(backbones.RESNET_LAYERS) if Part.LAYERS in parts else []
    plan = experiments.Plan(layers, clusters, sweep, [other.layers[0] for other in others])
    with shared.progress("Fitting") as on_step:
        chosen = range(seed, seed + seeds)
        runs = experiments.run_trials(data, folds, chosen, plan.trials, folder, on_step)
    experiments.report(plan, runs, folder)
    _list_files(folder)


@study.command()
def tags(
    labels: shared.LabelsArgument,
    out: shared.Out,
    tag_file: Annotated[
        Path | None, typer.Option("--tags", help="Another tagger's probabilities, as a table.")
    ] = None,
    concreteness: Annotated[Path | None, typer.Option(help="A table of words' ratings.")] = None,
    k: Annotated[
        list[int] | None,
        typer.Option("--k", min=1, max=25, help="Run this k, not 1 to 25. Repeatable."),
    ] = None,
    trials: Annotated[int, typer.Option(min=1, help="Optuna's trials in each fold.")] = 30,
    seeds: Seeds = 10,
    seed: shared.Seed = 0,
    sample: Sample = None,
    test: shared.Test = None,
    images: shared.ImagesOption = None,
    private_is: shared.PrivateIs = None,
    device: shared.DeviceOption = Device.AUTO,
    cache: shared.Cache = None,
) -> None:
    """Abstract, concrete and combined tags as the input of a small network."""
    _require("matplotlib", "optuna")
    from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
    from privacy_guard.lab.studies import tag_report, tagging
    from privacy_guard.lab.studies import tag_study as experiments
    from privacy_guard.lab.studies.output import Folder
    from privacy_guard.lab.training.dataset import Dataset
    from privacy_guard.lab.training.folds import fewest_trained_on, folds_of

    examples = _sampled(shared.read_examples(labels, images, private_is, test), sample, seed)
    fewest_trained_on(examples, folds_of(examples, seed))
    ratings = tagging.read_ratings(concreteness) if concreteness else None
    folder = Folder(out)
    if tag_file:
        found = tagging.read_tagging(tag_file, [example.file for example in examples])
        data, has_tags = Dataset(examples, {}), found.probabilities.sum(axis=1) > 0
        shared.name_left_out("with no tags", [str(e.file) for e in data.subset(~has_tags).examples])
        data, found = (
            data.subset(has_tags),
            tagging.Tagging(found.words, found.probabilities[has_tags]),
        )
    else:
        data = shared.load_dataset(examples, shared.app_extractors([], device), cache)
        found = tagging.siglip_tagging(data.features[EMBEDDING_LAYER])
    rated = tagging.rate(found, ratings)
    if unrated := len(found.words) - len(rated.words):
        say(f"Left out {wording.count(unrated, 'tag')} of unknown concreteness.")

    folds = folds_of(data.examples, seed)
    fewest_trained_on(data.examples, folds)
    ks = sorted(set(k or range(1, tagging.MOST_TAGS + 1)))
    plan = experiments.Plan(ks, range(seed, seed + seeds), trials)
    with shared.progress("Tuning and training") as on_step:
        results = experiments.run(rated, data.private, folds, plan, folder, on_step)
    tag_report.report(rated, results, folder)
    _list_files(folder)


def _require(*modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise ToolError(
            f"This study needs {' and '.join(missing)}.",
            'In the project\'s folder, run: pip install ".[study]"',
        )


def _sampled(examples: list[Example], size: int | None, seed: int) -> list[Example]:
    import numpy as np

    # A prefix of one order, so that a larger sample reuses the features of a smaller one.
    rows = np.random.default_rng(seed).permutation(len(examples))[:size]
    return [examples[row] for row in sorted(rows)]


def _list_files(folder: Folder) -> None:
    for name in folder.written:
        print(wording.printable(str(folder.path / name)))
