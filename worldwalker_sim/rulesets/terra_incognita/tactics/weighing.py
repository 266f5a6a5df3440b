"""The best declaration in one situation.

Where a tactic says `best`, each allowed choice is weighed by the exact odds of what it would do to this target.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from ..model import ladder
from ..model.gear import SINGLE, Mode, Weapon, protection
from ..model.house_rules import HouseRules
from ..model.sheet import Sheet
from ..model.track import HURT
from ..rules import attacks
from ..rules.attacks import (
    AIM,
    FIGHT,
    LONGEST_AIM,
    MOVE,
    PLUS_FOUR,
    RELOAD,
    ROLL,
    SHOOT,
    TAKE_ZERO,
    THROW,
    WAIT,
    Declaration,
    Spread,
)

#: How far each wound, from none to Near Death, goes toward beating a foe.
WORTH = (0.0, 0.0, 0.07, 0.35, 0.6, 1.0, 1.0)
#: A Fudge Point is kept unless it adds this much.
_POINT_WORTH = 0.15
#: A shot worth less than this for each round that it takes is not worth standing still for.
_FUTILE = 0.02
#: Nobody chooses to aim when a wound is likelier than this to spoil it.
_LIKELY = 0.75


@dataclass(frozen=True)
class Situation:
    """All that a choice depends on."""

    foe: Sheet
    penalty: int
    foe_penalty: int
    #: How many more foes it can expect to face hand to hand than one; negative when that is the foe's trouble.
    outnumbered: int
    #: Whether only its own side can shoot, so that the foes must come to it.
    outguns: bool
    close: bool
    gun_difficulty: int
    #: Impossible when there is nothing left to throw.
    missile_difficulty: int
    #: The most bullets that the gun could fire now in one of its modes.
    bullets: int
    can_reload: bool
    aimed: int
    #: Foes still standing, counted up to three.
    crowd: int
    has_points: bool
    foe_has_points: bool
    #: The difficulty of the foe's shot at this fighter; Impossible when it has none to make.
    under_fire: int
    #: The rounds that it would take to reach a foe with a gun; 0 when there is no such charge to weigh.
    charge: int


class Weighing:
    """Chooses for every fighter of one scenario, and remembers what it has weighed."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self._worth = cache(self._hit_worth)
        self._best_blow = cache(self._choose_blow)
        self._best_shot = cache(self._choose_shot)
        self._spoils_aim = cache(self._chance_to_hurt)

    def best(self, fighter: Sheet, now: Situation) -> Declaration:
        ranged = [*self._with_gun(fighter, now), *self._with_missile(fighter, now)]
        blow = None
        if now.close and not fighter.vehicle:
            blow = self._blow(fighter, now)
        closing = Declaration(WAIT if now.close else MOVE, fighter, fighter.hand_weapon)
        if fighter.tactics.based_on == "plain":
            return ranged[0][1] if ranged else blow[1] if blow else closing
        if now.charge and self._outfights(fighter, now):
            ranged.append((self._blow(fighter, now)[0] / (1 + now.charge), closing))
        if now.outguns and not fighter.weapon.range:
            closing = replace(closing, action=WAIT)
        rate, declared = max([*ranged, *([blow] if blow else [])], key=lambda choice: choice[0], default=(0, closing))
        return closing if rate < _FUTILE and not now.close and fighter.stride(self.rules.pace) else declared

    def worth_of_a_blow(self, fighter: Sheet, foe: Sheet) -> float:
        """When both are unhurt, and the foe has a second attacker to face."""
        blow = Declaration(FIGHT, fighter, fighter.hand_weapon)
        return self._exchange(blow, foe, 0, attacks.outnumbered(2), foe_can_buy=False)[0]

    def worth_of_a_shot(self, fighter: Sheet, weapon: Weapon, foe: Sheet, difficulty: int) -> float:
        modes = weapon.modes(self.rules.selective_fire)
        return self._best_shot(fighter, weapon, modes, foe, foe.conspicuousness - difficulty, 1, False)[0]

    def _outfights(self, fighter: Sheet, now: Situation) -> bool:
        basic = Declaration(FIGHT, fighter, fighter.hand_weapon)
        own, other = self._standings(basic, now.foe, now.penalty - max(now.outnumbered, 0), now.foe_penalty)
        return own > other

    def _blow(self, fighter: Sheet, now: Situation) -> tuple[float, Declaration]:
        penalties = now.penalty - max(now.outnumbered, 0), now.foe_penalty + min(now.outnumbered, 0)
        return self._best_blow(fighter, now.foe, *penalties, now.has_points, now.foe_has_points)

    def _with_gun(self, fighter: Sheet, now: Situation) -> Iterator[tuple[float, Declaration]]:
        """Each thing that the gun can do, with its worth for each round that it takes."""
        gun = fighter.gun
        if gun is None or now.gun_difficulty == ladder.IMPOSSIBLE:
            return
        modes = gun.modes(self.rules.selective_fire)
        asked = tuple(mode for mode in modes if mode.name == fighter.tactics.fire)
        wanted = modes if fighter.tactics.fire == "best" else asked or modes[:1]
        # The last few rounds of the ammunition are fired in whatever mode they allow.
        ready = tuple(mode for mode in (wanted if now.can_reload else wanted + modes) if mode.bullets <= now.bullets)
        ready = ready if fighter.tactics.fire == "best" else ready[:1]
        edge = now.penalty + now.foe.conspicuousness - now.gun_difficulty
        if not ready:
            if now.can_reload:
                worth, _ = self._best_shot(fighter, gun, wanted, now.foe, edge, now.crowd, False)
                yield worth / (1 + gun.reload_rounds), Declaration(RELOAD, fighter, gun)
            return
        aims = (0, 1, LONGEST_AIM) if fighter.tactics.aim == "best" else (int(fighter.tactics.aim),)
        # A foe who is outnumbered has others to shoot at.
        spoiled = now.outnumbered >= 0 and self._spoils_aim(now.foe, fighter, now.foe_penalty, now.under_fire) > _LIKELY
        aims = aims[:1] if spoiled else aims
        for rounds in sorted({max(aim, now.aimed) for aim in aims}):
            aimed = edge + attacks.aim_bonus(fighter, rounds)
            worth, shot = self._best_shot(fighter, gun, ready, now.foe, aimed, now.crowd, now.has_points)
            yield worth / (1 + rounds - now.aimed), shot if rounds == now.aimed else Declaration(AIM, fighter, gun)

    def _chance_to_hurt(self, shooter: Sheet, target: Sheet, penalty: int, difficulty: int) -> float:
        """That its best shot without aiming leaves the target Hurt or worse."""
        if shooter.gun is None or difficulty == ladder.IMPOSSIBLE:
            return 0
        edge, modes = penalty + target.conspicuousness - difficulty, shooter.gun.modes(self.rules.selective_fire)
        _, shot = self._best_shot(shooter, shooter.gun, modes, target, edge, 1, False)
        hits = self._shot_hits(shot, edge)
        return sum(chance for by, chance in hits if attacks.blow(shot, target, by, self.rules).wound >= HURT)

    def _with_missile(self, fighter: Sheet, now: Situation) -> Iterator[tuple[float, Declaration]]:
        if fighter.missile and now.missile_difficulty != ladder.IMPOSSIBLE:
            edge = now.penalty + now.foe.conspicuousness - now.missile_difficulty
            yield self._best_shot(fighter, fighter.missile, (SINGLE,), now.foe, edge, now.crowd, now.has_points)

    def _choose_shot(
        self, fighter: Sheet, weapon: Weapon, modes: tuple[Mode, ...], foe: Sheet, edge: int, crowd: int, can_buy: bool
    ) -> tuple[float, Declaration]:
        def worth(declared: Declaration) -> float:
            each = self._expected(declared, foe, self._shot_hits(declared, edge))
            return each * (crowd if weapon.radius else min(crowd, declared.mode.targets)) - _price(declared)

        action = THROW if weapon.thrown else SHOOT
        plain = (Declaration(action, fighter, weapon, mode) for mode in modes)
        declarations = [declared for each in plain for declared in self._ways(each, foe, can_buy)]
        return max(((round(worth(declared), 9), declared) for declared in declarations), key=lambda choice: choice[0])

    def _choose_blow(
        self, fighter: Sheet, foe: Sheet, penalty: int, foe_penalty: int, can_buy: bool, foe_can_buy: bool
    ) -> tuple[float, Declaration]:
        """One roll is both attack and defense, so the best blow has the largest share of the harm done either way."""
        declarations = list(self._ways(Declaration(FIGHT, fighter, fighter.hand_weapon), foe, can_buy))
        if fighter.tactics.take_zero == "best":
            # Only one who is ahead takes 0, or two could tie for ever; and not when the foe can buy the lead.
            leads = ((declared, self._standings(declared, foe, penalty, foe_penalty)) for declared in declarations)
            is_sure = ((declared, own > other and not foe_can_buy) for declared, (own, other) in leads)
            declarations = [declared for declared, sure in is_sure if sure or declared.dice != TAKE_ZERO]
        if len(declarations) == 1 and fighter.tactics.based_on == "plain":
            return 0, declarations[0]
        weighed = [(self._exchange(each, foe, penalty, foe_penalty, foe_can_buy), each) for each in declarations]
        (dealt, _), best = max(weighed, key=lambda choice: round(choice[0][1] - _price(choice[1]), 9))
        return dealt, best

    def _standings(self, declared: Declaration, foe: Sheet, penalty: int, foe_penalty: int) -> tuple[int, int]:
        """The results that the two would have without dice."""
        turns = self.rules.melee_pacing == "alternating"
        guard = attacks.parry(foe) if turns else foe.skill(foe.hand_weapon)
        other = guard + foe_penalty + attacks.melee_edge(foe, declared.fighter, self.rules)
        own = declared.skill + penalty + attacks.melee_edge(declared.fighter, foe, self.rules)
        return own, ladder.POOR if foe.vehicle else other

    def _exchange(
        self, declared: Declaration, foe: Sheet, penalty: int, foe_penalty: int, foe_can_buy: bool
    ) -> tuple[float, float]:
        """The harm that a blow deals to a foe who makes a basic attack, and how good a trade that is."""
        fighter, turns = declared.fighter, self.rules.melee_pacing == "alternating"
        answer = Declaration(FIGHT, foe, foe.hand_weapon)
        own, other = self._standings(declared, foe, penalty, foe_penalty)
        needed, foe_needs = attacks.least_hit(fighter, foe), attacks.least_hit(foe, fighter)
        habit = foe.tactics.take_zero if self.rules.taking_zero else "never"
        is_ahead = habit == "best" and other > own + ladder.CALLED_PARTS.get(declared.called, 0) and not turns
        foe_dice = TAKE_ZERO if foe.vehicle or habit == "always" or is_ahead else ROLL
        # A foe who could buy a +4 is taken to do so half the time.
        throws = [foe_dice, PLUS_FOUR] if foe_can_buy and not turns else [foe_dice]
        mine = attacks.results(own, self.rules, declared.dice)
        each_way = (attacks.results(other, self.rules, dice) for dice in throws)
        theirs = [(result, chance / len(throws)) for results in each_way for result, chance in results]
        dealt = self._expected(declared, foe, attacks.melee_hits(mine, theirs, needed, not foe.vehicle))
        if turns or foe.gun or foe.vehicle:
            return dealt, dealt
        taken = self._expected(answer, fighter, attacks.melee_hits(theirs, mine, foe_needs))
        # The small term tells apart blows that are all perfectly safe, and keeps a fighter from stalling.
        return dealt, dealt / (dealt + taken + _FUTILE)

    def _shot_hits(self, shot: Declaration, edge: int) -> Spread:
        """`edge` is all that is added to the skill, less the difficulty."""
        return attacks.shot_hits(attacks.results(shot.skill + edge, self.rules, shot.dice))

    def _expected(self, declared: Declaration, foe: Sheet, hits: Spread) -> float:
        return sum(chance * self._worth(declared, foe, margin) for margin, chance in hits)

    def _hit_worth(self, declared: Declaration, foe: Sheet, margin: int) -> float:
        return WORTH[attacks.blow(declared, foe, margin, self.rules).wound]

    def _ways(self, basic: Declaration, foe: Sheet, has_points: bool) -> Iterator[Declaration]:
        """Each way that the fighter's tactics allow of making an attack, the plainest first."""
        tactics = basic.fighter.tactics
        # The payoff of a called attack does not grow with its penalty, so the best is always one of the easiest.
        best = ("leg",) if tactics.spare else ("", "torso")
        parts = {"best": best, "never": ("",)}.get(tactics.called, (tactics.called,))
        armored = protection(foe.armor, gas=basic.weapon.gas) > 0
        payoffs = {"ignore armor": (True,), "raise wound": (False,)}.get(tactics.payoff, (False, True)[: 1 + armored])
        habit = tactics.take_zero if self.rules.taking_zero else "never"
        throws = {"best": [ROLL, TAKE_ZERO], "never": [ROLL], "always": [TAKE_ZERO]}[habit]
        basic = replace(basic, spare=tactics.spare, any_part=tactics.called == "best")
        for dice in throws + [PLUS_FOUR] * (has_points and "plus four" in tactics.spend):
            for part in parts if basic.parts else ("",):
                for past_armor in payoffs if part else (False,):
                    yield replace(basic, called=part, past_armor=past_armor, dice=dice)


def _price(declared: Declaration) -> float:
    return _POINT_WORTH if declared.dice == PLUS_FOUR else 0
