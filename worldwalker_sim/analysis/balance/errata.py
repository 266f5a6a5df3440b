"""The least change, over several paths at once, under which all of a scenario's claims pass."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np
from numpy import ndarray

from worldwalker_sim.analysis.balance.amounts import CHANCE, FAIL, PASS, POINTS
from worldwalker_sim.analysis.balance.builds.space import Build
from worldwalker_sim.analysis.balance.change_grid import ChangeGrid, GridChange
from worldwalker_sim.analysis.balance.check import CheckedClaim, method_of, play_first_looks, tested
from worldwalker_sim.analysis.balance.claims import Claim, read_claims
from worldwalker_sim.analysis.balance.runner import Method, Runner
from worldwalker_sim.analysis.balance.tune import BETWEEN, MET, OUT_OF_REACH
from worldwalker_sim.engine import progress
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario

#: A grid of up to so many cells is tried from the least change up, with nothing assumed: if a cell is slow to check,
#: and if it is quick. Then the most that are tried of a larger one.
_SMALL_GRID, _SMALL_QUICK_GRID, _MOST_TRIED = 30, 400, 80
#: In steps or rounds, about as far from a bound as ten points of a chance.
_A_WIDE_MISS = 10
_LARGEST_CONFLICT, _MOST_SKIPPED = 4, 6


@dataclass(frozen=True)
class CheckedChange:
    change: GridChange
    #: In the file's order. A claim about builds is None where another had failed already, which spares its search.
    claims: Sequence[CheckedClaim | None]

    @property
    def passes(self) -> bool:
        return all(each and each.verdict == PASS for each in self.claims)


@dataclass(frozen=True)
class Errata:
    grid: ChangeGrid
    #: The least first, and so the scenario as written.
    tried: Sequence[CheckedChange]
    #: On the dice that `check` would use.
    as_written: Sequence[CheckedClaim]
    #: The one that passes, or else the nearest. Its figures are from dice that had no part in the search.
    best: CheckedChange
    outcome: str
    #: The smallest sets of claims, by their places, that no change passes together.
    conflicts: Sequence[tuple[int, ...]]
    #: Whether some changes were passed over as sure to fail, and whether any that might pass are left.
    has_assumed: bool
    has_given_up: bool
    method: Method


def errata(runner: Runner, scenario: Scenario, vary: Mapping[str, Any]) -> Errata:
    claims = read_claims(scenario)
    if not vary:
        raise Refusal('Say what may change, as in --vary "Heavy Rigid.ddf=3..6" --vary "Sword.effect_value=all".')
    with progress.stage("looking for the smallest change"):
        return _ErrataSearch(runner, ChangeGrid(scenario, vary), claims).finished()


class _ErrataSearch:
    def __init__(self, runner: Runner, grid: ChangeGrid, claims: Sequence[Claim]) -> None:
        self._confirming, self._searching, self._grid, self._claims = runner, runner.on_other_dice(), grid, claims
        self._tried: dict[int, CheckedChange] = {}
        self._confirmed: set[int] = set()
        #: By claim, the builds that have broken it. They are tried before any new search.
        self._suspects: list[dict[Build, None]] = [{} for _ in claims]
        is_quick = all(claim.cell and not claim.fight.knobs for claim in claims)
        self._is_large = len(grid.cells) > (_SMALL_QUICK_GRID if is_quick else _SMALL_GRID)
        #: Two at a time keep two cores busy.
        self._at_once = 8 if is_quick and not self._is_large else 2

    def finished(self) -> Errata:
        grid = self._grid
        self._try([0])
        if self._is_large and not self._passing():
            self._try(way[-1] for axis in np.flatnonzero(grid.is_ordered).tolist() for way in grid.ways_along(axis))
        while len(left := self._left(self._is_large)) and not (self._is_large and len(self._tried) >= _MOST_TRIED):
            self._try(self._most_hopeful(left)[: self._at_once])
        self._try_the_skipped()
        best = self._passing()[0] if self._passing() else min(self._tried, key=self._nearness)
        self._confirm(best)
        found, is_met = self._tried[best], self._tried[best].passes
        is_close = all(each and each.verdict != FAIL for each in found.claims)
        return Errata(
            grid,
            sorted(self._tried.values(), key=lambda each: each.change.steps),
            self._as_written(),
            found,
            MET if is_met else BETWEEN if is_close else OUT_OF_REACH,
            [] if is_met else self._conflicts(),
            len(self._left(False)) > len(left),
            bool(len(left)),
            method_of(self._confirming, list(filter(None, found.claims))),
        )

    def _try(self, cells: Iterable[int]) -> None:
        ready = {}
        for at, change in self._grid.taken(cells).items():
            try:
                ready[at] = change, read_claims(change.scenario)
            except Refusal as refusal:
                self._grid.refused.append(str(refusal))
        play_first_looks(self._searching, (claim for _, claims in ready.values() for claim in claims))
        for at, (change, claims) in ready.items():
            self._tried[at] = CheckedChange(change, self._checked(claims, is_whole=not at))
        # One that passed by luck must not rule out the larger changes that really do.
        while (passing := self._passing()) and passing[0] not in self._confirmed:
            self._confirm(passing[0])

    def _checked(self, claims: Sequence[Claim], is_whole: bool) -> list[CheckedClaim | None]:
        found: list[CheckedClaim | None] = []
        for claim, suspects in zip(claims, self._suspects, strict=True):
            checked = tested(self._searching, claim, list(suspects))
            is_too_strong = checked.evidence and checked.evidence[0].figure.low > claim.range.high
            found.append(checked if is_too_strong or not claim.builds else None)
        for at, claim in enumerate(claims):
            if not found[at] and (is_whole or all(each.verdict == PASS for each in found if each)):
                found[at] = self._searched(self._searching, claim, at)
        return found

    def _try_the_skipped(self) -> None:
        """A claim about builds conflicts with others only if it can pass alone, which a skipped search may tell."""
        for place in range(len(self._claims)) if not self._passing() else ():
            skipped = [at for at, each in self._tried.items() if not each.claims[place]]
            for at in skipped[:_MOST_SKIPPED]:
                if any(each.verdict == PASS for each in self._known(place).values()):
                    break
                change, claims = self._tried[at].change, list(self._tried[at].claims)
                claims[place] = self._searched(self._searching, read_claims(change.scenario)[place], place)
                self._tried[at] = CheckedChange(change, claims)

    def _searched(self, runner: Runner, claim: Claim, at: int) -> CheckedClaim:
        checked = tested(runner, claim)
        self._suspects[at] |= dict.fromkeys(
            each.build for each in checked.evidence if each.build and each.verdict != PASS
        )
        return checked

    def _confirm(self, at: int) -> None:
        """Just as `check` would, so that it agrees."""
        if at not in self._confirmed:
            self._confirmed.add(at)
            change = self._tried[at].change
            play_first_looks(self._confirming, claims := read_claims(change.scenario))
            checked = [self._searched(self._confirming, claim, place) for place, claim in enumerate(claims)]
            self._tried[at] = CheckedChange(change, checked)

    def _as_written(self) -> list[CheckedClaim]:
        found = [each.evidence if each else () for each in self._tried[0].claims]
        builds = ([each.build for each in evidence if each.build] for evidence in found)
        return list(map(partial(tested, self._confirming), self._claims, builds))

    def _passing(self) -> list[int]:
        return sorted((at for at, each in self._tried.items() if each.passes), key=self._size)

    def _size(self, at: int) -> tuple[float, int]:
        return self._tried[at].change.steps, len(self._tried[at].change.values)

    def _nearness(self, at: int) -> tuple[object, ...]:
        claims = self._tried[at].claims
        misses = [self._misses(place, np.array([_figure(each)]))[0] for place, each in enumerate(claims) if each]
        return (
            sum(not each or each.verdict != PASS for each in claims),
            round(float(np.nansum(misses)), 2),
            self._size(at),
        )

    def _misses(self, place: int, figures: ndarray) -> ndarray:
        """How far some figures are outside a claim's range, about as a chance is."""
        bounds = self._claims[place].range
        beyond: ndarray = np.maximum(np.maximum(bounds.low - figures, figures - bounds.high), 0)
        return beyond if bounds.unit in (CHANCE, POINTS) else beyond / _A_WIDE_MISS

    def _left(self, assuming: bool) -> ndarray:
        """The cells that could still be a lesser change that passes."""
        least = min((self._grid.steps[at] for at in self._passing()), default=np.inf)
        left = self._grid.is_open & (self._grid.steps < least)
        return np.flatnonzero(left & ~self._failures().any(axis=1) if assuming else left)

    def _known(self, place: int) -> dict[int, CheckedClaim]:
        checked = {at: each.claims[place] for at, each in self._tried.items()}
        return {at: each for at, each in checked.items() if each and not np.isnan(_figure(each))}

    def _failures(self) -> ndarray:
        """Cells by claims: those that did not pass, and in a large grid those that go further the wrong way."""
        grid = self._grid
        fails = np.zeros((len(grid.cells), len(self._claims)), bool)
        for at, tried in self._tried.items():
            fails[at] = [bool(each and each.verdict != PASS) for each in tried.claims]
        for place, claim in enumerate(self._claims if self._is_large else ()):
            known = self._known(place)
            ways, is_free = self._directions(known)
            for at in (at for at, each in known.items() if each.verdict == FAIL):
                side = 1 if _figure(known[at]) > claim.range.high else -1
                is_beyond = side * ways * (grid.offsets - grid.offsets[at]) >= 0
                fails[:, place] |= grid.is_open & (
                    np.where(ways, is_beyond, grid.cells == grid.cells[at]) | is_free
                ).all(axis=1)
        return fails

    def _directions(self, known: Mapping[int, CheckedClaim]) -> tuple[ndarray, ndarray]:
        """By axis, which way a step up moves a claim's figure (0 if unknown or both), and whether it moves nothing."""
        grid, seen = self._grid, [set[int | None]() for _ in self._grid.axes]
        for first, second in combinations(known, 2):
            if len(axes := np.flatnonzero(grid.cells[first] != grid.cells[second])) == 1:
                lower, upper = sorted((first, second), key=lambda at: grid.offsets[at, axes[0]])
                before, after = (known[at].evidence[0].figure for at in (lower, upper))
                # A figure that is at the end of its scale may yet move elsewhere.
                is_same = before.value == after.value and before.value not in (0, 1) and np.isfinite(before.value)
                seen[axes[0]].add(0 if is_same else (after.low > before.high) - (after.high < before.low) or None)
        ways = np.array([(1 in signs) - (-1 in signs) for signs in seen]) * grid.is_ordered
        return ways, np.array([signs == {0} for signs in seen]) & grid.is_ordered

    def _most_hopeful(self, left: ndarray) -> ndarray:
        """The least of those that look set to pass, and then the nearest misses, which rule out the most."""
        grid = self._grid
        misses = np.zeros(len(left))
        for place in range(len(self._claims)) if self._is_large else ():
            if known := self._known(place):
                misses += self._misses(place, self._forecast(known, left))
        return left[np.lexsort(((grid.cells[left] > 0).sum(axis=1), grid.steps[left], misses.round(3)))]

    def _forecast(self, known: Mapping[int, CheckedClaim], cells: ndarray) -> ndarray:
        """From the nearest cell that was tried, along the slopes that fit them all."""
        grid, tried = self._grid, list(known)
        figures, offsets = np.array([_figure(each) for each in known.values()]), grid.offsets * grid.is_ordered
        slopes = np.linalg.lstsq(np.column_stack([offsets[tried], np.ones(len(tried))]), figures)[0][:-1]
        gaps = [
            np.where(grid.is_ordered, abs(offsets[cells] - offsets[at]), 3 * (grid.cells[cells] != grid.cells[at]))
            for at in tried
        ]
        nearest = np.argmin([gap.sum(axis=1) for gap in gaps], axis=0)
        forecast: ndarray = figures[nearest] + (offsets[cells] - offsets[tried][nearest]) @ slopes
        return forecast

    def _conflicts(self) -> list[tuple[int, ...]]:
        """Among the changes of which anything is known. Every one of those fails a claim of each set."""
        fails = self._failures()
        kinds = np.unique(fails[fails.any(axis=1)], axis=0)
        places = np.flatnonzero(kinds.any(axis=0)).tolist()
        found: list[tuple[int, ...]] = []
        for size in range(1, _LARGEST_CONFLICT + 1):
            fresh = (each for each in combinations(places, size) if not any(set(known) < set(each) for known in found))
            found += [each for each in fresh if kinds[:, each].any(axis=1).all()]
            if size > 1 and found:
                break
        return found or [tuple(places)]


def _figure(checked: CheckedClaim) -> float:
    """A worth past the ladder's end counts as its bound."""
    figure = checked.evidence[0].figure
    return float(
        np.clip(figure.value, *np.nan_to_num([figure.low, figure.high], posinf=figure.low, neginf=figure.high))
    )
