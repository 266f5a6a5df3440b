"""Tactics as written: a preset's name, or a mapping that changes one."""

import re
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field, ValidatorFunctionWrapHandler, WrapValidator, model_validator

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, YesNo, as_list, one_of, suggesting, whole
from worldwalker_sim.scenario.names import find, quoted, tidy
from worldwalker_sim.scenario.scalars import read_text
from ..model.house_rules import HouseRules
from ..model.ladder import CRITICAL, SCRATCH, WOUNDS
from ..model.tactics import BLOCKING, EFFECTS, PLAIN, SCOOTING, SPENDING, STRATEGIES, Buy, Tactics
from .words import is_nothing, read_wound

MOST_LINES = 200
PRESETS = {"sensible": Tactics(), "plain": PLAIN, "ruthless": Tactics("ruthless", target="focus fire", finish_off=True)}
#: The tiers of Knock Out have names of their own. Unconscious costs what the house rules say.
_TIERS = {"daze": 1, "stun": 2, "unconscious": 0}
#: The least and most Effect Points of each effect that can take other than one.
_PRICES = {"disarm": (2, 4), "hinder": (1, 3), "knock out": (1, 8), "root": (1, 2), "scoot": (1, 6)}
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

    buy: Annotated[str, one_of("effect", [*EFFECTS, *_TIERS], {"stunned": "stun", "dazed": "daze"})]
    points: Annotated[int, whole(1, 8)] = 0

    @model_validator(mode="after")
    def _check_price(self) -> "BuyForm":
        least, most = _PRICES.get(self.buy, (1, 1))
        if self.points and self.buy in _TIERS:
            raise Refusal(f"{quoted(self.buy)} has a price of its own. Leave the points out, or buy `knock out`.")
        if self.points and not least <= self.points <= most:
            price = f"from {least} to {most} Effect Points" if most > 1 else "1 Effect Point, and is bought once"
            raise Refusal(f"{self.buy.title()} takes {price}.")
        return self

    def bought(self, rules: HouseRules) -> Buy:
        if self.buy in _TIERS:
            return Buy("knock out", _TIERS[self.buy] or rules.unconscious_cost, self.condition)
        if self.buy == "knock out" and self.points not in (0, 1, 2, rules.unconscious_cost):
            raise Refusal(f"Knock Out takes 1, 2 or {rules.unconscious_cost} Effect Points, not {self.points}.")
        return Buy(self.buy, self.points, self.condition)


class StepForm(_Line):
    """An action or ability to try: `dodge if me.wound >= Serious`, or {do: dodge, if: ...}."""

    aliases: ClassVar = {"action": "do", "use": "do"}
    shorthand = "do"
    pattern = rf"(?P<do>.+?){_CONDITION}"

    do: Text


def _read_effects(value: Any, read_list: ValidatorFunctionWrapHandler) -> Any:
    """A bare name is a strategy; anything longer is a list."""
    if isinstance(value, str) and not re.search(r",|;| (if|when) |[x×] ?[0-9]", value, re.IGNORECASE):
        return find(value, STRATEGIES, "strategy", {"unconscious": "knock out"})
    return read_list(_as_lines(value))


_Threshold = Annotated[int, ReadBy(_read_threshold, suggesting(["never", *WOUNDS[SCRATCH : CRITICAL + 1]]))]
if TYPE_CHECKING:
    _Effects = str | tuple[BuyForm, ...]
else:
    _Effects = Annotated[tuple[BuyForm, ...], WrapValidator(_read_effects)]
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
    block: Annotated[str, one_of("way to Block", BLOCKING, {"no": "never", "none": "never"})] = "sensible"
    points: Annotated[str, one_of("way to spend points", SPENDING, _SPENDING_WORDS)] = "freely"
    abilities: YesNo = True
    manoeuvres: YesNo = True
    target: Text = "nearest"
    scoot: Annotated[str, one_of("way to Scoot", SCOOTING)] = "away"
    finish_off: YesNo = False
    flee_at: _Threshold = 0
    surrender_at: _Threshold = 0
    turn: Annotated[tuple[StepForm, ...], BeforeValidator(_as_lines)] = ()
    use: dict[str, Text] = Field(default_factory=dict)

    def preset(self) -> Tactics:
        """The preset with those changes that need no looking up, and a label that names them all."""
        base = PRESETS[self.based_on]
        stated = {key: value for key, value in self if key in self.model_fields_set - {"based_on", "name"}}
        simple = {key: value for key, value in stated.items() if not isinstance(value, tuple | dict)}
        changes = [_said(key, value) for key, value in stated.items() if value != getattr(base, key, {})]
        return replace(base, label=self.name or ", ".join([base.label, *changes]), **simple)


def _said(key: str, value: Any) -> str:
    if isinstance(value, tuple | dict):
        value = "own list"
    elif key.endswith("_at"):
        value = WOUNDS[value] if value else "never"
    return f"{key.replace('_', ' ')}: {read_text(value)}"
