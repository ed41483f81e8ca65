"""`privacy-guard check`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from privacy_guard import wording
from privacy_guard.cli.console import EXIT_TROUBLE, EXIT_WARNING, counting_bar, require_output, say
from privacy_guard.cli.reports import (
    DeviceOption,
    JsonOption,
    ModelOption,
    print_report,
    start_guard,
    wait_for_model,
)
from privacy_guard.errors import ToolError
from privacy_guard.media.finder import Finder
from privacy_guard.report import Verdict


def check(
    given: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)],
    as_json: JsonOption = False,
    quick: Annotated[
        bool, typer.Option("--quick", help="Skip the text and codes in the picture.")
    ] = False,
    model: ModelOption = None,
    device: DeviceOption = None,
) -> None:
    """Check photos, and folders of photos.

    Exits with 0 if nothing warns, 1 if something does, and 2 if something was not checked.
    """
    finder = Finder()
    verdicts, warned = [], False
    with closing(start_guard(model, device)) as guard:
        if files := list(finder.find(given)):
            wait_for_model(guard)
            with counting_bar(wanted=len(files) > 1) as bar:
                reports = guard.check_all(files, quick=quick)
                for report in bar.track(reports, len(files), description="Checking"):
                    print_report(report, as_json)
                    require_output()
                    verdicts.append(wording.shown_verdict(report))
                    warned |= report.warn

    if len(verdicts) > 1 and not as_json:
        say(f"{wording.count(len(verdicts), 'file')}: {wording.tally(verdicts)}.")
    if finder.others:
        say(wording.others_note(finder.others))
    if not files:
        raise ToolError("No pictures were found, so nothing was checked.")
    raise typer.Exit(EXIT_TROUBLE if Verdict.UNCHECKED in verdicts else EXIT_WARNING * warned)
