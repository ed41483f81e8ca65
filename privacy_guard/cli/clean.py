"""`privacy-guard clean`."""

from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from privacy_guard import wording
from privacy_guard.cli.console import EXIT_TROUBLE, counting_bar, say
from privacy_guard.cli.reports import start_guard, wait_for_model
from privacy_guard.cli.streams import take_output_failure
from privacy_guard.cli.targets import plan
from privacy_guard.errors import GuardError, ToolError
from privacy_guard.guard import Guard
from privacy_guard.media.finder import Finder
from privacy_guard.sharing.notes import copy_notes
from privacy_guard.store.staging import refuse_original, with_true_suffix


def clean(
    given: Annotated[list[Path], typer.Argument(metavar="PATH...", readable=False)],
    out: Annotated[
        str, typer.Option("-o", "--out", metavar="OUT", help="A file, or a folder for the copies.")
    ],
    redact: Annotated[
        bool, typer.Option("--redact", help="Also cover faces, plates and private text.")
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
        raise ToolError("No pictures were found, so nothing was copied.")
    failed = 0
    with closing(start_guard()) as guard:
        wait_for_model(guard)
        with counting_bar(wanted=len(targets) > 1) as bar:
            for file, target in bar.track(targets.items(), description="Cleaning"):
                try:
                    notes = _clean_one(guard, file, target, redact)
                except GuardError as error:
                    say(f"{file}: No copy was made. {error}")
                    failed += 1
                else:
                    print("\n  ".join(map(wording.printable, [str(file), *notes])), flush=True)

    # The copies are the result, so they were all made even if nobody read the notes.
    if failure := take_output_failure():
        say(f"The notes on the copies could not all be written: {failure.strerror}.")
    if len(targets) > 1:
        say(f"Copied {len(targets) - failed} of {wording.count(len(targets), 'file')}.")
    raise typer.Exit(EXIT_TROUBLE if failed else 0)


def _clean_one(guard: Guard, file: Path, target: Path, redact: bool) -> list[str]:
    refuse_original(file, target)
    copy = guard.safe_copy(file, redact=redact)
    wanted, written = with_true_suffix(target, copy.suffix), copy.save(target)

    notes = [f"Copy: {written}"]
    if wanted != target:
        notes.append(f"The copy is a {copy.media_type.removeprefix('image/').upper()} file.")
    if written != wanted:
        notes.append(f"{wanted.name} was there already, and was kept.")
    return notes + copy_notes(copy)
