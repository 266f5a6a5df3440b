"""Playing one set of rules through every chapter of an audit. Each is the answer of a command that exists alone."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property

from worldwalker_sim.analysis.balance.audit.figures import ROUNDS, AuditFigure, of_builds, of_options, of_pace
from worldwalker_sim.analysis.balance.baseline import Baseline, mirror_match
from worldwalker_sim.analysis.balance.builds.optimize import Optimum, optimize
from worldwalker_sim.analysis.balance.check import Check, check
from worldwalker_sim.analysis.balance.compare import Comparison, compare
from worldwalker_sim.analysis.balance.runner import Runner
from worldwalker_sim.analysis.balance.sweep import Sweep, sweep
from worldwalker_sim.scenario.everyone import EVERYONE
from worldwalker_sim.scenario.model import Scenario

#: The keys of a sheet that the mirror match runs through.
PACE_BY = ("armor", "weapon")
Stage = Callable[[str], AbstractContextManager[None]]


@dataclass(frozen=True)
class AuditedRules:
    baseline: Baseline
    #: What `check` would be given, if the rules come with claims.
    claims: Scenario | None = None

    @property
    def kinds(self) -> list[str]:
        return [what for what, kind in self.baseline.options.kinds.items() if kind.is_audited]

    @property
    def stages(self) -> int:
        return len(self.kinds) + 2 + bool(self.claims)


@dataclass(frozen=True)
class Chapters:
    baseline: Baseline
    comparisons: Mapping[str, Comparison]
    pace: Sequence[Sweep]
    builds: Optimum
    claims: Check | None

    def own_piece(self, what: str) -> str:
        """What the character has of a kind of gear. It is empty for any other kind."""
        piece = self.builds.space.own_gear.get(key_of(what))
        return piece.name if piece else ""

    def is_banned(self, figure: AuditFigure) -> bool:
        key = key_of(figure.chapter) * bool(self.own_piece(figure.chapter))
        return bool(figure.row) and (key, figure.names[0]) in self.builds.space.budget.banned

    @cached_property
    def figures(self) -> list[AuditFigure]:
        options = (each for what, found in self.comparisons.items() for each in of_options(found, self.own_piece(what)))
        return [*options, *of_builds(self.builds), *of_pace(self.pace)]


def key_of(what: str) -> str:
    """A sheet's key for a kind of gear."""
    return what.removesuffix("s")


def play_chapters(runner: Runner, rules: AuditedRules, stage: Stage) -> Chapters:
    baseline, comparisons, claims = rules.baseline, {}, None
    for what in rules.kinds:
        with stage(what):
            comparisons[what] = compare(runner.afresh(), baseline, what, in_full=False)
    with stage("length and deadliness"):
        fight = mirror_match(baseline)
        pace = [sweep(runner.afresh(), fight, {f"{EVERYONE}.{key}": "all"}, ROUNDS, True) for key in PACE_BY]
    with stage("builds"):
        builds = optimize(runner.afresh(), baseline)
    if rules.claims:
        with stage("claims"):
            claims = check(runner.afresh(), rules.claims)
    return Chapters(baseline, comparisons, pace, builds, claims)


def rehearsed_in_full(runner: Runner, chapters: Chapters, figures: Collection[AuditFigure]) -> Chapters:
    """With these rows of a long comparison played again, as `--only` would play each."""
    comparisons, keys = dict(chapters.comparisons), {(each.chapter, *each.names) for each in figures}
    for what, found in chapters.comparisons.items():
        names = [row.candidate.name for row in found.rows if (what, row.candidate.name) in keys]
        rows = {row.candidate.name: row for row in found.rows}
        if names := [name for name in names if (price := rows[name].price) and price.trial.is_quick]:
            again = compare(runner.afresh(), chapters.baseline, what, names, in_full=False)
            rows |= {row.candidate.name: row for row in again.rows}
            comparisons[what] = replace(found, rows=list(rows.values()))
    return replace(chapters, comparisons=comparisons)
