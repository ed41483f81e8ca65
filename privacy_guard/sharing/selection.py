"""Which files of an upload will leave, and in what form. The dialog only shows this."""

from collections.abc import Hashable, Mapping

from privacy_guard.checking.results import SafeCopy
from privacy_guard.errors import GuardError
from privacy_guard.report import Report
from privacy_guard.sharing.outgoing import Decision


class Selection[File: Hashable]:
    """An original never leaves in place of a copy, unless the person goes back to it themselves."""

    def __init__(self, reports: Mapping[File, Report]) -> None:
        self._reports = reports
        self.ticked = {file for file in reports if len(reports) == 1 or not reports[file].warn}
        self.copies: dict[File, SafeCopy | None] = {}
        """The files that go as a copy. None stands for one that is still being made."""
        self._tick_if_fine: set[File] = set()

    @property
    def unfinished(self) -> int:
        return sum(copy is None for copy in self.copies.values())

    @property
    def warns(self) -> bool:
        return any(self.report(file).warn for file in self.ticked)

    def report(self, file: File) -> Report:
        """The report of what would leave: the copy if there is one, or else the original."""
        return copy.report if (copy := self.copies.get(file)) else self._reports[file]

    def tick(self, file: File, on: bool) -> None:
        self._tick_if_fine.discard(file)
        (self.ticked.add if on else self.ticked.discard)(file)

    def use_copy(self, file: File) -> None:
        self.copies[file] = None
        self._tick_if_fine.add(file)

    def use_original(self, file: File) -> None:
        self.copies.pop(file, None)
        if self._reports[file].warn:  # The tick was for the copy.
            self.tick(file, False)

    def copy_changed(self, file: File, result: SafeCopy | GuardError | None) -> None:
        """With None, the copy is being made anew."""
        if file not in self.copies:
            return
        if isinstance(result, GuardError):
            del self.copies[file]
            self.tick(file, False)
            return
        self.copies[file] = result
        if result and file in self._tick_if_fine:
            self.tick(file, not result.report.warn)

    def decision(self, file: File) -> Decision:
        if file not in self.ticked:
            return Decision(share=False)
        copy = self.copies.get(file)
        return Decision(share=bool(copy) or file not in self.copies, copy=copy)
