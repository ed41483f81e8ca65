"""From a file to a report. This runs inside the worker process."""

import ctypes
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from PIL import Image
from threadpoolctl import threadpool_limits

from privacy_guard.checking.copying import make_safe_copy
from privacy_guard.checking.jobs import CheckJob, Config, CopyJob, Depth, Job, Result, SoFar
from privacy_guard.checking.judging import Judgement, judge
from privacy_guard.checking.lookahead import Lookahead
from privacy_guard.checking.results import Bitmap, Checked
from privacy_guard.classifier.storage import load_model
from privacy_guard.errors import UnreadableError
from privacy_guard.findings.concepts import Concepts
from privacy_guard.media.medium import Medium, View, fitted
from privacy_guard.media.opening import open_medium
from privacy_guard.networks.catalog import backbones_for, detector_backbone
from privacy_guard.networks.ocr import Ocr
from privacy_guard.networks.runtime import Runtime, require
from privacy_guard.report import ALL_SKIPPED, WHOLE, Cover, Finding, Report, Skipped, Verdict

_AFTER_METADATA = (Skipped.PICTURE, Skipped.TEXT)


class _Text(NamedTuple):
    findings: Sequence[Finding] = ()
    lines: Sequence[Cover] = ()
    is_understood: bool = False


class Pipeline:
    def __init__(self, config: Config, tell: Callable[[SoFar], None]) -> None:
        # Idle BLAS threads spin, and doubled the time of the network that runs next.
        threadpool_limits(1, "blas")
        self._tell = tell
        self._model = load_model(config.model)
        self._ocr = Ocr()
        self.runtime = Runtime(backbones_for(self._model.needs, config.models_dir), config.device)
        self._lookahead = Lookahead(self.runtime)
        self._detector: Runtime | None = None
        self._detector_backbone = detector_backbone(config.models_dir)
        require(self._detector_backbone)  # Now, and not when someone waits for a copy.

    def run(self, job: Job) -> Result:
        try:
            if isinstance(job, CopyJob):
                return make_safe_copy(job, self._check)
            medium = open_medium(job.source)
            if isinstance(job, CheckJob):
                return self._check(medium, job)
            return _bitmap(medium.preview(job.frame, job.side), job.side)
        except UnreadableError as error:
            return error

    def rest(self) -> None:
        """Give back the memory that loading and the last checks took."""
        self._lookahead.forget()
        self._ocr.shrink()
        # glibc keeps what was freed, by the hundred megabytes. Other allocators let go unasked.
        if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)

    def sleep(self) -> None:
        """Give back the detector too. It takes a moment to load again."""
        if self._detector:
            self._detector.close()
            self._detector = None
            self.rest()

    def _check(self, medium: Medium, job: CheckJob) -> Checked:
        in_metadata = self._read_metadata(medium, job)
        opened = self._lookahead.open(medium, job.source, job.upcoming)
        views, in_file = opened.medium.views(), (*in_metadata, *opened.medium.hidden())
        self._tell(SoFar(in_file, _AFTER_METADATA))
        judged = judge(views, opened.features, self._model, self.runtime)
        found, view, named = judged.assessment, judged.view, judged.concepts
        concepts = [each.concepts for each in judged.seen]

        def tell(read: Sequence[Finding]) -> None:
            self._tell(SoFar((*in_file, *read, *named), _AFTER_METADATA))

        tell([])
        is_quick, is_thorough = job.depth is Depth.QUICK, job.depth is Depth.THOROUGH
        text = _Text() if is_quick else self._read(views, concepts, job, tell)
        is_read = text.is_understood and judged.is_only_print
        report = Report(
            path=job.source.name,
            verdict=Verdict.PRIVATE if found.private else Verdict.PUBLIC,
            score=found.score,
            categories=judged.categories,
            tags=found.tags,
            findings=(*in_file, *judged.beside(text.findings, is_read)),
            skipped=(Skipped.TEXT,) * is_quick + (Skipped.PARTS,) * (not judged.is_complete),
            frame=view.index,
            part=None if judged.part.box == WHOLE else judged.part.box,
            embedding=found.embedding,
            backing=judged.backing,
            is_read=is_read,
        )
        checked = Checked(
            # Without its content, which the app still has.
            replace(job.source, content=b"", checksum=medium.checksum),
            report,
            _bitmap(view.picture, job.thumbnail_side) if job.thumbnail_side else None,
            tuple(text.lines) if is_thorough else (),
            view.is_moment,
            job.watched,
        )
        return self._search(checked, judged, job) if is_thorough else checked

    def _read_metadata(self, medium: Medium, job: CheckJob) -> tuple[Finding, ...]:
        metadata = medium.metadata()
        found, remarks = tuple(metadata.findings), metadata.remarks
        unread = _AFTER_METADATA if metadata.is_complete else ALL_SKIPPED
        self._tell(SoFar(found, unread))
        if remarks.items or not remarks.is_whole:
            # Imported on first need, since most photos hold no text.
            from privacy_guard.findings.in_metadata import find_in_metadata

            found += tuple(find_in_metadata(remarks, job.watched))
            self._tell(SoFar(found, unread))
        return found

    def _read(
        self,
        views: Sequence[View],
        concepts: Sequence[Concepts],
        job: CheckJob,
        tell: Callable[[Sequence[Finding]], None],
    ) -> _Text:
        # Imported on first need: OpenCV and the text rules would slow every start.
        from privacy_guard.findings.examination import Examination

        examination = Examination(self._ocr, job.depth is Depth.THOROUGH, job.watched)
        for view, each in zip(views, concepts, strict=True):
            examination.add(view, each)
            tell(examination.findings)
        # Black bars look like lines of text, so in a copy only what can be read counts.
        lines = examination.legible if job.covers else examination.lines
        return _Text(examination.findings, lines, len(examination.understood) == len(views))

    def _search(self, checked: Checked, judged: Judgement, job: CheckJob) -> Checked:
        from privacy_guard.checking.searching import Searcher

        self._detector = self._detector or Runtime([self._detector_backbone], self.runtime.device)
        searcher = Searcher(self._detector, self.runtime, self._model.categories)
        return searcher.search(checked, judged, job)


def _bitmap(picture: Image.Image, side: int) -> Bitmap:
    picture = fitted(picture, side)
    return Bitmap(picture.width, picture.height, picture.tobytes())
