"""The part of a thorough check that says where things are. Only a copy or a dialog needs it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from PIL import Image

from privacy_guard.arrays import Network
from privacy_guard.checking.jobs import CheckJob
from privacy_guard.checking.judging import Judgement, Seen
from privacy_guard.checking.results import Checked
from privacy_guard.classifier.categories import Categories
from privacy_guard.classifier.vocabulary import EMBEDDING_LAYER
from privacy_guard.findings.concepts import Concepts
from privacy_guard.findings.following import followed
from privacy_guard.findings.objects.detector import cut
from privacy_guard.findings.objects.documents import (
    as_finding,
    fields_of,
    find_documents,
    holds_most,
    proposals,
)
from privacy_guard.findings.objects.phrases import Label
from privacy_guard.findings.objects.search import Objects
from privacy_guard.media.medium import NETWORK_SIDE, Part
from privacy_guard.report import IDENTITY, PAPERS, THRESHOLD, TOLD, WHOLE, Box, Finding, FindingKind

_SIDE_FOR_CROPS = 1200


class Searcher:
    def __init__(self, detector: Network, encoder: Network, categories: Categories) -> None:
        self._detector, self._encoder, self._categories = detector, encoder, categories

    def search(self, checked: Checked, judged: Judgement, job: CheckJob) -> Checked:
        """Adds what the detector sees."""
        report, found = checked.report, list(checked.report.findings)
        for seen in judged.seen:
            frame = seen.view.index
            is_painted = any(each.frame in (None, frame) for each in job.covers)
            is_crowd = seen.concepts.may_be_crowd
            objects = Objects(self._detector, seen.view, seen.parts, is_crowd, is_painted)
            lines = [line.box for line in checked.lines if line.frame == frame]
            documents = [each for each in job.documents if each.frame == frame]
            # In a copy, the covers themselves would pass for cards, signatures and chat bubbles.
            signatures = [] if documents else objects.boxes(Label.SIGNATURE)
            read = [each for each in report.findings if each.frame == frame]
            if not documents and not (is_painted and seen.concepts.is_page):
                documents = self._documents(objects, seen, lines, read)
            found += [
                *(f for f in objects.findings() if not _is_the_picture_itself(f, seen)),
                *documents,
                *fields_of(documents, lines, signatures),
                *([] if job.covers else _told(read, lines)),
            ]
            if seen.view is judged.view:
                placed = [replace(t, box=objects.place_of(t.name)) for t in report.tags.concrete]
                report = replace(report, tags=replace(report.tags, concrete=tuple(placed)))
        if judged.view.is_moment:
            found = followed(found, [seen.view for seen in judged.seen])
        return replace(checked, report=replace(report, findings=tuple(found), is_thorough=True))

    def _documents(
        self, objects: Objects, seen: Seen, lines: Sequence[Box], read: Sequence[Finding]
    ) -> list[Finding]:
        sharp = cache(lambda: seen.view.sharp(_SIDE_FOR_CROPS))  # It may decode the file again.

        @cache
        def recognise(part: Part) -> str | None:
            concepts = seen.concepts if part == Part(WHOLE) else self._look(sharp(), part)
            # Any paragraph that is cut out of a page looks like a chat or a ticket.
            is_paragraph = seen.concepts.is_page and part not in seen.parts
            wanted: Sequence[str] = ("bank_card",) if is_paragraph else PAPERS
            if seen.concepts.is_page and not is_paragraph:  # Only what reading has left standing.
                wanted = [name for name in PAPERS if name in {each.detail.code for each in read}]
            if papers := [name for name in concepts.found if name in wanted]:
                return papers[0]
            # And any table of names and dates looks like a passport, but has no portrait.
            has_face = any(face.share_in(part.box) > 0.5 for face in objects.faces)
            if seen.concepts.is_page and part.box != WHOLE and not has_face:
                return None
            scores = self._categories.scores(concepts.embedding[None])[0]
            by_name = dict(zip(self._categories.names, scores, strict=True))
            return IDENTITY if by_name.get("identity", 0) >= THRESHOLD else None

        proposed = proposals(objects, seen.parts, lines, seen.view.picture.size)
        if seen.concepts.is_page and recognise(seen.parts[0]):
            # A box that holds little of a document's print is a paragraph, and no second document.
            proposed = [part for part in proposed if holds_most(part.box, lines)]
        found = find_documents(seen.parts, proposed, recognise, read)
        return [as_finding(place, kind, seen.view.index) for place, kind in found]

    def _look(self, picture: Image.Image, part: Part) -> Concepts:
        pixels = cut(picture, part, NETWORK_SIDE)
        return Concepts(self._encoder(pixels)[EMBEDDING_LAYER][0])


def _told(read: Sequence[Finding], lines: Sequence[Box]) -> list[Finding]:
    """Every line of a page whose words are private, since no outline is sure to hold them all."""
    told = [f for f in read if f.kind is FindingKind.CONTENT and f.detail.code in TOLD][:1]
    return [
        replace(f, kind=FindingKind.FIELD, warn=False, box=line) for f in told for line in lines
    ]


def _is_the_picture_itself(finding: Finding, seen: Seen) -> bool:
    """In a screenshot, the detector takes every window for a screen."""
    fills_it = finding.box is not None and finding.box.area > 0.9
    return finding.kind is FindingKind.SCREEN and (fills_it or seen.concepts.is_page)
