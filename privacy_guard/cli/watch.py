"""`privacy-guard watch`."""

import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privacy_guard import paths
from privacy_guard.checking.jobs import Checked
from privacy_guard.cli.console import say
from privacy_guard.cli.reports import (
    DeviceOption,
    JsonOption,
    ModelOption,
    print_report,
    start_checker,
    wait_for_model,
)
from privacy_guard.errors import GuardError
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.profile import Profile
from privacy_guard.store.settings import Folder, Settings

if TYPE_CHECKING:
    from privacy_guard.folders.arrivals import Case
    from privacy_guard.folders.keeper import FolderGuard


class _Printer:
    guard: "FolderGuard"

    def __init__(self, folders: tuple[Folder, ...], as_json: bool) -> None:
        self._folders, self._as_json = folders, as_json
        self.has_reader = True

    def checked(self, case: "Case", checked: Checked) -> None:
        moved_to = str(case.moved_to) if case.moved_to else None
        more = {"moved_to": moved_to} if case.in_outbox else {}
        if case.original_at:
            more["original_kept_at"] = str(case.original_at)
        try:
            print_report(checked.report, self._as_json, **more)
        except OSError:  # A closed pipe, which Windows reports as an invalid argument.
            self.has_reader = False
            self.guard.set_active(False)
            return
        if not case.in_outbox:
            self.guard.keep(case)  # Nobody is here to ask, and the line is the warning.

    def closed(self, case: "Case") -> None:
        pass

    def watching(self, unreachable: list[Folder]) -> None:
        for folder in self._folders:
            gone = folder in unreachable
            say(f"Waiting for {folder.path} to return." if gone else f"Watching {folder.path}")

    def troubled(self, problem: GuardError) -> None:
        say(problem)


def watch(
    given: Annotated[list[Path], typer.Argument(metavar="DIR...", exists=True, file_okay=False)],
    as_json: JsonOption = False,
    scan: Annotated[bool, typer.Option("--scan", help="Also check what is there already.")] = False,
    to: Annotated[
        Path | None,
        typer.Option(exists=True, file_okay=False, help="Make outboxes with this destination."),
    ] = None,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Check each new or changed picture in the folders, until Ctrl+C."""
    import psutil

    from privacy_guard.folders.arrivals import SYNC_CAVEAT
    from privacy_guard.folders.keeper import FolderGuard
    from privacy_guard.folders.settling import Timing

    # Files that arrive while we start up are new.
    launched = int(psutil.Process().create_time() * 1e9)
    places = dict.fromkeys(path.resolve() for path in given)
    wanted = [Folder(path=path, destination=to and to.resolve()) for path in places]
    folders = Settings().changed(folders=wanted).folders
    profile = Profile(paths.data_dir(), say)
    checker = start_checker(profile.settings, model, device)
    printer = _Printer(folders, as_json)
    # Its own ledger: what was printed here has not been shown in the app.
    ledger = Ledger(profile.folder / "seen-by-watch.sqlite", say)
    guard = printer.guard = FolderGuard(checker, profile, ledger, printer, Timing())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            wait_for_model(checker)
            if not to:
                say(SYNC_CAVEAT)
            if not (to or scan or ledger.folders >= set(map(str, places))):
                say("Files that are there already are left alone. Add --scan to check them.")
            guard.watch(folders, places if scan else (), launched)
            while printer.has_reader:
                time.sleep(2)
    finally:
        guard.stop()
        checker.stop()
