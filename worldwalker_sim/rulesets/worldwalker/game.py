"""A Worldwalker scenario, compiled for the engine."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial

import numpy as np

from worldwalker_sim.engine.batch import STALEMATE, Rows, Who
from worldwalker_sim.engine.formation import by_name
from worldwalker_sim.engine.game import Ending, Game, Summary
from worldwalker_sim.engine.story import Board
from worldwalker_sim.engine.values import Table, Values, both, no, one
from worldwalker_sim.rulesets.worldwalker import summary as summary
from worldwalker_sim.rulesets.worldwalker.abilities.book import Book
from worldwalker_sim.rulesets.worldwalker.model.battle import Battle
from worldwalker_sim.rulesets.worldwalker.model.ladder import NEAR_DEATH, WOUNDS
from worldwalker_sim.rulesets.worldwalker.rules import (
    day,
    deployment,
    harm,
    lineups,
    opening,
    queueing,
    state,
    tracks,
    turn,
)
from worldwalker_sim.rulesets.worldwalker.rules.arms import Arms
from worldwalker_sim.rulesets.worldwalker.rules.cast import Cast
from worldwalker_sim.rulesets.worldwalker.rules.modifiers import fudge_die
from worldwalker_sim.rulesets.worldwalker.rules.scene import outermost
from worldwalker_sim.rulesets.worldwalker.tactics import spending
from worldwalker_sim.rulesets.worldwalker.tactics.judgement import Judgement
from worldwalker_sim.rulesets.worldwalker.tactics.stalemate import nobody_can_be_hurt


class Fight(Game):
    harm_levels = WOUNDS
    endings = state.ENDINGS

    def __init__(
        self, battle: Battle, strategies: Mapping[int, spending.Strategy] | None = None, others: Sequence[Battle] = ()
    ) -> None:
        """`strategies` replaces how some members, by number, spend their Effect Points. `others` are line-ups."""
        self.battle, self.rules, self.others = battle, battle.rules, [other.members for other in others]
        self.members, self.sides, self.size = battle.members, battle.sides, len(battle.members)
        self.house_rules, self.what_ifs = battle.house_rules, battle.what_ifs
        if len(battle.encounters) > 1:
            self.encounters = [each.name or f"Encounter {n}" for n, each in enumerate(battle.encounters, 1)]
        self.max_rounds = battle.max_rounds * len(battle.encounters)
        self.is_duel = self.size == 2
        self.fudge, self.damage_die = fudge_die(self.rules), tracks.damage_die(self.rules)
        self.track = tracks.wound_track(self.rules)
        self.pip_penalties = {
            "endurance": tracks.pip_penalties(self.rules, self.rules.fatigue_penalties),
            "sanity": tracks.pip_penalties(self.rules, self.rules.sanity_penalties),
        }
        self.field = deployment.Field(battle)
        self.copies = {group for formation in self.field.formations for group in formation.copies}
        self.by_name = by_name(self.members)
        self.is_wide = self.field.dtype is np.int16
        self.cast = Cast(battle, others)
        self.book = Book(self.cast)
        self.arms = Arms(self.cast, self.book.spells_of)
        self.arm_dtype = np.int8 if len(self.arms.all) < 128 else np.int16
        self.fixed_dice = [(n, arm.spell.dice) for n, arm in enumerate(self.arms.all) if arm.spell and arm.spell.dice]
        self.specialties = sorted({trait for sheet in self.cast.roles for trait in sheet.specific_experience})
        self.columns = state.declare(self) | self.book.columns()
        self.has_fudge = self.columns["fudge"].starts.any or self.book.gives_fudge
        self.has_blocks = not all(self.cast.tactic("block", "never").values) or self.book.listens("threatened")
        roles = self.cast.roles
        hides = any(sheet.cover is not None or sheet.concealment is not None for sheet in roles)
        self.has_concealment = hides or self.book.modifies("concealment", "foe_concealment")
        self.is_canny = any(
            t.manoeuvres or t.abilities or t.finish_off or t.points != "never" for t in (s.tactics for s in roles)
        )
        self.has_slow_rounds = self.is_canny
        self.lists = [
            (self.cast.tactic("turn", own), own) for own in dict.fromkeys(s.tactics.turn for s in roles) if own
        ]
        self.judgement = Judgement(self)
        self.strategies = spending.by_member(self.cast, strategies or {})
        self._has_given_strategies = bool(strategies)
        self.notes = (*battle.notes, *summary.caveats(self.cast.roles))
        self.footnotes = dict.fromkeys(battle.footnotes, "") | summary.footnotes(self.cast.roles)
        self.peers = [opening.peers(self, number) for number in range(len(battle.encounters))]
        self.slots = max(
            sum(member.side == 0 or member.encounter == number for member in self.members)
            for number in range(len(battle.encounters))
        )
        sides = self.cast.side.values
        self.fights_alone = Table(self.slots == 2 and sides.count(side) == 1 for side in sides)
        """With no ally all day, against one foe at a time."""
        self.steps = [partial(self._turn, slot) for slot in range(self.slots)]
        if (
            self.encounters
            or self.book.listens("round_end")
            or any(each.formation.surprised for each in battle.encounters)
        ):
            self.steps.append(partial(self.end_round))

    def begin(self, rows: Rows) -> None:
        if nobody_can_be_hurt(self):
            rows.tell("Nobody here can hurt anybody.")
            rows.end(STALEMATE)
            return
        s = outermost(self, rows)
        opening.open_encounter(s, 0)
        if self.columns["out"].starts.any:
            s.fallen.append(rows)
        turn.reckon(s)

    def play_round(self, rows: Rows) -> None:
        if self.is_duel:
            super().play_round(rows)
            return
        queueing.take_turns(self, rows)
        if self.steps[self.slots :] and (going := rows.open()):
            self.end_round(going)

    def _turn(self, slot: int, rows: Rows) -> None:
        order = rows.who(slot).get("order")
        if actor := rows.who(order).only(both(order >= 0, no(rows.get("lull"))) if self.encounters else True):
            self.turn_of(actor)

    def turn_of(self, actor: Who) -> None:
        if self.is_wide:
            # As plain numbers, far squares would overflow the small integers that they are added to.
            actor.rows.fights.column("x"), actor.rows.fights.column("y")
        s = outermost(self, actor.rows)
        s.put("actor", actor)
        turn.take_turn(s)
        turn.reckon(s)

    def end_round(self, rows: Rows) -> None:
        s = outermost(self, rows)
        if going := s.only(no(rows.get("lull"))):
            for who in going.everyone():
                who.set("unaware", 0)
                self.book.fire("round_end", going, who)
            going.rows.set("surprise_round", 0)
            turn.reckon(s)
        reached = rows.get("encounter")
        for number in range(1, len(self.encounters)):
            if lull := rows.only(both(rows.get("lull") > 0, reached == number - 1)):
                day.next_encounter(outermost(self, lull), number)

    def sorting(self, rows: Rows) -> Values:
        return rows.who(0).get("order") if self.is_duel else 0

    def batch_key(self) -> Hashable:
        return None if self._has_given_strategies else lineups.likeness(self)

    def with_lineups(self, others: Sequence["Fight"]) -> "Fight":
        return Fight(self.battle, others=[other.battle for other in others])

    def fates(self, rows: Rows) -> Sequence[Values]:
        return [harm.fate(self, rows.who(index)) for index in range(self.size)]

    def ending(self, rows: Rows) -> Ending:
        s, everyone = outermost(self, rows), [rows.who(index) for index in range(self.size)]
        levels = [harm.level(s, who) for who in everyone]
        dead = [
            both(level >= NEAR_DEATH, no(self.book.grants("deathless", s, who)))
            for who, level in zip(everyone, levels, strict=True)
        ]
        got_up = [who.get("got_up") > 0 for who in everyone]
        return Ending(levels, self.fates(rows), dead, rows.get("how"), rows.get("encounter"), got_up)

    def summary(self, member: int) -> Summary:
        return summary.summary(self, member)

    def board(self, rows: Rows) -> Board:
        left, top = self.field.corner
        return {
            member.name: (one(rows.who(index).get("x")) + left, one(rows.who(index).get("y")) + top)
            for index, member in enumerate(self.members)
            if one(state.able(rows.who(index)))
        }
