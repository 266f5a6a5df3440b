"""What one phrase of a stat block says, such as `Melee Attack – Great`, `Wounds: Light` or `Cleave`."""

import difflib
import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import find, fold, match, quoted, unknown
from worldwalker_sim.scenario.scalars import read_whole
from ...model.gear import FOCI
from ...model.ladder import DURABILITY, ENDURANCE, SANITY, WOUNDS
from ..character import CharacterForm, StartForm
from ..library import POWERS, Library
from ..sheets import TRAITS
from ..words import is_nothing, read_rated, read_wound
from .levels import NUMBER, WORD
from .state import read_gauge, split_gauge
from .traits import TraitNames, trait_key

TRACKS = {"durability": DURABILITY, "endurance": ENDURANCE, "sanity": SANITY}
#: Labels under which several things may stand.
LISTS = (*POWERS, "gear", "weapon", "spare_weapons", "wounds", "support", "languages", "attacks", "focus", "traits")
_POOLS = {"heroism": "hero_points", "experience": "experience_points"}
_LABELS = {
    **dict.fromkeys(["name", "character", "charactername", "pc", "npc"], "name"),
    **dict.fromkeys(["gear", "equipment", "inventory", "kit", "possessions", "items", "weaponsandarmor"], "gear"),
    **dict.fromkeys(["wounds", "woundtrack", "injuries", "health", "woundlevel", "damagetaken"], "wounds"),
    **dict.fromkeys(["attack", "attacks", "attackattributes"], "attacks"),
    **dict.fromkeys(["powers", "gifts", "feats", "abilitiesandspells"], "abilities"),
    **dict.fromkeys(["supportattributes", "supporttraits", "supportskills"], "support"),
    **{f"{track}{word}": track for track in TRACKS for word in ("pips", "track")},
    **{f"{track}pipslost": f"{track}_lost" for track in TRACKS if track != "durability"},
    "generalxp": "experience_points",
}
#: A heading made of these words only groups what follows.
_HEADING_WORDS = re.compile(
    r"(?i)(\W|and|attributes?|traits?|stats?|statistics|block|sheet|sample|characters?|combat|basic|core|other|current"
    r"|defen[cs]es?|offen[cs]e|attacks?|development|movement|senses|social|status|physical|mental|points|pools|tracks"
    r"|level|value|rating|condition|resources|skills?|rank|offensive|defensive|primary|secondary|saves|saving throws)+"
)
_SEPARATOR = re.compile(r"\s*(?::|=|\.{2,}|\s-+\s)\s*")
_LEVEL_LAST = re.compile(rf"(?i)(?P<name>\W*\w.*?)[\s:=.(\[-]+?(?P<level>{WORD}.{{0,12}}|{NUMBER}[)\]]?)")
_LEVEL_FIRST = re.compile(rf"(?i)(?P<level>{WORD}|{NUMBER})(?: (?:at|in|with))? (?P<name>[^:]+)")
_LEVEL_AND_REMARK = re.compile(rf"(?i)(?P<rated>.*(?:{WORD}|{NUMBER})) (?P<remark>\((?!{WORD}\))[a-z][^()]*\))\.?")
_LONGEST_RATED = 150
_ARMOR_WORD = re.compile(r"(?i)armou?r|mail|plate\b|leathers?$|chain shirt|cuirass|hauberk|gambeson|brigandine")
_REMARK = re.compile(r"\s*(?::|\s-+\s|\(|\[)")


class PostFact(NamedTuple):
    """A value and where it belongs in a character. Under `gauges` are pips, which need the whole sheet to be read."""

    path: tuple[str, ...]
    value: Any
    #: What was written after it, and not used.
    remark: str = ""


def label_of(text: str) -> str | None:
    """The key that a label or heading stands for; `traits` for one that only groups others."""
    bare = re.sub(r"(?i)^current\s+|\s+(left|remaining)\W*$|\s*\([A-Z]{2}\)", "", text)
    key = _LABELS.get(fold(bare)) or CharacterForm.key_for(bare) or StartForm.key_for(bare) or trait_key(bare)
    if key:
        return None if key == "start" else key
    if re.search(r"(?i)wound|scratch|^(light|serious|critical|incap\w*\.?|near death)\W*$", bare):
        with suppress(Refusal):
            return WOUNDS[read_wound(bare)]
    return "traits" if len(text) < 40 and re.search(r"\w", text) and _HEADING_WORDS.fullmatch(text) else None


def split_label(text: str) -> tuple[str | None, str]:
    """The label that a phrase starts with, and the rest."""
    head, *tail = _SEPARATOR.split(text, maxsplit=1)
    if tail and (label := label_of(head)):
        return label, tail[0]
    counted = re.fullmatch(r"([0-9/]{1,5}) (.+)", text)
    if counted and (label := label_of(counted[2]) or label_of(f"{counted[2]}s")) and label.endswith("_points"):
        return label, counted[1]
    for gap in reversed(list(re.finditer(r"[\s(\[-]", head[:40]))):
        label = label_of(head[: gap.start()])
        if label and label not in ("name", "traits") and label not in POWERS:
            rest = text[gap.start() :].strip()
            return label, re.sub(r"^-(?=[A-Za-z]{2})|^\((?=[A-Za-z]+\)$)", "", rest)
    return None, text


class PhraseReader:
    """Knows the gear and abilities of one scenario. Each method gives facts, or raises a `Refusal` saying why not."""

    def __init__(self, library: Library) -> None:
        self.library, self.traits = library, TraitNames(library)

    def under(self, label: str, text: str) -> list[PostFact]:
        """What a value says under a label or heading."""
        if label in ("melee", "ranged") and self.library.gear.weapons.match(text):
            return self.thing(text, "weapon")
        if label in TRAITS:
            level, gauge = split_gauge(text) if label in _POOLS and not _succeeds(read_rated, text) else (text, None)
            if label in _POOLS and "/" in text and not level:
                return self.under(_POOLS[label], text)
            pool = [PostFact(("start", _POOLS[label]), gauge.left())] if gauge and gauge.left() is not None else []
            return [PostFact((label,), _level(level)), *pool]
        if label in TRACKS:
            level, gauge = (text, None) if label == "durability" else split_gauge(text)
            noun = f"{label.title()} level"
            facts = [PostFact((label,), find(level.strip("()"), TRACKS[label], noun))] if level else []
            return facts + ([PostFact(("gauges", label), gauge)] if gauge else [])
        if label == "wounds" or label in WOUNDS:
            return _wounds(label, text)
        if StartForm.key_for(label):
            return [PostFact(("start", label), _amount(label, text))]
        if is_nothing(text) and label not in ("traits", "name"):
            return []
        if label in ("support", "languages", "attacks", "traits"):
            return self.rated(text, label)
        if label in (*POWERS, "gear", "weapon", "spare_weapons", "armor", "shield", "focus"):
            return self.thing(text, label)
        if label != "name" and ":" in text:
            raise Refusal("Put each thing on a line of its own, or a comma between them.")
        return [PostFact((label,), read_whole(text) if label in ("scale", "ddf") else text)]

    def trait(self, text: str, heading: str | None) -> list[PostFact]:
        """A trait of the game, or a weapon's attack trait, with a level before or after it."""
        name, level, remark = _name_and_level(text)
        paths = self.traits.paths(name)
        if not paths:
            raise Refusal("")
        if paths[0][0] == "attacks":
            # `Great Axe` is a weapon, unless it is in a list of skills; and `Sword +1` may be a magic one.
            is_gear = heading not in ("support", "attacks") and self.library.gear.weapons.match(text)
            if is_gear or not (level[0].isalpha() or ":" in text):
                raise Refusal("")
        if (heading, paths) == ("support", [("stealth",)]):
            paths = [("support", name)]
        return [PostFact(path, _level(level), remark) for path in paths]

    def rated(self, text: str, heading: str | None) -> list[PostFact]:
        """Any name with a level before or after it: `Survival – Good`, `Great Melee`."""
        with suppress(Refusal):
            return self.trait(text, heading)
        name, level, remark = _name_and_level(text)
        is_listed, is_separated = heading in ("support", "attacks", "languages"), bool(_SEPARATOR.search(text))
        if is_nothing(name):
            return []
        if self.traits.paths(name) or len(name.split()) > 5 or re.search(rf"(?i)(^|: ){WORD}|\bthe$", name):
            raise Refusal("")
        if not is_listed and not _succeeds(_level, level):
            close = difflib.get_close_matches(fold(name), CharacterForm.valid_keys(), n=1, cutoff=0.8)
            raise Refusal(f"Did you mean {quoted(close[0].title())}?" if close and not label_of(name) else "")
        value = _level(level)
        if is_separated or is_listed or text.startswith(name):
            self.traits.check_unrelated(name)
        if heading == "languages":
            return [PostFact(("languages", name), value, remark)]
        is_plain = level[0].isalpha() and (is_separated or text.startswith(name))
        if heading != "support" and self._power(name):
            raise Refusal("")
        if label_of(name) or not (is_plain or heading == "support" or (is_listed and is_separated)):
            raise Refusal("")
        return [PostFact(("support" if heading == "support" else "unfiled", name), value, remark)]

    def is_trait(self, text: str) -> bool:
        return _succeeds(lambda phrase: self.trait(phrase, None), text)

    def knows(self, name: str) -> bool:
        """Whether a name is a label, a trait or a thing, and so not a character's."""
        return bool(label_of(name) or self.traits.paths(name) or self._named(name, None))

    def thing(self, text: str, label: str | None) -> list[PostFact]:
        """An ability, item, ritual or piece of gear, perhaps with a remark after it."""
        text = text.rstrip(".")
        head, *tail = _SEPARATOR.split(text, maxsplit=1)
        if fact := self._named(text, label):
            return [fact]
        if tail and len(tail[0].split()) < 4 and (fact := self._power(f"{head} ({tail[0]})")):
            return [fact]
        for cut in reversed(list(_REMARK.finditer(text[:100]))):
            if fact := self._named(text[: cut.start()], label):
                return [fact._replace(remark=text[cut.start() :].lstrip(" :-"))]
        # `Chain shirt (Medium Flexible)`
        inside = re.fullmatch(r"([^()]+?) ?\(([^()]+)\)", text) if label not in (None, *POWERS) else None
        if inside and (fact := self._named(inside[2], label)):
            return [fact._replace(remark=inside[1])]
        if " and " in text and label and len(text) < 100:
            with suppress(Refusal):
                return [fact for part in text.split(" and ") for fact in self.thing(part, label)]
        kinds = {"weapon": "weapons", "spare_weapons": "weapons", "armor": "armor", "shield": "shields"}
        if label in kinds:
            self.library.gear.tables()[kinds[label]].named(head)
        if label in POWERS:
            self.library.catalogue.take(None, head)
        if label == "gear" and _ARMOR_WORD.search(head):
            raise Refusal(f"If it is armor, add its type, as in {quoted(f'{head} (Medium Flexible)')}.")
        raise Refusal("")

    def _named(self, text: str, label: str | None) -> PostFact | None:
        gear, bare = self.library.gear, re.sub(r"(?i)^(an?|and( an?)?) ", "", text)
        if (several := re.fullmatch(r"(?i)([2-9]|two) (.+)s", bare)) and (fact := self._named(several[2], label)):
            return fact._replace(remark=several[1])
        if weapon := gear.weapons.match(bare):
            return PostFact(("spare_weapons" if label == "spare_weapons" else "weapon",), weapon)
        if armor := gear.armor.match(bare):
            return PostFact(("armor",), armor)
        if (label == "shield" or "shield" in fold(bare)) and (shield := gear.shields.match(bare)):
            return PostFact(("shield",), shield)
        if label in ("gear", "focus", "items", "weapon") and (focus := match(bare, FOCI)):
            return PostFact(("foci",), focus)
        if label == "focus":
            raise Refusal(unknown(bare, FOCI, "focus"))
        return self._power(text) or (self._power(bare) if bare != text else None)

    def _power(self, text: str) -> PostFact | None:
        catalogue = self.library.catalogue
        # Refusing a name means looking for the nearest, which is too slow to do for every line of a long post.
        stem = fold(re.sub(r"(?i)^the |, the$", "", text.partition("(")[0].strip()))
        if len(stem) > 2 and any(stem in fold(name) for name in catalogue.entries(None)):
            with suppress(Refusal):
                ability = catalogue.take(None, text)
                return PostFact((ability.entry.kind,), ability.label)
        return None


def _name_and_level(text: str) -> tuple[str, str, str]:
    """And any remark in brackets after them."""
    if len(text) > _LONGEST_RATED:
        raise Refusal("")
    remarked = _LEVEL_AND_REMARK.fullmatch(text)
    text, remark = (remarked["rated"], remarked["remark"]) if remarked else (text, "")
    if found := _LEVEL_LAST.fullmatch(text) or _LEVEL_FIRST.fullmatch(text):
        return found["name"].strip(" .:-"), found["level"], remark
    head, *tail = _SEPARATOR.split(text, maxsplit=1)
    if not (head and tail and tail[0]):
        raise Refusal("")
    return head, tail[0], remark


def _succeeds(read: Callable[[str], object], text: str) -> bool:
    with suppress(Refusal):
        read(text)
        return True
    return False


def _level(text: str) -> str:
    text = text.strip(" .")
    return str(read_rated(text if "(" in text[1:] else text.strip("()[]")))


def _amount(key: str, text: str) -> Any:
    gauge = read_gauge("0" if is_nothing(text) else text)
    if key == "prone":
        return text
    if gauge and key.endswith("_lost"):
        return gauge.number
    # Drawn points could be those held or those spent.
    if gauge is None or gauge.is_drawn or gauge.left() is None:
        raise Refusal("Write how many are left, such as 2 or 2/3.")
    return gauge.left()


def _wounds(label: str, text: str) -> list[PostFact]:
    if label == "wounds":
        if is_nothing(text) or fold(text) in ("unhurt", "uninjured", "unharmed", "healthy", "0"):
            return []
        # A whole track on one line: `Scratch ●●○ Light ● Serious ○`.
        parts = re.split(r"(?i)\s+(?=scratch|light|serious|critical|incap|near death)", text)
        boxes = [split_label(part) for part in parts]
        if all(wound in WOUNDS and read_gauge(count) for wound, count in boxes):
            return [fact for wound, count in boxes for fact in _wounds(str(wound), count)]
        items = re.split(r"(?i) and | \+ ", re.sub(r"(?i)\b(an?|one) ", "", re.sub(r"(?i)\btwo\b", "2", text)))
        try:
            wounds = StartForm.model_validate({"wounds": items}).wounds
        except ValueError:
            raise Refusal(unknown(text, WOUNDS[1:-1], "wound")) from None
        return [PostFact(("start", "wounds"), WOUNDS[wound]) for wound in wounds]
    # The damage that causes a wound is often printed beside its boxes, as in `Scratch (1-2) ●○○`.
    count = re.sub(r"^\(?[0-9]+(-[0-9]+|\+)\)?:? ?|^[x×] ?(?=[0-9])", "", text)
    gauge = read_gauge("0" if is_nothing(count) else count)
    if gauge is None or gauge.number > 6:
        raise Refusal("Write how many of its boxes are filled.")
    return [PostFact(("start", "wounds"), label)] * gauge.number
