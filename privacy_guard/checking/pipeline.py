"""From a file to a report. This runs inside the worker process."""

import ctypes
import sys

from PIL import Image
from threadpoolctl import threadpool_limits

from privacy_guard.checking.copying import make_safe_copy
from privacy_guard.checking.jobs import (
    Bitmap,
    Checked,
    CheckJob,
    CleanJob,
    Config,
    Depth,
    Job,
    PreviewJob,
    Result,
)
from privacy_guard.checking.lookahead import Lookahead, Opened
from privacy_guard.classifier.storage import load_model
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.errors import UnreadableError
from privacy_guard.findings.concepts import Concepts
from privacy_guard.findings.text.passage import Seen
from privacy_guard.media.picture.decoding.decode import decode, network_input, sharp_view
from privacy_guard.media.picture.medium import find_in_file
from privacy_guard.networks.catalog import backbones_for
from privacy_guard.networks.ocr import Ocr
from privacy_guard.networks.runtime import Runtime
from privacy_guard.report import Report, Verdict

_FRAMES_FOR_FACES = 4
_SIDE_FOR_FACES = 720


class Pipeline:
    def __init__(self, config: Config) -> None:
        # Idle BLAS threads spin, and doubled the time of the network that runs next.
        threadpool_limits(1, "blas")
        self._model = load_model(config.model)
        self._ocr = Ocr()
        self.runtime = Runtime(backbones_for(self._model.needs, config.models_dir), config.device)
        self._lookahead = Lookahead(self.runtime)

    def run(self, job: Job) -> Result:
        try:
            if isinstance(job, CleanJob):
                return make_safe_copy(job, self._check)
            return self._check(job) if isinstance(job, CheckJob) else self._preview(job)
        except UnreadableError as error:
            return job.failed(error)

    def rest(self) -> None:
        """Give back the memory that loading and the last checks took."""
        self._lookahead.forget()
        self._ocr.shrink()
        # glibc keeps what was freed, by the hundred megabytes. Other allocators let go unasked.
        if sys.platform == "linux" and hasattr(libc := ctypes.CDLL(None), "malloc_trim"):
            libc.malloc_trim(0)

    def _check(self, job: CheckJob) -> Checked:
        opened = self._lookahead.open(job.item.content, job.upcoming)
        assessed = self._model.assess(opened.features)
        if not all(0 <= each.score <= 1 for each in assessed):
            raise UnreadableError("The model gave no valid score for this picture.")
        # Every frame is shared. The most private one speaks for the file, but a category counts in
        # any, or muting what one page shows would silence the others.
        found, frame = max(zip(assessed, opened.frames, strict=True), key=lambda p: p[0].score)
        categories = {n: max(each.categories[n] for each in assessed) for n in found.categories}
        shown = self._examine(opened, job.depth)
        report = Report(
            path=job.item.name,
            verdict=Verdict.PRIVATE if found.private else Verdict.PUBLIC,
            score=found.score,
            categories=categories,
            tags=found.tags,
            findings=(*find_in_file(opened.data, opened.frames), *shown.findings),
            frame=frame.index,
            embedding=found.embedding,
        )
        side = job.thumbnail_side
        lines = tuple(shown.lines) if job.depth is Depth.THOROUGH else ()
        return Checked(report, _bitmap(frame.picture, side) if side else None, lines)

    def _examine(self, opened: Opened, depth: Depth) -> Seen:
        concepts = list(
            zip(opened.frames, map(Concepts, opened.features[EMBEDDING_LAYER]), strict=True)
        )
        named = {f.detail: f for frame, each in concepts[::-1] for f in each.findings(frame.index)}
        if depth is Depth.QUICK:
            return Seen(list(named.values()))
        # Imported on first need: OpenCV and the text rules would slow every start.
        from privacy_guard.findings.examination import Examination
        from privacy_guard.findings.faces import find_faces

        examination = Examination(self._ocr, opened.data, depth is Depth.THOROUGH)
        for frame, each in concepts:
            examination.add(frame, each)
        seen = examination.seen
        seen.findings += named.values()
        if depth is Depth.THOROUGH:
            for frame, _ in concepts[:: -(-len(concepts) // _FRAMES_FOR_FACES)]:
                picture = sharp_view(opened.data, frame, _SIDE_FOR_FACES)
                seen.findings += find_faces(picture, frame.index, self._look)
        return seen

    def _look(self, picture: Image.Image) -> Concepts:
        return Concepts(self.runtime(network_input(picture))[EMBEDDING_LAYER][0])

    def _preview(self, job: PreviewJob) -> Bitmap:
        frames = decode(job.item.content, job.side)
        return _bitmap([f for f in frames if f.index <= job.frame][-1].picture, job.side)


def _bitmap(picture: Image.Image, side: int) -> Bitmap:
    picture = picture.copy()
    picture.thumbnail((side, side))
    return Bitmap(picture.width, picture.height, picture.tobytes())
