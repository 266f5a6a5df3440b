"""Whether to Block."""

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values, both, either, no, plus, times, when
from worldwalker_sim.rulesets.worldwalker.rules import defence, economy, effects, status
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import steps
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene


def stakes(a: Scene) -> Values:
    """The share of its target that this hit will take, if it all goes to damage."""
    return a.fight.judgement.share(a.target, effects.effect_value(a), plus(effects.damage_added(a), a.margin))


def block_chance(a: Scene, blocker: Who) -> Values:
    shield = when(defence.shield_helps(a, blocker), blocker.of(a.fight.cast.shield("block")))
    lead = plus(defence.block_skill(a, blocker), steps(plus(shield, status.penalty(a, blocker))), -a.total)
    return a.fight.judgement.chance(lead)


def block_if_wise(a: Scene) -> None:
    cast = a.fight.cast
    if not (b := a.only(no(a.target.of(cast.tactic("block", "never"))))):
        return
    by_move = defence.blocks_by_move(b, b.target)
    by_standard = both(no(b.target.of(cast.tactic("block", "cheap"))), economy.reacts_by_standard(b.target))
    if not (
        b := b.where(both(either(by_move, by_standard), defence.blockable(b, b.target)), by_move=by_move, wise=True)
    ):
        return
    if dear := b.only(both(no(b.by_move), b.target.of(cast.tactic("block", "sensible")))):
        # The Block takes the place of its own next attack, so it must promise to save more than that would gain.
        saved = times(block_chance(dear, dear.target), stakes(dear)) // 10
        dear.put("wise", saved > a.fight.judgement.threat(dear.target, dear.attacker) + 100)
    if b := b.only(b.wise):
        economy.react(b.target, b.by_move)
        defence.block(b, b.target)
