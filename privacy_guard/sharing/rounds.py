"""Make a copy, check it as thoroughly as its original, and cover what only then comes to light."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace

from privacy_guard.checking.jobs import CopyJob, Depth
from privacy_guard.checking.results import THUMBNAIL_SIDE, Checked, SafeCopy
from privacy_guard.checking.steps import Steps, result_of
from privacy_guard.errors import GuardError
from privacy_guard.report import Cover, FindingKind
from privacy_guard.sharing.covers import Scope, covers_for, is_due
from privacy_guard.sharing.remains import newly_seen, remains_of

_ROUNDS = 3


def covering(
    submit: Callable[[CopyJob], Future[SafeCopy | GuardError]],
    search: Checked,
    scope: Scope,
    chosen: Sequence[Cover],
) -> Steps[SafeCopy | GuardError]:
    """`search` is a thorough check after the policy. The copy's report still has to pass that."""
    original = search.report
    documents = tuple(each for each in original.findings if each.kind is FindingKind.DOCUMENT)
    covers, rounds = [*chosen, *covers_for(original.findings, scope, original)], 1
    while True:
        job = CopyJob(search.source, tuple(covers), THUMBNAIL_SIDE, Depth.THOROUGH, documents)
        if isinstance(copy := (yield from result_of(submit(job))), GuardError):
            return copy
        # With one line or face covered, its neighbour may be seen for the first time.
        late = [each for each in newly_seen(copy, covers) if is_due(each, scope, original)]
        found = covers_for(late, scope, original)
        found = found if copy.keeps_frames else [Cover(each.box) for each in found]
        more = [cover for cover in found if cover not in covers]
        if not more or rounds == _ROUNDS:
            report = remains_of(copy, search, covers)
            return replace(copy, report=report, search=search, covers=tuple(covers))
        covers, rounds = covers + more, rounds + 1
        if copy.keeps_frames:  # The editor starts from the search, and should have these too.
            findings = (*search.report.findings, *late)
            search = replace(search, report=replace(search.report, findings=findings))
