"""The texts in examples/, and the messages of the programs on this computer."""

import gettext
import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

LANGUAGES = ("en", "de", "fr", "es", "it", "nl")
HARMLESS = "harmless"
_EXAMPLES = Path(__file__).with_name("examples")
_CATALOGUES = Path("/usr/share/locale")


@dataclass
class Examples:
    """Of one language. A `{placeholder}` stands for each value."""

    screens: list[tuple[str, list[str]]] = field(default_factory=list)
    """The kind of content, and the lines."""
    sentences: list[str] = field(default_factory=list)
    labels: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))


@cache
def examples(language: str) -> Examples:
    found = Examples()
    for file in sorted(_EXAMPLES.glob(f"{language}*.txt")):
        _, *pieces = re.split(r"^# ([a-z]+)$", file.read_text(encoding="utf-8"), flags=re.M)
        for heading, body in zip(pieces[::2], pieces[1::2], strict=True):
            lines = [line for line in body.splitlines() if line.strip()]
            if heading == "sentences":
                found.sentences += lines
            elif heading == "labels":
                for placeholder, _, labels in (line.partition(": ") for line in lines):
                    found.labels[placeholder.strip("{}")] += labels.split("; ")
            else:
                found.screens.append((heading, lines))
    return found


@cache
def program_messages(language: str) -> list[list[str]]:
    """For each program that has a translation. They show what ordinary interface text is like."""
    programs = []
    for file in sorted(_CATALOGUES.glob(f"{'de' if language == 'en' else language}/*/*.mo")):
        if not re.match("iso|xkeyboard", file.name):  # These are lists of places.
            with suppress(UnicodeDecodeError), file.open("rb") as stream:
                catalogue = vars(gettext.GNUTranslations(stream))["_catalog"]
                texts = catalogue if language == "en" else catalogue.values()
                lines = (_plain(text) for text in texts if isinstance(text, str))
                programs.append([each for each in lines if 2 < len(each) < 120 and "@" not in each])
    return [lines for lines in programs if len(lines) > 20]


def _plain(message: str) -> str:
    return " ".join(re.sub(r"%[\d$.*l\-]*\w|[_{}|]|.*\x04", "", message).split())
