"""Taking the actions that abilities give, on a turn."""

from collections.abc import Callable

from worldwalker_sim.engine.values import Values, both, choose, either, no, plus, when, wide
from worldwalker_sim.rulesets.worldwalker.abilities import gate
from worldwalker_sim.rulesets.worldwalker.abilities.gate import Held
from worldwalker_sim.rulesets.worldwalker.rules import economy, gear, grid, manoeuvres, movement, state, status
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene


def try_action(held: Held, turn: Scene, ordered: bool, ready: Callable[[Scene], Values] | None) -> None:
    """Take it at most once, against the foremost target that suits."""
    form = held.rule.form
    t = turn.only(held.applies(turn.me))
    if not t:
        return
    # Before the attack, a lesser action must not use up the standard one.
    keeps = form.action in ("minor", "move") and form.when != "last" and not ordered and "cure" not in held.rule.verbs
    affords = economy.spare(t, form.action) if keeps else economy.can(t, form.action)
    if not (t := t.only(both(affords, ready(t) if ready else state.alert(t.me), _has_seen(held, t)))):
        return
    t = t.new(warded=False)
    if form.target == "foe":
        _take(held, _suited(held, held.scene(t, both(t.aiming, state.able(t.foe)), t.me, t.foe), ordered))
        return
    role = "foe" if form.target == "any foe" else "ally"
    suitable = []
    for other in t.everyone():
        related = state.hostile(t, t.me, other) if role == "foe" else state.allied(t, t.me, other)
        if related is False:
            continue
        there = both(other.get("out") <= state.CRAZED, no(other.get("dead")))
        wanted, asked = both(related, there if "fallen" in form.target else state.able(other)), t.new(suits=False)
        if suits := _suited(held, held.scene(asked, wanted, t.me, other if role == "foe" else t.foe, other), ordered):
            suits.put("suits", True)
            suitable.append((other, asked.suits))
    chosen, found = state.foremost(t, suitable)
    if taking := t.where(found, **{role: chosen}):
        _take(held, taking)


def _suited(held: Held, found: Scene | None, ordered: bool) -> Scene | None:
    r = found and found.only(_in_range(held, found))
    return r and gate.willing(held, r, ordered)


def _has_seen(held: Held, t: Scene) -> Values:
    return not held.seen_in or either(*(who.get(held.seen_in) > 0 for who in t.everyone()))


def _take(held: Held, found: Scene | None) -> None:
    rule, form = held.rule, held.rule.form
    if not (r := found and with_focus(held, found)):
        return
    if "ally" in form.target and rule.range == 1 and (far := r.only(grid.gap(r.me, r.ally) > 1)):
        economy.spend(far, "move")
        movement.go(far, far.me, movement.closer(far, far.me, far.ally, status.speed(far, far.me)))
        if not (r := r.only(both(grid.gap(r.me, r.ally) <= 1, state.alert(r.me)))):
            return
    economy.spend(r, form.action)
    if r.fight.book.is_mimicked(held):
        r.me.set(f"{held.name} shown", 1)
    if held.ability.entry.magic and isinstance(rule.range, int) and "foe" in form.target and "each" not in rule.verbs:
        r = r.new(warded=r.fight.book.wards_off(r, r.foe, r.me))
    gate.carry_out(held, r, triggered=False)


def _in_range(held: Held, r: Scene) -> Values:
    rule = held.rule
    if "ally" in rule.form.target:
        # One that needs a touch may walk there first.
        walk = when(rule.range == 1 and economy.spare(r, "move"), wide(status.speed(r, r.me)))
        return rule.range in ("", "weapon") or grid.gap(r.me, r.ally) <= plus(rule.range, walk)
    if rule.range == "weapon":
        return manoeuvres.may_attack(r)
    furthest: Values = rule.range
    if rule.range == "":
        if not rule.spell:
            return True
        furthest = r.fight.arms.reach[r.me.of(r.fight.arms.for_spell(rule.spell))]
    return both(grid.gap(r.me, r.foe) <= furthest, no(r.fight.book.grants("cannot_attack", r, r.me, r.foe)))


def with_focus(held: Held, scene: Scene) -> Scene | None:
    """Where its focus is in hand, or can be with actions that the ability itself does not need.

    For a spell that can be cast turn after turn, this turn's attack is worth giving up to get the focus out.
    """
    r: Scene | None = scene
    affords = economy.can if held.is_staple else economy.spare
    for focus in () if held.rule.mark else held.ability.entry.needs:
        if r and (lacks := r.only(no(gear.holds(r, r.me, focus)))):
            arm: Values = -1
            for slot in reversed(r.fight.arms.in_slot):
                carried = lacks.me.of(slot)
                arm = choose(
                    both(gear.holds(lacks, lacks.me, focus, carried), gear.usable(lacks, lacks.me, carried)),
                    carried,
                    arm,
                )
            has = lacks.where(arm >= 0, next_arm=arm)
            if has and (swaps := has.only(affords(has, "minor", gear.swap_cost(has, has.next_arm)))):
                gear.swap(swaps, swaps.next_arm)
            r = r.only(both(gear.holds(r, r.me, focus), economy.can(r, held.rule.form.action)))
    return r
