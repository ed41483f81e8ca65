"""`privacy-guard clean`."""

from pathlib import Path
from typing import Annotated

import typer

from privacy_guard import paths, wording
from privacy_guard.checking.checker import Checker
from privacy_guard.checking.jobs import Depth, Item, SafeCopy
from privacy_guard.cli.console import EXIT_TROUBLE, counting_bar, say
from privacy_guard.cli.reports import start_checker, wait_for_model
from privacy_guard.cli.targets import plan, refuse_original
from privacy_guard.errors import GuardError
from privacy_guard.media.finder import Finder
from privacy_guard.media.source import read_content
from privacy_guard.report import Box, Report
from privacy_guard.sharing.policy import judge
from privacy_guard.store.profile import Profile
from privacy_guard.store.staging import with_true_suffix, write_copy

_ROUNDS = 3


def clean(
    given: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)],
    out: Annotated[
        str, typer.Option("-o", "--out", metavar="OUT", help="A file, or a folder for the copies.")
    ],
    redact: Annotated[
        bool, typer.Option("--redact", help="Also cover faces, and private text and codes.")
    ] = False,
) -> None:
    """Write copies without location, camera details or hidden content.

    No existing file is written over. Exits with 0 if every copy was written, and 2 if not.
    """
    finder = Finder()
    targets = plan(given, out, finder)
    if finder.others:
        say(wording.others_note(finder.others))
    if not targets:
        raise GuardError("No pictures were found, so nothing was copied.")
    profile = Profile(paths.data_dir(), say)
    checker = start_checker(profile.settings, None, None)
    failed = 0
    try:
        wait_for_model(checker)
        with counting_bar(wanted=len(targets) > 1) as bar:
            for file, target in bar.track(targets.items(), description="Cleaning"):
                try:
                    notes = _clean_one(checker, profile, file, target, redact)
                except GuardError as error:
                    say(f"{file}: No copy was made. {error}")
                    failed += 1
                else:
                    print("\n  ".join(map(wording.printable, [str(file), *notes])), flush=True)
    finally:
        checker.stop()
    if len(targets) > 1:
        say(f"Copied {len(targets) - failed} of {wording.count(len(targets), 'file')}.")
    raise typer.Exit(EXIT_TROUBLE if failed else 0)


def _clean_one(
    checker: Checker, profile: Profile, file: Path, target: Path, redact: bool
) -> list[str]:
    refuse_original(file, target)
    # Read once, so that the covers fit the bytes that are copied.
    item = Item(str(file), read_content(file))
    copy = _redacted(checker, item) if redact else _copy(checker, item, [])
    wanted = with_true_suffix(target, copy.suffix)
    refuse_original(file, wanted)
    written = write_copy(wanted, copy.data)
    notes = [f"Copy: {written}"]
    if wanted != target:
        notes.append(f"The copy is a {copy.media_type.removeprefix('image/').upper()} file.")
    if written != wanted:
        notes.append(f"{wanted.name} was there already, and was kept.")
    return notes + wording.copy_notes(
        copy.removed, copy.covered, judge(copy.checked.report, profile)
    )


def _redacted(checker: Checker, item: Item) -> SafeCopy:
    report = checker.check(item, depth=Depth.THOROUGH).result().report
    if report.error:
        raise GuardError(report.error)
    covers = _boxes(report)
    for _ in range(_ROUNDS):  # With one line covered, its neighbour may be read for the first time.
        copy = _copy(checker, item, covers)
        more = [box for box in _boxes(copy.checked.report) if box not in covers]
        if not more:
            break
        covers += more
    return copy


def _boxes(report: Report) -> list[Box]:
    return [finding.box for finding in report.findings if finding.box]


def _copy(checker: Checker, item: Item, covers: list[Box]) -> SafeCopy:
    result = checker.clean(item, covers).result()
    if isinstance(result, GuardError):
        raise result
    return result
