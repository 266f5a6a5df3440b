"""From a budget to its strongest builds: the search by rules of thumb, and the choice as they rehearse."""

from collections.abc import Sequence
from dataclasses import dataclass

from worldwalker_sim.analysis.balance.baseline import side_of
from worldwalker_sim.analysis.balance.builds.contest import BuildContest
from worldwalker_sim.analysis.balance.builds.search import BuildSearch, best_of_each_idea, leaders_among
from worldwalker_sim.analysis.balance.builds.space import Build
from worldwalker_sim.analysis.balance.builds.survey import survey
from worldwalker_sim.engine import progress
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario

#: So many builds are all tried.
SMALL_SPACE = 600
#: Then so many times as many outlast each heat, as none will be tried again.
_MORE_OF_ALL = 4
#: Win chances: from which abilities are tried against tougher foes; from which builds are ranked against them; that
#: which no build can better by much; and what the tougher foes are to bring a build without abilities down to.
_LOPSIDED, _SURE, _CERTAIN, _EVEN = 0.85, 0.97, 0.995, 0.4
_STEPS = (1, 2, 3, 4, 6, 8, 12, 16)
#: In duels: how many get a quick rehearsal at first, and at each further step; and how many a full one.
_QUICKLY, _QUICKLY_AGAIN, _FULLY = 60, 15, 9
_STEPS_REHEARSED, _LAST_HEAT = 3, 20_000


@dataclass(frozen=True)
class Shortlist:
    #: That which ranked them.
    search: BuildSearch
    leaders: Sequence[Build]
    #: By how many steps of attack skill its opponents are tougher than those asked about.
    steps: int = 0
    is_whole: bool = False
    #: The abilities that changed no fight by themselves.
    idle: frozenset[str] = frozenset()
    tried: int = 0


def shortlist(contest: BuildContest, count: int) -> Shortlist:
    space, search = contest.space, BuildSearch(contest)
    start = space.start()
    if whole := space.whole(SMALL_SPACE):
        with progress.stage("trying every build"):
            search.packages = space.packages
            return _of_all(search, whole, count)
    with progress.stage("trying traits and gear"):
        frames, tough = search.frames([start], _SURE), search
        win, steps = search.win(frames[0]), 0
        if win > (_LOPSIDED if space.packages else _SURE) and (found := _tougher(search, frames[0])):
            # Tougher foes call for other gear, which may then beat them too.
            frames = (tough := search.against(found[1])).frames(frames)
            steps, tougher = _tougher(search, frames[0]) or found
            tough = tough.against(tougher)
    with progress.stage("trying abilities alone and together"):
        search.packages, seeds, idle = survey(tough.contest, frames, search.reach)
    with progress.stage("improving the best builds"):
        tough.packages, ranking = search.packages, tough if win > _SURE else search
        if spending := space.whole(SMALL_SPACE, spends_all=True):
            ranking.raced(spending, count, more=_MORE_OF_ALL)
        leaders = ranking.climbed(seeds, count)
        if ranking is not search and search.win(leaders[0]) < _CERTAIN:
            ranking, leaders = search, search.climbed(tough.ranked(1), count)
    tried = len(search.tried | tough.tried)
    return Shortlist(ranking, leaders, steps * (ranking is not search), idle=frozenset(idle), tried=tried)


def _of_all(search: BuildSearch, whole: Sequence[Build], count: int) -> Shortlist:
    leaders = search.raced(whole, count, more=_MORE_OF_ALL)
    bare = leaders[0].having(())
    if whole[1:] and search.win(bare) > _SURE and (found := _tougher(search, bare)):
        tough = search.against(found[1])
        if search.win((tougher := tough.raced(whole, count, more=_MORE_OF_ALL))[0]) >= _CERTAIN:
            return Shortlist(tough, tougher, found[0], is_whole=True, tried=len(whole))
    return Shortlist(search, leaders, is_whole=True, tried=len(whole))


def _tougher(search: BuildSearch, frame: Build) -> tuple[int, BuildContest] | None:
    """Where every good build wins, a better one cannot be told from it. So the foes' attack skill goes up."""
    contest, found = search.contest, None
    for steps in _STEPS:
        fights = [_stepped(fight, contest.space.character, steps) for fight in contest.opposition.fights]
        if not all(fights):
            break
        found = steps, contest.against(list(filter(None, fights)), contest.opposition.weights)
        if found[1].scores([frame], search.reach.heats[0])[frame].win < _EVEN:
            break
    return found


def _stepped(fight: Scenario, character: str, steps: int) -> Scenario | None:
    foes = dict.fromkeys(member.character for member in fight.members if member.side != side_of(fight, character))
    edits = [ruleset_of(fight).options.stepped(fight, foe, steps) for foe in foes]
    return (
        fight.changed({path: value for each in edits if each for path, value in each.items()}) if any(edits) else None
    )


def chosen(listed: Shortlist, count: int) -> list[Build]:
    """The leaders once the likeliest have rehearsed, as any command would have them, and played on other dice."""
    search, effort = listed.search, listed.search.contest.runner.effort
    space, full = search.space, search.contest.rehearsed("choice")
    fights = full.opposition.fights
    duels = sum(len(fight.members) ** 2 / 4 for fight in fights)
    finalists, room = best_of_each_idea(space, search.ranked(-1), count, 3), max(1, round(_FULLY / duels))
    if any(cell.scenario.knobs for cell in full.cells(listed.leaders[0])):
        with progress.stage("rehearsing the likeliest builds"):
            ranked = _quickly_rehearsed(listed, full, count, duels) if search.reach.is_thorough else listed.leaders
        finalists = [*ranked[:room], *leaders_among(space, ranked, count), listed.leaders[0]]
    with progress.stage("choosing among the best builds"):
        ranked = list(full.scores(finalists, 0 if effort.exact else min(_LAST_HEAT, effort.fights or _LAST_HEAT)))
    return leaders_among(space, ranked, count)


def _quickly_rehearsed(listed: Shortlist, full: BuildContest, count: int, duels: float) -> list[Build]:
    """Foes who rehearse find a build's weak spot. So the best is also raced against its neighbours by its own plans."""
    search, space = listed.search, listed.search.space
    first, second, last = search.reach.heats
    quick = full.from_plans_of(full.cells(listed.leaders[0]), searches=True, luck="choice")
    likeliest, room = dict.fromkeys([*search.ranked(1), *search.ranked(0)]), max(count, round(_QUICKLY / duels))
    builds = [*listed.leaders, *best_of_each_idea(space, list(likeliest), count, room // count), *likeliest]
    ranked, done = list(quick.scores(list(dict.fromkeys(builds))[:room], last)), set[Build]()
    while ranked[0] not in done and len(done) < _STEPS_REHEARSED:
        done.add(ranked[0])
        planned, more = (
            full.from_plans_of(quick.cells(ranked[0]), False, "choice"),
            max(2, round(_QUICKLY_AGAIN / duels)),
        )
        near = planned.scores((each for each in search.neighbours(ranked[0]) if each not in ranked), first)
        # Rehearsal may favor other traits or gear, on which the likeliest sets of abilities have not been tried.
        sets = [ranked[0].having(each) for each in dict.fromkeys(build.abilities for build in likeliest)][: 2 * more]
        hopeful = [*list(near)[: 3 * more], *(each for each in sets if space.fits(each) and each not in ranked)]
        ranked = list(quick.scores([*ranked, *list(planned.scores(hopeful, second))[:more]], last))
    return ranked
