"""A duel solved in every state: the optimum, a card that comes near it, and what the other ways give away."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.analysis.solve.answer import Answer, Ban, Card, Rival
from worldwalker_sim.analysis.solve.card import shortened
from worldwalker_sim.analysis.solve.question import SolveQuestion
from worldwalker_sim.analysis.solve.situations import Situations
from worldwalker_sim.engine import progress
from worldwalker_sim.engine.exact import Limits, TooLarge, exact
from worldwalker_sim.engine.exact.chain import explore
from worldwalker_sim.engine.exact.policy import Play, Solver
from worldwalker_sim.engine.pool import GameFactory
from worldwalker_sim.rulesets.contract.best_play import CardLine, Changes, Strategy

FIGHTS = 20_000
COMPULSORY, USEFUL = 0.05, 0.005
"""What an effect must be worth to be called so."""
_DRAFTS = 3
_TIE = 1e-6
_REPLAYED_UP_TO = 200_000
_QUICKLY = Limits(states=20_000, paths=600_000)
"""Past this, simulating is quicker."""
LIMITS = Limits(states=500_000, paths=120_000_000, cells=800_000_000)


def _certain(chance: float) -> Interval:
    return intervals.chance(chance, 1, exact=True)


class Solution:
    """Raises `TooLarge`."""

    def __init__(self, question: SolveQuestion) -> None:
        self.question = question
        deciders = question.members + question.foes * question.both
        scenario = question.making_room(
            dict.fromkeys(deciders, question.best_play.strategies(question.scenario)[0].changes)
        )
        self.model = question.best_play.decision_model(scenario, deciders, question.menu)
        game = self.model.game
        self.chain = explore(game, LIMITS, question.wounded_openings(game), results_only=True)
        self.tolerance = 1e-6 if question.both else 1e-8
        self.solver = Solver(self.chain, [question.side])
        self.best = self.solver.best()
        self.foe_win = self._solve_for_foe(game.members[question.foes[0]].side) if question.both else None
        self.win = _certain(self.best.wins[0, 0])
        self.situations = Situations(self.chain, self.model, question.members[0])
        self.visits = self.solver.visits(self.best)
        self.taken = self.situations.taken(self.visits, self.best.choices)
        self.simulated = False
        self._held_so_far: dict[bytes, Play] = {}

    @cached_property
    def stated(self) -> Rival | None:
        with progress.watching(None):
            return None if self.question.both else self._measured("as stated", {}, False)

    @property
    def is_below_the_default(self) -> bool:
        return bool(self.stated and self.stated.gives_away.value < -_TIE)

    def _solve_for_foe(self, side: int) -> float:
        """Stopping the other from winning is the same as winning, and half the work, unless nobody might win."""
        wins = Solver(self.chain, [side]).held_to(self.best.choices).wins[0]
        if (wins + self.best.wins[0]).min() < 1 - 1e-6:
            self.solver = Solver(self.chain, [self.question.side, side])
            self.best = self.solver.best()
            wins = self.best.wins[1]
        return _certain(wins[0]).value

    def answer(self) -> Answer:
        question, levels = self.question, self.question.best_play.wounds
        progress.report(1, 4, "parts")
        card = self._card()
        progress.report(2, 4, "parts")
        strategies = question.best_play.strategies(question.scenario)
        with progress.watching(None):
            rivals = {strategy.name: rival for strategy in strategies if (rival := self._rival(strategy))}
        progress.report(3, 4, "parts")
        return Answer(
            question.scenario,
            question.name,
            question.foe,
            question.both,
            question.menu,
            self.win,
            self.stated,
            card,
            sorted(rivals.values(), key=lambda rival: -round(rival.win.value, 9)),
            levels,
            [list(map(_certain, line)) for line in self.best.wins[0, 1:].reshape(len(levels), -1)],
            [self._ban(effect, strategies, rivals) for effect in question.menu if self.model.can_ban(effect)],
            foe_win=self.foe_win,
            states=self.chain.size,
            timed=self.best.timed,
            fights=question.fights(FIGHTS) if self.simulated else None,
            also_reached=question.also_reached(),
        )

    def _held_to(self, card: Sequence[CardLine]) -> Play:
        """The fight when the card is followed, and a foe who plays best knows it."""
        key = self.situations.picks(card).tobytes()
        if key not in self._held_so_far:
            allowed = self.situations.only(card)
            if self.question.both:
                self._held_so_far[key] = self.solver.best(allowed, self.best, self.tolerance)
            else:
                pairs = zip(allowed, self.best.choices, strict=True)
                choices = [same if mask is None else mask.nonzero()[0] for mask, same in pairs]
                self._held_so_far[key] = self.solver.held_to(choices)
        return self._held_so_far[key]

    def _card(self) -> Card:
        model, question = self.model, self.question
        lines = self._drafted() if self.situations.count else [CardLine({}, ())]
        changes = model.as_tactics(lines)
        answers, found = question.foes_answer_a_card, None
        if answers or not (question.both or self.chain.size > _REPLAYED_UP_TO):
            # Where that is quick, it is measured as anyone would use it: as tactics, by the ordinary rules.
            with progress.watching(None):
                found = self._win(question.as_saved(changes), _QUICKLY if answers else LIMITS)
        win = found or _certain(min(self._held_to(lines).wins[0, 0], self.win.value))
        if self.stated and not question.chosen_menu and win.value < self.stated.win.value - _TIE:
            return Card([("Always", "as the stated tactics do")], question.written({}), self.stated.win)
        words, kept = [model.words(line) for line in lines], question.kept_from_rehearsal(changes)
        return Card(
            words, question.written(changes), win, self._first_hit(lines), kept, bool(found) if answers else None
        )

    def _drafted(self) -> list[CardLine]:
        """A card leads to other states than best play does, so each draft also weighs where the last one went."""
        situations, plans = self.situations, self.model.plans
        regrets = self.solver.regrets(self.best)
        # Where the win is certain no single choice loses anything, so lean a little towards what best play does.
        losses = situations.losses(self.visits, regrets) + 1e-5 * (self.taken.sum(axis=1)[:, None] - self.taken)
        drafts: list[tuple[float, list[CardLine]]] = []
        for _ in range(1 if self.question.both else _DRAFTS):
            by_plan = situations.by_plan(losses, plans)
            met = by_plan.max(axis=1) > 1e-9
            lines = shortened({name: situations.facts[name][met] for name in self.model.visible}, by_plan[met], plans)
            play = self._held_to(lines)
            drafts.append((round(play.wins[0, 0], 6), lines))
            if self.question.both or self.win.value - play.wins[0, 0] < 1e-3:
                break
            losses = (losses + situations.losses(self.solver.visits(play), regrets)) / 2
        far = not self.question.both and self.win.value - max(win for win, _ in drafts) > USEFUL
        simple = [[CardLine({}, plan)] for plan in plans if len(plan) < 2 and far]
        drafts = [(round(self._held_to(lines).wins[0, 0], 6), lines) for lines in simple] + drafts
        return max(drafts, key=lambda draft: draft[0])[1]

    def _first_hit(self, lines: Sequence[CardLine]) -> list[tuple[int, str]]:
        """The card spelled out for the first state in which a hit can land. The first visible fact is the points."""
        facts, labels = self.situations.facts, self.situations.picks(lines)
        if not self.situations.count:
            return []
        often: ndarray = self.situations.taken(self.solver.visits(self.best, rounds=1), self.best.choices).sum(axis=1)
        if not often.any():
            return []
        others = [values for name, values in facts.items() if name != self.model.visible[0]]
        alike = np.all([values == values[often.argmax()] for values in others], axis=0).nonzero()[0]
        told = (self.model.spelled_out(labels[at], {name: int(facts[name][at]) for name in facts}) for at in alike)
        return sorted(told)

    def _rival(self, strategy: Strategy) -> Rival | None:
        question = self.question
        in_menu = strategy.effect in question.menu
        if in_menu and strategy.plan is not None:
            win = _certain(self._held_to([CardLine({}, strategy.plan)]).wins[0, 0])
            return self._against_best(strategy.name, win, True)
        return None if question.both else self._measured(strategy.name, strategy.changes, in_menu)

    def _measured(self, name: str, changes: Changes, in_menu: bool) -> Rival | None:
        win = self._win(self.question.factory(changes), LIMITS if in_menu else _QUICKLY)
        return win and self._against_best(name, win, in_menu)

    def _win(self, factory: GameFactory, limits: Limits) -> Interval | None:
        """Simulated past these limits. None if only exact odds will do, and it is too large for those."""
        question = self.question
        try:
            tally = exact(factory(), LIMITS if question.effort.exact else limits)
        except TooLarge:
            if question.effort.exact:
                return None
            self.simulated = True
            tally = question.pool.tally(factory, question.effort.seed, 0, question.fights(FIGHTS))
        return intervals.chance(tally.wins[question.side], tally.fights, tally.exact)

    def _against_best(self, name: str, win: Interval, in_menu: bool) -> Rival:
        gaps = (self.win.value - bound for bound in (win.value, win.high, win.low))
        return Rival(name, win, Interval(*(gap if abs(gap) > 1e-8 else 0.0 for gap in gaps)), in_menu)

    def _ban(self, effect: str, strategies: Sequence[Strategy], rivals: dict[str, Rival]) -> Ban:
        bought = self.taken[:, self.model.buying(effect)].sum() / max(self.taken.sum(), 1e-300)
        play = self.solver.best(self.situations.without(effect), self.best, self.tolerance) if bought else self.best
        win = min(_certain(play.wins[0, 0]).value, self.win.value)
        worth = self.win.value - win
        habits = [rivals[s.name].win.value for s in strategies if s.effect == effect and s.name in rivals]
        default = rivals.get(strategies[0].name)
        costly = default is not None and min(habits, default=1) < default.win.value - USEFUL
        idle = "trap" if costly else "not needed"
        verdict = "compulsory" if worth >= COMPULSORY else "useful" if worth >= USEFUL else idle
        return Ban(effect, win, worth, bought, verdict)
