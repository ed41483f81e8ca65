"""Invented people, with details in the formats of their country."""

import datetime
import functools
import html
import string
import unicodedata

from faker import Faker

LOCALES = {
    "en": ("en_US", "en_GB"),
    "de": ("de_DE",),
    "fr": ("fr_FR",),
    "es": ("es_ES",),
    "it": ("it_IT",),
    "nl": ("nl_NL",),
}
# The kind in values.csv of each detail. `place` and `address` are made of other details.
KINDS = {
    **dict.fromkeys(("name", "first", "last", "listed", "ticket_name"), "name"),
    **dict.fromkeys(("national", "staff", "passport", "patient"), "id_number"),
    **dict.fromkeys(("account", "branch", "customer"), "account"),
    **dict.fromkeys(("booking", "ticket"), "booking"),
    **dict.fromkeys(("code", "password", "token"), "secret"),
    **{kind: kind for kind in ("street", "town", "postcode", "email", "phone", "iban")},
    **{kind: kind for kind in ("card", "cvv", "birth_date")},
    **dict.fromkeys(("expiry", "place", "address")),
}
PHONES = {
    "en_US": ("(415) 7##-####", "312-6##-####", "+1 646 3## ####"),
    "en_GB": ("078## ######", "+44 79## ######", "020 7### ####"),
    "de_DE": ("0171 #######", "+49 160 #######", "030 / 4#######"),
    "fr_FR": ("06 1# ## ## ##", "+33 6 2# ## ## ##", "01.4#.##.##.##"),
    "es_ES": ("6## ### ###", "+34 6## ## ## ##", "91# ## ## ##"),
    "it_IT": ("34# ### ####", "+39 33# #######", "02 4### ####"),
    "nl_NL": ("06-1#######", "+31 6 2#######", "020 6## ####"),
}
DATES = {"en_US": "%m/%d/%Y", "de_DE": "%d.%m.%Y", "nl_NL": "%d-%m-%Y"}
CAPITALS = string.ascii_uppercase


def written_date(day, locale):
    return day.strftime(DATES.get(locale, "%d/%m/%Y"))


class Person:
    def __init__(self, locale, seed):
        self._locale = locale
        self._details = _invent(locale, seed)

    def markup(self, key):
        if key == "address":
            return f"{self.markup('street')}, {self.markup('place')}"
        if key == "place":
            order = ("town", "postcode") if self._locale[:2] == "en" else ("postcode", "town")
            return " ".join(map(self.markup, order))
        text = html.escape(" ".join(self._details[key].split()))
        # values.csv has no kind for an expiry date, so it counts neither way.
        return f"<span data-kind={KINDS[key]}>{text}</span>" if KINDS[key] else f"<q>{text}</q>"


@functools.cache
def _faker(locale):
    fake = Faker(locale)
    if locale == "it_IT":
        # Faker takes these from a set, whose order differs in each run.
        addresses = fake.provider("faker.providers.address")
        addresses.cities = sorted(addresses.cities)
    return fake


def _invent(locale, seed):
    fake = _faker(locale)
    fake.seed_instance(seed)
    pick = fake.random.choice

    def like(*patterns):
        return fake.bothify(pick(patterns), CAPITALS)

    # One name in five comes from another country, as in any real address book.
    names = _faker(pick(list(PHONES))) if fake.random.random() < 0.2 else fake
    names.seed_instance(seed + 1)
    first, last = names.first_name(), names.last_name()
    given, family = _plain(first), _plain(last)
    user = pick((f"{given}.{family}", given[0] + family, family + like("##")))
    born = datetime.date(1948, 1, 1) + datetime.timedelta(fake.random.randrange(21_000))
    return {
        "name": f"{first} {last}",
        "first": first,
        "last": last,
        "listed": f"{last}, {first}",
        "ticket_name": f"{family}/{given}".upper(),
        "street": fake.street_address().replace("\n", ", "),
        "town": fake.city(),
        "postcode": fake.postcode(),
        "email": f"{user}@{fake.free_email_domain()}",
        "phone": like(*PHONES[locale]),
        "birth_date": written_date(born, locale),
        "iban": pick((str, _in_fours, _in_fours))(fake.iban()),
        "card": _in_fours(fake.credit_card_number(pick(("visa16", "mastercard")))),
        "cvv": like("###"),
        "expiry": f"{fake.random.randint(1, 12):02}/{fake.random.randint(28, 33)}",
        "national": _national_number(fake, locale),
        "staff": like("######", "?-#####"),
        "passport": like("??#######", "%########"),
        "patient": like("### ### ####", "P-#######", "%#######"),
        "account": like("%#######", "%#########"),
        "branch": fake.aba()
        if locale == "en_US"
        else like("##-##-##" if "GB" in locale else "%####"),
        "customer": like("??########", "%##-###-###"),
        "booking": like("??#?#?", "?#??##", "???#??"),
        "ticket": like("%##-##########"),
        "code": like("######", "######", "### ###"),
        "password": _plain(fake.word() + fake.word()).title() + like("##!", "19##", "_##", "@20##"),
        "token": "".join(fake.random.choices(string.ascii_letters + string.digits, k=32)),
    }


def _national_number(fake, locale):
    match locale:
        case "de_DE":
            return fake.bothify("## ###### ? ###", CAPITALS)
        case "es_ES":
            return fake.nif()
        case "en_GB":
            return fake.bothify("J? ## ## ## ?", "ABC")
    return fake.ssn()


def _plain(text):
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(each for each in letters if each in string.ascii_lowercase)


def _in_fours(text):
    return " ".join(text[start : start + 4] for start in range(0, len(text), 4))
