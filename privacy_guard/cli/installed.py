"""`privacy-guard quit` and `privacy-guard uninstall`."""

import os
import subprocess
import sys
from typing import Annotated

import typer

from privacy_guard import paths
from privacy_guard.cli.console import EXIT_WARNING, say
from privacy_guard.desktop import launching
from privacy_guard.errors import ToolError


def quit_app(quiet: Annotated[bool, typer.Option("--quiet", help="Say nothing.")] = False) -> None:
    """Have the running app quit. Exits with 1 if it was not running."""
    from privacy_guard.desktop.instance import Instance

    was_running = Instance(paths.data_dir()).quit()
    if not quiet:
        say("Privacy Guard has quit." if was_running else "Privacy Guard is not running.")
    raise typer.Exit(0 if was_running else EXIT_WARNING)


def uninstall(
    delete_data: Annotated[
        bool | None, typer.Option(help="Also delete settings and history. [default: ask]")
    ] = None,
) -> None:
    """Remove Privacy Guard. Photos in the holding folder always stay."""
    if not (folder := launching.installed_folder()):
        raise ToolError(
            "This copy of Privacy Guard was not put here by its installer.",
            "Remove it the way that it came, such as with “pip uninstall privacy-guard”.",
        )
    options = {None: [], True: ["--delete-data"], False: ["--no-delete-data"]}[delete_data]
    words = [*launching.uninstall_command(folder), *options]
    if sys.platform == "win32":
        # Windows deletes no program that is running, so this one has to end first.
        subprocess.Popen([*words, "--pause"], creationflags=subprocess.CREATE_NEW_CONSOLE)
    else:
        os.execv(words[0], words)
