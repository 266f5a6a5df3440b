"""Which battles can be played as line-ups of one `Fight`, each going exactly as it would alone."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING

from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Ability
from worldwalker_sim.rulesets.worldwalker.model.tactics import TARGETING
from worldwalker_sim.rulesets.worldwalker.rules.opening import speaks_of_teamwork
from worldwalker_sim.rulesets.worldwalker.tactics.stalemate import nobody_can_be_hurt

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.game import Fight


def likeness(fight: Fight) -> Hashable:
    """All that the rules take from the first line-up alone. None if it must be played by itself."""
    battle, sheets, abilities = fight.battle, fight.cast.first, fight.book.abilities
    if any(map(_depends_on_the_company, abilities)) or nobody_can_be_hurt(fight):
        return None
    sneaks = any(encounter.surprise_rolled for encounter in battle.encounters)
    names_matter = sneaks or any(sheet.tactics.target not in TARGETING for sheet in sheets)
    return (
        tuple(member if names_matter else (member.side, member.encounter, member.square) for member in battle.members),
        tuple((encounter.surprise_rolled, encounter.rest_minutes) for encounter in battle.encounters),
        (fight.field.likeness(), battle.max_rounds, fight.by_name),
        (battle.rules, battle.armors, tuple(battle.cover.items()), battle.unarmed),
        tuple(map(speaks_of_teamwork, sheets)),
        tuple(sheet.level("stealth") for sheet in sheets if sneaks),
        frozenset((ability.label, repr(ability.entry.written)) for ability in abilities if _could_clash(ability)),
        fight.is_canny,
    )


def _depends_on_the_company(ability: Ability) -> bool:
    """Whether it is compiled differently for who else is there."""
    return any(rule.summons or "mimic" in rule.verbs or (rule.mark and rule.spell) for rule in ability.rules)


def _could_clash(ability: Ability) -> bool:
    """Marks and limits are kept in columns of the entry's name, which another version of it would share."""
    has_columns = ability.marks or any(rule.form.limit for rule in ability.rules)
    return bool(has_columns and (ability.choice or not ability.entry.is_built_in))
