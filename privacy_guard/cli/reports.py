"""What `check`, `clean` and `watch` share: a loaded guard, and reports as lines."""

import json
from typing import Annotated

import typer

from privacy_guard import paths, wording
from privacy_guard.checking.status import Status
from privacy_guard.cli.console import say
from privacy_guard.cli.setup import set_up_visibly
from privacy_guard.device import Device
from privacy_guard.errors import SetupNeededError
from privacy_guard.guard import Guard
from privacy_guard.report import Report
from privacy_guard.store.profile import Profile

JsonOption = Annotated[bool, typer.Option("--json", help="One line of JSON per image.")]
ModelOption = Annotated[
    str | None,
    typer.Option(help="default, paper, or a folder from train. [default: as in Settings]"),
]
DeviceOption = Annotated[
    Device | None, typer.Option(case_sensitive=False, help="[default: as in Settings]")
]


def start_guard(model: str | None = None, device: Device | None = None) -> Guard:
    """It loads its model while the command finds its files."""
    profile = Profile(paths.data_dir(), say)
    for fault in profile.faults:
        say(fault)
    stored = profile.settings
    settings = stored.changed(model=model or stored.model, device=device or stored.device)
    guard = Guard(settings, profile=profile, on_status=_show_notice)
    guard.start()
    return guard


def print_report(report: Report, as_json: bool, **more: str | None) -> None:
    print(json.dumps(report.as_json() | more) if as_json else _readable(report, more), flush=True)


def _show_notice(status: Status) -> None:
    if status.notice:
        say(status.notice)


def wait_for_model(guard: Guard) -> None:
    if isinstance(guard.wait_until_loaded().error, SetupNeededError):
        set_up_visibly()
        guard.start()
    if error := guard.wait_until_loaded().error:
        raise error


def _readable(report: Report, more: dict[str, str | None]) -> str:
    score = "" if report.score is None else f" (score {wording.percent(report.score)} of 100)"
    lines = [
        wording.printable(report.path),
        f"  {wording.printable(wording.summary(report))}{score}",
    ]
    for text, warns in wording.finding_lines(report):
        lines.append(f"  ! {text}" if warns else f"  - {text} (no warning)")
    for kind, tags in (("Abstract", report.tags.abstract), ("Concrete", report.tags.concrete)):
        if tags:
            lines.append(f"  {kind}: {', '.join(tag.name for tag in tags)}")
    notes = [wording.because(report)]
    notes += [
        f"{name.replace('_', ' ').capitalize()}: {text}" for name, text in more.items() if text
    ]
    return "\n".join(lines + [f"  {wording.printable(note)}" for note in notes if note])
