"""The user's own details, wherever they are read."""

import re
from collections.abc import Iterator, Sequence

from privacy_guard.findings.text.passage import Match, Passage
from privacy_guard.messages import NOTHING
from privacy_guard.report import FindingKind


def watch_words(passage: Passage, watched: Sequence[str]) -> Iterator[Match]:
    for detail in watched:
        for found in re.finditer(re.escape(detail), passage.text, re.I):
            yield Match(FindingKind.WATCH_WORD, found.span(), NOTHING)
