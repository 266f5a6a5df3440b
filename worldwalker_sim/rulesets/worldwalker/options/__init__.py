"""The options that `compare`, `sweep` and `tune` try in Worldwalker."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from worldwalker_sim.rulesets.common.options import chosen, panel_of
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.options import Edits, Kind, Option
from worldwalker_sim.scenario.model import Scenario
from ..reading.library import POWERS
from . import offers, scales
from .effects import choosing_effects, effect_options
from .powers import power
from .settings import Variant
from .steps import stepped
from .view import View, fitted

_POOLS = "A lone fight starts with full pools and may empty them; in play they must last the day."
_LAPSING = "An effect that lapses before the attacker's next turn is worth more with allies."
_KINDS = {
    "weapons": Kind(
        unseen=["Gear has no price or weight in the rules. Reach and range count for more in larger fights."]
    ),
    "armor": Kind(
        unseen=[
            "A fight does not show armor's Action penalty to Stealth, climbing and swimming.",
            "Its Speed penalty shows only when there is ground to cover.",
        ]
    ),
    "shields": Kind(unseen=["A shield takes the hand that a two-handed weapon, a focus or a rope would need."]),
    "abilities": Kind(combines=True, unseen=[_POOLS, "Uses outside a fight are not priced."]),
    "items": Kind(combines=True, unseen=["Single uses, slow recharging and uses outside a fight are not priced."]),
    "rituals": Kind(
        combines=True, unseen=["Rituals count as cast beforehand: their time, cost and risk are not priced."]
    ),
    "strategies": Kind(unseen=[_LAPSING], is_audited=False),
    "effects": Kind(
        is_everyones=True,
        put_in_play=choosing_effects,
        before="Buying only damage",
        unseen=[
            "Each row buys Damage, and that effect whenever the other points can make it land. A loss means that more "
            "damage is the better habit, not that the effect never pays: `solve` finds when it does.",
            _LAPSING,
        ],
    ),
    "advancement": Kind(
        currency="step of advancement", unseen=["What a trait does outside a fight is not priced."], is_audited=False
    ),
    "rules": Kind(),
}


class WorldwalkerOptions:
    kinds: Mapping[str, Kind] = _KINDS
    step = "one level of attack skill"
    panel = panel_of("worldwalker")
    scale = staticmethod(scales.scale)
    made_legal = staticmethod(fitted)

    def of_kind(self, kind: str, scenario: Scenario, character: str, only: Sequence[str] = ()) -> Sequence[Option]:
        variant = Variant(View(scenario, character))
        if kind in POWERS:
            return _powers(variant, kind, only)
        if kind == "effects":
            return effect_options(variant, only)
        offered, table = offers.offered(variant, kind), variant.view.library.gear.tables().get(kind)
        aliases = table.aliases if table else {name.partition(":")[0]: name for name in offered}
        others = data_file("worldwalker", "settings")["elsewhere"]["gear"] if table else []
        return [
            replace(option, elsewhere=[partial(_elsewhere, variant, kind, option.name, needs) for needs in others])
            for option in (make() for make in chosen(offered, only, aliases=aliases))
        ]

    def stepped(self, scenario: Scenario, character: str, steps: int) -> Edits | None:
        return stepped(View(scenario, character), steps)


def _elsewhere(variant: Variant, kind: str, name: str, needs: Sequence[str]) -> Option:
    there = variant.suited(needs)
    option = offers.offered(there, kind)[name]()
    return replace(option, setting=option.setting or there.setting)


def _powers(variant: Variant, kind: str, only: Sequence[str]) -> list[Option]:
    catalogue = variant.view.library.catalogue
    if not only:
        offered = (each for each in catalogue.entries(kind).values() if not each.is_for_monsters)
        return [power(variant, entry, entry.name) for entry in offered]
    taken = [(catalogue.take(kind, text), text) for text in only]
    return [power(variant, own.entry, own.label if "(" in text else own.entry.name) for own, text in taken]


OPTIONS = WorldwalkerOptions()
