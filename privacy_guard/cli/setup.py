"""`privacy-guard setup`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer
from rich import progress

from privacy_guard import paths
from privacy_guard.cli.console import EXIT_TROUBLE, messages, say
from privacy_guard.errors import GuardError
from privacy_guard.networks.catalog import all_backbones
from privacy_guard.networks.setup import Progress, download_lines, set_up


def setup(
    as_json: Annotated[bool, typer.Option("--json", help="Report progress as JSON lines.")] = False,
) -> None:
    """Download, verify and prepare the models."""
    if not as_json:
        set_up_visibly()
        say("The models are ready. Privacy Guard now works offline.")
        return
    try:
        backbones = all_backbones(paths.models_dir())
        set_up(backbones, lambda step: print(json.dumps(asdict(step)), flush=True))
    except GuardError as error:
        print(json.dumps({"error": error.title, "remedy": error.remedy}), flush=True)
        raise typer.Exit(EXIT_TROUBLE) from error


def set_up_visibly() -> None:
    backbones = all_backbones(paths.models_dir())
    if lines := download_lines(backbones):
        say(f"To download once from huggingface.co, into {paths.models_dir()}:")
        for line in lines:
            say(f"  {line}")
    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(),
        console=messages,
        transient=True,
        disable=not messages.is_terminal,
    )
    tasks: dict[str, progress.TaskID] = {}

    def show(now: Progress) -> None:
        if now.step not in tasks:
            for task in bar.task_ids:
                bar.remove_task(task)
            say(f"{now.step}…")
            tasks[now.step] = bar.add_task(now.step, total=now.total or None)
        bar.update(tasks[now.step], completed=now.done)

    try:
        with bar:
            set_up(backbones, show)
    except KeyboardInterrupt:
        say("Set-up was interrupted. Run “privacy-guard setup” to go on where it stopped.")
        raise
