"""The commands `install` and `uninstall`."""

import argparse
import sys
from collections.abc import Sequence

from installer import ROOT
from installer.console import ask, say
from installer.install import Wishes, install
from installer.torch_build import Build
from installer.uninstall import uninstall
from privacy_guard.errors import GuardError


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python run.py")
    commands = parser.add_subparsers(dest="command", required=True)
    either = argparse.BooleanOptionalAction

    about = "Install Privacy Guard for this user, or upgrade it."
    option = commands.add_parser("install", help=about, description=about).add_argument
    option("--from", dest="source", default=str(ROOT), help="a wheel, a git URL or a folder")
    option("--login", action=either, help="start at login (by default it asks, once)")
    option("--start", action=either, default=True, help="start the app afterwards")
    option("--torch", type=Build, choices=list(Build), help="take this build from PyTorch's index")
    option("--fresh", action="store_true", help="take over no package from the present install")

    about = "Remove Privacy Guard. Photos in the holding folder always stay."
    option = commands.add_parser("uninstall", help=about, description=about).add_argument
    option("--delete-data", action=either, help="also settings and history (by default it asks)")
    option("--pause", action="store_true", help="wait for Enter at the end")
    return parser


def main(arguments: Sequence[str]) -> int:
    given = _parser().parse_args(arguments)
    try:
        if given.command == "install":
            wishes = Wishes(given.source, given.login, given.start, given.torch, given.fresh)
            return 0 if install(wishes) else 1
        uninstall(given.delete_data)
        return 0
    except GuardError as error:
        say(error)
    except OSError as error:
        say(f"{error.filename or 'A file'} can't be used: {error.strerror or error}.")
        say("Make room, fix its permissions or close the program that uses it, and try again.")
    except KeyboardInterrupt:
        say("Stopped. Run this again to go on.")
    finally:
        if getattr(given, "pause", False):
            ask("Press Enter to close this window.")
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
