"""Someone's tactics in this fight: those on its sheet, or what it has rehearsed in their place."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.plans import Choice
from worldwalker_sim.engine.values import Values, both, no
from ..model.abilities import Ability
from ..model.sheet import Sheet
from ..rules.context import Context


def has_tactic(s: Context, who: Who, key: str, way: Choice) -> Values:
    return s.sheets.plans.has(who, key, way, states_tactic(s, who, key, way))


def states_tactic(s: Context, who: Who, key: str, way: Choice) -> Values:
    return s.sheets.of(who, _is_stated, key, way)


def may_use(s: Context, who: Who, ability: Ability) -> Values:
    """Whether it would ever activate this."""
    shelved = ability.is_unwanted or s.sheets.plans.chose(who, f"use.{ability.entry.name}", "never")
    return both(s.sheets.of(who, lambda sheet: sheet.tactics.abilities), no(shelved))


def _is_stated(sheet: Sheet, key: str, way: Choice) -> bool:
    return bool(getattr(sheet.tactics, key) == way)
