"""One scenario compiled: the order of a round, how a fight ends, and what a result says of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce

from worldwalker_sim.engine.batch import DRAW, OPEN, STALEMATE, Rows, Who
from worldwalker_sim.engine.game import WOUNDED, Ending, Game, Summary
from worldwalker_sim.engine.values import Values, both, either, most, plus, when
from worldwalker_sim.rulesets.gods_and_monsters import summary as describing
from worldwalker_sim.rulesets.gods_and_monsters.model import tables
from worldwalker_sim.rulesets.gods_and_monsters.model.battle import Battle
from worldwalker_sim.rulesets.gods_and_monsters.rules import actions, attacks, holds, injuries, surprise, targets
from worldwalker_sim.rulesets.gods_and_monsters.rules.field import DEAD, PASSING, SEMI_CONSCIOUS, UP, Field
from worldwalker_sim.rulesets.gods_and_monsters.rules.rolls import D20, roll_amount
from worldwalker_sim.rulesets.gods_and_monsters.tactics import plan_for

Step = Callable[[Rows], None]
HARM = ("Unhurt", "Verve lost", "Survival lost", "Injured", "Semi-conscious", "Unconscious", "Dying", "Dead")


class Conflict(Game):
    harm_levels = HARM
    endings = ("unconsciousness", "death")
    rolled_under = (D20,)

    def __init__(self, battle: Battle) -> None:
        self.sides, self.max_rounds = battle.sides, battle.max_rounds
        self.members = battle.members
        sheets, formation, plans = battle.sheets, battle.formation, {}
        self.copies = formation.copies
        for name, side in dict.fromkeys((member.character, member.side) for member in self.members):
            everyone = [self.members[index] for index in formation.present]
            foes = {other.character: sheets[other.character] for other in everyone if other.side != side}
            band = [other.character for other in everyone if other.side == side]
            band.remove(name)
            tactics, friends = battle.tactics[name], [sheets[friend] for friend in band]
            plans[name, side] = plan_for(tactics, sheets[name], foes, friends, formation.distance)
        self.field = Field(
            self.members,
            [sheets[member.character] for member in self.members],
            [plans[member.character, member.side] for member in self.members],
            battle.rules,
            formation,
        )
        self.columns = self.field.columns()
        self.steps = list(self._round())
        self.house_rules = battle.house_rules
        self.notes = describing.notes(self.field)
        self.what_ifs = describing.what_ifs(battle)

    def _round(self) -> Iterator[Step]:
        """The steps of a round, without those that nobody here has a use for."""
        field, everyone = self.field, self.field.everyone
        cast = [(at, field.sheets[at], field.plans[at]) for at in everyone]
        shaken = [at for at, sheet, plan in cast if sheet.surprise != "none" or not sheet.drawn or sheet.sidearm]
        yield from (partial(surprise.recover, field, at) for at in shaken)
        yield from (partial(targets.keep_or_choose, field, at) for at in everyone if len(field.foes[at]) > 1)
        if field.spread_out:
            yield partial(targets.move, field)
        if field.missiles:
            yield partial(targets.engage, field)
        for at, sheet, plan in cast:
            if at in shaken or field.spread_out or field.grapplers or sheet.immobilized or plan.points.cost:
                yield partial(actions.declare, field, at)
        yield from (partial(attacks.free_attack, field, at) for at, sheet, _ in cast if sheet.covering)
        for at, sheet, plan in cast:
            yield from (partial(attacks.act, field, at, n) for n in range(sheet.attacks + plan.points.extra_attacks))
        yield from (partial(holds.struggle, field, at) for at in field.grapplers)
        yield from (partial(injuries.settle, field, at) for at in everyone)
        yield self._end_round

    def begin(self, rows: Rows) -> None:
        if self.field.uses_places:
            self.field.formation.draw(rows)
        for index, sheet in enumerate(self.field.sheets):
            me = rows.who(index)
            for _ in range(sheet.nights_of_rest):
                injuries.rest(self.field, me)
            if sheet.survival.sides and sheet.start_survival is None:
                me.set("survival", rolled := roll_amount(me, "survival", sheet.survival))
                rows.tell("{} rolls {} for survival: {}.", me, str(sheet.survival), rolled)
        surprise.notice(self.field, rows)
        if self._harmless():
            rows.tell("Nobody can hit anybody.")
            rows.end(STALEMATE)

    def _harmless(self) -> bool:
        """Whether no attack can ever land. When in doubt it says no, and the fight runs to its last round."""
        field = self.field
        if field.grapplers or any(plan.bid_attack for plan in field.plans):
            return False
        if any(s.missile or s.covering or s.immobilized or not s.defending or not s.drawn for s in field.sheets):
            return False
        easiest = [s.defense - s.one_foe_defense - tables.UNAWARE_TARGET * (s.surprise != "none") for s in field.sheets]
        return all(
            tables.TO_HIT + sheet.close.attack + sheet.attack_from_ground <= min(easiest[foe] for foe in foes)
            for sheet, foes in zip(field.sheets, field.foes, strict=True)
        )

    def _end_round(self, rows: Rows) -> None:
        holds.settle(self.field, rows)
        standing: list[Values] = [False] * len(self.sides)
        for index, member in enumerate(self.members):
            me = rows.who(index)
            standing[member.side] = either(standing[member.side], me.get("state") == UP)
            surprise.thaw(me)
            for column in (*PASSING, "covering"):
                me.set(column, 0)
        left = plus(*standing)
        winner = plus(*(when(up, side) for side, up in enumerate(standing)))
        rows.end(plus(when(left > 1, OPEN), when(left == 1, winner), when(left == 0, DRAW)))

    def fates(self, rows: Rows) -> Sequence[Values]:
        return [when(rows.who(index).get("state") != UP, WOUNDED) for index in range(len(self.members))]

    def ending(self, rows: Rows) -> Ending:
        everyone = [rows.who(index) for index in range(len(self.members))]
        fates = self.fates(rows)
        dead = [who.get("dying") > 0 for who in everyone]
        fatal = reduce(either, (both(fate == WOUNDED, dying) for fate, dying in zip(fates, dead, strict=True)))
        return Ending([self._harm(who) for who in everyone], fates, dead, plus(fatal))

    def _harm(self, who: Who) -> Values:
        sheet, state = self.field.sheets[who.index], who.get("state")
        bled = who.get("bled") > 0 if sheet.survival.sides else who.get("survival") < sheet.survival.bonus
        signs = (
            who.get("verve") < sheet.verve,
            bled,
            who.get("injuries") > 0,
            state == SEMI_CONSCIOUS,
            state > SEMI_CONSCIOUS,
            who.get("dying") > 0,
            state == DEAD,
        )
        return reduce(most, (when(sign, level) for level, sign in enumerate(signs, 1)))

    def summary(self, member: int) -> Summary:
        return describing.summary(self.field.sheets[member], self.field.plans[member])
