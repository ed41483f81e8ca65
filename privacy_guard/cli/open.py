"""`privacy-guard open`, which is also what `privacy-guard` and `privacy-guard FILE...` do."""

from pathlib import Path
from typing import Annotated

import typer

from privacy_guard import paths
from privacy_guard.cli.console import say
from privacy_guard.desktop.qt_libraries import require_desktop


def open_app(
    given: Annotated[list[Path] | None, typer.Argument(metavar="[PATH]...", readable=False)] = None,
    background: Annotated[bool, typer.Option("--background", help="Start in the tray.")] = False,
) -> None:
    """Start the app, or bring up the running one, and check any files in its window."""
    from privacy_guard.desktop.instance import Instance

    files = [path.absolute() for path in given or ()]
    instance = Instance(paths.data_dir())
    if not instance.claim():
        if files or not background:
            instance.hand_over(files)
        say("Privacy Guard is running already.")
        return
    require_desktop()
    from privacy_guard.app import run

    raise typer.Exit(run(instance, files, background))
