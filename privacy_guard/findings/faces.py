"""Face boxes for the editor. OpenCV's cascades propose them, and SigLIP weeds out the doubtful."""

from collections.abc import Callable, Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from privacy_guard.arrays import Floats
from privacy_guard.findings.concepts import Concepts
from privacy_guard.findings.text.lines import box_around, overlap
from privacy_guard.media.medium import fitted
from privacy_guard.report import Box, Finding, FindingKind

_SIDE = 960
_SMALLEST = 22
# Each view is a cascade, a tilt in degrees, and whether the picture is mirrored.
_VIEWS = (
    ("frontalface_alt2", 0, False),
    ("frontalface_alt2", 25, False),
    ("frontalface_alt2", -25, False),
    ("profileface", 0, False),
    ("profileface", 0, True),
)
_MOST_DOUBTS = 30
_SURE_VOTES = 20
# A cascade's square spans brow to lips. In its sides, a head reaches this much further.
_HEAD = np.array([[-0.12, -0.22], [0.12, 0.18]])
_FACE_LEAD = 0.003


def find_faces(
    picture: Image.Image, frame: int, look: Callable[[Image.Image], Concepts]
) -> list[Finding]:
    small = fitted(picture.convert("L"), _SIDE)
    heads: list[Box] = []
    doubts = 0
    for votes, box in sorted(_candidates(np.asarray(small)), reverse=True):
        if any(max(overlap(box, head), overlap(head, box)) > 0.5 for head in heads):
            continue
        if votes < _SURE_VOTES:
            if (doubts := doubts + 1) > _MOST_DOUBTS:
                break
            left, top, right, bottom = np.multiply(box, picture.size * 2).tolist()
            if look(picture.crop((left, top, right, bottom))).face_lead < _FACE_LEAD:
                continue
        heads.append(box)
    return [Finding(FindingKind.FACE, False, box=head, frame=frame) for head in heads]


def _candidates(grey: np.ndarray) -> Iterator[tuple[int, Box]]:
    height, width = grey.shape
    folder = Path(cv2.__file__).with_name("data")
    for name, tilt, mirrored in _VIEWS:
        turn: Floats = np.asarray(cv2.getRotationMatrix2D((width / 2, height / 2), tilt, 1))
        if mirrored:
            turn = np.array([[-1.0, 0, width], [0, 1, 0]])
        # Read by Python, since OpenCV can't open a path outside ASCII on Windows.
        text = (folder / f"haarcascade_{name}.xml").read_text(encoding="utf-8")
        storage = cv2.FileStorage(text, cv2.FILE_STORAGE_READ | cv2.FILE_STORAGE_MEMORY)
        cascade = cv2.CascadeClassifier()
        cascade.read(storage.getFirstTopLevelNode())
        view = cv2.warpAffine(grey, turn, (width, height))
        squares, votes = cascade.detectMultiScale2(view, 1.1, 1, minSize=(_SMALLEST, _SMALLEST))
        for (x, y, side, _), count in zip(squares, votes, strict=True):
            middle = cv2.invertAffineTransform(turn) @ [x + side / 2, y + side / 2, 1]
            corners = middle + side * (_HEAD + np.array([[-0.5], [0.5]]))
            yield int(count), box_around(corners, (width, height))
