"""A Worldwalker scenario, compiled for the engine: the rules, with the abilities as their hooks and a policy to ask."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from itertools import count

from worldwalker_sim.engine.batch import OPEN, RESULT, STALEMATE, Rows, Who
from worldwalker_sim.engine.flow import EVERY_LOOP, loop_name, repeat
from worldwalker_sim.engine.game import Costs, Ending, Game, Step, Summary
from worldwalker_sim.engine.story import Board
from worldwalker_sim.engine.values import Values, both, no, one
from worldwalker_sim.rulesets.common.referee import BY_OBJECTIVE
from . import summary
from .abilities.hooks import AbilityHooks
from .abilities.index import Index
from .model.battle import Battle
from .model.ladder import NEAR_DEATH, WOUNDS
from .model.maps import DOOR, FLOOR, OPEN_DOOR, SIGNS, STARTS
from .rules import columns, day, ground, harm, opening, queueing, rounds, smoke, state, turn
from .rules.arms import Arms
from .rules.context import Context
from .rules.hooks import Hooks
from .rules.policy import Policy
from .rules.sheet_tables import SheetTables
from .rules.terms import Terms
from .rules.tracks import RuleTables
from .tactics.card import TacticsCard
from .tactics.stalemate import nobody_can_be_hurt


class WorldwalkerGame(Game):
    harm_levels = WOUNDS
    map_key = ", ".join(f"{sign} {meaning}" for sign, meaning in (*SIGNS.items(), (OPEN_DOOR, "open door")))
    unread = (
        *(
            "_battle",
            "_makers",
            "members",
            "sides",
            "others",
            "encounters",
            "copies",
            "steps",
            "endings",
            "maps",
            "tables",
        ),
        *("house_rules", "what_ifs", "new_effects", "notes", "footnotes"),
    )
    """By the rules, or they follow from the terms. See `shape`."""

    def __init__(
        self,
        battle: Battle,
        policy: Callable[[SheetTables], Policy] = TacticsCard,
        hooks: Callable[[SheetTables], Hooks[Context]] = AbilityHooks,
        others: Sequence[Battle] = (),
    ) -> None:
        """`others` are further line-ups, on the same terms."""
        self._battle, self._makers = battle, (policy, hooks)
        self.terms = terms = Terms.of(battle)
        self.sheets = sheets = SheetTables(terms, [battle, *others])
        self.tables, self._index = RuleTables(terms.rules), sheets.derived(Index)
        self._policy, self._hooks = policy(sheets), hooks(sheets)
        self._arms = Arms(sheets, self._index.spells_of, self._policy.may_take)

        self.members, self.sides, self.others = battle.members, battle.sides, [other.members for other in others]
        self.house_rules, self.what_ifs = battle.house_rules, battle.what_ifs
        self.new_effects = battle.new_effects
        self.encounters = [opening.name for opening in terms.openings] if terms.is_day else []
        self.max_rounds = terms.max_rounds * len(terms.openings)
        self.copies = {group for opening in terms.openings for group in opening.deployment.formation.copies}
        self.columns = columns.declare(sheets, self._arms, self.tables.wounds) | self._index.columns()
        self.columns |= smoke.columns(terms.field) if self._hooks.listens("smoke") else {}
        self.plans = sheets.plans
        self.columns |= self.plans.columns()
        self.has_slow_rounds = not all(sheet.tactics.is_plain for sheet in sheets.roles)
        self.notes = (*battle.notes, *summary.caveats(sheets.roles))
        self.footnotes = dict.fromkeys(battle.footnotes, "") | summary.footnotes(sheets.roles)
        self._is_stalemate = nobody_can_be_hurt(sheets, self._arms)
        self.endings = (*state.ENDINGS, *[BY_OBJECTIVE] * terms.has_objective)
        self.maps = [encounter.map.rows if encounter.map else () for encounter in battle.encounters]
        self._counts_rounds = any(opening.referee.counts_rounds for opening in terms.openings)
        has_more = terms.is_day or self._counts_rounds or terms.field.maps or terms.openings[0].surprised
        self._ends_rounds = bool(has_more) or self._hooks.listens("round_end")
        turns: list[Step] = [partial(self._turn, slot) for slot in range(terms.turns)]
        self.steps = [*[self.begin_round] * self._counts_rounds, *turns, *[self.end_round] * self._ends_rounds]

    def context(self, rows: Rows, actor: Who | None = None) -> Context:
        parts = {"terms": self.terms, "rules": self.terms.rules, "tables": self.tables, "sheets": self.sheets}
        return Context.outermost(rows, actor, **parts, arms=self._arms, hooks=self._hooks, policy=self._policy)

    def begin(self, rows: Rows) -> None:
        if self._is_stalemate:
            rows.tell("Nobody here can hurt anybody.")
            rows.end(STALEMATE)
            return
        self.plans.draw(rows)
        opening.open_encounter(s := self.context(rows), 0)
        if self.columns["out"].starts.any:
            rows.set("fallen", 1)
        rounds.end_step(s)

    def play_round(self, rows: Rows) -> None:
        if self.terms.is_duel:
            super().play_round(rows)
            return
        self.begin_round(rows)
        queueing.take_turns(self.sheets, rows, self.turn_of)
        self._after_the_turns(rows)

    def play_round_alone(self, rows: Rows) -> None:
        self.begin_round(rows)
        repeat(self.context(rows), self.terms.turns, self._next_turn)
        self._after_the_turns(rows)

    def _next_turn(self, s: Context, slot: Values) -> Values:
        self._turn(slot, s.rows)
        return s.rows.get(RESULT) == OPEN

    def _after_the_turns(self, rows: Rows) -> None:
        if self._ends_rounds and (going := rows.open()):
            self.end_round(going)

    def likely_changes(self) -> set[str]:
        loops = EVERY_LOOP if self.has_slow_rounds else loop_name(self._next_turn)
        usual = columns.usually_changed(self.sheets, self._arms, is_plain=not self.has_slow_rounds)
        return {*usual, *self._index.columns(), *self.plans.columns(), loops}

    def costs(self) -> Costs:
        size, abilities = self.terms.size, len(self._index.abilities)
        weight = (1 + 2 * self.has_slow_rounds) * (1 + abilities / 20) * self.terms.turns * len(self.terms.openings)
        weight *= 2.5 if self.terms.field.maps else 1
        compiling = 0.2 + 0.03 * size + 0.02 * abilities * (1 + size / 11)
        if self.terms.is_duel:
            return Costs(0.02 * weight, 2e-7 * weight * (1 + self.has_slow_rounds), compiling, gain=2)
        return Costs(0.02 * weight, 1.5e-7 * weight * self.terms.turns, compiling, gain=4)

    def shape(self) -> object:
        return self

    def _turn(self, slot: Values, rows: Rows) -> None:
        order = rows.who(slot).get("order")
        if actor := rows.who(order).only(not self.terms.is_day or both(order >= 0, no(rows.get("lull")))):
            for each in actor.apart():
                self.turn_of(each)

    def turn_of(self, actor: Who) -> None:
        if self.terms.field.is_wide:
            # As plain numbers, far squares would overflow the small integers that they are added to.
            actor.rows.fights.column("x"), actor.rows.fights.column("y")
        turn.take_turn(s := self.context(actor.rows, actor), actor)
        rounds.end_step(s)

    def begin_round(self, rows: Rows) -> None:
        if self._counts_rounds:
            rounds.begin_round(self.context(rows))
            if (story := rows.fights.story) and story.round in story.boards:
                story.boards[story.round] = self.board(rows)

    def end_round(self, rows: Rows) -> None:
        rounds.end_round(self.context(rows))
        reached = rows.get("encounter")
        for number in range(1, len(self.encounters)):
            if lull := rows.only(both(rows.get("lull") > 0, reached == number - 1)):
                day.next_encounter(self.context(lull), number)

    def sorting(self, rows: Rows) -> Values:
        return rows.who(0).get("order") if self.terms.is_duel else 0

    def batch_key(self) -> Hashable:
        return None if self._is_stalemate else (self.terms, self._makers, self._index.batch_key, self._policy.batch_key)

    def with_lineups(self, others: Sequence[WorldwalkerGame]) -> WorldwalkerGame:
        return WorldwalkerGame(self._battle, *self._makers, [other._battle for other in others])

    def fates(self, rows: Rows) -> Sequence[Values]:
        s = self.context(rows)
        return [harm.fate(s, rows.who(index)) for index in range(self.terms.size)]

    def ending(self, rows: Rows) -> Ending:
        s, everyone = self.context(rows), [rows.who(index) for index in range(self.terms.size)]
        levels = [harm.level(s, who) for who in everyone]
        deathless = [s.hooks.grants("deathless", s, who) for who in everyone]
        dead = [both(level >= NEAR_DEATH, no(spared)) for level, spared in zip(levels, deathless, strict=True)]
        got_up = [who.get("got_up") > 0 for who in everyone]
        return Ending(levels, self.fates(rows), dead, rows.get("how"), rows.get("encounter"), got_up)

    def summary(self, member: int) -> Summary:
        sheet = self._battle.sheets[member]
        uses = ((each.label, self.plans.chosen(member, f"use.{each.entry.name}")) for each in sheet.abilities)
        shelved = {label for label, chosen in uses if set(chosen) == {"never"}}
        return summary.summary(sheet, self.sheets.in_lineup(0)[member], shelved)

    def drawn_map(self, rows: Rows) -> Sequence[str]:
        drawn, doors = self.maps[one(rows.get("encounter"))], count(1)
        # Doors are numbered column by column.
        columns = [
            [OPEN_DOOR if sign == DOOR and one(rows.who(next(doors)).get(ground.OPENED)) else sign for sign in column]
            for column in zip(*drawn, strict=True)
        ]
        return [re.sub(f"[{STARTS}]", FLOOR, "".join(row)) for row in zip(*columns, strict=True)]

    def board(self, rows: Rows) -> Board:
        left, top = map(one, ground.corner(self.context(rows)))
        return {
            member.name: (one(rows.who(index).get("x")) + left, one(rows.who(index).get("y")) + top)
            for index, member in enumerate(self.members)
            if one(state.able(rows.who(index)))
        }
