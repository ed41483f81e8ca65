"""`privacy-guard doctor`."""

import json
from contextlib import closing
from typing import Annotated

import typer

from privacy_guard import paths
from privacy_guard.cli.console import EXIT_WARNING, say
from privacy_guard.guard import Guard
from privacy_guard.health.diagnosis import Level
from privacy_guard.store.profile import Profile
from privacy_guard.wording import printable

_MARKS = {Level.FINE: "ok", Level.NOTE: "note", Level.FAULT: "FAULT"}


def doctor(
    as_json: Annotated[bool, typer.Option("--json", help="One line of JSON per result.")] = False,
) -> None:
    """Examine the models, device, socket, browsers, folders, start at login and stored files.

    Exits with 1 if something is at fault. It changes nothing.
    """
    from privacy_guard.desktop.instance import Instance
    from privacy_guard.health.checks import Facts, conclusion, examine

    profile = Profile(paths.data_dir(), say)
    with closing(Guard(profile=profile)) as guard:
        guard.start()
        status = guard.wait_until_loaded()
    data = profile.folder
    topics = examine(Facts(data, profile.settings, status, Instance(data).process()))

    for topic in topics:
        for line in topic.lines:
            mark = _MARKS[line.level]
            if as_json:
                said = {"topic": topic.name, "level": mark.lower()}
                print(json.dumps(said | {"text": line.text, "remedy": line.remedy}))
                continue
            print(f"{mark:<7}{topic.name:<16}{printable(line.text)}")
            if line.remedy:
                print(f"{'':<23}{printable(line.remedy)}")
    if not as_json:
        print(f"\n{conclusion(topics)}.")
    raise typer.Exit(EXIT_WARNING * any(topic.level is Level.FAULT for topic in topics))
