"""The combat effects that a hit's Effect Points can buy, as their records have been read."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .abilities import Ability, Deed, Expression
from .effect_forms import EffectForm

DAMAGE = "damage"
"""What spare points go on. Its record cannot be changed, so the rules take a short way with it."""


@dataclass(frozen=True, eq=False)
class Tier:
    name: str
    """The first has none."""
    price: int
    is_banned: bool
    worth: Expression | None
    do: Deed
    """It is given the `Effect` that is landing."""
    needs_item: bool
    """Whether it does nothing to a foe who holds no weapon or focus."""


@dataclass(frozen=True, eq=False)
class CombatEffect:
    name: str
    written: Mapping[str, Any]
    form: EffectForm
    tiers: tuple[Tier, ...]
    """Each is dearer than the one before."""
    condition: Expression | None
    use: Expression | None
    verbs: frozenset[str]
    gains: frozenset[str]
    """The pools that it, or one of its marks, adds to."""
    ability: Ability
    """Its marks and their rules, as an ability that nobody owns."""
    is_new: bool
    is_built_in: bool
    """False for a new one, and for one that the scenario changes."""

    @cached_property
    def key(self) -> str:
        """As tactics and the rules name it."""
        return self.name.lower()

    @cached_property
    def cost(self) -> int:
        return self.tiers[0].price

    @cached_property
    def on_offer(self) -> tuple[Tier, ...]:
        return tuple(tier for tier in self.tiers if not tier.is_banned)

    @cached_property
    def boosts_damage(self) -> bool:
        """Whether it always lands, and its boosts add to the damage that it deals."""
        return not self.form.resisting and bool(self.verbs & {"wound", "sunder"})

    @cached_property
    def alters_damage(self) -> bool:
        """Whether it changes this hit's damage, and so must come first."""
        return bool(self.verbs & {"alter", "effect_value", "extra_damage"})

    def tier(self, name: str) -> Tier:
        return next(tier for tier in self.tiers if tier.name == name)

    def bought_with(self, points: int) -> Tier | None:
        """The highest tier that so many points cover, unless that one is banned."""
        covered = [tier for tier in self.tiers if tier.price <= points]
        return covered[-1] if covered and not covered[-1].is_banned else None


@dataclass(frozen=True)
class Effects:
    """Those of one scenario: the book's in its order, and then the new ones by name."""

    by_key: Mapping[str, CombatEffect] = field(default_factory=dict, compare=False)
    homebrew: str = ""
    """All that the scenario says of them. Two sets that were read by equal house rules differ only if this does."""

    def __getitem__(self, key: str) -> CombatEffect:
        return self.by_key[key]

    def __iter__(self) -> Iterator[CombatEffect]:
        return iter(self.by_key.values())

    @cached_property
    def choices(self) -> tuple[CombatEffect, ...]:
        """Those that can be bought in place of Damage."""
        return tuple(effect for effect in self if effect.on_offer and effect.key != DAMAGE)

    @cached_property
    def with_worth(self) -> tuple[CombatEffect, ...]:
        return tuple(effect for effect in self.choices if any(tier.worth for tier in effect.tiers))

    @cached_property
    def on_trial(self) -> tuple[CombatEffect, ...]:
        """The new ones that state no `worth`, so that nobody can weigh them."""
        return tuple(effect for effect in self.choices if effect.is_new and effect not in self.with_worth)

    @cached_property
    def marking(self) -> tuple[Ability, ...]:
        return tuple(effect.ability for effect in self if effect.ability.marks)

    @cached_property
    def gains(self) -> frozenset[str]:
        return frozenset(pool for effect in self for pool in effect.gains)
