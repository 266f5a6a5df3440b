"""One attack, from the declaration to the last thing that it sets off."""

from worldwalker_sim.dice.die import EVEN
from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.chance import Throw
from worldwalker_sim.engine.values import Values, both, either, most, no, one, plus, when
from worldwalker_sim.rulesets.worldwalker.model.ladder import POOR, level_word
from worldwalker_sim.rulesets.worldwalker.rules import defence, effects, gear, grid, rolls, state
from worldwalker_sim.rulesets.worldwalker.rules.cast import NOWHERE
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import Mods
from worldwalker_sim.rulesets.worldwalker.rules.scene import Scene
from worldwalker_sim.rulesets.worldwalker.tactics import guarding

_ATTACK = frozenset({"attack", "active"})
UNTOUCHED = {
    **dict.fromkeys(("off", "hit", "missed", "block_tried", "answered", "max_damage", "no_damage"), False),
    **dict.fromkeys(("no_ddf", "half_armor", "half_scale", "unseen_too", "turned_aside", "special", "helped"), False),
    **dict.fromkeys(("extra_value", "extra_damage", "points", "total", "margin", "extra_skill"), 0),
    "forced": rolls.UNFORCED,
}


def in_range(s: Scene, attacker: Who, target: Who, arm: Values) -> Values:
    return grid.gap(attacker, target) <= s.fight.arms.reach[arm]


def attack(s: Scene, attacker: Who, target: Who, arm: Values, mods: Mods | None = None, **given: Values) -> Scene:
    """Make an attack that is in range and paid for. The scene that comes back says where it `hit`."""
    fight, book = s.fight, s.fight.book
    a = s.new(attacker=attacker, target=target, arm=arm, mods=mods or Mods(), **UNTOUCHED | given)
    a.tell("  {} attacks {} with {}", attacker, target, lambda: gear.name(a, arm))
    gear.set_unloaded(a, attacker, arm, fight.arms.reloads[arm])
    if book.listens("attacking", "attacked", "bewitched"):
        _declare(a)
    if made := a.only(no(a.off)):
        _roll(made)
        if hits := made.only(made.hit):
            _land(hits)
        book.fire("attack_over", made, made.target, made.attacker)
    book.fire("attack_made", a, attacker, a.target)
    return a


def _declare(a: Scene) -> None:
    """What comes before the dice. An interrupt cancels the attack only by making it impossible (ruling D24)."""
    book = a.fight.book
    book.fire("attacking", a, a.attacker, a.target)
    book.fire("attacked", a, a.target, a.attacker)
    if spell := a.only(both(a.fight.arms.spell[a.arm], no(a.off))):
        spell.put("off", book.wards_off(spell, spell.target, spell.attacker))
    if cut_in := a.only(a.answered):
        attacker, arms = cut_in.attacker, a.fight.arms
        armed = either(arms.spell[cut_in.arm], gear.usable(cut_in, attacker, cut_in.arm))
        still = both(state.alert(attacker), armed, in_range(cut_in, attacker, cut_in.target, cut_in.arm))
        cut_in.put("off", either(cut_in.off, no(still)))
    if a.rows.told and one(a.off):
        a.tell("  the attack comes to nothing")


def _roll(a: Scene) -> None:
    if by_will := a.only(a.fight.arms.by_will[a.arm]):
        mine = _attack_roll(by_will)
        theirs = rolls.trait_roll(by_will, by_will.target, by_will.attacker, "willpower", "defense")
        _settle(by_will, mine, rolls.contest(mine, theirs, needs="hit"))
    if aimed := a.only(no(a.fight.arms.by_will[a.arm])):
        _against_evasion(aimed)


def _attack_roll(a: Scene) -> Scene:
    arms, mods = a.fight.arms, a.mods
    mods.add(arms.nudge[a.arm], "training").add(arms.of_weapon("attack")[a.arm], "weapon")
    defence.grappling(mods, a.attacker, a.target)
    a.fight.book.modify(a, ("attacks_on_me",), a.target, a.attacker)
    skill, mental = plus(arms.skill[a.arm], a.extra_skill), arms.spell[a.arm]
    return rolls.prepare(a, a.attacker, a.target, "attack", skill, _ATTACK, a.mods, mental, a.forced)


def _against_evasion(a: Scene) -> None:
    fight, arms, target = a.fight, a.fight.arms, a.target
    floor: Values = POOR
    if (ranged := arms.ranged[a.arm]) is not False:
        gap = grid.gap(a.attacker, target)
        beyond = [both(ranged, gap > limit) for limit in (1, *(band[a.arm] for band in arms.bands))]
        floor = plus(POOR, *beyond, when(arms.of_weapon("entangles")[a.arm], 2))
        a.put("extra_value", plus(a.extra_value, -plus(*beyond[2:])))
    hidden = when(no(a.unseen_too), defence.concealment(a, target, a.attacker) - NOWHERE) + NOWHERE
    floor = fight.book.highest("fixed_value", a, target, a.attacker, most(floor, hidden))
    mine = _attack_roll(a)
    defenceless = either(state.unaware(a, target, a.attacker), state.helpless(target))
    shield_counts = no(arms.of_weapon("ignores_shields")[a.arm])
    theirs = defence.evasion(a.new(defenceless=defenceless), target, a.attacker, shield_counts)
    margin = rolls.contest(mine, theirs, floor, "total" if fight.has_blocks else "hit", defenceless)
    if a.rows.told and (one(defenceless) or one(floor) > one(rolls.total(theirs))):
        a.tell("  the fixed value, {}, is what must be reached", level_word(one(floor)))
    if (unseen := hidden > NOWHERE) is not False:
        unseen = both(unseen, margin >= 0, no(both(a.spotted, state.own_turn(a, a.attacker))))
    if blind := a.where(unseen, hidden=hidden, won=margin):
        throw = [Throw(blind.attacker, "concealment", fight.fudge, EVEN)]
        lost = blind.rows.chance.roll_together(throw, lambda dice: dice < blind.hidden)[0] < blind.hidden
        blind.tell(
            "  {} concealment {} the aim",
            lambda: level_word(one(blind.hidden)),
            "spoils" if one(lost) else "does not spoil",
        )
        left = when(no(lost), blind.won + 1) - 1
        margin = left if blind.rows is a.rows else blind.rows.paste(margin, left)
    _settle(a, mine, margin)


def _settle(a: Scene, mine: Scene, margin: Values) -> None:
    hit = margin >= 0
    a.put("margin", margin)
    a.put("hit", hit)
    if a.fight.has_blocks:
        a.put("total", rolls.total(mine))
    if a.fight.book.listens("attack_over", "attack_made"):
        a.put("missed", no(hit))
    a.tell("  {}", lambda: f"a hit, by {one(margin)}" if one(hit) else "a miss")


def _land(a: Scene) -> None:
    """A hit can still be Blocked or turned aside before its Effect Points are spent (ruling D2)."""
    book = a.fight.book
    if a.fight.has_blocks:
        book.fire("threatened", a, a.target, a.attacker, costing=False)
        guarding.block_if_wise(a)
        book.fire("threatened", a, a.target, a.attacker, costing=True)
    if book.listens("hit") and (unblocked := a.only(no(a.off))):
        book.fire("hit", unblocked, unblocked.target, unblocked.attacker)
    if a.off is not False:
        a.put("hit", no(a.off))
    if landed := a.only(no(a.off)):
        book.fire("hitting", landed, landed.attacker, landed.target)
        effects.strike(landed)
        book.fire("after_hit", landed, landed.attacker, landed.target)
