"""The keys of a combat effect."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from worldwalker_sim.scenario.forms import Form, Listed, Text, YesNo, one_of, whole
from .ability_forms import MarkForm
from .ladder import BASIC_TRAITS, LADDER

MOST_COST, MOST_PRICE = 30, 60
"""Of an effect, and of its highest tier."""
_OF_THE_ATTACK = ("effect value", "entangling value", "attack", "close athletics")
_PLAIN_VALUES = (*BASIC_TRAITS, "magic", "stealth", *LADDER)
_SPELLINGS = {"melee attack": "melee", "ranged attack": "ranged"}
_Acting = Annotated[
    str, one_of("Acting Value", (*_OF_THE_ATTACK, "grappling", *_PLAIN_VALUES), _SPELLINGS | {"value": "effect value"})
]
_Resisting = Annotated[str, one_of("Resisting Value", ("grappling", *_PLAIN_VALUES), _SPELLINGS)]


class TierForm(Form):
    """A stronger use of an effect, for more points."""

    aliases: ClassVar = {"points": "cost", "price": "cost", "ban": "banned"}
    shorthand = "cost"

    extra: Text = "1"
    cost: Annotated[int, whole(1, MOST_PRICE)] = 0
    banned: YesNo = False
    worth: Text = ""
    do: Any = None


class EffectForm(Form):
    aliases: ClassVar = {
        **{"description": "about", "copy": "based_on", "points": "cost", "price": "cost", "ban": "banned"},
        **{"acting value": "acting", "resisting value": "resisting"},
    }

    based_on: Text = Field("", description="The effect that this one copies.")
    about: Text = Field("", description="One line that describes it.")
    cost: Annotated[int, whole(1, MOST_COST)] = Field(1, description="The least Effect Points that buy it.")
    banned: YesNo = Field(False, description="With yes, no Effect Points can buy it.")
    condition: Text = Field("", alias="if", description="When it can be bought.")
    use: Text = Field("", description="When it is worth buying.")
    worth: Text = Field("", description="The percentage of a foe that sensible fighters take it to be as good as.")
    acting: Annotated[tuple[_Acting, ...], Listed] = Field(
        ("effect value",), description="The attacker's values, of which the best counts."
    )
    resisting: Annotated[tuple[_Resisting, ...], Listed] = Field(
        (), description="The target's values, of which the best counts. With none, it always lands."
    )
    armor_resists: YesNo = Field(False, description="Whether the Resist of armor helps against it.")
    numbers: dict[Text, Text] = Field(default_factory=dict, description="Named figures.")
    do: Any = Field(None, description="The verbs that it carries out.")
    tiers: dict[Text, TierForm] = Field(default_factory=dict, description="Its stronger uses, by name, cheapest first.")
    marks: dict[Text, MarkForm] = Field(default_factory=dict, description="What it can leave on someone.")
