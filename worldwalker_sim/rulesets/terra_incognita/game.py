"""A scenario as the engine plays it: the order of a round, and when a fight is over."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial, reduce

from worldwalker_sim.engine.batch import DRAW, OPEN, STALEMATE, Rows
from worldwalker_sim.engine.game import WOUNDED, Ending, Game, Summary, WhatIf
from worldwalker_sim.engine.values import (
    Values,
    anywhere,
    both,
    choose,
    either,
    least,
    most,
    no,
    one,
    plus,
    times,
    when,
)
from worldwalker_sim.rulesets.terra_incognita import summary as summaries
from worldwalker_sim.rulesets.terra_incognita.model import track
from worldwalker_sim.rulesets.terra_incognita.model.battle import Battle
from worldwalker_sim.rulesets.terra_incognita.model.ladder import CALLED_PARTS, CRITICAL, word
from worldwalker_sim.rulesets.terra_incognita.rules import attacks
from worldwalker_sim.rulesets.terra_incognita.rules.attacks import CLOSE, MOVE, Plan
from worldwalker_sim.rulesets.terra_incognita.rules.declaring import Declaring
from worldwalker_sim.rulesets.terra_incognita.rules.field import Field, Order
from worldwalker_sim.rulesets.terra_incognita.rules.hits import Hits
from worldwalker_sim.rulesets.terra_incognita.rules.melee import Melee
from worldwalker_sim.rulesets.terra_incognita.rules.shooting import Shooting

_TAKING_ZERO = (
    "Sensible fighters take 0 when that beats rolling, which makes the better one far surer to win. "
    "If your table always rolls, add --set rules.taking_zero=no."
)


class TerraGame(Game):
    harm_levels = ("Unhurt", *track.WOUNDS[track.SCRATCH :])
    endings = ("wounds",)

    def __init__(self, battle: Battle) -> None:
        self.members, self.sides, self.max_rounds = battle.members, battle.sides, battle.max_rounds
        sides, cast = [member.side for member in self.members], battle.fighters
        self.field = field = Field(cast, sides, battle.formation, battle)
        self.columns = field.columns
        self.house_rules = battle.house_rules
        self.notes: list[str] = [note for each in field.kinds for note in battle.cautions[each.name]]
        if field.rules.taking_zero and any(fighter.tactics.take_zero == "best" for fighter in field.kinds):
            self.notes.append(_TAKING_ZERO)
        is_guessed = not field.formation.is_stated or field.distance <= CLOSE
        if is_guessed and any(fighter.weapon.range for fighter in field.kinds):
            self.notes.append(f"The shooting starts at {field.distance} m. For a longer range, add --set distance=30.")
        if field.vehicle.any:
            self.notes.append("For a vehicle, read Hurt as Damaged, Incapacitated as inoperable, and worse as wrecked.")
        self.what_ifs = self._what_ifs()

        hits = Hits(field)
        self._declaring, self._melee, self._shooting = Declaring(field), Melee(field, hits), Shooting(field, hits)
        self._teams = [[i for i in field.by_name if sides[i] == side] for side in range(len(self.sides))]
        #: The quickest of each side, in order of name.
        leaders = [max(team, key=lambda index: attacks.initiative(cast[index])) for team in self._teams]
        self._leaders = sorted(leaders, key=lambda index: self.members[index].roller)
        self.copies = field.formation.copies
        self._in_turns = field.rules.melee_pacing == "alternating"
        turns: list[Callable[[Rows], None]] = [partial(self._turn, place) for place in range(len(self.sides))]
        self.steps = turns if self._in_turns else [self._round]

    def begin(self, rows: Rows) -> None:
        self.field.formation.draw(rows)
        self._settle(rows)
        if not self._anyone_can_be_hurt():
            rows.tell("Nobody here can wound anybody.")
            rows.open().end(STALEMATE)
        elif self._in_turns or self._shooting.order_matters:
            self._order_the_sides(rows)

    def _round(self, rows: Rows) -> None:
        """All declare, then all roll with the penalties they began with, so two fighters can drop each other."""
        self._act(rows, self.field.by_name, self._melee.simultaneous)
        self._end_round(rows)
        self._settle(rows)

    def _turn(self, place: int, rows: Rows) -> None:
        for team in self._teams:
            if own := rows.only(rows.who(team[0]).get("turn") == place):
                self._act(own, team, self._melee.in_turn)
        if place == len(self._teams) - 1:
            self._end_round(rows)
        self._settle(rows)

    def _act(self, rows: Rows, acting: Sequence[int], melee: Callable[[Rows, Sequence[Order]], None]) -> None:
        orders = self._declaring.orders(rows, acting)
        self._shooting.play(rows, orders, acting)
        melee(rows, orders)
        self._move(rows, [order for order in orders if anywhere(order.action == MOVE)])

    def _move(self, rows: Rows, orders: Sequence[Order]) -> None:
        """Each closes on where its target stood, to within a metre."""
        field, steps = self.field, []
        for order in orders:
            stride = field.fighters[order.who.index].stride(field.rules.pace)
            gap = field.gap(order.who, rows.who(order.target))
            steps.append(when(both(order.action == MOVE, field.standing(order.who)), least(most(gap - 1, 0), stride)))
        for order, metres in zip(orders, steps, strict=True):
            order.who.add("advanced", metres)
            if rows.told and anywhere(metres):
                rows.tell("{} moves {} m toward {}.", order.who, metres, rows.who(order.target))

    def _end_round(self, rows: Rows) -> None:
        for index in self.field.everyone:
            rows.who(index).set("unaware", 0)

    def _settle(self, rows: Rows) -> None:
        up = [reduce(either, (self.field.standing(rows.who(i)) for i in team), False) for team in self._teams]
        left, last = plus(*up), plus(*(when(standing, side) for side, standing in enumerate(up)))
        rows.end(choose(left > 1, OPEN, choose(left == 1, last, DRAW)))

    def _order_the_sides(self, rows: Rows) -> None:
        """By lot; or with alternating turns by initiative, which the quickest of each side rolls once for the fight."""
        field, leaders = self.field, [rows.who(index) for index in self._leaders]
        scores = rows.chance.shuffle(leaders, "initiative tie")
        for number, leader in enumerate(leaders if self._in_turns else ()):
            roll = plus(attacks.initiative(field.fighters[leader.index]), field.roll(leader, "initiative"))
            rows.tell("{} rolls initiative: {}.", leader, word(one(roll)) if rows.told else "")
            scores[number] = plus(times(roll, len(leaders)), scores[number])
        for leader, score in zip(leaders, scores, strict=True):
            side, turn = field.sides[leader.index], plus(*(other > score for other in scores))
            for index in self._teams[side]:
                rows.who(index).set("turn", turn)
            rows.only(both(self._in_turns, turn == 0)).tell("{} will go first.", self.sides[side])

    def _anyone_can_be_hurt(self) -> bool:
        """False only when even the best imaginable hit marks nothing."""
        field = self.field
        foes = {(field.fighters[own], field.fighters[foe]) for own in field.everyone for foe in field.foes[own]}
        for fighter, foe in foes:
            by_hand = None if fighter.sheet.vehicle else fighter.hand_weapon
            for weapon in filter(None, (fighter.gun, fighter.missile, by_hand)):
                mode = max(weapon.modes(field.rules.selective_fire), key=lambda mode: mode.odf)
                called = fighter.tactics.called != "never"
                plan = Plan(attacks.FIGHT, fighter, weapon, mode, next(iter(CALLED_PARTS)) * called)
                margin = max(
                    attacks.widest_margin(fighter, weapon, foe, field.rules), CRITICAL if fighter.fudge_points else 0
                )
                luck = field.rules.fudge_dice * field.rules.damage_die
                if attacks.wound(plan, foe, margin, field.rules, luck) >= track.SCRATCH:
                    return True
        return False

    def fates(self, rows: Rows) -> Sequence[Values]:
        return [when(no(self.field.standing(rows.who(index))), WOUNDED) for index in self.field.everyone]

    def ending(self, rows: Rows) -> Ending:
        worst = [self.field.worst(rows.who(index).get("wounds")) for index in self.field.everyone]
        return Ending(
            harm=[most(level - track.GRAZE, 0) for level in worst],
            fate=self.fates(rows),
            dead=[level >= track.NEAR_DEATH for level in worst],
        )

    def summary(self, member: int) -> Summary:
        return summaries.summary(self.field.fighters[member])

    def _what_ifs(self) -> list[WhatIf]:
        ours = {member.character for member in self.members if member.side == 0}
        foes = {member.character for member in self.members if member.side > 0}
        if ours & foes:
            return []
        # Focus fire is no help here: it leaves the others free to shoot, and to join the melee unopposed.
        ruthless = {"based_on": "sensible", "target": "most dangerous"}
        return [
            WhatIf(label, {f"characters.{name}.{key}": value for name in sorted(names)})
            for label, names, key, value in (
                ("Foes play dumb", foes, "tactics", "plain"),
                ("Foes play ruthless", foes, "tactics", ruthless),
                ("Foes get surprise", ours, "start.unaware", True),
            )
        ]
