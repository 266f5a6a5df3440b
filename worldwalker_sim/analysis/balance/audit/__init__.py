"""An audit: every chapter played under some rules, and again without their errata."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import count

from worldwalker_sim.analysis.balance.amounts import FAIL, PASS
from worldwalker_sim.analysis.balance.audit import leads
from worldwalker_sim.analysis.balance.audit.chapters import AuditedRules, Chapters, play_chapters, rehearsed_in_full
from worldwalker_sim.analysis.balance.audit.figures import AuditFigure
from worldwalker_sim.analysis.balance.audit.moves import ErrataMove, is_search_luck, moves
from worldwalker_sim.analysis.balance.builds.budget import read_budget
from worldwalker_sim.analysis.balance.check import CheckedClaim
from worldwalker_sim.analysis.balance.claims import read_claims
from worldwalker_sim.analysis.balance.runner import Runner
from worldwalker_sim.engine import progress

#: A full rehearsal may put another row in the lead, which then needs one too.
_MOST_SECOND_LOOKS = 3


@dataclass(frozen=True)
class Audit:
    now: Chapters
    before: Chapters | None = None
    moves: Sequence[ErrataMove] = field(default_factory=list)

    @property
    def told(self) -> list[ErrataMove]:
        """The moves to open with."""
        return leads.told(self.moves)

    @property
    def broken_claims(self) -> list[CheckedClaim]:
        return [now for was, now in self.shared_claims if (was.verdict, now.verdict) == (PASS, FAIL)]

    @property
    def shared_claims(self) -> list[tuple[CheckedClaim, CheckedClaim]]:
        """Each that was checked both before the errata and after."""
        if not (self.before and self.before.claims and self.now.claims):
            return []
        earlier = {each.claim.text: each for each in self.before.claims.claims}
        return [(earlier[each.claim.text], each) for each in self.now.claims.claims if each.claim.text in earlier]

    @property
    def flaws(self) -> list[AuditFigure]:
        """Those to open with, unless they are told as moves or are banned already."""
        told = {move.after.key for move in self.told}
        most = leads.MOST_FLAWS_AFTER_ERRATA if told else leads.MOST_FLAWS
        figures = [each for each in self.now.figures if each.key not in told and not self.now.is_banned(each)]
        return leads.flaws(figures, most)


def audit(runner: Runner, rules: AuditedRules, earlier: AuditedRules | None = None) -> Audit:
    every = [rules, *filter(None, [earlier])]
    # A mistake that only the last chapters would meet is refused before the first is played.
    for each in every:
        read_budget(each.baseline.scenario, each.baseline.character)
        if each.claims:
            read_claims(each.claims)
    numbers, total = count(1), sum(each.stages for each in every) + 1

    @contextmanager
    def stage(words: str) -> Iterator[None]:
        # A part's first rehearsals may report nothing for a minute.
        progress.report(number := next(numbers), None, f"of {total} parts: {words}")
        with progress.stage(f"{words} (part {number} of {total})"):
            yield

    before = play_chapters(runner, earlier, lambda words: stage(f"{words}, before the errata")) if earlier else None
    now = play_chapters(runner, rules, stage)
    with stage("checking the findings"):
        is_luck = bool(before and is_search_luck(runner, before, now))
        found = Audit(now, before, moves(before, now, is_luck) if before else [])
        for _ in range(0 if runner.effort.is_rough else _MOST_SECOND_LOOKS):
            told = [*found.flaws, *(move.after for move in found.told)]
            now, before = rehearsed_in_full(runner, now, told), before and rehearsed_in_full(runner, before, told)
            found = Audit(now, before, moves(before, now, is_luck) if before else [])
    return found
