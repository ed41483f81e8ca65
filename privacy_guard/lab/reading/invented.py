"""Invented pages, as OCR would give them, with the truth about every character."""

import re
import sysconfig
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from random import Random

import numpy as np
from wordfreq import top_n_list

from privacy_guard.findings.text.lexicon import folded, lexicon
from privacy_guard.findings.text.lines import Line
from privacy_guard.findings.text.strips import Strip
from privacy_guard.findings.text.tagger import Detail
from privacy_guard.lab.reading.corpus import examples, program_messages
from privacy_guard.lab.reading.values import Values

Letters = list[tuple[str, Detail]]

_HEIGHT, _LETTER = 20, 9
_SLIPS = dict(zip("O0lI1o5S€£", "0OIll0S5Ef", strict=True))
_ADDRESS_FORM = ("first", "last", "street", "town", "postcode", "phone", "email")
_ADDRESSES = {
    "en": ("{town}, {state} {postcode}", "{town} {postcode}", "{town}\n{postcode}"),
    "it": ("{postcode} {town}", "{postcode} {town} (MI)"),
}
_PRODUCTS = (
    "{company} {company}",
    "{company} {number}",
    "{company} {word} {word}",
    "{company} {word}, {word}, {amount}",
    "{company} · {company} · {company}",
    "{setting}={number}",
    "{setting}={word}",
    "{company} | {date}",
    "{company} | {amount}",
    "{company} | {number} | {number}",
    "{number} {company} {company}",
    "{date} | {time} | {number}",
    "{number} | {number} | {number} | {number}",
)


@cache
def plain_words(language: str) -> list[str]:
    """Without those that are also names or towns, unless they are very common."""
    known = lexicon()
    return [
        word
        for rank, word in enumerate(top_n_list(language, 25_000))
        if word.isalpha() and len(word) > 2
        if rank < 400 or not known.traits[known.rows.get(folded(word), 0)]
    ]


@cache
def _code() -> list[str]:
    files = sorted(Path(sysconfig.get_path("stdlib")).glob("*.py"))
    lines = (line.strip() for file in files for line in file.read_text("utf-8").splitlines())
    return [
        line for line in lines if len(line) > 8 and not re.search(r"[{|@#]|[A-Z]\w+ [A-Z]", line)
    ]


class Page:
    def __init__(self, language: str, random: Random) -> None:
        self.lines: list[Line] = []
        self.truth: list[list[Detail]] = []
        self._language, self._random, self._pick = language, random, random.choice
        self._values = Values(language, random, plain_words(language))
        self._examples = examples(language)
        self._width = self._pick([28, 36, 48, 70, 110])
        self._noise = self._pick([0, 0, 0.01, 0.03])
        self._top = 0.0

    def add_anything(self) -> None:
        sections: dict[Callable[[], None], int] = {
            lambda: self.add_screen(self._pick(self._examples.screens)[1]): 5,
            self._sentences: 7,
            self._form: 6,
            self._table: 2,
            self._address: 2,
            self._bare_values: 2,
            self.add_program: 4,
            self._products: 3,
            lambda: self.add_screen(self._random.sample(_code(), 5)): 1,
        }
        self._random.choices(list(sections), list(sections.values()))[0]()
        self._top += _HEIGHT * self._pick([0, 1, 3, 6])

    def add_screen(self, rows: Sequence[str]) -> None:
        step = self._pick([1.3, 1.6, 2.2, 2.6, 3.5])
        for row in rows:
            self._row(row.split(" | "), step)

    def add_program(self, count: int = 6) -> None:
        if programs := program_messages(self._language):
            self.add_screen(self._random.sample(self._pick(programs), count))

    def _sentences(self) -> None:
        chosen = self._random.sample(self._examples.sentences, 4)
        between = self._pick([" ", " ", " – ", " · ", ": "])
        chosen[0] = self._pick([chosen[0], chosen[0], "{company} {word}"])
        self.add_screen([between.join(chosen[:2]), *chosen[2:]] if self._sometimes(0.4) else chosen)

    def _products(self) -> None:
        self.add_screen(self._random.choices(_PRODUCTS, k=4))

    def _bare_values(self) -> None:
        """As in a list of contacts or of messages."""
        kinds = ("{name}", "{name} | {time}", "{first}", "{name} | {amount}", "{name} · {company}")
        for _ in range(3):
            self._row(self._pick(kinds).split(" | "), 1.4)
            self.add_screen([self._pick([*_PRODUCTS, self._pick(self._examples.sentences)])])

    def _address(self) -> None:
        town = self._pick(_ADDRESSES.get(self._language, ("{postcode} {town}",)))
        unit = ["{unit}"] * (self._language == "en" and self._sometimes(0.2))
        parts = ["{name}", "{street}", *unit, *town.split("\n"), "{phone}"]
        parts = parts[self._pick([0, 0, 0, 1, 2]) : self._pick([-1, -1, None])] or parts
        heading = [self._label(self._pick(["street", "name"]))] * self._sometimes(0.6)
        lines = [self._pick([", ", ", ", " ", " · "]).join(parts)]
        for row in heading + (parts if self._sometimes(0.6) else lines):
            self._row([row], 1.3)

    def _fields(self, count: int) -> Sequence[str]:
        if self._sometimes(0.2):
            return _ADDRESS_FORM
        first = self._pick(
            [["card", "expiry", "cvv", "name"], ["id"], ["id"], ["booking"], *[[]] * 6]
        )
        return first + self._random.sample(sorted(self._examples.labels), count - len(first))

    def _label(self, field: str) -> str:
        # The usual labels come first, and English ones turn up in every language.
        labels = (examples("en") if self._sometimes(0.04) else self._examples).labels[field]
        label = self._pick(labels[:3] if self._sometimes(0.4) else labels)
        return self._pick([label] * 6 + [label.upper(), label.title()])

    def _form(self) -> None:
        fields, filled = self._fields(6), self._pick([0, 0.6, 1, 1, 1])
        style = self._pick(["above", "above", "pairs", "left", "left", "inline", "inline"])
        mark = self._pick(["", "", ":", " *"] if style != "inline" else [":", ":", "", " -"])
        labels = [self._label(field) + mark for field in fields]
        if self._sometimes(0.15):  # A small or faint label goes unread.
            labels = [label * self._sometimes(0.5) for label in labels]
        values = [f"{{{field}}}" * self._sometimes(filled) for field in fields]
        near, far = self._pick([1.1, 1.5, 2.0]), self._pick([1.8, 2.4, 3.2])
        if fields is _ADDRESS_FORM and self._sometimes(0.3):  # A value replaces its field's hint.
            style = "left"
            labels, values = [v or h for v, h in zip(values, labels, strict=True)], [""] * 7
        across = self._pick([2, 3]) if style == "pairs" else 1
        for start in range(0, len(fields), across):
            some = slice(start, start + across)
            if style in ("above", "pairs"):
                self._row(labels[some], near, 32)
                self._row(values[some], far, 32)
            elif style == "left":
                self._row([labels[start], values[start]], far, 30)
            else:
                self._row([f"{labels[start]} {values[start]}"], near)

    def _table(self) -> None:
        fields, step = self._fields(5)[: self._pick([2, 3, 5])], self._pick([1.4, 2.2, 3.2])
        self._row([self._label(field) for field in fields], step, 34)
        for _ in range(self._random.randint(1, 5)):
            self._row([f"{{{field}}}" for field in fields], step, 34)

    def _row(self, cells: Sequence[str], step: float, pitch: int = 0) -> None:
        left = 0
        for cell in cells:
            letters = self._as_read(cell)
            while len(cells) == 1 and len(letters) > self._width:
                spaces = [at for at in range(8, self._width) if letters[at][0] == " "]
                cut = spaces[-1] if spaces else self._width
                self._place(letters[:cut], 0)
                letters, self._top = letters[cut + bool(spaces) :], self._top + 1.25 * _HEIGHT
            self._place(letters, left)
            left += max(pitch, len(letters) + (2 if pitch else self._pick([3, 10, 30])))
        self._top += step * _HEIGHT

    def _as_read(self, template: str) -> Letters:
        change = self._pick([str] * 40 + [str.upper, str.lower, folded, folded])
        letters = [(c, d) for piece, d in self._values.fill(template) for c in change(piece)]
        return [
            (_SLIPS.get(letter, letter) if self._sometimes(self._noise) else letter, detail)
            for letter, detail in letters
            if letter != " " or not self._sometimes(4 * self._noise)
        ]

    def _place(self, letters: Letters, column: int) -> None:
        if (text := "".join(letter for letter, _ in letters)).strip():
            corner = np.array([column * _LETTER, self._top])
            strip = Strip(corner, np.array([1.0, 0]), len(text) * _LETTER, _HEIGHT)
            cells = np.broadcast_to(strip.corners(), (len(text), 4, 2))
            self.lines.append(Line(text, strip, cells, pale=False))
            self.truth.append([detail for _, detail in letters])

    def _sometimes(self, chance: float) -> bool:
        return self._random.random() < chance
