"""The policy that follows each character's `tactics`."""

from itertools import starmap

from worldwalker_sim.engine.batch import Who
from worldwalker_sim.engine.tables import Table, figure
from worldwalker_sim.engine.values import Values, anywhere, both, choose, either, no, when, wide
from worldwalker_sim.rulesets.common import aims
from ..model.sheet import Points, Weapon
from ..model.tactics import points_named
from ..rules.policy import Policy
from ..rules.setup import REACH, UP, Setup, last_target_of, target_of, total
from .choices import choices_for
from .targets import best_target, has_style, heeds_objective

#: A range penalty worse than this is a reason to leave cover, or to save a missile.
_TOLERABLE_PENALTY = 3
_BIDS = {"attack": "bid_attack", "fortitude": "bid_unconsciousness", "endurance": "bid_death"}


class Presets(Policy):
    def __init__(self, setup: Setup) -> None:
        self.setup, everyone = setup, setup.everyone
        self.tactics = tactics = setup.battle.tactics
        # Copies on one side choose alike.
        kinds = [(member.character, member.side) for member in setup.members]
        made = {kind: choices_for(setup, kinds.index(kind)) for kind in dict.fromkeys(kinds)}
        self.choices = choices = [made[kind] for kind in kinds]
        self.plans = plans = setup.plans
        self.grapplers = [
            at
            for at in everyone
            if tactics[at].maneuver == "immobilize" or "immobilize" in plans.open_to(at, "maneuver")
        ]
        purchases = (
            [each.points, *map(points_named, plans.open_to(at, "combat_points"))] for at, each in enumerate(choices)
        )
        self.buyers = {
            at: max(points.extra_attacks for points in own)
            for at, own in enumerate(purchases)
            if any(points.cost for points in own)
        }
        self.finishers = [at for at in everyone if tactics[at].finish_off]
        self.bids_on_attacks = any(tactics[at].bid_attack and s.warrior and s.mojo for at, s in enumerate(setup.sheets))
        self.goes_by_place = any(tactics[at].target == "focus fire" and setup.foes[at][1:] for at in everyone)
        self._bids = {purpose: Table(vars(each)[key] for each in tactics) for purpose, key in _BIDS.items()}
        lists = {each.knocks_out for each in choices}
        self._among = {names: Table(member.character in names for member in setup.members) for names in lists}

    def keeps_target(self, me: Who, foe: Who) -> Values:
        """Until it falls, or is dying. One who focuses fire looks again while it is out of reach."""
        setup, tactics = self.setup, self.tactics[me.index]
        worth_it = not tactics.finish_off or either(foe.get("state") == UP, no(foe.get("dying")))
        late = [at for at in setup.referee.late if at in aims.wanted(setup.battle.objective)]
        if wanted := [me.rows.who(at) for at in late if at in setup.foes[me.index]]:
            has_come = either(*(both(each.get("state") == UP, foe.index != each.index) for each in wanted))
            worth_it = both(worth_it, no(both(has_come, heeds_objective(setup, me))))
        if setup.spread_out and anywhere(focuses := has_style(setup, me, "focus fire")):
            is_busy = either(self._is_near(me, foe), me.get("shooting") > 0, me.get("covering") > 0)
            return both(worth_it, either(no(focuses), is_busy))
        return worth_it

    def new_target(self, me: Who, for_a_clear_shot: bool) -> Values:
        return best_target(self.setup, me, for_a_clear_shot)

    def stays_put(self, me: Who) -> Values:
        setup = self.setup
        hangs_back = aims.hangs_back(setup.members, setup.battle.objective, me.index) and heeds_objective(setup, me)
        return either(hangs_back, self._keeps_its_ground(me))

    def _keeps_its_ground(self, me: Who) -> Values:
        """Cover and high ground are kept while the target can be shot from there, or is on its way.

        A skirmisher lets its own attacker come even on open ground, since every yard is time to shoot.
        """
        setup, foe = self.setup, target_of(me)
        posted, missile = setup.on_its_ground(me), setup.sheets[me.index].missile
        shooting = missile is not None and both(me.get("shooting") > 0, no(setup.out_of_shots(me)))
        waits = either(posted, both(self._skirmishes(me), shooting, foe.get("target") == me.index))
        if not anywhere(waits):
            return False
        in_range = missile is not None and both(posted, shooting, setup.distance(me, foe) <= _fair_range(missile))
        return either(in_range, both(waits, self._is_coming(foe, me), no(setup.on_its_ground(foe))))

    def wanted_distance(self, me: Who) -> Values:
        missile = self.setup.sheets[me.index].missile
        if not missile:
            return REACH
        closing = self.setup.out_of_shots(me)
        if anywhere(keen := self._would_close(me)):
            closing = either(closing, both(keen, no(self._is_coming(last_target_of(me), me))))
        return choose(both(me.get("shooting") > 0, no(closing)), figure(missile.range), REACH)

    def stops_shooting(self, me: Who, distance: Values) -> Values:
        switches = self._yes_or_no(me, "switch_weapons", self._enough_left(me, self.choices[me.index].switches_from))
        return either(both(me.get("mobbed") > 0, switches), both(distance <= REACH, self._would_close(me)))

    def fires_into_melee(self, me: Who) -> Values:
        return self._yes_or_no(me, "fire_into_melee", self.choices[me.index].fire_into_melee)

    def joins_melee(self, me: Who) -> Values:
        sheet = self.setup.sheets[me.index]
        is_worth_the_walk = either(self._is_near(me, target_of(me)), no(self.setup.on_its_ground(me)))
        return both(sheet.sidearm or sheet.throws, is_worth_the_walk)

    def saves_shot(self, me: Who, distance: Values) -> Values:
        """With too few missiles to last until it is there, the long shots are the ones to leave out."""
        sheet = self.setup.sheets[me.index]
        if not (self._skirmishes(me) and sheet.shots and sheet.movement and sheet.missile):
            return False
        return both(distance > _fair_range(sheet.missile), total(me.get("shots")) * figure(sheet.movement) < distance)

    def quickdraws(self, me: Who) -> Values:
        return self._yes_or_no(me, "quickdraw", self.choices[me.index].quickdraw)

    def combat_points(self, me: Who) -> Points:
        def planned(part: str, usual: int) -> Values:
            return self.plans.of(me, "combat_points", lambda choice: vars(points_named(choice))[part], usual)

        return Points(*starmap(planned, vars(self.choices[me.index].points).items()))

    def grabs(self, me: Who, foe: Who) -> Values:
        return self._has_maneuver(me, "immobilize")

    def knocks_out(self, me: Who, foe: Who) -> Values:
        return self.plans.has(me, "maneuver", "knockout", foe.of(self._among[self.choices[me.index].knocks_out]))

    def calls_shot(self, me: Who) -> Values:
        return self._has_maneuver(me, "called shot")

    def bid(self, me: Who, purpose: str) -> Values:
        planned = self.plans.of(me, _BIDS[purpose], int, -1)
        return choose(planned < 0, me.of(self._bids[purpose]), planned)

    def rouses(self, me: Who) -> Values:
        return self._yes_or_no(me, "rouse", self.tactics[me.index].rouse)

    def described(self, index: int) -> str:
        tactics, points = self.tactics[index], self.choices[index].points
        is_usual = points.cost and not any(self.plans.chosen(index, "combat_points"))
        spending = [f"{points.each_round} combat points a round for {points.bought}"] if is_usual else []
        details = "; ".join([*tactics.changes, *spending])
        return f"{tactics.based_on} ({details})" if details else tactics.based_on

    def _yes_or_no(self, me: Who, key: str, usually: Values) -> Values:
        return self.plans.has(me, key, True, usually)

    def _has_maneuver(self, me: Who, maneuver: str) -> Values:
        return self.plans.has(me, "maneuver", maneuver, self.tactics[me.index].maneuver == maneuver)

    def _would_close(self, me: Who) -> Values:
        """Whether a shooter seeks close combat."""
        keeps_shooting = self.plans.chose(me, "switch_weapons", False)
        return both(self._enough_left(me, self.choices[me.index].closes_from), no(keeps_shooting))

    def _skirmishes(self, me: Who) -> bool:
        """Whether it lets a foe come and saves its missiles, rather than walk into range and shoot."""
        return self.tactics[me.index].based_on == "sensible"

    def _is_near(self, me: Who, foe: Who) -> Values:
        return self.setup.distance(me, foe) <= figure(self.setup.sheets[me.index].movement + REACH)

    def _is_coming(self, foe: Who, me: Who) -> Values:
        """Whether the foe is on its way to where this one stands, to fight hand to hand."""
        is_bound_here = self.setup.distance(last_target_of(foe), me) == 0
        return both(is_bound_here, foe.of(self.setup.mobile), no(foe.get("shooting")))

    def _enough_left(self, me: Who, least_left: int | None) -> Values:
        """Whether its foes can take this much more damage, so that a change of weapon has time to pay."""
        if not least_left:
            return least_left is not None
        foes = [me.rows.who(index) for index in self.setup.foes[me.index]]
        left = (wide(when(foe.get("state") == UP, total(foe.get("verve"), foe.get("survival")))) for foe in foes)
        return sum(left) >= figure(least_left)


def _fair_range(missile: Weapon) -> Values:
    return figure(missile.range * (_TOLERABLE_PENALTY + 1))
