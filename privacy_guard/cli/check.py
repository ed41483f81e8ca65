"""`privacy-guard check`."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Annotated

import typer

from privacy_guard import paths, wording
from privacy_guard.checking.checker import Checker, Status
from privacy_guard.checking.finder import Finder
from privacy_guard.checking.jobs import Checked, Config, Item
from privacy_guard.cli.console import EXIT_TROUBLE, EXIT_WARNING, DeviceOption, counting_bar, say
from privacy_guard.cli.setup import set_up_visibly
from privacy_guard.device import Device
from privacy_guard.errors import GuardError, SetupNeededError
from privacy_guard.report import Report, Verdict
from privacy_guard.sharing.policy import apply_policy

_QUEUED = 8


def check(
    given: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)],
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON per image.")] = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Skip reading text and codes (none are read yet).")
    ] = False,
    model: Annotated[str, typer.Option(help="default, paper, or a folder from train.")] = "default",
    device: DeviceOption = Device.AUTO,
) -> None:
    """Check photos, and folders of photos.

    Exits with 0 if nothing warns, 1 if something does, and 2 if something was not checked.
    """
    checker = Checker(Config(paths.models_dir(), model, device), _show_notice)
    finder = Finder()
    verdicts, warned = [], False
    try:
        checker.start()
        files = list(finder.find(given))
        if files:
            _wait_for_model(checker)
        with counting_bar(wanted=len(files) > 1) as bar:
            for report in bar.track(_reports(checker, files), len(files), description="Checking"):
                print(json.dumps(report.as_json()) if as_json else _readable(report), flush=True)
                verdicts.append(report.verdict)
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


def _show_notice(status: Status) -> None:
    if status.notice:
        say(status.notice)


def _wait_for_model(checker: Checker) -> None:
    if isinstance(checker.wait_until_loaded().error, SetupNeededError):
        set_up_visibly()
        checker.start()
    if error := checker.wait_until_loaded().error:
        raise error


def _reports(checker: Checker, files: Sequence[Path]) -> Iterator[Report]:
    """In the order given, with a few files queued so that the worker never waits for us."""
    queued: deque[Future[Checked]] = deque()
    for file in files:
        queued.append(checker.check(Item.file(file)))
        if len(queued) == _QUEUED:
            yield apply_policy(queued.popleft().result().report)
    yield from (apply_policy(future.result().report) for future in queued)


def _readable(report: Report) -> str:
    score = "" if report.score is None else f" (score {wording.percent(report.score)} of 100)"
    lines = [
        wording.printable(report.path),
        f"  {wording.printable(wording.summary(report))}{score}",
    ]
    for kind, tags in (("Abstract", report.tags.abstract), ("Concrete", report.tags.concrete)):
        if tags:
            lines.append(f"  {kind}: {', '.join(tag.name for tag in tags)}")
    return "\n".join(lines)
