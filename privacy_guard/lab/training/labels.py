"""Read a labelled set: a table, a pair of folders, or the annotation files of VISPR or DIPA2."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import replace
from itertools import chain, dropwhile, islice, zip_longest
from pathlib import Path

from privacy_guard.errors import ToolError
from privacy_guard.lab.training.annotations import is_annotation, read_annotations
from privacy_guard.lab.training.dataset import Example, Labels
from privacy_guard.lab.training.images import Images, files_under
from privacy_guard.lab.training.tables import Records, Table, by_column, optional, plain, whole
from privacy_guard.media.kinds import Kind, kind_of_file

IMAGE_HEADINGS = (
    *("file", "filename", "filepath", "path", "imagepath", "imagefile", "image", "imagename"),
    *("imageid", "imgid", "photoid", "flickrid", "img", "photo", "id", "name"),
)
_COLUMNS = {
    "file": IMAGE_HEADINGS,
    "label": ("label", "labels", "privacy", "privacylabel", "privacysetting", "class"),
    "score": ("score",),
    "category": ("category",),
    "fold": ("fold", "split"),
    "source": ("source",),
    "voter": ("annotator", "annotatorid", "rater", "raterid", "worker", "workerid"),
}
_WORDS = {
    **dict.fromkeys(("private", "clearlyprivate"), True),
    **dict.fromkeys(("public", "clearlypublic"), False),
    "undecidable": None,
}
_ROWS_TO_JUDGE_BY = 50


def read_labels(path: Path, images: Path | None = None, private_is: int | None = None) -> Labels:
    """`images` is where to look for them, and `private_is` says what a label of 0 or 1 means."""
    if images and not images.is_dir():
        raise ToolError(f"{images} is not a folder.")
    if not path.is_dir():
        return _from_table(Table(path), Images(images or path.parent), private_is)
    try:
        inside = sorted(path.iterdir())
        tables = [file for file in inside if file.name.lower() == "labels.csv"]
        sides = [folder for folder in inside if folder.name.lower() in ("private", "public")]
        if tables:
            return read_labels(tables[0], images, private_is)
        examples = [example for side in sides if side.is_dir() for example in _from_folder(side)]
    except OSError as error:
        raise ToolError(f"{error.filename} can't be read: {error.strerror}.") from error
    annotations = filter(is_annotation, files_under(path))
    if examples := examples or read_annotations(annotations, Images(images or path)):
        return Labels(examples)
    raise ToolError(
        f"{path} holds no labels.",
        "Name a table, or a folder with labels.csv, with images in private/ and public/, "
        "or with the annotation files of VISPR or DIPA2.",
    )


def _from_folder(side: Path) -> list[Example]:
    def refuse(error: OSError) -> None:
        raise error

    # Videos and RAW files are listed too, so that they are named as left out.
    files = [file for file in files_under(side, refuse) if kind_of_file(file) is not Kind.OTHER]
    return [Example(file, side.name.lower() == "private") for file in files]


def _from_table(table: Table, images: Images, private_is: int | None) -> Labels:
    examples: dict[Path, Example] = {}
    votes: dict[Path, dict[str, bool | None]] = defaultdict(dict)
    for line, cells in table.records(_COLUMNS, ("file", "label")) or _unheaded(table, images):
        with table.at(line):
            example = _example(cells, images)
            vote = _label(cells["label"], private_is)
            earlier = votes[example.file].setdefault(cells.get("voter", ""), vote)
            if earlier != vote or examples.setdefault(example.file, example) != example:
                raise ValueError(
                    f"“{cells['file']}” is listed twice with different values. "
                    "If the rows are votes, head the column of who voted “annotator”"
                )
    if not examples:
        raise ToolError(f"{table.path} has a header but lists no images.")
    lead = {
        file: sum(1 if vote else -1 for vote in cast.values() if vote is not None)
        for file, cast in votes.items()
    }
    return Labels(
        [replace(e, private=lead[file] > 0) for file, e in examples.items() if lead[file]],
        undecided=[file for file in examples if not lead[file]],
    )


def _unheaded(table: Table, images: Images) -> Records:
    """PicAlert's and PrivacyAlert's lists have no header. The cells tell which column is which."""

    def is_title(line: tuple[int, list[str]]) -> bool:
        return not any(_spelt(c) in (*_WORDS, "0", "1") or images.matches(c) for c in line[1])

    for rows in table.readings():
        first = list(dropwhile(is_title, islice(rows, _ROWS_TO_JUDGE_BY)))
        columns = list(zip_longest(*(row for _, row in first), fillvalue=""))
        labels = _mostly(columns, _WORDS) or _mostly(columns, ("0", "1"))
        found = {
            at: len({cell for cell in cells if images.matches(cell)})
            for at, cells in enumerate(columns)
            if at not in labels
        }
        if len(labels) == 1 and found:
            positions = {"file": max(found, key=found.__getitem__), "label": labels[0]}
            return by_column(chain(first, rows), positions)
    raise ToolError(
        f"{table.path} has no header row with the columns “file” (or “id”) and “label”.",
        "Separate the columns with commas, semicolons or tabs.",
    )


def _spelt(cell: str) -> str:
    return plain(whole(cell))


def _mostly(columns: list[tuple[str, ...]], values: Container[str]) -> list[int]:
    counts = [sum(_spelt(cell) in values for cell in cells) for cells in columns]
    return [at for at, count in enumerate(counts) if 2 * count > len(columns[at])]


def _label(cell: str, private_is: int | None) -> bool | None:
    if plain(cell) in _WORDS:
        return _WORDS[plain(cell)]
    if whole(cell) not in ("0", "1"):
        raise ValueError(f"the label is “{cell}”, and must be “private” or “public”")
    if private_is is None:
        raise ValueError(
            f"the label is “{cell}”, and data sets differ on which number means private. "
            "Say which with --private-is 0 or --private-is 1"
        )
    return int(whole(cell)) == private_is


def _example(cells: dict[str, str], images: Images) -> Example:
    """All but the label, which may take several rows to settle."""
    score, category, fold, source = (
        optional(cells.get(name, "")) for name in ("score", "category", "fold", "source")
    )
    if score not in ("", "0", "1", "2", "3"):
        raise ValueError(f"the score is “{score}”, and must be 0, 1, 2, 3 or empty")
    file = images.find(cells["file"])
    return Example(file, False, int(score) if score else None, category, fold, source)
