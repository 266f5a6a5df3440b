"""Combat effects as options: spending the points that Damage leaves on one, against spending them on more damage."""

from collections.abc import Sequence
from functools import partial

from worldwalker_sim.engine.game import EFFECTS
from worldwalker_sim.engine.play import play
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.common.options import chosen
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.options import Firing, Option, Setting
from worldwalker_sim.scenario.model import Scenario
from ..model.effects import DAMAGE, CombatEffect, Tier
from ..reading.tactics import TIER_WORDS
from ..tactics.strategies import LOWEST
from .settings import Variant
from .view import Edits, View

_TIERS_SHOWN = 3
"""Higher ones are seldom affordable, and are tried only if they are named."""


def effect_options(variant: Variant, only: Sequence[str]) -> list[Option]:
    """A row for each tier, since one may decide a fight where another does nothing."""
    offers = {
        f"{effect.name} ({tier.name})" if tier.name else effect.name: (effect, tier)
        for effect in variant.view.library.effects
        for tier in effect.tiers[: None if only else _TIERS_SHOWN]
    }
    words = {word: f"Knock Out ({tier})" if tier else "Knock Out" for word, tier in TIER_WORDS.items()}
    return [_option(variant, name, *offers[name]) for name in chosen({n: n for n in offers}, only, "effect", words)]


def _option(variant: Variant, name: str, effect: CombatEffect, tier: Tier, needs: Sequence[str] = ()) -> Option:
    if effect.key == DAMAGE:
        return Option(name, not_applicable="the others are measured against it")
    if tier.is_banned:
        return Option(name, not_applicable="banned")
    is_idle = effect.verbs == {"sunder"} and not has_breakable_gear(variant)
    try:
        suited = variant.suited([*needs, *["grab"] * ("escape" in effect.verbs)])
    except Refusal as refusal:
        return Option(name, not_tried=f"needs another kind of fight, and {refusal}")
    # Only one with a condition of its own can be waiting for another kind of fight.
    is_choosy = effect.is_new and (effect.condition or effect.form.use) and not needs
    others = data_file("worldwalker", "settings")["elsewhere"]["effects"] if is_choosy else ()
    return Option(
        name,
        suited.view.edits(
            {"tactics.effects": f"{effect.key} {tier.name or LOWEST}" if effect.tiers[1:] else effect.key}
        ),
        suited.view.edits({"tactics.effects": DAMAGE}),
        Setting(suited.name, _keeping_a_point(suited, True)),
        {"outright": Setting("when it is bought even in place of Damage", _keeping_a_point(suited, False))},
        note=f"{tier.price} point{'s' * (tier.price > 1)}" + ", lowest tier" * bool(effect.tiers[1:] and not tier.name),
        not_tried="no foe has gear that is `breakable`" * is_idle,
        watch=partial(is_bought, variant.view.name, effect.name),
        elsewhere=[partial(_option, variant, name, effect, tier, each) for each in others],
    )


def _keeping_a_point(variant: Variant, keeps: bool) -> Scenario:
    if variant.view.me.tactics.damage_first == keeps:
        return variant.view.scenario
    return variant.altered("", variant.view.edits({"tactics.damage_first": keeps})).view.scenario


def has_breakable_gear(variant: Variant) -> bool:
    """Whether any foe has."""
    gear = (piece for foe in variant.view.foes for piece in (*foe.weapons, foe.armor, foe.shield))
    return any(piece and piece.breakable for piece in gear)


def is_bought(character: str, effect: str, scenario: Scenario, fights: int) -> Firing | None:
    game = scenario.game()
    points = play(game, 0, 0, fights).counts.get((EFFECTS, effect))
    own = [index for index, member in enumerate(game.members) if member.character == character]
    return Firing() if points is not None and points[own].any() else None


def choosing_effects(scenario: Scenario) -> tuple[Edits, str]:
    """Those who buy only damage weigh the effects instead."""
    edits: Edits = {}
    for name in dict.fromkeys(member.character for member in scenario.members):
        if (view := View(scenario, name)).me.tactics.effects == DAMAGE:
            edits |= view.edits({"tactics.effects": "greedy"})
    return edits, "with everyone choosing their effects"
