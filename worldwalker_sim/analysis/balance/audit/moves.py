"""What errata did to each figure, and whether they were aimed at it."""

import math
from dataclasses import dataclass

from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import (
    BUILDS,
    CHANGE,
    LIMITS,
    PACE,
    ROUNDS,
    RULING,
    STRONG,
    WIN,
    AuditFigure,
)
from worldwalker_sim.analysis.balance.audit.named import named_by
from worldwalker_sim.analysis.balance.builds.optimize import contest_for
from worldwalker_sim.analysis.balance.compare import BETTER, RULES
from worldwalker_sim.analysis.balance.estimates import less, mean
from worldwalker_sim.analysis.balance.pricing import Price
from worldwalker_sim.analysis.balance.runner import Runner
from worldwalker_sim.analysis.intervals import Interval, Z, around, difference, is_clear, z_for

MOVED, STILL, NEW, GONE, ELSEWHERE = "moved", "no clear move", "new", "no longer priced", "priced in another setting"
SLIGHT, BY_COMPARISON = "moved a little", "moved only by comparison"
#: The least move that is told: in chance, and as a share of a fight's length. Two rehearsals seldom differ by so much.
LEAST_MOVE, LEAST_MOVE_OF_A_LENGTH = 0.03, 0.1
#: As multiples of that: what it takes to break something, and to break further what was past its limit already.
TO_BREAK, _TO_BREAK_FURTHER = 5 / 3, 10 / 3
#: An option has lost its use if it keeps no more than this share of its worth.
_USELESS = 0.25
_ONE_SIDED = 0.03
#: In least moves: a smaller one may be no more than two rehearsals ending at different plans.
_BETWEEN_REHEARSALS = 1 / 3


@dataclass(frozen=True)
class ErrataMove:
    before: AuditFigure | None
    after: AuditFigure
    verdict: str
    #: None unless both were priced in one setting.
    change: Interval | None
    #: Whether the errata name what it is about.
    is_named: bool

    @property
    def size(self) -> float:
        """In least moves."""
        if not (self.change and self.before and self.before.value):
            return 0
        least = LEAST_MOVE_OF_A_LENGTH * self.before.value.value if self.after.measure == ROUNDS else LEAST_MOVE
        return abs(self.change.value) / least

    @property
    def prices(self) -> tuple[Price, Price] | None:
        """Before and after, for an option's worth in one setting."""
        old, new = self.before and self.before.price, self.after.price
        return (old, new) if old and new and self.change and self.after.measure == CHANGE else None

    @property
    def is_now_flawed(self) -> bool:
        flaw = self.after.flaw
        if not flaw or flaw == RULING:
            return False
        if self.verdict == NEW:
            return self.is_named or self.after.chapter != BUILDS
        if not (self.verdict == MOVED and self.change and self.before):
            return False
        if (self.change.value < 0) != (LIMITS[flaw] < 0):
            return False
        if self.before.flaw == flaw:
            return self.is_its_own and self.size >= _TO_BREAK_FURTHER
        return self.size >= TO_BREAK and (self.is_its_own or flaw != STRONG)

    @property
    def is_its_own(self) -> bool:
        """Whether the win chance with the option went the same way. Its worth also follows the chance without it."""
        return self._own_part >= 1

    @property
    def _own_part(self) -> float:
        """The move in the win chance with the option. At 1 it explains that in its worth; below 0 it is opposed."""
        if not (self.prices and self.change and self.change.value):
            return 1
        (old, new), move = self.prices, self.change.value
        return (new.after.value - old.after.value) / math.copysign(min(abs(move) / 2, TO_BREAK * LEAST_MOVE), move)

    @property
    def is_by_comparison(self) -> bool:
        """Whether it moved only because the character does better or worse without it."""
        return self.verdict == MOVED and abs(self._own_part) < 1 and not (self.is_named or self.has_broken)

    @property
    def has_lost_its_use(self) -> bool:
        """Unless that was the aim."""
        old, new = self.before, self.after
        if self.is_named or new.chapter == RULES or not (old and old.row and old.value and old.row.verdict == BETTER):
            return False
        if self.verdict == GONE:
            return True
        if not (self.verdict == MOVED and self.size >= TO_BREAK and old.price and new.price):
            return False
        # Points shrink in a one-sided fight, though the option does what it did. Log odds hardly do.
        is_open = _ONE_SIDED < new.price.before.value < 1 - _ONE_SIDED
        return is_open and _in_log_odds(new.price) <= _USELESS * _in_log_odds(old.price)

    @property
    def is_worth_telling(self) -> bool:
        """What the errata name is told however little it moved, but not each figure of its fights' pace."""
        return self.verdict not in (STILL, SLIGHT) or (self.is_named and self.after.chapter != PACE)

    @property
    def has_broken(self) -> bool:
        return self.is_now_flawed or self.has_lost_its_use


def _in_log_odds(price: Price) -> float:
    before, after = (min(max(chance.value, 0.001), 0.999) for chance in (price.before, price.after))
    return math.log(after / (1 - after)) - math.log(before / (1 - before))


def moves(before: Chapters, after: Chapters, is_search_luck: bool = False) -> list[ErrataMove]:
    """One for each figure that either has a number for. A ruling that only one of them offers is the change itself."""
    earlier, named = {figure.key: figure for figure in before.figures}, named_by(before.baseline, after.baseline)
    z, found = z_for(len(earlier)), []
    is_one_build = len({each.builds.space.described(each.builds.strongest.build) for each in (before, after)}) == 1
    least = _BETWEEN_REHEARSALS * after.baseline.scenario.rehearses
    for new in after.figures:
        old = earlier.get(new.key)
        if not (new.value or (old and old.value)) or (new.chapter == RULES and not old):
            continue
        if before.own_piece(new.chapter) != after.own_piece(new.chapter):
            continue  # Its worth is now over another piece.
        is_named = any(each.is_in(new) for each in named)
        if new.chapter == BUILDS and new.names and not is_one_build and (old or not is_named):
            continue  # Two parts have another worth in another build.
        change = None
        if not (old and old.value):
            verdict = NEW
        elif not new.value:
            verdict = GONE
        elif old.setting != new.setting or len(old.against) != len(new.against):
            verdict = ELSEWHERE
        else:
            change = difference(old.value, new.value)
            change = _on_shared_dice(old.price, new.price, new.measure, change) if old.price and new.price else change
            is_real = is_clear(change, z) and not (is_search_luck and new.key == (BUILDS, (), WIN))
            size = ErrataMove(old, new, MOVED, change, is_named).size
            verdict = STILL if not is_real or size <= least else MOVED if size >= 1 else SLIGHT
        found.append(ErrataMove(old, new, verdict, change, is_named))
    own = sorted((move for move in found if move.after.is_own_chance), key=lambda move: not move.is_named)
    return [move for move in found if move.is_named or move not in own[1:]]


def _on_shared_dice(old: Price, new: Price, measure: str, change: Interval) -> Interval:
    """The fights before and after roll the same dice, so what the errata leave alone cancels fight by fight."""
    if old.sample.exact or new.sample.exact or old.trial.is_quick != new.trial.is_quick:
        return change
    both = old.sample.beside(new.sample)
    was, now = (mean(each.trial.before) if measure == WIN else each.trial.change for each in (old, new))
    return around(change.value, both.mixed(less(now, was), Z * new.trial.widening(both)).half_width)


def is_search_luck(runner: Runner, before: Chapters, after: Chapters) -> bool:
    """Whether one search merely missed what the other found: that build does about as well under its rules too."""
    weaker, stronger = sorted((before, after), key=lambda each: each.builds.strongest.win.value)
    best, gap = stronger.builds.strongest, difference(weaker.builds.strongest.win, stronger.builds.strongest.win)
    contest = contest_for(runner.afresh(), weaker.baseline).rehearsed("")
    if gap.value < LEAST_MOVE or not contest.space.fits(best.build):
        return False
    [sample] = contest.runner.settle([contest.question(best.build)])
    return best.win.value - sample.mixed(contest.mix(best.build)).value < gap.value / 2
