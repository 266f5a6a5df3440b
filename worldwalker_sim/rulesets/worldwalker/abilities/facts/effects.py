"""Facts that say whether the book's combat effects are possible, and which tier of one is landing."""

from collections.abc import Callable

from worldwalker_sim.engine.values import Values
from ...rules import disarming, holds
from ...rules.happenings import Attack, Effect, Viewpoint
from .fact import Fact

OF_EFFECTS: dict[str, Fact[Callable[[Viewpoint], Values]]] = {
    "effect.tier": Fact("Its tier, from 1, whatever that costs: 2 for a stun.", lambda s: s.the(Effect).tier, "effect"),
    "can_disarm": Fact(
        "The attack's target holds something that it could lose.",
        lambda s: disarming.can_disarm(s.the(Attack)),
        "attack",
    ),
    "can_sunder": Fact(
        "The attack's target has a breakable item.", lambda s: disarming.can_sunder(s.the(Attack)), "attack"
    ),
    "can_grab": Fact("I could take hold of the foe.", lambda s: holds.can_grab(s, s.me, s.foe), "foe"),
    "holding_foe": Fact("I have hold of the foe.", lambda s: holds.has_hold_of(s.me, s.foe), "foe"),
    "held_by_foe": Fact("The foe has hold of me.", lambda s: holds.has_hold_of(s.foe, s.me), "foe"),
}
