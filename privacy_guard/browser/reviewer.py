"""Take an upload through the guard, ask the person where it says so, and record what left."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import replace

from privacy_guard.browser.uploads import Question, Upload
from privacy_guard.checking.steps import Steps, result_of, results_of, run_steps
from privacy_guard.guard import Guard
from privacy_guard.sharing.outgoing import Decision, Outgoing, outcome_of_leaving
from privacy_guard.store.history import Outcome


class UploadReviewer:
    """`ask` is called on any thread, and must not block."""

    def __init__(self, guard: Guard, ask: Callable[[Question], None]) -> None:
        self.paused = False
        self._guard = guard
        self._ask = ask

    def review(self, upload: Upload, on_asking: Callable[[], None]) -> Future[list[Decision]]:
        return run_steps(self._reviewing(upload, on_asking))

    def _reviewing(self, upload: Upload, on_asking: Callable[[], None]) -> Steps[list[Decision]]:
        if self.paused:
            return [Decision(share=True)] * len(upload.files)
        guard, site = self._guard, upload.site
        checks = yield from results_of([guard.submit_check(file, site) for file in upload.files])
        leaving: dict[int, Outgoing] = {}
        try:
            files = yield from results_of([guard.submit_release(Outgoing(c, site)) for c in checks])
            leaving = yield from self._asking(upload, dict(enumerate(files)), on_asking)
        finally:  # An upload that is withdrawn is recorded too.
            for place, checked in enumerate(() if upload.private_window else checks):
                left = leaving.get(place)
                outcome = (
                    outcome_of_leaving(left, from_outbox=False) if left else Outcome.NOT_SHARED
                )
                guard.profile.history.add(checked.report, site, outcome)
        return [
            Decision(True, leaving[place].copy) if place in leaving else Decision(share=False)
            for place in range(len(checks))
        ]

    def _asking(
        self, upload: Upload, files: dict[int, Outgoing], on_asking: Callable[[], None]
    ) -> Steps[dict[int, Outgoing]]:
        """Gives the files that may leave, by their place in the upload."""
        # The first question shows the whole upload. A later one is only about the files whose
        # location turned out to stay, so that no choice made before is lost.
        asked = list(files) if _waiting(files) else []
        while asked:
            question = Question(upload.site, [files[p] for p in asked], upload.private_window)
            on_asking()
            self._ask(question)
            decisions = yield from result_of(question.answer)
            approvals = {}
            for place, decision in zip(asked, decisions, strict=True):
                file = files.pop(place)
                if decision.share and decision.copy:
                    files[place] = replace(file, chosen=decision.copy)
                elif decision.share:
                    approvals[place] = self._guard.submit_release(file, approved=file.release)
            approved = yield from results_of(list(approvals.values()))
            files |= zip(approvals, approved, strict=True)
            asked = _waiting(files)
        return files


def _waiting(files: dict[int, Outgoing]) -> list[int]:
    return sorted(place for place, file in files.items() if file.waits)
