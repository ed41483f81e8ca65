"""`privacy-guard extension`."""

from pathlib import Path
from typing import Annotated

import typer

from privacy_guard.cli.console import say
from privacy_guard.desktop.extension import (
    FIREFOX_CAVEAT,
    LOADING_STEPS,
    build_zips,
    default_folder,
    put_in_folder,
)


def extension(
    folder: Annotated[
        Path | None, typer.Argument(help="Where to put it. By default, among the app's own files.")
    ] = None,
    zips: Annotated[
        bool, typer.Option("--zip", help="Build the zips for the stores, by default in ./dist.")
    ] = False,
) -> None:
    """Put the browser extension in a folder, and say how to load it."""
    if zips:
        for path in build_zips(folder or Path("dist")):
            print(path)
        return
    say("The extension is in this folder:")
    print(put_in_folder(folder or default_folder()), flush=True)
    say("")
    say("1. Add it to your browser.")
    for browsers, (address, step) in LOADING_STEPS.items():
        say(f"   {browsers}: open {address}")
        say(f"     {step}.")
    say(f"     {FIREFOX_CAVEAT}")
    say("2. Start Privacy Guard, choose “Connect a browser” and copy the code.")
    say("3. Paste the code into the page that the extension has opened.")
