"""Keys and passwords. They are told by their look alone, and never tried anywhere."""

import re
from collections.abc import Iterator

from privacy_guard.findings.text.passage import Match, Passage
from privacy_guard.messages import Message
from privacy_guard.report import FindingKind

# OCR may drop an underscore, or read it as a space.
_KEY = re.compile(
    r"(?<![A-Za-z])(?:A[KS][Il1]A[A-Za-z\d]{14,}"
    r"|(?:gh[pousr]|hf|npm|shpat)[_ ]?[A-Za-z\d]{30,}"
    r"|(?:github[_ ]pat[_ ]|glpat-|pypi-|xox[abeprs]-|SG\.|A[Il1]za|whsec[_ ])[\w.\-]{18,}"
    r"|[sr]k[_ ]?(?:live|test)[_ ]?\w{16,}|sk-[\w\-]{20,}"
    r"|eyJ[\w\-]{8,}\.[\w.\-]{12,}"
    r"|Bearer [\w.\-=+/]{20,}|(?<=ation: )Basic [\w=+/]{12,})",
    re.ASCII,
)
_PRIVATE_KEY = re.compile(r"BEGIN ?(?:[A-Z]+ ?)?PRIVATE ?KEY")
_KEY_BODY = re.compile(r"[A-Za-z\d+/=]{40,}")
_IN_ADDRESS = re.compile(r"://[^\s:/@]{1,64}:(\S{3,64}?)@[\w.\-]")
_AFTER_OPTION = re.compile(
    r"""(?:(?<!\w)-(?:u|-user)[ =]?["']?[\w.@\-]{2,64}:(?![\d/]{1,5}\b)"""
    r"""|\b(?:sshpass|mysql\w*|mariadb|mongo\w*|login)\b[^|;]{0,80}?-p ?["']?"""
    r"""|\bredis-cli\b[^|;]{0,80}?-a ?["']?)([^\s"']{5,})"""
)
# In the fonts of terminals, OCR takes O for 0, S for 5 and I for 1 or l.
_NAME = (
    r"(?:(?P<password>pa[s5]{2}[ _]?(?:w[o0]r[dt]|phrase|c[o0]de)|pa[s5]{2}wd"
    r"|(?<![a-z])(?:pwd?|psk|mdp|pa[s5]{2}(?= ?=)|(?<=_)pa[s5]{2})"
    r"|kennwort|mot de passe|contrase[ñn]a|wachtwoord|(?:wi-?fi|wlan|wpa2?|network|wireless) key)"
    r"|(?P<pin>\b(?:pin|cvv2?|cvc|(?:security|verification|door|one-time) code))"
    r"|(?:ap[i1l]|access|secret|private|auth|licen[cs]e|product|recovery)[ _\-]?key"
    r"|(?-i:_KEY(?==))|[s5]ecret|t[o0]ken)"
)
_ASSIGNED = re.compile(
    _NAME + r"""["']?(?: ?(?P<sign>[:=\uff1a])| is:? | )\s*["']?(?P<value>[^\s"']{3,})""", re.I
)
_LABEL = re.compile(r"(?:\S+ ){0,2}" + _NAME + r"\W{0,3}", re.I)
_STAND_IN = re.compile(
    r"[*•●·]{2}|x{4}|\.{3}|…|^[<{%\[(/~]|(?<![a-z])your|example|redacted|changeme|\w\(|\w\["
    r"|^\$(?:[{(]|(?-i:[A-Z\d_]+$|[a-z_]+$)|\w+_\w+$)|^[a-z_]+\.[a-z_.]+$"
    r"|^https?:|^[\w.+\-]{2,}@[\w.\-]+\.[a-z]{2,}$|^[\d.:/\-]+[.:/\-]\d+$|^\d+\W?(?:char|digit)",
    re.I,
)
_ODD = re.compile(r"\d|[a-z][A-Z]|[!#$%&*+@^]\w|\w-\w+-\w+-\w")
_PHRASE = re.compile(r"""[^\s"',;=]+(?: [^\s"',;=:(]+){1,5}(?=["']?$)""")
# Words that make a sentence of it, which a passphrase seldom is.
_GRAMMAR = re.compile(
    r"\b(?:the|an?|to|of|is|be|or|and|for|not?|at|in|on|with|must|min|max|enter|leave|same|see"
    r"|please|too|only|never|last|de[rln]?|die|het|een|l[ae]|un|di|mind?\w*|char\w*|cara\w*"
    r"|zeichen|tekens|nicht|niet|non)\b",
    re.I,
)

# What follows "Password:" on a form or in a program, without being one.
_FORM_WORD = re.compile(
    r"pass|requir|option|confirm|hidden|change|forgot|incorrect|invalid|strong|medium|string"
    r"|enabled|disabled|secret|unknown|default|continue|cancel|submit|remember|protected",
    re.I,
)


def secrets(passage: Passage) -> Iterator[Match]:
    text = passage.text
    for found in _KEY.finditer(text):
        if re.search(r"\d|[A-Z]{12}", found[0]) and not re.search("x{6}", found[0], re.I):
            yield Match(FindingKind.SECRET, _to_next_gap(text, found), Message("access_key"))
    below_header = _PRIVATE_KEY.search(passage.around) or _KEY_BODY.search(passage.around)
    if _PRIVATE_KEY.search(text) or (below_header and _is_key_body(text)):
        yield Match(FindingKind.SECRET, (0, len(text)), Message("private_key"))
    for found in _IN_ADDRESS.finditer(text):
        if not _STAND_IN.search(found[1]) and found[1].lower() not in ("pass", "password"):
            yield Match(FindingKind.SECRET, found.span(1), Message("password"))
    for found in _AFTER_OPTION.finditer(text):
        if could_be_secret(found[1]) or (":" in found[0] and _is_chosen(found[1])):
            yield Match(FindingKind.SECRET, found.span(1), Message("password"))
    for found in _ASSIGNED.finditer(text):
        phrase = found["password"] and found["sign"] and _PHRASE.match(text, found.start("value"))
        if phrase and _is_passphrase(phrase[0]):
            yield Match(FindingKind.SECRET, phrase.span(), _name(found))
        elif _fits(found, found["value"], assigned=bool(found["sign"]) and _ends(text, found)):
            yield Match(FindingKind.SECRET, _to_next_gap(text, found, "value"), _name(found))
    for label in passage.labels:
        if (named := _LABEL.fullmatch(label.strip())) and _fits(named, text.strip(), False):
            yield Match(FindingKind.SECRET, (0, len(text)), _name(named))


def could_be_secret(value: str) -> bool:
    """Whether it is neither a plain word nor a stand-in."""
    return len(value) >= 6 and bool(_ODD.search(value)) and not _STAND_IN.search(value)


def rest_of_secret(line: str) -> int:
    """How many characters at the start of this line go on with one that ended the line before."""
    found = re.match(r"""[\w.\-+/]{2,}={0,2}(?=["']?$)|[\w.\-+/]{8,}={0,2}(?=["' ,;])""", line)
    return found.end() if found and re.search(r"\d|[a-z][A-Z]|[A-Z]{2}[a-z]", found[0]) else 0


def _is_chosen(word: str) -> bool:
    return not _STAND_IN.search(word) and not _FORM_WORD.search(word)


def _is_passphrase(phrase: str) -> bool:
    words = phrase.split()
    is_telling = any(_ODD.search(word) and not word.isdigit() for word in words) or len(words) > 2
    return is_telling and all(map(_is_chosen, words)) and not _GRAMMAR.search(phrase)


def _is_key_body(text: str) -> bool:
    """Base64, and not a column of hashes or paths."""
    mixed = min(sum(map(str.isupper, text)), sum(map(str.islower, text))) > len(text) / 5
    return mixed and bool(_KEY_BODY.fullmatch(text.strip()))


def _fits(name: re.Match[str], value: str, assigned: bool) -> bool:
    """Whether `value` is a secret, and not a hint, a variable or the rest of a sentence."""
    value = value.rstrip(".,;?)")
    if name["pin"]:
        return bool(re.fullmatch(r"\d{3,8}", value))
    if " " in value or _STAND_IN.search(value):
        return False
    odd = bool(_ODD.search(value))
    if name["password"]:
        return len(value) >= 6 and (odd or (assigned and not _FORM_WORD.search(value)))
    return len(value) >= 12 and odd and any(map(str.isalpha, value))


def _ends(text: str, found: re.Match[str]) -> bool:
    return not any(map(str.isalnum, text[found.end() :]))


def _name(found: re.Match[str]) -> Message:
    return Message("pin" if found["pin"] else "password" if found["password"] else "access_key")


def _to_next_gap(text: str, found: re.Match[str], group: int | str = 0) -> tuple[int, int]:
    """A misread space must not leave the rest of a key uncovered."""
    rest = re.match(r"\S*(?: \S*[\dA-Z_/+]\S*)*", text[found.end(group) :])
    return found.start(group), found.end(group) + (rest.end() if rest else 0)
