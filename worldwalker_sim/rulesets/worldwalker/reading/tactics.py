"""Tactics as written: a preset's name, or a mapping that changes one."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, YesNo, as_list, one_of, suggesting, whole
from worldwalker_sim.scenario.names import find, listed, match, quoted, tidy
from worldwalker_sim.scenario.scalars import read_text
from ..model.effect_forms import MOST_PRICE
from ..model.effects import CombatEffect, Effects
from ..model.ladder import CRITICAL, SCRATCH, WOUNDS
from ..model.tactics import (
    ANIMAL,
    BLOCKING,
    BUYING,
    MINDLESS,
    PLAIN,
    PUSHING,
    SCOOTING,
    SPENDING,
    STANCES,
    STRATEGIES,
    Buy,
    Tactics,
)
from ..tactics.strategies import single_tiers, strategies
from .words import is_nothing, read_wound

MOST_LINES = 200
_RUTHLESS = Tactics("ruthless", target="focus fire", finish_off=True)
PRESETS = {preset.label: preset for preset in (Tactics(), PLAIN, _RUTHLESS, MINDLESS, ANIMAL)}
#: The tiers of Knock Out can be named alone.
TIER_WORDS = {"daze": "", "dazed": "", "stun": "stun", "stunned": "stun", "unconscious": "unconscious"}
_STRATEGY_WORDS = {"unconscious": "knock out", "stunned": "stun", "dazed": "daze"}
_BUYABLE = [*map(str.lower, data_file("worldwalker", "effects")), "daze", "stun", "unconscious"]
_CONDITION = r"(?:,? (?:if|when) (?P<condition>.+))?"


def _read_threshold(value: object) -> int:
    wound = 0 if is_nothing(value) else read_wound(value)
    if wound > CRITICAL:
        raise Refusal(f"Someone who is {WOUNDS[wound]} is out of the fight already. Choose Critical or less, or never.")
    return wound


def _as_lines(value: Any) -> Any:
    lines = as_list(value)
    if len(lines) > MOST_LINES:
        raise Refusal(f"A list can have at most {MOST_LINES} lines, not {len(lines):,}.")
    return lines


class _Line(Form):
    aliases: ClassVar = {"if": "condition", "when": "condition"}
    #: Reads one that is written on a single line. Its groups are named after the keys.
    pattern: ClassVar[str]

    condition: Text = ""

    @model_validator(mode="before")
    @classmethod
    def _read_line(cls, given: Any) -> Any:
        found = re.fullmatch(cls.pattern, tidy(given), re.IGNORECASE) if isinstance(given, str) else None
        return {key: text for key, text in found.groupdict().items() if text} if found else given


class BuyForm(_Line):
    """An effect to buy: `stun`, `hinder x2 if foe.wound < Serious`, or {buy: hinder, points: 2, if: ...}."""

    aliases: ClassVar = {"effect": "buy"}
    shorthand = "buy"
    pattern = rf"(?P<buy>.+?)(?: ?[x×] ?(?P<points>[0-9]+))?{_CONDITION}"

    buy: Annotated[str, ReadBy(read_text, suggesting(_BUYABLE))]
    points: Annotated[int, whole(1, MOST_PRICE)] = 0

    def bought(self, effects: Effects) -> Buy:
        tiers = _tier_names(effects)
        name = find(self.buy, [*effects.by_key, *tiers], "effect")
        if name in tiers:
            key, price = tiers[name]
            if self.points:
                raise Refusal(f"{quoted(name)} has a price of its own. Leave the points out, or buy `{key}`.")
            return Buy(key, price, self.condition)
        _check_points(effects[name], self.points)
        return Buy(name, self.points, self.condition)


def _tier_names(effects: Effects) -> dict[str, tuple[str, int]]:
    """`stun` and `disarm take`, each with its effect and its price."""
    names = {word: ("knock out", effects["knock out"].tier(tier).price) for word, tier in TIER_WORDS.items()}
    return names | {name: (effect.key, tier.price) for name, (effect, tier) in single_tiers(effects).items()}


def _check_points(effect: CombatEffect, points: int) -> None:
    """Only at the book's prices, since a card must still open when a price is changed."""
    prices = [tier.price for tier in effect.tiers]
    if not effect.is_built_in or points in (0, *prices):
        return
    if not prices[1:]:
        raise Refusal(f"{effect.name} takes 1 Effect Point, and is bought once.")
    if prices[-1] - prices[0] < len(prices):
        raise Refusal(f"{effect.name} takes from {prices[0]} to {prices[-1]} Effect Points.")
    raise Refusal(f"{effect.name} takes {listed(map(str, prices), 'or')} Effect Points, not {points}.")


def read_strategy(name: str, effects: Effects) -> str:
    if name in STRATEGIES:
        return name
    return match(name, single_tiers(effects)) or find(name, strategies(effects), "strategy")


class StepForm(_Line):
    """An action or ability to try: `dodge if me.wound >= Serious`, or {do: dodge, if: ...}."""

    aliases: ClassVar = {"action": "do", "use": "do"}
    shorthand = "do"
    pattern = rf"(?P<do>.+?){_CONDITION}"

    do: Text


def _read_effects(value: Any, read_list: ValidatorFunctionWrapHandler) -> Any:
    """A bare name is a strategy; anything longer is a list."""
    if isinstance(value, str) and not re.search(r",|;| (if|when) |[x×] ?[0-9]", value, re.IGNORECASE):
        return match(value, STRATEGIES, _STRATEGY_WORDS) or tidy(value)
    return read_list(_as_lines(value))


_Threshold = Annotated[int, ReadBy(_read_threshold, suggesting(["never", *WOUNDS[SCRATCH : CRITICAL + 1]]))]
if TYPE_CHECKING:
    _Effects = str | tuple[BuyForm, ...]
else:
    _Effects = Annotated[tuple[BuyForm, ...], WrapValidator(_read_effects)]
_STANCE_WORDS = {
    "hold the doorway": "hold",
    "stay put": "stay",
    "stand": "stay",
    "defend": "dodge",
    "attack": "advance",
}
_SPENDING_WORDS = {"no": "never", "none": "never", "yes": "freely", "free": "freely", "thrift": "thrifty"}


class TacticsForm(Form):
    """How a character fights."""

    aliases: ClassVar = {
        **dict.fromkeys(["effect", "strategy", "effect points"], "effects"),
        **dict.fromkeys(["maneuvers", "manoeuvers", "movement"], "manoeuvres"),
        **{"preset": "based_on", "blocks": "block", "thrift": "points", "targeting": "target", "targets": "target"},
        **{"flee": "flee_at", "flees at": "flee_at", "surrender": "surrender_at", "surrenders at": "surrender_at"},
    }
    shorthand = "based_on"

    based_on: Annotated[str, one_of("tactics", PRESETS, {"dumb": "plain"})] = "sensible"
    name: Text = ""
    effects: _Effects = "greedy"
    damage_first: YesNo = False
    block: Annotated[str, one_of("way to Block", BLOCKING, {"no": "never", "none": "never"})] = "sensible"
    points: Annotated[str, one_of("way to spend points", SPENDING, _SPENDING_WORDS)] = "freely"
    abilities: YesNo = True
    manoeuvres: YesNo = True
    target: Text = "nearest"
    scoot: Annotated[str, one_of("way to Scoot", SCOOTING)] = "away"
    stance: Annotated[str, one_of("stance", STANCES, _STANCE_WORDS)] = "sensible"
    take_cover: YesNo = True
    pits: Annotated[str, one_of("use of pits", PUSHING, {"no": "never", "yes": "sensible"})] = "sensible"
    objective: YesNo = True
    finish_off: YesNo = False
    flee_at: _Threshold = 0
    surrender_at: _Threshold = 0
    turn: Annotated[tuple[StepForm, ...], BeforeValidator(_as_lines)] = ()
    use: dict[str, Text] = Field(default_factory=dict)
    buy: dict[str, Annotated[str, one_of("way to buy an effect", BUYING, {"no": "never"})]] = Field(
        default_factory=dict
    )
    weapon: Text = ""
    draw: dict[str, Annotated[str, one_of("way to draw a weapon", ("sensible", "never"), {"no": "never"})]] = Field(
        default_factory=dict
    )
    rehearse: YesNo = True

    def preset(self) -> Tactics:
        """The preset with those changes that need no looking up, and a label that names them all."""
        base = PRESETS[self.based_on]
        stated = {key: value for key, value in self if key in self.model_fields_set - {"based_on", "name", "rehearse"}}
        simple = {
            key: value for key, value in stated.items() if not isinstance(value, tuple | dict) and key != "weapon"
        }
        changes = [_said(key, value) for key, value in stated.items() if value != getattr(base, key, {})]
        return replace(base, label=self.name or ", ".join([base.label, *changes]), **simple)


def _said(key: str, value: Any) -> str:
    if isinstance(value, tuple | dict):
        value = "own list"
    elif key.endswith("_at"):
        value = WOUNDS[value] if value else "never"
    return f"{key.replace('_', ' ')}: {read_text(value)}"
