"""Where in a page's lines something was found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from privacy_guard.findings.text.layout import Layout
from privacy_guard.findings.text.passage import Match


@dataclass(frozen=True)
class Spot:
    line: int
    match: Match

    def holds(self, other: Spot) -> bool:
        (start, end), (first, last) = self.match.span, other.match.span
        return self.line == other.line and start <= first and last <= end

    def touches(self, other: Spot) -> bool:
        (start, end), (first, last) = self.match.span, other.match.span
        return self.line == other.line and start < last and first < end

    def text(self, layout: Layout) -> str:
        return layout.lines[self.line].text[slice(*self.match.span)]


def apart(match: Match, indices: Sequence[int], layout: Layout) -> Iterator[Spot]:
    """From a match in these lines joined, to its piece in each."""
    start, end = match.span
    for index in indices:
        length = len(layout.lines[index].text)
        if max(start, 0) < min(end, length):
            yield Spot(index, replace(match, span=(max(start, 0), min(end, length))))
        start, end = start - length - 1, end - length - 1
