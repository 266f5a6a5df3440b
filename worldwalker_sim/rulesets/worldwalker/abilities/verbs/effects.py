"""The verbs of the book's combat effects. They are for an effect's `do`, where I am the attacker."""

from worldwalker_sim.engine.values import Values, most, when, within
from ...model.abilities import Expression
from ...rules import conditions, disarming, hits, holds, movement
from ...rules.happenings import Attack, Effect, Hit
from ..contexts import Use
from .verb import verb

_LANDING = "attack effect"


@verb(_LANDING)
def wound(s: Use) -> None:
    """Deal the attack's damage, as Damage does."""
    if h := s.find(Hit):
        hits.deal_damage(h, s.the(Effect).boosts)


@verb(_LANDING)
def sunder(s: Use) -> None:
    """Deal the attack's damage to a breakable item of the foe's."""
    if h := s.find(Hit):
        disarming.sunder(h, s.the(Effect).boosts)


@verb(_LANDING, take="yes/no=no", shield="yes/no=no")
def disarm(s: Use, take: bool, shield: bool) -> None:
    """Knock an item from the foe's grasp. I may `take` it, and with `shield` it may be the shield."""
    disarming.disarm(s.the(Attack), take, shield)


@verb(_LANDING)
def grab(s: Use) -> None:
    """Take hold of the foe, if it can be held."""
    holds.grab(s, s.me, s.foe)


@verb(_LANDING)
def escape(s: Use) -> None:
    """End the foe's hold."""
    holds.let_go(s, s.foe)


@verb(_LANDING, degree="number=1")
def hinder(s: Use, degree: Expression) -> None:
    """The foe acts at -M, -1 or -2, for a `degree` of 1, 2 or 3. With a bola it lasts until the foe gets free."""
    _hamper(s, "hindered", within(degree(s), 0, 3))


@verb(_LANDING, degree="number=1")
def root(s: Use, degree: Expression) -> None:
    """The foe moves at half speed, or for a `degree` of 2 not at all. With a bola it lasts until the foe gets free."""
    _hamper(s, "rooted", within(degree(s), 0, 2))


@verb(_LANDING, squares="number=1")
def scoot(s: Use, squares: Expression) -> None:
    """Force the foe to move, in the direction that my tactics choose."""
    movement.scoot(s, s.me, s.foe, most(squares(s), 0))


def _hamper(s: Use, condition: str, degree: Values) -> None:
    conditions.afflict(s, s.foe, condition, degree)
    s.foe.set("tangled", s.foe.get("tangled") | when(s.arms.entangles[s.the(Attack).arm], 1))
