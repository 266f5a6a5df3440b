"""Someone's tactics in this fight: those on its sheet, or what it has rehearsed in their place."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.plans import Choice
from worldwalker_sim.engine.values import Values, both, either, no
from ..model.abilities import Ability
from ..model.sheet import Sheet
from ..rules.arms import Arm
from ..rules.context import Context


def has_tactic(s: Context, who: Who, key: str, way: Choice) -> Values:
    return s.sheets.plans.has(who, key, way, states_tactic(s, who, key, way))


def states_tactic(s: Context, who: Who, key: str, way: Choice) -> Values:
    return s.sheets.of(who, _is_stated, key, way)


def may_use(s: Context, who: Who, ability: Ability) -> Values:
    """Whether it would ever activate this."""
    shelved = ability.is_unwanted or s.sheets.plans.chose(who, f"use.{ability.entry.name}", "never")
    return both(s.sheets.of(who, lambda sheet: sheet.tactics.abilities), no(shelved))


def would_draw(s: Context, who: Who, arm: Values) -> Values:
    """Whether it would ever take this up."""
    stated = s.arms.table(is_undrawn)
    planned = (both(leaves, s.arms.of(arm, is_undrawn, name)) for name, leaves in left_by_plan(s, who))
    return no(either(stated.any and stated[arm], *planned))


def left_by_plan(s: Context, who: Who) -> list[tuple[str, Values]]:
    """The name of each weapon that a plan might leave on the belt, with where its own does."""
    keys = (key for key in s.sheets.plans.choices if key.startswith("draw."))
    return [(key.removeprefix("draw."), s.sheets.plans.chose(who, key, "never")) for key in keys]


def is_undrawn(arm: Arm, *by_plan: str) -> bool:
    return arm.weapon.name in (*arm.sheet.tactics.undrawn, *by_plan)


def _is_stated(sheet: Sheet, key: str, way: Choice) -> bool:
    return bool(getattr(sheet.tactics, key) == way)
