"""What `train`, `evaluate` and `study` share: their options, and loading a labelled set."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privacy_guard import paths, wording
from privacy_guard.cli.console import counting_bar, messages, say
from privacy_guard.cli.setup import set_up_visibly
from privacy_guard.device import Device
from privacy_guard.errors import ToolError
from privacy_guard.networks.catalog import Backbone, backbones_for

if TYPE_CHECKING:
    from privacy_guard.lab.training.dataset import Dataset, Example
    from privacy_guard.lab.training.features import Extractor

_NAMED = 20
_LINES_OF_PROGRESS = 10

LabelsArgument = Annotated[
    Path,
    typer.Argument(
        metavar="LABELS",
        help="A table, or a folder with labels.csv, with private/ and public/, "
        "or with the annotation files of VISPR or DIPA2.",
    ),
]
Out = Annotated[Path, typer.Option("--out", "-o", help="The folder to write.", file_okay=False)]
ImagesOption = Annotated[Path | None, typer.Option(help="Where the images are, if elsewhere.")]
PrivateIs = Annotated[int | None, typer.Option(min=0, max=1, help="For labels that are 0 and 1.")]
Test = Annotated[Path | None, typer.Option(help="More labels, to test on in place of folds.")]
Clusters = Annotated[int, typer.Option(min=2, help="k, the centroids for each layer.")]
Seed = Annotated[int, typer.Option(min=0, max=2**31, help="Fixes the result.")]
DeviceOption = Annotated[Device, typer.Option(case_sensitive=False, help="Where the model runs.")]
Cache = Annotated[Path | None, typer.Option(help="The folder that keeps computed features.")]


def read_examples(
    labels: Path, images: Path | None, private_is: int | None, test: Path | None = None
) -> list[Example]:
    from privacy_guard.lab.training.folds import TEST
    from privacy_guard.lab.training.labels import read_labels

    found = read_labels(labels, images, private_is)
    name_left_out("with no clear label", [str(file) for file in found.undecided])
    if not found.examples:
        raise ToolError(f"No image in {labels} has a clear label.")
    if test is None:
        return found.examples
    # The test images come first: of two copies of a picture, it is the later one that is dropped.
    tests = [replace(e, fold=TEST) for e in read_examples(test, images, private_is)]
    return tests + [replace(example, fold="train") for example in found.examples]


def ready_backbones(layers: Iterable[str]) -> list[Backbone]:
    backbones = backbones_for(layers, paths.models_dir())
    if not all(backbone.is_prepared for backbone in backbones):
        set_up_visibly()
    return backbones


def app_extractors(layers: Iterable[str], device: Device) -> list[Extractor]:
    from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
    from privacy_guard.lab.training.features import AppExtractor

    return [AppExtractor(b, device) for b in ready_backbones([*layers, EMBEDDING_LAYER])]


def load_dataset(
    examples: list[Example], extractors: Sequence[Extractor], cache: Path | None
) -> Dataset:
    from privacy_guard.lab.training.dataset import Dataset
    from privacy_guard.lab.training.features import extract

    files = [example.file for example in examples]
    cache = cache or paths.data_dir() / "feature-cache"
    with progress(f"Features of {wording.count(len(files), 'image')}") as on_step:
        try:
            found = extract(files, extractors, cache, on_step)
        except OSError as error:
            raise ToolError(f"Features can't be kept in {cache}: {error.strerror}.") from error
    if found.notice:
        say(found.notice)
    name_left_out("that could not be read", [f"{f}: {why}" for f, why in found.skipped.items()])
    data = Dataset([e for e in examples if e.file not in found.skipped], found.features)
    # A copy on the other side of a split would be tested after being trained on.
    repeats = data.repeats()
    name_left_out("listed before", [str(e.file) for e in data.subset(repeats).examples])
    return data.subset(~repeats)


def name_left_out(reason: str, lines: Sequence[str]) -> None:
    if lines:
        say(f"Left out {wording.count(len(lines), 'image')} {reason}:")
    for line in lines[:_NAMED]:
        say(f"  {line}")
    if len(lines) > _NAMED:
        say(f"  and {len(lines) - _NAMED:,} more")


@contextmanager
def progress(title: str) -> Iterator[Callable[[int, int], None]]:
    """A bar on a terminal, and a line for each tenth of the work in a log."""
    say(f"{title}…")
    with counting_bar() as bar:
        task = bar.add_task("", total=None)

        def on_step(done: int, total: int) -> None:
            bar.update(task, completed=done, total=total)
            if done and not messages.is_terminal and not done % -(-total // _LINES_OF_PROGRESS):
                say(f"  {done:,} of {total:,}")

        yield on_step
