"""Turns a layout into HTML, in one language and with a seeded look.

A layout is HTML with a few additions:

    [a|b|c|d|e|f]   the same words in each of LANGUAGES
    {name}          a personal value from people.py; {name2} is another person's
    {name:upper}    the same in capitals
    {total}         a common label from words.py, or a filler such as {price} or {day}
    <x4>…</x4>      four times over, with # counting up from 2, so that {name#} is a new person
    <f>Label=text</f>   a form field; <r>Label=text</r> is a label and its text in one row
    <q>…</q>        neither a personal value nor ordinary text: covering it is a matter of taste

All other text is ordinary, and should stay uncovered.
"""

import datetime
import html
import random
import re
from typing import NamedTuple

from tests.findings.rendered import look
from tests.findings.rendered.people import KINDS, LOCALES, Person, written_date
from tests.findings.rendered.words import WORDS

LANGUAGES = ("en", "de", "fr", "es", "it", "nl")
TAGS = {
    "f": r"<div class=field><label>\1</label><div>\2</div></div>",
    "r": r"<div class=pair><label>\1</label><div>\2</div></div>",
}


class Layout(NamedTuple):
    name: str
    template: str
    screens: tuple = look.PHONES + look.DESKTOPS


class Page:
    def __init__(self, layout, language, seed):
        self._layout, self._language = layout, language
        self._random = random.Random(f"{layout.name} {language} {seed}")
        self._locale = self._random.choice(LOCALES[language])
        self._people = {}
        self._decks = {}
        self.screen = self._random.choice(layout.screens)

    def html(self):
        text = " ".join(self._layout.template.split())
        text = re.sub(r"<x(\d+)>(.*?)</x\1>", _repeat, text)
        text = re.sub(r"\[(.*?)\]", lambda match: self._translate(match[1]), text)
        for tag, markup in TAGS.items():
            text = re.sub(f"<{tag}>(.*?)=(.*?)</{tag}>", markup, text)
        text = re.sub(r"\{([a-z_]+)(\d*)(:upper)?\}", self._fill, text)
        style = look.style(self._random, self.screen)
        return f"<head><style>{style}</style></head><body>{text}</body>"

    def _translate(self, versions):
        by_language = dict(zip(LANGUAGES, versions.split("|"), strict=True))
        return " ".join(by_language[self._language].split())

    def _fill(self, match):
        key, who, upper = match.groups()
        if key not in KINDS:
            return self._ordinary(key)
        if who not in self._people:
            self._people[who] = Person(self._locale, self._random.getrandbits(32))
        person = self._people[who]
        text = person.markup(key)
        if not upper:
            return text
        return re.sub(r">([^<]+)<", lambda m: f">{html.escape(html.unescape(m[1]).upper())}<", text)

    def _ordinary(self, key):
        between = self._random.randint
        match key:
            case "price" | "amount":
                return self._money(between(300, 12_000 if key == "price" else 600_000) / 100)
            case "day":
                day = datetime.date(2026, 1, 1) + datetime.timedelta(between(0, 364))
                return written_date(day, self._locale)
            case "time":
                return f"{between(7, 21):02}:{between(0, 59):02}"
            case "count":
                return str(between(2, 48))
            case "picture":
                colours = ",".join(f"hsl({between(0, 359)} 40% {each}%)" for each in (75, 50))
                return f"<div class=picture style='background:linear-gradient({colours})'></div>"
            case "avatar":
                return f"<div class=avatar style='background:hsl({between(0, 359)} 45% 60%)'></div>"
        # Dealt like cards, so that a list doesn't show the same product twice.
        if not self._decks.get(key):
            choices = WORDS[key].split(";")
            self._decks[key] = self._random.sample(choices, len(choices))
        return self._translate(self._decks[key].pop())

    def _money(self, amount):
        text = f"{amount:,.2f}"
        if symbol := {"en_US": "$", "en_GB": "£"}.get(self._locale):
            return symbol + text
        return text.translate(str.maketrans(",.", " ," if self._language == "fr" else ".,")) + " €"


def _repeat(match):
    return "".join(match[2].replace("#", str(2 + each)) for each in range(int(match[1])))
