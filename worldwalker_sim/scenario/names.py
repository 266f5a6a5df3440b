"""Matching names as people type them, and saying what was probably meant."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from os.path import commonprefix

from worldwalker_sim.errors import Refusal

_TYPOGRAPHY = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("‘’‚‛′´`ʼ", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff\u00ad", "")
)
BRITISH = {"armour": "armor", "defence": "defense", "offence": "offense", "vigour": "vigor", "sabre": "saber"}
# "Sword -1" is not "Sword 1" and "Good-M" is not "Good M", but "AK-47" is "AK 47".
_MINUS = re.compile(r"(?:^|(?<=[\s(]))-(?=\s*\d)|-(?=\s*m$)")
_LISTED = 12


def tidy(text: str) -> str:
    """The text with a word processor's dashes, quotes and spaces turned back into a keyboard's."""
    return " ".join(unicodedata.normalize("NFKC", text.translate(_TYPOGRAPHY)).split())


@lru_cache(maxsize=8192)
def fold(text: str) -> str:
    """What is left of a name without case, spacing and punctuation: `'Tis but a Scratch!` is `tisbutascratch`."""
    lower = _MINUS.sub("−", tidy(text).casefold()).replace("&", "and")
    kept = "".join(letter for letter in lower if unicodedata.category(letter)[0] not in "PZC")
    for british, american in BRITISH.items():
        kept = kept.replace(british, american)
    return kept or lower


def match(name: str, among: Iterable[str], aliases: Mapping[str, str] | None = None) -> str | None:
    """The one of `among` that `name` stands for, or None.

    `aliases` maps other spellings to names. Either half of a name like `Dagger/Knife` stands for it too.
    """
    names, wanted = list(among), fold(name)
    if name in names:
        return name
    for known in names:
        if fold(known) == wanted:
            return known
    for alias, known in (aliases or {}).items():
        if fold(alias) == wanted and known in names:
            return known
    halves = [known for known in names if "/" in known and wanted in map(fold, known.split("/"))]
    return halves[0] if len(halves) == 1 else None


def find(name: str, among: Iterable[str], what: str, aliases: Mapping[str, str] | None = None) -> str:
    """As `match`, but an unknown name is refused with the nearest valid one. `what` is a noun such as "weapon"."""
    names = list(among)
    found = match(name, names, aliases)
    if found is None:
        raise Refusal(unknown(name, names, what, aliases))
    return found


def nearest(name: str, among: Iterable[str], aliases: Mapping[str, str] | None = None) -> list[str]:
    """The names most like this one: none, one, or a few that all contain it."""
    spellings = {fold(alias): known for alias, known in (aliases or {}).items()}
    spellings |= {fold(known): known for known in among}
    wanted = fold(name[:100])
    close = difflib.get_close_matches(wanted, spellings, n=1, cutoff=0.8)
    close = close or [spelling for spelling in spellings if len(wanted) > 2 and wanted in spelling][:4]
    close = close or difflib.get_close_matches(wanted, spellings, n=1, cutoff=0.6)
    return list(dict.fromkeys(spellings[spelling] for spelling in close))


def singulars(name: str) -> list[str]:
    """The name itself, and then what it may be the plural of."""
    endings = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("men", "man"))
    return [name, *(name[: -len(many)] + one for many, one in endings if name.casefold().endswith(many))]


def match_singular(name: str, among: Collection[str]) -> str | None:
    """As `match`, but the name may be a plural."""
    return next(filter(None, (match(one, among) for one in singulars(name))), None)


def is_meant_for(name: str, known: str) -> bool:
    """Whether a name is a known one, its plural, or a misspelling of either."""
    return any(fold(one) == fold(known) or _is_misspelling(one, known) for one in singulars(name))


def is_part_of(part: str, name: str) -> bool:
    """Whether all the words of one name are in another: Borin, of Borin Ironfist."""
    words = [set(map(fold, re.findall(r"\w+", text))) for text in (part, name)]
    return bool(words[0]) and words[0] < words[1]


def one_of(name: str, among: Iterable[str]) -> str | None:
    """The character of which this names a single one: `Goblin 2`, `Goblin B`, `The Ogre`, `Ogre (wounded)`."""
    found = re.fullmatch(r"(.*\D) ?#?\d{1,3}|(.+) (?:[A-Z]|[IVX]{2,4})|(.+?) ?\([^()]+\)|(?i:the) (.+)", name)
    return match(found[found.lastindex or 0], among) if found else None


def _is_misspelling(name: str, known: str) -> bool:
    """Whether one letter after the first is wrong, missing, added or swapped with the next: Orge, but not Rolf."""
    first, second = fold(name), fold(known)
    same = len(commonprefix([first, second]))  # noqa: RUF071 - these are words, not paths
    first, second = first[same:], second[same:]
    is_swap = first[:2] == second[1::-1] and first[2:] == second[2:]
    is_slip = first[1:] in (second[1:], second) or first == second[1:]
    return same > 0 and first != second and (is_swap or is_slip)


def unknown(name: str, among: Iterable[str], what: str, aliases: Mapping[str, str] | None = None) -> str:
    """The sentence that refuses a name."""
    names = list(among)
    opening = f"Unknown {what} {quoted(name)}."
    if close := nearest(name, names, aliases):
        return f"{opening} Did you mean {listed(map(quoted, close), 'or')}?"
    if len(names) > 3 * _LISTED:
        return f"{opening} The choices include {', '.join(names[:_LISTED])} and {len(names) - _LISTED} more."
    return f"{opening} Choose from: {', '.join(names)}." if names else f"{opening} There are none to choose from."


def quoted(value: object) -> str:
    """A user's value, short enough for a message and without characters that a terminal would obey."""
    text = "".join(letter if letter.isprintable() else " " for letter in str(value)[:61])
    return f"'{text[:57]}...'" if len(text) > 60 else f"'{text}'"


def listed(words: Iterable[str], last: str = "and") -> str:
    """`a, b and c`."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the names in it alone."""
    return text[:1].upper() + text[1:]
