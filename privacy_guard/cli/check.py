"""`privacy-guard check`."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Annotated

import typer

from privacy_guard import paths, wording
from privacy_guard.checking.checker import Checker
from privacy_guard.checking.jobs import Checked, Depth, Item
from privacy_guard.cli.console import EXIT_TROUBLE, EXIT_WARNING, counting_bar, say
from privacy_guard.cli.reports import (
    DeviceOption,
    JsonOption,
    ModelOption,
    print_report,
    start_checker,
    wait_for_model,
)
from privacy_guard.errors import GuardError
from privacy_guard.media.finder import Finder
from privacy_guard.report import Report, Verdict
from privacy_guard.sharing.policy import judge
from privacy_guard.store.profile import Profile

_QUEUED = 32


def check(
    given: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)],
    as_json: JsonOption = False,
    quick: Annotated[bool, typer.Option("--quick", help="Skip reading text and codes.")] = False,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Check photos, and folders of photos.

    Exits with 0 if nothing warns, 1 if something does, and 2 if something was not checked.
    """
    profile = Profile(paths.data_dir(), say)
    checker = start_checker(profile.settings, model, device)
    finder = Finder()
    depth = Depth.QUICK if quick else Depth.NORMAL
    verdicts, warned = [], False
    try:
        files = list(finder.find(given))
        if files:
            wait_for_model(checker)
        with counting_bar(wanted=len(files) > 1) as bar:
            for found in bar.track(
                _reports(checker, files, depth), len(files), description="Checking"
            ):
                report = judge(found, profile)
                print_report(report, as_json)
                verdicts.append(wording.shown_verdict(report))
                warned |= report.warn
    finally:
        checker.stop()

    if len(verdicts) > 1 and not as_json:
        say(f"{wording.count(len(verdicts), 'file')}: {wording.tally(verdicts)}.")
    if finder.others:
        say(wording.others_note(finder.others))
    if not files:
        raise GuardError("No pictures were found, so nothing was checked.")
    raise typer.Exit(EXIT_TROUBLE if Verdict.UNCHECKED in verdicts else EXIT_WARNING * warned)


def _reports(checker: Checker, files: Sequence[Path], depth: Depth) -> Iterator[Report]:
    """In the order given, with a few files queued so that the worker never waits for us."""
    queued: deque[Future[Checked]] = deque()
    for file in files:
        queued.append(checker.check(Item.file(file), depth=depth))
        if len(queued) == _QUEUED:
            yield queued.popleft().result().report
    yield from (future.result().report for future in queued)
