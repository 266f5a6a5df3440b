"""What a scenario may say about a weapon, armor, shield or cover. A key that is left out stays as its base has it."""

import re
from typing import Annotated, Any, ClassVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, Texts, YesNo, one_of, suggesting, whole
from worldwalker_sim.scenario.names import find, quoted, tidy
from worldwalker_sim.scenario.scalars import read_text, read_whole
from ..model.gear import Breakable
from ..model.ladder import MEDIOCRE
from .words import Ddf, Level, Modifier, amount, is_nothing

LONGEST_RANGE = 500
_TARGETS = {"unarmored": "unarmored", "no armor": "unarmored", "flexible armor": "flexible", "rigid armor": "rigid"}
_RELOADS = {"move action": "move", "standard action": "standard", "standard ×2": "standard x2"}


def _choice_or_none(what: str, names: list[str], aliases: dict[str, str]) -> ReadBy:
    def read(value: object) -> str:
        return "" if is_nothing(value) else find(read_text(value), [*names, "none"], what, aliases)

    return ReadBy(read, suggesting([*names, "none"]))


def _read_range(value: Any) -> tuple[int, ...] | None:
    if is_nothing(value):
        return None
    parts = value if isinstance(value, list | tuple) else re.split(r" ?[/,] ?| ", tidy(read_text(value)))
    bands = tuple(read_whole(part, 1, LONGEST_RANGE) for part in parts)
    if len(bands) != 3 or list(bands) != sorted(bands):
        raise Refusal(f"A range is short, medium and long in rising order, such as 10/20/30, not {quoted(value)}.")
    return bands


class BreakableForm(Form):
    """What Sunder needs: the item's own DDF, and the damage beyond that which breaks it."""

    shorthand = "breaks_at"

    ddf: Annotated[int, amount(0, 20)] = 0
    breaks_at: Annotated[int, whole(1, 60)]


class GearForm(Form):
    shorthand = "based_on"
    naming_keys = ("based_on", "name", "type")

    based_on: Text = ""
    name: Text = ""
    breakable: BreakableForm | None = None

    def stated(self) -> dict[str, Any]:
        """The figures that were written, by their names in `model/gear.py`."""
        figures = {key: getattr(self, key) for key in self.model_fields_set - {"based_on", "name"}}
        if self.breakable:
            figures["breakable"] = Breakable(self.breakable.ddf, self.breakable.breaks_at)
        if "kind" in figures:
            figures["kinds"] = figures.pop("kind")
        return figures


class WeaponForm(GearForm):
    aliases: ClassVar = {
        **dict.fromkeys(["effect", "ev"], "effect_value"),
        **dict.fromkeys(["damage bonus", "bonus", "bonus vs"], "bonus_against"),
        **{"kinds": "kind", "two hands": "two_handed", "ignores shield": "ignores_shields"},
    }

    effect_value: Level = MEDIOCRE
    bonus_against: Annotated[str, _choice_or_none("kind of armor", ["unarmored", "flexible", "rigid"], _TARGETS)] = ""
    kind: Texts = ()
    reach: Annotated[int, whole(1, 12)] = 1
    range: Annotated[tuple[int, ...] | None, ReadBy(_read_range, {"type": ["string", "array"]})] = None
    reload: Annotated[str, _choice_or_none("reload", ["move", "standard", "standard x2"], _RELOADS)] = ""
    attack: Modifier = 0
    two_handed: YesNo = False
    ignores_shields: YesNo = False
    short: YesNo = False
    natural: YesNo = False
    thrown: YesNo = False
    entangles: YesNo = False
    quick_loads_as: Text = ""


class _Worn(GearForm):
    ddf: Ddf = 0
    speed: Annotated[int, amount(-10, 10)] = 0
    evasion: Modifier = 0
    action: Modifier = 0


class ArmorForm(_Worn):
    type: Annotated[str, one_of("type of armor", ["flexible", "rigid"], {"inflexible": "rigid"})] = "flexible"
    resist: Annotated[int, amount(-10, 10)] = 0


class ShieldForm(_Worn):
    block: Modifier = 0


class CoverForm(Form):
    ddf: Ddf = 0
    resist: Annotated[int, amount(-10, 10)] = 0
