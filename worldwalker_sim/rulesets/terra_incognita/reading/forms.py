"""What a scenario may say about a character, and about the game as a whole."""

import re
from typing import Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.rehearsing import AS_PLAIN
from worldwalker_sim.scenario.forms import Form, Listed, ReadBy, Text, YesNo, as_list, one_of, suggesting, whole
from worldwalker_sim.scenario.game_format import CharacterKeys
from worldwalker_sim.scenario.names import find, quoted, tidy
from worldwalker_sim.scenario.scalars import read_text
from ..model.gear import MODES, SHIELDS
from ..model.ladder import CALLED_PARTS, FAIR, LEVELS, POOR
from ..model.tactics import POINT_USES, PRESETS, TARGETING
from ..model.track import SCRATCH, VEHICLE_DAMAGE, WOUNDS
from .gear import ArmorForm, WeaponForm
from .house_rules import RulesForm

#: Traits may go this far either side of Fair, three levels past the ladder.
FURTHEST = 6
GIFTS = (
    *("Acute Memory", "Acute Sense", "Ambidexterity", "Animal Empathy", "Charisma", "Combat Reflexes", "Contacts"),
    *("Cultural Adaptability", "Danger Sense", "Favors Due", "Knack", "Luck", "Perfect Timing"),
    *("Privileged Upbringing", "Tongues"),
)
FAULTS = (
    *("Addiction", "Blunt & Tactless", "Compulsion", "Cowardice", "Damage Prone", "Dependent", "Favors Owed"),
    *("Mental Challenge", "Obsession", "Pain Intolerant", "Physical Handicap", "Quixotic", "Secret", "Show-off"),
)


def read_level(value: object) -> int:
    """`Great`, `+2`, `2.0` or `Superb+1`."""
    text = re.sub(r"(?<=\d)\.00?$", "", tidy(read_text(value)))
    name, shift = re.split(r"(?=[+-] ?\d{1,3}$)|(?=^\d{1,3}$)|$", text, maxsplit=1)
    level = (LEVELS[find(name, LEVELS, "level")] if name or not shift else 0) + int(shift.replace(" ", "") or 0)
    if abs(level) > FURTHEST:
        raise Refusal(f"{quoted(text)} is too far off the ladder: a trait runs from Terrible-3 to Superb+3.")
    return level


def _read_wound(value: object) -> int:
    damage = dict(zip(VEHICLE_DAMAGE, WOUNDS, strict=True))
    return WOUNDS.index(find(read_text(value), WOUNDS[SCRATCH:-1], "wound", damage))


def _read_uses(value: Any) -> tuple[str, ...]:
    words = [find(read_text(use), ("never", "all", *POINT_USES), "use of Fudge Points") for use in as_list(value)]
    return tuple(use for use in POINT_USES if use in words or "all" in words)


def _choice(what: str, *names: str, no: str = "", yes: str = "") -> ReadBy:
    """One of a few words, where a plain yes or no may stand for one of them."""
    aliases = dict.fromkeys(("no", "none", "never", "off", "false"), no) | dict.fromkeys(("yes", "on", "true"), yes)
    return one_of(what, names, {alias: name for alias, name in aliases.items() if name})


Level = Annotated[int, ReadBy(read_level, suggesting(list(LEVELS)))]


class TacticsForm(Form):
    """What is left unstated is as the preset has it."""

    shorthand = "based_on"
    key_noun: ClassVar[str] = "tactic"
    aliases: ClassVar = {"targeting": "target", "mode": "fire", "take 0": "take_zero", "called attack": "called"}

    based_on: Annotated[str, one_of("tactics", PRESETS, AS_PLAIN)] = "sensible"
    objective: YesNo = True
    rehearse: YesNo = True
    target: Annotated[str, one_of("targeting", TARGETING, {"focus": "focus fire"})] = ""
    fire: Annotated[str, _choice("fire mode", "best", "basic", *(mode.name for mode in MODES))] = ""
    aim: Annotated[str, _choice("aim", "best", "0", "1", "7", no="0", yes="1")] = ""
    called: Annotated[str, _choice("called attack", "best", "never", *CALLED_PARTS, no="never")] = ""
    payoff: Annotated[str, _choice("payoff", "best", "ignore armor", "raise wound")] = ""
    spare: YesNo = False
    take_zero: Annotated[str, _choice("choice", "best", "never", "always", no="never", yes="always")] = ""
    spend: Annotated[tuple[str, ...], ReadBy(_read_uses)] = ()


class VehicleForm(Form):
    quality: Level = FAIR
    size: Level = FAIR
    motion: Annotated[str, one_of("motion", ["immobile", "moving", "fast"], {"moving rapidly": "fast"})] = "moving"
    evading: YesNo = False


class StartForm(Form):
    aliases: ClassVar = {"damage": "wounds"}

    wounds: Annotated[tuple[Annotated[int, ReadBy(_read_wound, suggesting(WOUNDS[SCRATCH:-1]))], ...], Listed] = ()
    loaded: Annotated[int, whole(0, 1_000)] | None = None
    fudge_points: Annotated[int, whole(0, 20)] | None = None
    unaware: YesNo = False


def _pieces(value: Any) -> Any:
    return as_list(value.replace("+", ",") if isinstance(value, str) else value)


class CharacterForm(CharacterKeys):
    aliases: ClassVar = {
        **dict.fromkeys(("melee weapon", "melee attack", "unarmed combat"), "melee"),
        **dict.fromkeys(("firearm", "firearms", "archery", "heavy weapon", "ranged attack"), "ranged"),
        "thrown weapon": "throwing",
        "spare ammo": "ammo",
    }

    melee: Level = FAIR
    ranged: Level = POOR
    throwing: Level = POOR
    dodge: Level = POOR
    strength: Level = FAIR
    dexterity: Level = FAIR
    vigor: Level = FAIR
    perception: Level = FAIR
    reasoning: Level = FAIR
    resolve: Level = FAIR
    scale: Annotated[int, whole(-10, 20)] = 0
    gifts: Annotated[tuple[Annotated[str, one_of("Gift", GIFTS)], ...], Listed] = ()
    faults: Annotated[tuple[Annotated[str, one_of("Fault", FAULTS)], ...], Listed] = ()
    fudge_points: Annotated[int, whole(0, 20)] = 0

    weapon: WeaponForm | None = None
    backup: WeaponForm | None = None
    ammo: Annotated[int, whole(0, 10_000)] | None = None
    grenades: Annotated[int, whole(0, 50)] | None = None
    armor: Annotated[tuple[ArmorForm, ...], BeforeValidator(_pieces)] = ()
    shield: Annotated[str, one_of("shield", SHIELDS)] = "none"
    vehicle: VehicleForm | None = None

    cover: Annotated[int, whole(0, 6)] = 0
    bad_footing: Annotated[int, whole(0, 2)] = 0
    start: StartForm = Field(default_factory=StartForm, title="Wounds and points at the start")
    tactics: TacticsForm = Field(default_factory=TacticsForm)


class ChangesForm(Form):
    aliases: ClassVar = {"weapon": "weapons"}

    weapons: dict[Text, WeaponForm] = Field(default_factory=dict)
    armor: dict[Text, ArmorForm] = Field(default_factory=dict)


class SettingsForm(Form):
    rules: RulesForm = Field(default_factory=RulesForm)
    changes: ChangesForm = Field(default_factory=ChangesForm)
    weapons: dict[Text, WeaponForm] = Field(default_factory=dict)
    armor: dict[Text, ArmorForm] = Field(default_factory=dict)
    #: Light, weather and the like: added to the difficulty of every shot.
    shot_difficulty: Annotated[int, whole(-5, 5)] = 0
    #: Metres between allies who stand abreast, which decides how many a blast catches.
    spacing: Annotated[int, whole(1, 100)] = 3
