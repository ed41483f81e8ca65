"""Invented values for the placeholders in the examples, in the forms that people write them."""

import re
import string
from collections.abc import Callable
from functools import cache
from random import Random

from faker import Faker

from privacy_guard.findings.text.lexicon import folded
from privacy_guard.findings.text.tagger import Detail
from privacy_guard.lab.reading import gazetteer

Text = list[tuple[str, Detail]]
"""Pieces, each with what it is."""

_DETAILS = {"first": "name", "last": "name", "sort": "account", "iban": "account", "pin": "code"}
_DETAILS |= {"unit": "street", "state": "town"}
# In a pattern, # is a digit, ? a capital and * either.
_PATTERNS = {
    "account": "########|########|#########|##########|############"
    "|#### ####|###-#######|??########",
    "sort": "##-##-##|##-##-##|## ## ##|######|#########|0########|###-###|########|### ### ##",
    "cvv": "###|###|###|####",
    "id": "###-##-####|?? ## ## ## ?|??######?|### ### ####|#########|######|########|##########"
    "|???-######|?#######|########?|?#######?|# ## ## ## ### ### ##|??????##?##?###?|## ### ### ###"
    "|?-#####|??-####-####|####.##.###|##??#####|?********|###########|??#######|?#########|#####",
    "booking": "******|?*****|?#??#?|********|###-#######-#######|###-##########|##########|#######"
    "|??#########??|1Z****************|???-######|??-####-#####|????##########|#########|??########"
    "|#### #### #### #### ##|**********|3S????#########|####-####|?#########|##############",
    "code": "######|######|######|### ###|### ###|###-###|#####|########|####-####|****-****|####",
    "pin": "####|####|####|######|#####",
    "number": "#|##|###|####|#.#|#.##.#|##%|#,###|#.# GB|### MB|#####|##.##|### km|####x###|v#.#.##"
    "|######|##.###.#.##|###.###.#.#:####|0x####|-#.###|(###)|# # #|??-###|?###|##/##|#######|1#"
    "|.##.###.##|#####, #####, #####,|###-|node-??###-###|#.#########|###.##.###.###",
}
_KEY_OPENINGS = ("", "", "", "", "sk-", "sk_live_", "key_", "tok_", "ghp_", "xoxb-", "eyJ", "AKIA")
_ALPHABETS = (string.ascii_letters + string.digits,) * 2 + ("0123456789abcdef",)
_DAYS = ("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%Y-%m-%d", "%d/%m/%y", "%d.%m.%y")
_UNITS = ("Apt. ###", "Apt #?", "Suite ###", "Flat #", "Unit ##")


@cache
def _faker(locale: str) -> Faker:
    return Faker(locale, use_weighting=False)


class Values:
    def __init__(self, language: str, random: Random, words: list[str]) -> None:
        self.language, self.random, self.words = language, random, words
        self._pick = random.choice
        self._fake = _faker(self._pick(gazetteer.LOCALES[language]))
        self._fake.seed_instance(random.getrandbits(32))

    def fill(self, template: str) -> Text:
        text: Text = []
        for place, piece in enumerate(re.split(r"(?<!\$)\{([a-z]+)\}", template)):
            name = _DETAILS.get(piece, piece).upper()
            detail = Detail.__members__.get(name, Detail.NONE) if place % 2 else Detail.NONE
            text.append((self._value(piece) if place % 2 else piece, detail))
        return text

    def _value(self, name: str) -> str:
        if name == "id" and self._sometimes(0.25):
            return str(self._fake.ssn())
        if name in _PATTERNS:
            return self._spell(self._pick(_PATTERNS[name].split("|")))
        make: Callable[[], str] = getattr(self, f"_{name}", lambda: name)
        return make()

    def _sometimes(self, chance: float) -> bool:
        return self.random.random() < chance

    def _spell(self, pattern: str) -> str:
        sets = {"#": string.digits, "?": string.ascii_uppercase}
        sets["*"] = sets["#"] + sets["?"]
        return "".join(self._pick(sets.get(each, each)) for each in pattern)

    def _some_name(self, local: Callable[[], str], anywhere: list[str]) -> str:
        if self._sometimes(0.08):  # No list has every name.
            one, other = self._pick(anywhere), self._pick(anywhere)
            return one[: len(one) // 2 + 1] + other[len(other) // 2 :]
        return self._pick(anywhere) if self._sometimes(0.22) else local()

    def _first(self) -> str:
        return self._some_name(self._fake.first_name, gazetteer.first_names())

    def _last(self) -> str:
        last = self._some_name(self._fake.last_name, gazetteer.last_names())
        return self._pick([last] * 30 + [f"{last}-{self._fake.last_name()}", f"O'{last}"])

    def _name(self) -> str:
        first, last = self._first(), self._last()
        forms = [f"{first} {last}"] * 14 + [f"{first} {last}".upper()] * 2
        forms += [f"{last}, {first}", f"{last.upper()}, {first}", f"{last}/{first}".upper()]
        forms += [f"{first[0]}. {last}", f"{first} {last[0]}.", f"{first} {last.upper()}"]
        forms += [f"{first} {self._first()} {last}", f"{first} {last} {self._last()}"]
        return self._pick([*forms, f"{first} {self._spell('?')}. {last}"])

    def _user(self) -> str:
        first, last = (re.sub(r"\W", "", folded(each)) for each in (self._first(), self._last()))
        name = self._pick([f"{first}.{last}", first[:1] + last, f"{first}_{last}", first + last])
        return name + self._spell(self._pick(["", "", "##", "19##"]))

    def _email(self) -> str:
        domains = [self._fake.free_email_domain(), self._fake.domain_name(), "example.com"]
        return f"{self._user()}@{self._pick(domains)}"

    def _street(self) -> str:
        street = " ".join(self._fake.street_address().split())
        if self.language == "en" and self._sometimes(0.3):
            kind = self._pick(["St", "Rd", "Ave", "Road", "Street", "Lane", "Close", "Ct", "Drive"])
            name = self._pick([self._last(), self._pick(self.words).title()])
            return f"{self.random.randint(1, 999)} {name} {kind}"
        return street.title() if self.language == "en" else street

    def _unit(self) -> str:
        return self._spell(self._pick(_UNITS))

    def _town(self) -> str:
        real = self._pick(gazetteer.towns(self.language))
        return real if self._sometimes(0.5) else str(self._fake.city())

    def _state(self) -> str:
        states = _faker("en_US")
        return str(states.state_abbr() if self._sometimes(0.75) else states.state())

    def _postcode(self) -> str:
        is_long = self.language == "en" and self._sometimes(0.08)
        return self._spell("#####-####") if is_long else str(self._fake.postcode())

    def _phone(self) -> str:
        usual = [
            "##########",
            "(###) ###-####",
            "0#### ######",
            "+## # ## ## ## ##",
            "### ### ####",
            "0#.##.##.##.##",
            "###.###.####",
            "+## ### ### ###",
        ]
        return self._pick([self._fake.phone_number()] * 2 + [self._spell(self._pick(usual))])

    def _day(self, years: tuple[int, int]) -> str:
        day = self._fake.date_object().replace(self.random.randint(*years), day=1)
        day, month = day.replace(day=self.random.randint(1, 28)), self._fake.month_name()
        worded = [f"{day.day} {month} {day.year}", f"{day.day} {month[:3]} {day.year}"]
        worded += {
            "en": [f"{month} {day.day}, {day.year}", f"{month[:3]} {day.day}, {day.year}"],
            "de": [f"{day.day}. {month} {day.year}"],
            "es": [f"{day.day} de {month} de {day.year}"],
        }.get(self.language, [])
        return str(self._pick([*worded, *map(day.strftime, _DAYS)]))

    def _birth(self) -> str:
        return self._day((1935, 2004) if self._sometimes(0.85) else (2005, 2024))

    def _date(self) -> str:
        day = self._day((2008, 2030) if self._sometimes(0.97) else (1970, 2007))
        return re.sub(r",? (?:de )?\d{4}$", "", day) if self._sometimes(0.4) else day

    def _time(self) -> str:
        hour, minute = self.random.randint(1, 23), self.random.randint(0, 59)
        return self._pick([f"{hour:02}:{minute:02}"] * 2 + [f"{hour % 12 + 1}:{minute:02} PM"])

    def _amount(self) -> str:
        number = f"{10 ** self.random.uniform(0, 4.5):,.{self._pick([2, 2, 2, 0])}f}"
        sign = self._pick(["", "", "", "-", "+"])
        if self.language == "en":
            forms = [f"${number}", f"${number}", f"£{number}", f"€{number}", f"{number} USD"]
        else:
            number = number.translate(str.maketrans(",.", self._pick([".,", ".,", " ,"])))
            forms = [f"{number} €", f"{number} €", f"€ {number}", f"{number} EUR"]
        return sign + self._pick([*forms, number] if number[-3:-2] in (".", ",") else forms)

    def _company(self) -> str:
        name = " ".join(self._pick(self.words).title() for _ in range(self.random.randint(1, 2)))
        if self._sometimes(0.2):  # A brand is often a made-up word.
            name = name[:3] + self._pick(self.words)[-2:] + self._pick(["a", "o", "ix", "ly", ""])
        return name + self._pick(["", "", "", f" {self._fake.company_suffix()}"])

    def _word(self) -> str:
        return self._pick(self.words)

    def _setting(self) -> str:
        return f"{self._word()}_{self._pick([self._word(), 'port', 'size', 'id', 'host'])}".upper()

    def _grouped(self, number: str) -> str:
        return self._pick([" ", " ", ""]).join(re.findall(".{1,4}", number))

    def _iban(self) -> str:
        return self._grouped(self._fake.iban())

    def _card(self) -> str:
        if self._sometimes(0.25):
            return self._spell(self._pick(["@@@@ ####", "•••• ####", "xxxx-####"])).replace(
                "@", "*"
            )
        return self._grouped(self._fake.credit_card_number(self._pick(["visa16", "mastercard"])))

    def _expiry(self) -> str:
        between = self._pick(["/", "/", "/", " / ", "/20"])
        return f"{self.random.randint(1, 12):02}{between}{self.random.randint(22, 36)}"

    def _password(self) -> str:
        if self._sometimes(0.25):
            length, special = self.random.randint(8, 18), self._sometimes(0.5)
            return str(self._fake.password(length, special_chars=special))
        words = [self._pick(self.words) for _ in range(self._pick([1, 1, 2, 2, 3]))]
        joined = self._pick(["", "", "-", "_", ".", "@"]).join(words)
        cased = self._pick([joined, joined.title(), joined.title(), joined.capitalize()])
        slipped = cased.replace(*self._pick(["a@", "o0", "e3", "s$", "  ", "  ", "  "]))
        return slipped + self._spell(self._pick(["#", "##", "20##", "##!", "-##", "_??#", "!#"]))

    def _key(self) -> str:
        alphabet = self._pick([*_ALPHABETS, _ALPHABETS[0] + "/+-_"])
        body = self.random.choices(alphabet, k=self._pick([16, 20, 24, 32, 40, 48]))
        return self._pick(_KEY_OPENINGS) + "".join(body)
