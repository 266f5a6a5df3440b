"""Which trait a name with a level stands for. One that may matter in a fight never passes for a Support trait."""

import difflib
import re
from collections.abc import Mapping
from functools import cache

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import fold, quoted
from ..character import CharacterForm
from ..library import Library
from ..sheets import SANCTIFIED, TRAITS

Path = tuple[str, ...]

ATTACKS = {"melee", "ranged", "magic"}
#: These may stand beside a trait's or a weapon's name without changing which is meant.
_FILLER = re.compile(r"(?i)\b(attacks?|atk|combat|fighting|defen[cs]e|weapons?|skill|trait|roll|save|use|with)\b")
_FIGHTING_WORD = re.compile(
    r"(?i)\b(melee|ranged|evasion|dodge|fortitude|willpower|initiative|attacks?|combat|fighting|offen[cs]e|defen[cs]e"
    r"|weapons?|parry(ing)?|block(ing)?|shields?|throw(ing|n)|wrestling|grappling|toughness|constitution|damage"
    r"|blades?|polearms?|guns?|firearms?|archery|evasive\w*|avoidance|everything|all others?)\b"
)
_WEAPON_SKILLS = {
    **dict.fromkeys(["swordsmanship", "swordplay", "swordfighting", "fencing"], "Sword"),
    **dict.fromkeys(["brawl", "brawling", "boxing", "fisticuffs", "martialarts"], "Unarmed"),
    **{"knives": "Knife", "daggers": "Knife", "ax": "Axe", "staves": "Staff"},
}


class UnclearTrait(Refusal):
    """A name with a level that is nearly a trait, or that sounds like one of a fight."""


def trait_key(name: str) -> str | None:
    """The trait of a name such as `Dodge` or `Melee Skill`."""
    key = CharacterForm.key_for(name)
    if key not in TRAITS and (bare := _FILLER.sub("", name)) != name:
        key = CharacterForm.key_for(bare)
    return key if key in TRAITS else None


class TraitNames:
    """Knows the weapons of one scenario, as each has an attack trait."""

    def __init__(self, library: Library) -> None:
        weapons = library.gear.weapons
        self._weapon = cache(weapons.match)
        kinds = [SANCTIFIED, *(kind for weapon in weapons.pieces.values() for kind in weapon.kinds)]
        self.kinds = {fold(kind): kind for kind in [*weapons.pieces, *kinds]}
        # Too many other skills are one letter away from Fighting, Shooting and the like.
        aliases = {alias: key for alias, key in CharacterForm.aliases.items() if key in TRAITS and alias[-3:] != "ing"}
        self.traits = {fold(spelling): _title(key) for spelling, key in (aliases | {t: t for t in TRAITS}).items()}

    def paths(self, name: str) -> list[Path]:
        """Where the level of `Dodge`, `Melee (Sword)` or `Melee and Ranged` belongs. Empty for any other name."""
        if path := self._path(name):
            return [path]
        if several := self._each(re.split(r"(?i) and |[&/]", name)):
            return several
        within = self._each(re.split(r"[()\[\]:]| - ", name))
        narrowest = [path for path in within if path[0] not in ATTACKS]
        if len(narrowest) == 1 and narrowest[0][0] == "attacks":
            return narrowest
        return within if len(within) == 1 else []

    def _each(self, parts: list[str]) -> list[Path]:
        """The paths of the parts of a name, if every one has a path."""
        paths = [self._path(part.strip()) for part in parts if _FILLER.sub("", part).strip()]
        return list(dict.fromkeys(filter(None, paths))) if all(paths) else []

    def _path(self, name: str) -> Path | None:
        if key := trait_key(name):
            return (key,)
        if self._weapon(name) or fold(name) in self.kinds:
            return "attacks", name
        bare = _FILLER.sub("", name).strip()
        kind = _WEAPON_SKILLS.get(fold(bare))
        for spelling in (bare, bare.removesuffix("s")):
            kind = kind or self.kinds.get(fold(spelling)) or self._weapon(spelling)
        return ("attacks", kind) if kind else None

    def check_unrelated(self, name: str) -> None:
        """Refuse a name that has no path, but may have been meant to."""
        # A school such as High Magic is a Support trait, and so is Weapon Lore.
        if re.search(r"(?i)\w (magic|lore)$", name):
            return
        for spelling in (fold(name), fold(_FILLER.sub("", name))):
            shortened = [title for trait, title in self.traits.items() if spelling[3:] and trait.startswith(spelling)]
            close = _misspelt(spelling, self.traits, 0.75, 2) or _misspelt(spelling, self.kinds, 0.8, 1) or shortened
            if close:
                raise UnclearTrait(f"Did you mean {quoted(close[0])}?")
        parts = re.split(r"(?i) and |\s*[&/():]\s*| - ", name)
        # Pick Locks has nothing to do with the weapon.
        has_weapon = any(word in self.kinds for word in map(fold, name.split()) if word != "pick")
        if has_weapon or _FIGHTING_WORD.search(name) or any(map(self._path, parts)):
            cure = "If it matters in a fight, call it Melee Attack, Ranged Attack, Evasion, Fortitude or a weapon."
            raise UnclearTrait(f"Worldwalker has no such trait. {cure}")


def _title(trait: str) -> str:
    return f"{trait.title()} Attack" if trait in ATTACKS else trait.title()


def _misspelt(spelling: str, titles: Mapping[str, str], similarity: float, letters: int) -> list[str]:
    alike = [known for known in titles if known[0] == spelling[:1] and abs(len(known) - len(spelling)) <= letters]
    return [titles[known] for known in difflib.get_close_matches(spelling, alike, n=1, cutoff=similarity)]
