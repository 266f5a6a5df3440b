"""Which abilities and pieces of gear the good builds of a metagame take."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from worldwalker_sim.analysis.balance.builds.parts import ABILITY
from worldwalker_sim.analysis.balance.builds.search import BuildSearch
from worldwalker_sim.analysis.balance.builds.space import Build
from worldwalker_sim.analysis.balance.builds.survey import idle_abilities
from worldwalker_sim.rulesets.contract.builds import NONE

MIXED, ALSO_GOOD, NOT_TAKEN, IDLE = "in the mixture", "in a good build", "in no good build", "changes nothing here"
#: What a good build scores against the mixture, and what an ability must add to it to be more than carried along.
GOOD, _LEAST_GAIN = 0.45, 0.01
#: For each option, how many builds that have it outlast each heat.
_CARRIERS = (6, 2, 1)


class OptionUse(NamedTuple):
    #: ABILITY, or a sheet's key for a piece of gear.
    kind: str
    name: str
    use: str


def option_uses(
    search: BuildSearch, whole: Sequence[Build], mixed: Sequence[Build], good: Sequence[Build]
) -> Iterator[OptionUse]:
    """The search is against the mixture. Each option is looked for in every build, or next to the commonest two."""
    space, contest, holders = search.space, search.contest, mixed[:2]
    options = [(ABILITY, talent.name) for talent in space.budget.talents if space.most]
    options += [(key, name) for key, names in space.gear.items() for name in names if names[1:] and name != NONE]
    # One that serves the sheet's own weapon is not idle, though the mixture has no use for it.
    frames = list(dict.fromkeys(each.having(()) for each in (*holders, space.start())))
    idle = {(ABILITY, name) for name in idle_abilities(contest, frames, search.reach.heats[0])}

    def has(build: Build, kind: str, name: str) -> bool:
        return name in build.abilities if kind == ABILITY else space.piece(build, kind).name == name

    running = list(whole) or [each for holder in holders for each in search.neighbours(holder, is_thorough=True)]
    untaken = [each for each in options if each not in idle and not any(has(build, *each) for build in good)]
    for fights, room in zip(search.reach.heats, _CARRIERS, strict=True):
        scores = contest.scores([*holders, *running], fights)
        # The mixture's own builds score half as they rehearse, whatever they do by the rules of thumb.
        least = max(scores[each].win for each in holders) - (0.5 - GOOD)
        hopeful = [each for each in scores if scores[each].win >= least - (room > 1) * 1.5 / math.sqrt(fights)]
        carriers = {option: [each for each in hopeful if has(each, *option)][:room] for option in untaken}
        running = [each for builds in carriers.values() for each in builds]
    lacking = {
        name: space.without(each, name) for (kind, name), found in carriers.items() for each in found if kind == ABILITY
    }
    scores |= contest.scores(lacking.values(), fights)
    for option in options:
        kind, name = option
        gains = (
            kind != ABILITY or scores[each].win - scores[lacking[name]].win > _LEAST_GAIN
            for each in carriers.get(option, ())
        )
        if any(has(each, *option) for each in mixed):
            yield OptionUse(*option, MIXED)
        elif any(gains) or any(has(each, *option) for each in good):
            yield OptionUse(*option, ALSO_GOOD)
        else:
            yield OptionUse(*option, IDLE if option in idle else NOT_TAKEN)
