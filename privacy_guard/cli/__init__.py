"""The `privacy-guard` command. Each command imports its heavy parts only when it runs."""

import os
import sys
from typing import Annotated

import typer

from privacy_guard import __version__
from privacy_guard.cli.arguments import expanded
from privacy_guard.cli.check import check
from privacy_guard.cli.clean import clean
from privacy_guard.cli.console import EXIT_TROUBLE, complain, require_output
from privacy_guard.cli.doctor import doctor
from privacy_guard.cli.extension import extension
from privacy_guard.cli.installed import quit_app, uninstall
from privacy_guard.cli.open import open_app
from privacy_guard.cli.setup import setup
from privacy_guard.cli.streams import forgive_failures
from privacy_guard.cli.study import study
from privacy_guard.cli.train import evaluate, train
from privacy_guard.cli.watch import watch
from privacy_guard.errors import presentable

commands = typer.Typer(
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
commands.command("open")(open_app)
commands.command("quit")(quit_app)
for command in (setup, check, watch, clean, extension, doctor, uninstall, train, evaluate):
    commands.command()(command)
commands.add_typer(study, name="study")


@commands.callback(invoke_without_command=True)
def tray(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Warns you before you share a private photo. With no command, starts the app."""
    if version:
        print(f"Privacy Guard {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        open_app()


def main() -> None:
    forgive_failures()
    arguments = expanded(sys.argv[1:])
    names = typer.main.get_group(commands).commands
    if arguments and arguments[0] not in names and os.path.exists(arguments[0]):
        arguments = ["open", "--", *arguments]  # As a file manager's "Open with" calls it.
    try:
        try:
            commands(arguments, prog_name="privacy-guard")
        finally:
            require_output()
    except Exception as error:  # Python's own exit code would be 1, which means "warns".
        complain(presentable(error, "unexpected"))
        sys.exit(EXIT_TROUBLE)
