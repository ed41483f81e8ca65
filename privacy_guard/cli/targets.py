"""Where `clean` puts each copy."""

import os
from collections.abc import Sequence
from pathlib import Path

from privacy_guard import paths
from privacy_guard.errors import ToolError
from privacy_guard.media.finder import Finder
from privacy_guard.media.kinds import Kind, kind_by_name
from privacy_guard.store.staging import refuse_original


def plan(given: Sequence[Path], out: str, finder: Finder) -> dict[Path, Path]:
    """Each file with the path wanted for its copy. A folder's subfolders are kept."""
    if not out:
        raise ToolError("No place was given for the copies.", "Name a file or a folder after -o.")
    place = paths.expanded(out)
    if _names_a_file(out, place):
        if len(given) > 1 or os.path.isdir(given[0]):
            raise ToolError(f"Several copies can't go into the one file {out}.", "Name a folder.")
        refuse_original(given[0], place)
        return {given[0]: place}
    targets: dict[Path, Path] = {}
    for path in given:
        if not os.path.isdir(path):
            targets.setdefault(path, place / path.name)
            continue
        refuse_original(path, place)
        holds_copies = _is_inside(place, path)
        for file in finder.find([path]):
            if not (holds_copies and _is_inside(file, place)):
                targets.setdefault(file, place / file.relative_to(path))
    return targets


def _names_a_file(out: str, place: Path) -> bool:
    if os.path.isdir(place) or out.endswith(("/", os.sep)):
        return False
    return os.path.lexists(place) or kind_by_name(place.name) is Kind.PICTURE


def _is_inside(path: Path, folder: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))
