"""The typed contexts: a turn, an attack, a hit, a roll, and the lesser things that an ability can answer."""

from __future__ import annotations

from functools import cached_property
from typing import Self

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.values import Values
from ..model.abilities import Power
from ..model.gear import Spell
from .context import Context, Inner
from .modifiers import Mods

UNFORCED = 99
"""In place of dice that have not been set."""


class Turn(Inner):
    me: Who
    start_x: Values
    start_y: Values
    standard: Values
    """Like `move` and `minor`, how many such actions are left."""
    move: Values
    minor: Values
    foe: Who
    aiming: Values = False
    """Whether there really is a `foe`."""
    wanted_range: Values = 1
    acted: Values = False
    """Whether the standard action in hand has been taken."""
    was_heroic: Values = False
    spotted: Values = False
    ended: Values = False
    stays: Values = False
    """Whether it means to let its foe come to it."""
    held_up_by: Values = -1
    """On a map, a foe to whom it has found no way nearer."""
    shunned: Values = -1
    """A foe from whom a ward has turned it away."""

    def against(self, foe: Who, aiming: Values) -> Turn:
        """The same turn and actions, with another foe."""
        return self._with(foe=foe, aiming=aiming, wanted_range=self.wanted_range)


class Cancellable(Inner):
    """Something that an ability can stop, such as a surprise or a death."""

    cancelled: Values = False


class Contest(Inner):
    margin: Values = 0


class ComingRoll(Inner):
    mods: Mods
    forced: Values = UNFORCED
    helped: Values = False
    """Whether a teammate has helped already."""

    @property
    def is_unforced(self) -> Values:
        return self.forced == UNFORCED


class Roll(ComingRoll):
    roller: Who
    opponent: Who | None
    purpose: str
    level: Values
    tags: frozenset[str]
    """Its trait and what it is for. One that the roller starts is `active`, and one that nothing modifies `flat`."""
    hurt: Values = 0
    """The penalty from its tracks."""
    base: Values = 0
    """The level with the modifiers' whole steps."""
    variant: Values = 0
    """Of the Fudge dice, for a leftover M."""
    dice: Values = 0
    short: Values = 0
    """How many levels it is from having its way."""
    rerolled: Values = False
    absent: Values = False
    """Whether its roller cannot make it, so that nothing is spent on it or comes of it."""


class Attack(ComingRoll, Cancellable, Contest):
    attacker: Who
    target: Who
    arm: Values
    power: Power | None = None
    """What it is, unless it is an ordinary attack with a weapon or a spell."""
    pending: Values = False
    """Whether a power has yet to do any harm."""
    turned_away: Values = False
    answered: Values = False
    """Whether it has drawn its one free attack."""
    interrupted: Values = False
    """Whether a free attack has made it impossible."""
    reach: Values = 0
    """If an ability gives it another than its weapon's."""
    struck_x: Values = 0
    """With `struck_y`, where the target of an ability's attack stood."""
    struck_y: Values = 0
    taken: Values = False
    """Whether someone has taken the hit in its first target's place."""
    special: bool = False
    """Whether it is part of an ability's action."""
    extra_skill: Values = 0
    extra_value: Values = 0
    extra_damage: Values = 0
    hit: Values = False
    missed: Values = False
    total: Values = 0
    """The result that a Block must reach."""
    block_tried: Values = False
    max_damage: Values = False
    no_damage: Values = False
    damage_becomes_scoot: Values = False
    no_ddf: Values = False
    half_armor: Values = False
    half_scale: Values = False
    ignores_concealment: Values = False
    telling: bool = False
    """Whether a replay names each ability that adds to its figures."""

    def without_ddf(self) -> Attack:
        return self._with(no_ddf=True)


class Hit(Attack):
    """An attack whose Effect Points are being spent."""

    points: Values
    value: Values
    """Its Effect Value."""
    added: Values
    """To the damage die, but for boosts."""

    def __init__(self, attack: Attack, points: Values, value: Values, added: Values) -> None:
        self._fill(attack.rows, attack, attack, {"points": points, "value": value, "added": added})

    @cached_property
    def known(self) -> dict[str, Values]:
        """What has been worked out for these fights, as both the policy and the rules ask it."""
        return {}


class Effect(Cancellable):
    """A combat effect other than Damage, as it lands."""

    name: str
    target: Who
    tier: Values
    """From 1."""
    bought: Values
    boosts: Values
    """Those that add to its damage."""


class Wound(Inner):
    victim: Who
    source: Who
    severity: Values
    damage: Values
    by_attack: bool
    marked: bool = False
    box: Values = 0
    """Once it is `marked`."""


class Payment(Cancellable):
    pool: str


class Rest(Inner):
    minutes: int
    before: int
    """The minutes of the day's earlier rests."""


class Viewpoint(Inner):
    """Whom the words of an ability's or a tactic's condition stand for."""

    me: Who
    foe: Who
    ally: Who
    other: Who
    spell: Spell | None = None

    @staticmethod
    def of(s: Context, me: Who, foe: Who) -> Viewpoint:
        return Viewpoint(s, me=me, foe=foe, ally=me, other=me)

    def person(self, word: str) -> Who:
        return self.me if word == "me" else self.foe if word == "foe" else self.ally if word == "ally" else self.other

    def partner_of(self, word: str) -> Who:
        """Whom a mark on this person pairs it with: me if it is another, and the `other` of my own mark."""
        return self.other if word == "me" else self.me

    def against(self, foe: Who) -> Self:
        return self._with(foe=foe)

    def about(self, other: Who) -> Self:
        return self._with(other=other)
