"""`privacy-guard watch`."""

import errno
import os
import signal
import time
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from privacy_guard.checking.results import Checked
from privacy_guard.cli.console import output_fault, say
from privacy_guard.cli.reports import (
    DeviceOption,
    JsonOption,
    ModelOption,
    print_report,
    start_guard,
    wait_for_model,
)
from privacy_guard.cli.streams import take_output_failure
from privacy_guard.errors import GuardError
from privacy_guard.store.ledger import Ledger
from privacy_guard.store.settings import Folder, Settings

if TYPE_CHECKING:
    from privacy_guard.folders.arrivals import CheckedArrival
    from privacy_guard.folders.keeper import FolderKeeper


class _Printer:
    keeper: FolderKeeper

    def __init__(self, folders: tuple[Folder, ...], as_json: bool) -> None:
        self._folders, self._as_json = folders, as_json
        self.failure: OSError | None = None

    def checked(self, file: CheckedArrival, checked: Checked) -> None:
        moved_to = str(file.moved_to) if file.moved_to else None
        more = {"moved_to": moved_to} if file.in_outbox else {}
        if file.original_at:
            more["original_kept_at"] = str(file.original_at)
        print_report(checked.report, self._as_json, **more)
        if failure := take_output_failure():
            self.failure = failure
            self.keeper.set_active(False)
            return
        if not file.in_outbox:
            self.keeper.keep(file)  # Nobody is here to ask, and the line is the warning.

    def closed(self, file: CheckedArrival) -> None:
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
    from privacy_guard.folders.keeper import FolderKeeper
    from privacy_guard.folders.settling import Timing

    # Files that arrive while we start up are new.
    launched = int(psutil.Process().create_time() * 1e9)
    places = dict.fromkeys(Path(os.path.realpath(path)) for path in given)
    wanted = [Folder(path=path, destination=to and Path(os.path.realpath(to))) for path in places]
    folders = Settings().changed(folders=wanted).folders
    guard = start_guard(model, device)
    printer = _Printer(folders, as_json)
    # A ledger apart from the app's, so that the app still warns of what was printed here.
    ledger = Ledger(guard.profile.folder / "seen-by-watch.sqlite", say)
    keeper = printer.keeper = FolderKeeper(guard, ledger, printer, Timing())
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with suppress(KeyboardInterrupt):
            wait_for_model(guard)
            if not to:
                say(SYNC_CAVEAT)
            if not (to or scan or ledger.folders >= set(map(str, places))):
                say("Files that are there already are left alone. Add --scan to check them.")
            keeper.watch(folders, places if scan else (), launched)
            while not printer.failure:
                if error := guard.status.error:  # The worker could not load the model again.
                    raise error
                time.sleep(2)
    finally:
        keeper.stop()
        guard.close()
    # A pipe that its reader closed, as `head` does, is no fault. Windows reports it as EINVAL.
    if printer.failure and printer.failure.errno not in (errno.EPIPE, errno.EINVAL):
        raise output_fault(printer.failure)
