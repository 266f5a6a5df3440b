"""Taking the actions that abilities give, on a turn."""

from worldwalker_sim.engine.values import Values, both, either, no, plus, when, wide
from worldwalker_sim.rulesets.common.targeting import foremost
from ..model.abilities import Rule
from ..rules import attack_actions, defence, economy, gear, grid, movement, readying, routes, state, targeting
from ..rules.context import C
from ..rules.happenings import Turn, Viewpoint
from . import using
from .index import index_of
from .owned_rule import OwnedRule


def try_action(owned: OwnedRule, t: Turn, ordered: bool = False) -> None:
    """Take it at most once, against the foremost target that suits. One that is `ordered` skips its `use`."""
    form = owned.rule.form
    seen = not owned.seen_in or either(*(who.get(owned.seen_in) > 0 for who in t.everyone()))
    if not (able := t.only(both(economy.can(t, form.action), state.alert(t.me), seen, _is_calm_enough(owned, t)))):
        return
    t = able
    if form.target == "foe":
        _take(owned, _suited(owned, owned.view(t, both(t.aiming, state.able(t.foe)), t.me, t.foe), ordered))
        return
    is_foe, suitable = form.target == "any foe", []
    for other in t.everyone():
        if (related := (state.hostile if is_foe else state.allied)(t, t.me, other)) is False:
            continue
        there = both(other.get("out") <= state.CRAZED, no(other.get("dead")))
        wanted = both(related, there if "fallen" in form.target else state.able(other))
        if suits := _suited(owned, owned.view(t, wanted, t.me, other if is_foe else t.foe, other), ordered):
            suitable.append((other, t.paste(False, suits, True)))
    chosen, found = foremost(t.rows, suitable)
    _take(owned, Viewpoint(t, me=t.me, foe=chosen if is_foe else t.foe, ally=chosen, other=t.me).only(found))


def _is_calm_enough(owned: OwnedRule, t: Turn) -> Values:
    """Someone who must fight hand to hand works no magic, and spends a standard action only on such an attack."""
    rule, entry = owned.rule, owned.ability.entry
    is_spell = entry.is_magic and entry.kind == "abilities"
    if rule.mark or not (is_spell or rule.form.action == "standard"):
        return True
    attacks = [options for verb, options in rule.written_deeds if verb == "attack" and options["by"] == "me"]
    in_melee = bool(attacks) and not (is_spell or rule.spell) and no(t.arms.ranged[t.me.get("weapon")])
    return either(in_melee, no(t.hooks.grants("melee_only", t, t.me)))


def _suited(owned: OwnedRule, found: Viewpoint | None, ordered: bool) -> Viewpoint | None:
    v = found and found.only(_in_range(owned.rule, found))
    return v and using.willing(owned, v, ordered)


def _take(owned: OwnedRule, found: Viewpoint | None) -> None:
    rule, form = owned.rule, owned.rule.form
    if not (v := found and with_focus(owned, found)):
        return
    if "ally" in form.target and rule.range == 1 and (far := v.only(grid.gap(v, v.me, v.ally) > 1)):
        economy.spend(far.the(Turn), "move")
        movement.go(far, far.me, routes.closer(far, far.me, far.ally, state.speed(far, far.me)))
        if not (v := v.only(both(grid.gap(v, v.me, v.ally) <= 1, state.alert(v.me)))):
            return
    economy.spend(v.the(Turn), form.action)
    if f"{owned.name} shown" in index_of(v).mimicked and not owned.seen_in:
        v.me.set(f"{owned.name} shown", 1)
    is_aimed = isinstance(rule.range, int) and "foe" in form.target and "each" not in rule.verbs
    # An attack meets the ward by itself.
    is_attack = rule.powers or "attack" in rule.verbs
    warded = owned.ability.entry.is_magic and is_aimed and not is_attack and defence.wards_off(v, v.foe, v.me)
    using.carry_out(owned, v, triggered=False, spoiled=warded)


def _in_range(rule: Rule, v: Viewpoint) -> Values:
    if "ally" in rule.form.target:
        # One that needs a touch may walk there first.
        walk = when(rule.range == 1 and economy.spare(v.the(Turn), "move"), wide(state.speed(v, v.me)))
        if rule.range in ("", "weapon"):
            return grid.sees(v, v.me, v.ally)
        return grid.approach(v, v.me, v.ally, rule.range) <= plus(rule.range, walk)
    if rule.range == "weapon":
        return attack_actions.may_attack((t := v.the(Turn)).against(v.foe, t.aiming))
    furthest: Values = rule.range
    if rule.range == "":
        furthest = v.arms.reach[v.me.of(v.arms.for_spell[rule.spell])] if rule.spell else None
    near = furthest is None or grid.gap(v, v.me, v.foe) <= furthest
    if furthest is None and _reaches_the_foe(rule):
        near = grid.sees(v, v.me, v.foe)
    if rule.spell or any(not power.area for power in rule.powers):
        return both(near, v.foe.index != v.the(Turn).shunned, targeting.may_aim_at(v, v.me, v.foe))
    return near if furthest is None else both(near, no(v.hooks.grants("cannot_attack", v, v.me, v.foe)))


def _reaches_the_foe(rule: Rule) -> bool:
    """Whether it does anything to the foe, which then must be in sight."""
    return bool(
        rule.powers or "contest" in rule.verbs or any(each.on_another or each.about_another for each in rule.placings)
    )


def with_focus(owned: OwnedRule, within: C) -> C | None:
    """Where its focus is in hand, or can be with actions that the ability itself does not need.

    For a spell that can be cast turn after turn, this turn's attack is worth giving up to get the focus out.
    """
    s: C | None = within
    affords = economy.can if owned.is_at_will else economy.spare
    for focus in () if owned.rule.mark else owned.ability.entry.form.needs:
        if s and (t := s.the(Turn)) and (lacks := t.only(no(gear.holds(t, t.me, focus)))):
            if draws := lacks.only(affords(lacks, "minor", readying.focus_cost(lacks, focus))):
                readying.ready_focus(draws, focus)
            s = s.only(both(gear.holds(t, t.me, focus), economy.can(t, owned.rule.form.action)))
    return s
