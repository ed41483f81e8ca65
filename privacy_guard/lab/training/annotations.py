"""The annotation files of VISPR and DIPA2, turned into private and public by the papers' rules."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

import numpy as np
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from privacy_guard.errors import ToolError
from privacy_guard.lab.training.dataset import Example
from privacy_guard.lab.training.images import Images

_VISPR_SAFE = "a0_safe"
_VISPR_PART = re.compile(r"(train|val|test)2017")
_DIPA_NAME = re.compile(r"([^_]+)_.+_label\.json")
_DIPA_PUBLIC_UP_TO = (0.5, 3.5)
"""The mean over annotators of whether they saw any threat, and of their highest severity."""


class _Vispr(BaseModel):
    image_path: str
    labels: list[str]


class _DipaObject(BaseModel):
    harmless: bool = Field(False, alias="ifNoPrivacy")
    informativeness: int = Field(ge=0, le=7)


class _Dipa(BaseModel):
    offered: dict[str, _DipaObject] = Field(alias="defaultAnnotation")
    drawn: dict[str, _DipaObject] = Field({}, alias="manualAnnotation")


def is_annotation(file: Path) -> bool:
    """Both releases hold other JSON files too, such as the annotators' questionnaires."""
    if file.suffix.lower() != ".json":
        return False
    return bool(_DIPA_NAME.fullmatch(file.name) or re.fullmatch(r"\d{4}_\d+", file.stem))


def read_annotations(files: Iterable[Path], images: Images) -> list[Example]:
    examples = []
    ratings: dict[Path, list[tuple[bool, int]]] = defaultdict(list)
    vispr, dipa = TypeAdapter(_Vispr), TypeAdapter(_Dipa)
    for file in files:
        try:
            if name := _DIPA_NAME.fullmatch(file.name):
                ratings[images.find(name[1])].append(_rating(dipa.validate_json(file.read_bytes())))
            else:
                examples.append(_vispr_example(vispr.validate_json(file.read_bytes()), images))
        except OSError as error:
            raise ToolError(f"{file} can't be read: {error.strerror}.") from error
        except ValidationError as error:
            fault = error.errors()[0]
            cause = " ".join([*map(str, fault["loc"]), fault["msg"].lower()])
            raise ToolError(f"{file} is not a VISPR or DIPA2 annotation: {cause}.") from error
        except ValueError as error:
            raise ToolError(f"{file}: {error}.") from error
    return examples + [
        Example(image, bool((np.mean(rated, axis=0) > _DIPA_PUBLIC_UP_TO).any()))
        for image, rated in ratings.items()
    ]


def _rating(annotation: _Dipa) -> tuple[bool, int]:
    objects = [*annotation.offered.values(), *annotation.drawn.values()]
    severities = [found.informativeness for found in objects if not found.harmless]
    return bool(severities), max(severities, default=0)


def _vispr_example(annotation: _Vispr, images: Images) -> Example:
    # By id, since the release's archives unpack to other folders than the path names.
    image = images.find(PurePosixPath(annotation.image_path).stem)
    part = _VISPR_PART.search(annotation.image_path)
    private = any(label != _VISPR_SAFE for label in annotation.labels)
    return Example(image, private, fold=part[1] if part else "")
