"""What a scenario may say about a character."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from worldwalker_sim.scenario.forms import Form, Listed, ReadBy, Texts, YesNo, as_list, one_of, suggesting
from worldwalker_sim.scenario.game_format import CharacterKeys
from worldwalker_sim.scenario.names import fold, tidy
from worldwalker_sim.scenario.scalars import read_text, read_whole
from ..model.gear import FOCI
from ..model.ladder import DURABILITY, ENDURANCE, FAIR, POOR, SANITY, TERRIBLE, WOUNDS
from .gear_forms import ArmorForm, ShieldForm, WeaponForm
from .tactics import TacticsForm
from .words import Ddf, Level, LevelOrNone, Rated, Trait, amount, is_nothing, read_wound, track_level

_FAIR = Rated(FAIR)
_COUNTED = re.compile(r"(?:(?P<before>[0-9]+) ?[x×]? ?)?(?P<wound>.*?)(?: ?[x×] ?(?P<after>[0-9]+))?", re.IGNORECASE)
_WOUNDS_SCHEMA = {"type": ["array", "string"], "items": suggesting(WOUNDS[1:-1])}
_FOCUS_WORDS = {"bracelet": "bracer", "arcane talisman": "talisman", "magical bag": "bag"}


def _read_wounds(value: Any) -> tuple[int, ...]:
    """`[Serious, Scratch]`, `Light Wound, Scratch x2` or `2 Scratches`."""
    wounds: list[int] = []
    for item in [] if is_nothing(value) else as_list(value):
        found = _COUNTED.fullmatch(tidy(read_text(item))[:60])
        if found and fold(found["wound"]) != "unhurt":
            wounds += [read_wound(found["wound"] or item)] * read_whole(found["before"] or found["after"] or 1, 0, 6)
    return tuple(wounds)


def _or_none(value: Any) -> Any:
    return None if is_nothing(value) else value


_Points = Annotated[int, amount(0, 30)]
_Pips = Annotated[int, amount(0, 10)]
_Weapons = Annotated[tuple[WeaponForm, ...], Listed]


class StartForm(Form):
    """A character's state as the fight begins."""

    aliases: ClassVar = {
        **{"wound": "wounds", "fatigue": "endurance_lost", "lost endurance": "endurance_lost"},
        **{"lost sanity": "sanity_lost", "xp": "experience_points", "hp": "hero_points"},
        **{"fp": "fudge_points", "pp": "planning_points", "spent": "used"},
    }

    wounds: Annotated[tuple[int, ...], ReadBy(_read_wounds, _WOUNDS_SCHEMA)] = ()
    endurance_lost: _Pips = 0
    sanity_lost: _Pips = 0
    experience_points: _Points | None = None
    hero_points: _Points | None = None
    fudge_points: _Points = 0
    planning_points: _Points = 0
    prone: YesNo = False
    dazed: YesNo = False
    stunned: YesNo = False
    unconscious: YesNo = False
    hindered: YesNo = False
    slowed: YesNo = False
    rooted: YesNo = False
    used: Texts = ()


class CharacterForm(CharacterKeys):
    """A Worldwalker character."""

    aliases: ClassVar = {
        **dict.fromkeys(["melee attack", "melee combat", "melee skill", "close combat", "fighting"], "melee"),
        **dict.fromkeys(["hand to hand", "hand to hand combat"], "melee"),
        **dict.fromkeys(["ranged attack", "ranged combat", "ranged skill", "missile combat"], "ranged"),
        **dict.fromkeys(["missile attack", "shooting", "marksmanship", "archery"], "ranged"),
        **dict.fromkeys(["magic attack", "magical attack", "spell attack", "spellcasting"], "magic"),
        **dict.fromkeys(["dodge", "dodging", "evade"], "evasion"),
        **{"will": "willpower", "awareness": "perception", "alertness": "perception"},
        **dict.fromkeys(["sneak", "sneaking"], "stealth"),
        **dict.fromkeys(["melee weapon", "ranged weapon"], "weapon"),
        **dict.fromkeys(["special abilities", "ability", "special ability", "spells"], "abilities"),
        **dict.fromkeys(["magic items", "item", "magic item"], "items"),
        **dict.fromkeys(["spare weapon", "spares", "spare", "backup weapon"], "spare_weapons"),
        **dict.fromkeys(["natural ddf", "natural armor"], "ddf"),
        **{"weapons": "weapon", "ritual": "rituals", "foci": "focus", "tactic": "tactics", "skills": "support"},
        **{"language": "languages", "kind": "species", "race": "species", "specific xp": "specific_experience"},
        "weapon skills": "attacks",
    }

    melee: Trait = _FAIR
    ranged: Trait = _FAIR
    magic: Trait = _FAIR
    attacks: dict[str, Trait] = Field(default_factory=dict)
    evasion: Trait = _FAIR
    fortitude: Trait = _FAIR
    willpower: Trait = _FAIR
    experience: Level = TERRIBLE
    heroism: Level = TERRIBLE
    acrobatics: Trait = _FAIR
    athletics: Trait = _FAIR
    speed: Trait = _FAIR
    swimming: Trait = _FAIR
    initiative: Trait = _FAIR
    perception: Trait = _FAIR
    deception: Trait = _FAIR
    infuriation: Trait = _FAIR
    insight: Trait = _FAIR
    intimidation: Trait = _FAIR
    persuasion: Trait = _FAIR
    teamwork: Trait = _FAIR
    stealth: Trait = Rated(POOR)
    support: dict[str, Trait] = Field(default_factory=dict)
    languages: dict[str, Trait] = Field(default_factory=dict)
    specific_experience: dict[str, _Points] = Field(default_factory=dict)

    durability: Annotated[int, track_level("Durability", DURABILITY)] = 1
    endurance: Annotated[int, track_level("Endurance", ENDURANCE)] = 1
    sanity: Annotated[int, track_level("Sanity", SANITY)] = 1

    weapon: _Weapons = ()
    natural_weapon: WeaponForm | None = None
    spare_weapons: _Weapons = ()
    armor: Annotated[ArmorForm | None, BeforeValidator(_or_none)] = None
    shield: Annotated[ShieldForm | None, BeforeValidator(_or_none)] = None
    focus: Annotated[tuple[Annotated[str, one_of("focus", FOCI, _FOCUS_WORDS)], ...], Listed] = ()
    abilities: Texts = ()
    items: Texts = ()
    rituals: Texts = ()

    species: Texts = ()
    scale: Ddf = 0
    ddf: Ddf = 0
    cover: LevelOrNone = None
    cover_concealment: LevelOrNone = None
    concealment: LevelOrNone = None
    start: StartForm = Field(default_factory=StartForm, title="Wounds and points at the start")
    tactics: TacticsForm = Field(default_factory=TacticsForm)
