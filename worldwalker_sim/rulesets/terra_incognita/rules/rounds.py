"""The order of play: who goes first, the parts of a round, and when a fight is over."""

from collections.abc import Callable, Sequence
from functools import partial

from worldwalker_sim.engine.batch import STALEMATE, Rows
from worldwalker_sim.engine.flow import untraced
from worldwalker_sim.engine.game import FLED, Step
from worldwalker_sim.engine.tables import figure
from worldwalker_sim.engine.values import anywhere, both, least, most, one, plus, times, when
from ..model import track
from ..model.ladder import CALLED_PARTS, CRITICAL, word
from . import attacks
from .attacks import MOVE, Declaration
from .declaring import Declaring
from .melee import Melee
from .policy import Order
from .rolls import roll
from .setup import Setup
from .shooting import Shooting
from .wounding import Wounding


class Rounds:
    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self._declaring, wounding = Declaring(setup), Wounding(setup)
        self._melee, self._shooting = Melee(setup, wounding), Shooting(setup, wounding)
        #: The quickest of each side, in order of name.
        leaders = [max(team, key=lambda index: attacks.initiative(setup.fighters[index])) for team in setup.teams]
        self._leaders = sorted(leaders, key=lambda index: setup.battle.members[index].roller)
        self._in_turns = setup.rules.melee_pacing == "alternating"
        turns: list[Step] = [partial(self._turn, place) for place in range(len(setup.teams))]
        self.steps = turns if self._in_turns else [self._round]
        if setup.referee.counts_rounds:
            self.steps.insert(0, self._begin_round)

    def begin(self, rows: Rows) -> None:
        self.setup.formation.draw(rows)
        self._settle(rows)
        with untraced():
            can_be_hurt = self.setup.referee.objective.survive or self._anyone_can_be_hurt()
        if not can_be_hurt:
            rows.tell("Nobody here can wound anybody.")
            rows.open().end(STALEMATE)
        elif self._in_turns or self._shooting.order_matters:
            self._order_the_sides(rows)

    def _begin_round(self, rows: Rows) -> None:
        for who in self.setup.referee.begin_round(rows, self.setup.fates):
            who.set("away", 0)

    def _round(self, rows: Rows) -> None:
        """All declare, then all roll with the penalties they began with, so two fighters can drop each other."""
        self._act(rows, self.setup.by_name, self._melee.simultaneous)
        self._end_round(rows)
        self._settle(rows, ends_round=True)

    def _turn(self, place: int, rows: Rows) -> None:
        for team in self.setup.teams:
            if own := rows.only(rows.who(team[0]).get("turn") == place):
                self._act(own, team, self._melee.in_turn)
        if is_last := place == len(self.setup.teams) - 1:
            self._end_round(rows)
        self._settle(rows, ends_round=is_last)

    def _act(self, rows: Rows, acting: Sequence[int], melee: Callable[[Rows, Sequence[Order]], None]) -> None:
        orders = self._declaring.orders(rows, acting)
        self._shooting.play(rows, orders, acting)
        melee(rows, orders)
        self._move(rows, [order for order in orders if anywhere(order.action == MOVE)])

    def _move(self, rows: Rows, orders: Sequence[Order]) -> None:
        """Each closes on where its target stood, to within a metre."""
        setup, steps = self.setup, []
        for order in orders:
            stride = figure(setup.fighters[order.who.index].stride(setup.rules.pace))
            gap = setup.gap(order.who, order.foe)
            steps.append(when(both(order.action == MOVE, setup.standing(order.who)), least(most(gap - 1, 0), stride)))
        for order, metres in zip(orders, steps, strict=True):
            order.who.add("advanced", metres)
            if rows.told and anywhere(metres):
                rows.tell("{} moves {} m toward {}.", order.who, metres, order.foe)

    def _end_round(self, rows: Rows) -> None:
        for index in self.setup.everyone:
            rows.who(index).set("unaware", 0)

    def _settle(self, rows: Rows, ends_round: bool = False) -> None:
        setup = self.setup
        for who in setup.referee.fleeing(rows, setup.fates, setup.battle.sides, ends_round):
            who.set("away", FLED)
        rows.end(setup.referee.result(rows, setup.fates(rows), ends_round))

    def _order_the_sides(self, rows: Rows) -> None:
        """By lot; or with alternating turns by initiative, which the quickest of each side rolls once for the fight."""
        setup, leaders = self.setup, [rows.who(index) for index in self._leaders]
        scores = rows.chance.shuffle(leaders, "initiative tie")
        for number, leader in enumerate(leaders if self._in_turns else ()):
            quickness = plus(
                figure(attacks.initiative(setup.fighters[leader.index])), roll(leader, "initiative", setup.rules)
            )
            rows.tell("{} rolls initiative: {}.", leader, word(one(quickness)) if rows.told else "")
            scores[number] = plus(times(quickness, len(leaders)), scores[number])
        for leader, score in zip(leaders, scores, strict=True):
            side, turn = setup.sides[leader.index], plus(*(other > score for other in scores))
            for index in self.setup.teams[side]:
                rows.who(index).set("turn", turn)
            rows.only(both(self._in_turns, turn == 0)).tell("{} will go first.", setup.battle.sides[side])

    def _anyone_can_be_hurt(self) -> bool:
        """False only when even the best imaginable hit marks nothing."""
        setup = self.setup
        fighters, may_call = setup.fighters, setup.policy.may_call_attacks
        foes = {(fighters[own], may_call(own), fighters[foe]) for own in setup.everyone for foe in setup.foes[own]}
        for fighter, called, foe in foes:
            by_hand = None if fighter.vehicle else fighter.hand_weapon
            for weapon in filter(None, (fighter.gun, fighter.missile, by_hand)):
                mode = max(weapon.modes(setup.rules.selective_fire), key=lambda mode: mode.odf)
                declared = Declaration(attacks.FIGHT, fighter, weapon, mode, next(iter(CALLED_PARTS)) * called)
                bought = CRITICAL if fighter.fudge_points else 0
                margin = max(attacks.widest_margin(fighter, weapon, foe, setup.rules), bought)
                luck = setup.rules.fudge_dice * setup.rules.damage_die
                if attacks.blow(declared, foe, margin, setup.rules, luck).wound >= track.SCRATCH:
                    return True
        return False
