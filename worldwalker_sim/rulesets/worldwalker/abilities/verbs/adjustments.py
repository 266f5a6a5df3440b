"""The verbs that change what is happening: the roll, the attack or the wound in hand."""

from worldwalker_sim.engine.values import either, least, most, no, plus
from ...model.abilities import Expression
from ...rules import defence, economy, rolls
from ...rules.happenings import Attack, Cancellable, ComingRoll, Roll, Wound
from ..contexts import Use
from .verb import verb


@verb("bonus", by="modifier", teamwork="yes/no=no")
def bonus(s: Use, by: Expression, teamwork: bool) -> None:
    """Modify the roll that is about to be made. With `teamwork`, this is the one help that a teammate can give it."""
    roll = s.the(ComingRoll)
    roll.mods = roll.mods.add(by(s), s.owned.label)
    if teamwork:
        roll.helped = True


@verb("bonus", to="number")
def dice(s: Use, to: Expression) -> None:
    """Set the Fudge dice of the coming roll, as to +4."""
    s.the(ComingRoll).forced = least(most(to(s), -9), 9)


@verb("dice")
def reroll(s: Use) -> None:
    """Roll the dice again, and keep the second result."""
    rolls.reroll(s.the(Roll))


@verb("attack", by="number")
def effect_value(s: Use, by: Expression) -> None:
    """Raise this attack's Effect Value."""
    a = s.the(Attack)
    a.extra_value = least(plus(a.extra_value, by(s)), 20)


@verb("attack", by="number")
def extra_damage(s: Use, by: Expression) -> None:
    """Add to this attack's damage."""
    a = s.the(Attack)
    a.extra_damage = least(plus(a.extra_damage, by(s)), 30)


_ALTERATIONS = {
    "maximum damage": "max_damage",
    "no damage": "no_damage",
    "damage becomes scoot": "damage_becomes_scoot",
    "ignore ddf": "no_ddf",
    "halve armor": "half_armor",
    "halve scale": "half_scale",
    "ignore concealment": "ignores_concealment",
    "miss": "missed",
    "no other help": "helped",
}


@verb("attack", how="|".join(_ALTERATIONS))
def alter(s: Use, how: str) -> None:
    """Change how this attack is resolved."""
    setattr(s.the(Attack), _ALTERATIONS[how], True)


@verb("cancel")
def cancel(s: Use) -> None:
    """Stop what is happening: the attack, the hit, the effect, the surprise, the spending or the death."""
    s.the(Cancellable).cancelled = True
    if s.owned.rule.form.quiet:
        s.tell("  {}'s {} stops it", s.me, s.owned.label)


@verb("declared")
def turn_away(s: Use) -> None:
    """Make the attacker choose another target, or lose the attack."""
    a = s.the(Attack)
    a.cancelled = a.turned_away = True


@verb("soften", steps="number=1")
def soften(s: Use, steps: Expression) -> None:
    """Make the wound less severe."""
    w = s.the(Wound)
    w.severity = least(most(w.severity - steps(s), 0), 6)


@verb("block", level="number=", paying="yes/no=no")
def block(s: Use, level: Expression | None, paying: bool) -> None:
    """Block the hit: with my own skill or a flat `level`, and for free unless `paying` the usual action."""
    a = s.the(Attack)
    if b := s.only(no(either(a.cancelled, a.block_tried)) if level else defence.blockable(a, s.me)):
        a = b.the(Attack)
        if paying:
            economy.react(b.me, defence.blocks_by_move(a, b.me))
        defence.block(a, b.me, level(b) if level else None)


@verb("hit cancel")
def take_hit(s: Use) -> None:
    """Suffer the hit in its target's place."""
    a = s.the(Attack)
    a.target, a.taken = s.me, True
