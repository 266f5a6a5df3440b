"""Worldwalker's own top-level keys, and those of an encounter in a day."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar

from pydantic import Field

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.forms import Form, ReadBy, Texts, YesNo, suggesting
from worldwalker_sim.scenario.names import quoted, tidy
from worldwalker_sim.scenario.scalars import read_text
from ..model.effect_forms import EffectForm
from .gear_forms import ArmorForm, CoverForm, ShieldForm, WeaponForm
from .house_rules import RulesForm
from .maps import MAP, OPEN, Written
from .words import is_nothing

LONGEST_REST = 365 * 24 * 60
_RESTS = {"0": 0, "short": 10, "long": 480, "night": 480, "overnight": 480}
_SPAN = re.compile(
    r"(an?|one|[0-9]{1,5}(?:\.[0-9]{1,2})?) ?(minutes?|mins?|m|hours?|hrs?|h|days?|d|weeks?|w)\b,? ?(?:and )?"
)
_MINUTES = {"m": 1, "h": 60, "d": 24 * 60, "w": 7 * 24 * 60}


def _read_rest(value: object) -> int:
    text = "0" if is_nothing(value) else tidy(read_text(value)).lower().removesuffix(" rest")
    if text in _RESTS:
        return _RESTS[text]
    if _SPAN.sub("", text):
        raise Refusal(f"Write a rest as 10 minutes, 1 hour, 8 hours or none, not {quoted(value)}.")
    minutes = sum((1 if count.isalpha() else float(count)) * _MINUTES[unit[0]] for count, unit in _SPAN.findall(text))
    if minutes > LONGEST_REST:
        raise Refusal(f"A rest can last up to 365 days, not {quoted(value)}.")
    return int(minutes)


def _read_records(value: object) -> object:
    if not isinstance(value, Mapping):
        raise Refusal("This takes each effect's name, with its keys under it, as in `Disarm: {cost: 3}`.")
    return value


def _effect_records(names: Iterable[str] = ()) -> ReadBy:
    """Editors are told of the keys and of these names. Any other key may be one of an effect's numbers."""
    keys = {key: {"description": field.description} for key, field in EffectForm.valid_keys().items()}
    record = {"type": ["object", "null"], "properties": keys}
    schema = {"type": ["object", "null"], "properties": dict.fromkeys(names, record), "additionalProperties": record}
    return ReadBy(_read_records, schema)


class _HomebrewForm(Form):
    aliases: ClassVar = {
        **{"weapon": "weapons", "armors": "armor", "shield": "shields"},
        **{
            "special abilities": "abilities",
            "spells": "abilities",
            "magic items": "items",
            "combat effects": "effects",
        },
    }

    weapons: dict[str, WeaponForm] = Field(default_factory=dict)
    armor: dict[str, ArmorForm] = Field(default_factory=dict)
    shields: dict[str, ShieldForm] = Field(default_factory=dict)
    # The catalogue reads these three.
    abilities: dict[str, Any] = Field(default_factory=dict)
    items: dict[str, Any] = Field(default_factory=dict)
    rituals: dict[str, Any] = Field(default_factory=dict)


class ChangesForm(_HomebrewForm):
    """New figures for built-in things, for everyone who has them."""

    cover: dict[str, CoverForm] = Field(default_factory=dict)
    effects: Annotated[dict[str, Any], _effect_records(data_file("worldwalker", "effects"))] = Field(
        default_factory=dict
    )


class _OpeningForm(Form):
    """What an encounter of a day may state for itself."""

    map: Annotated[Written, MAP] = OPEN
    surprised: Texts = Field(
        default=(), description="Who is caught off guard.", json_schema_extra={"names": "combatants"}
    )
    surprise_roll: YesNo = Field(default=False, description="Whether they roll Perception to see it coming.")


class SettingsForm(_HomebrewForm, _OpeningForm):
    """House rules, changes, homebrew, the map and surprise."""

    aliases: ClassVar = {"house rules": "rules"}

    effects: Annotated[dict[str, Any], _effect_records()] = Field(default_factory=dict)
    rules: RulesForm = Field(default_factory=RulesForm)
    changes: ChangesForm = Field(default_factory=ChangesForm)


class EncounterForm(_OpeningForm):
    """One fight of a day. Its rest comes before it."""

    aliases: ClassVar = {"rest before": "rest"}

    rest: Annotated[int, ReadBy(_read_rest, suggesting(["none", "10 minutes", "1 hour", "8 hours"]))] = 0
