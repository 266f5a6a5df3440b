"""How much the default tactics leave on the table, on generated fights. It takes about half an hour on two cores.

    python benchmarks/rehearsal.py [FIRST COUNT [KIND ...]]

The search was tuned on the cases numbered below 600. Each change is played as a user would see it: written into the
scenario, with both sides rehearsing again. The best few are then played on fresh dice, and that figure is reported.
"""

import random
import sys
from concurrent.futures import ProcessPoolExecutor
from statistics import mean

from rehearsal_cases import generated, gifts, one_line_changes, side_of

from worldwalker_sim.analysis.rehearsal import RehearsalRequest, rehearse
from worldwalker_sim.engine.engines import AUTO, in_groups
from worldwalker_sim.engine.grouping import play_together
from worldwalker_sim.errors import Refusal

#: Whether it is a team fight, its game, and how many of it there are for each duel of Worldwalker.
KINDS = {
    "duels": (False, "worldwalker", 1),
    "teams": (True, "worldwalker", 0.25),
    "terra duels": (False, "terra-incognita", 0.15),
    "terra teams": (True, "terra-incognita", 0.15),
    "gods duels": (False, "gods-and-monsters", 0.15),
    "gods teams": (True, "gods-and-monsters", 0.15),
}
FIRST_LOOK, CONFIRMING, CONFIRMED = 3_000, 60_000, 3
#: Worldwalker and teams have too many changes to rehearse each. Those that do best against the default's plans are;
#: and in a duel some others, since a change that does badly by itself may lead the search to a better plan.
LIKELIEST, BY_LOT = 8, 5


def with_plans(scenarios, **how):
    return [
        each.following(plans)
        for each, plans in zip(
            scenarios, rehearse(list(map(RehearsalRequest, scenarios)), range(len(scenarios)), **how), strict=True
        )
    ]


def wins(scenarios, seed, fights):
    """In points, for each scenario and side."""
    games, found = [each.game() for each in scenarios], {}
    for group in in_groups(games):
        for at, kept in zip(group, play_together([games[at] for at in group], seed, 0, fights, AUTO), strict=True):
            found[at] = [100 * (kept.result == side).mean() for side in range(2)]
    return [found[at] for at in range(len(games))]


def varied(scenario, changes):
    found = {}
    for path, value in changes:
        try:
            (other := scenario.changed({path: value})).game()
        except Refusal:
            continue
        found[f"{path}={value}"] = other
    return found


def best(default, others, sign, count, fights, seed):
    """Of the scenarios by their changes, those in which the changed side gains most; or loses, with a `sign` of -1."""
    usual, *theirs = wins([default, *others.values()], seed, fights)
    sides = [side_of(default, change.partition(".")[0]) for change in others]
    gains = [
        (sign * (won[side] - usual[side]), change) for change, won, side in zip(others, theirs, sides, strict=True)
    ]
    return sorted(gains, reverse=True)[:count]


def largest(default, others, sign):
    others = dict(zip(others, with_plans(list(others.values())), strict=True))
    likely = {change: others[change] for _, change in best(default, others, sign, CONFIRMED, FIRST_LOOK, 1)}
    [(_, change)] = best(default, likely, sign, 1, CONFIRMING // 3, 2)
    return best(default, {change: others[change]}, sign, 1, CONFIRMING, 3)[0]


def measured(kind, number):
    is_team, ruleset, _ = KINDS[kind]
    scenario = generated(number, is_team, ruleset)
    [default], [again] = with_plans([scenario]), with_plans([scenario], seed=-2)
    others = varied(scenario, (change for name in scenario.characters for change in one_line_changes(scenario, name)))
    if is_team or ruleset == "worldwalker":
        held = {change: other.following(default.rehearsal) for change, other in others.items()}
        tried = [change for _, change in best(default, held, 1, LIKELIEST, FIRST_LOOK, 4)]
        tried += random.Random(number).sample(
            [change for change in others if change not in tried], BY_LOT * (not is_team)
        )
        others = {change: others[change] for change in tried}
    gain = largest(default, others, 1)
    loss = (
        largest(default, varied(scenario, gifts(scenario, "Ann", number)), -1) if ruleset == "worldwalker" else (0, "")
    )
    one, other = (won[0] for won in wins([default, again], 5, CONFIRMING))
    plans = "+".join(str(len(mixture)) for mixture in default.rehearsal.mixtures)
    doubt = ", unsettled" * (not default.rehearsal.is_settled)
    line = f"{kind} {number}: wins {one:.1f} and {other:.1f}, {plans} plans{doubt}"
    print(f"{line}; gain {gain[0]:.1f} by {gain[1]}" + f"; loss {loss[0]:.1f} by {loss[1]}" * bool(loss[1]), flush=True)
    return kind, max(gain[0], 0), max(loss[0], 0), abs(one - other)


def summary(what, results):
    _, gains, losses, gaps = zip(*results, strict=True)
    print(
        f"{what}, {len(results)}: the best change gains {mean(gains):.1f}, at worst {max(gains):.1f}; "
        f"a gift loses at worst {max(losses):.1f}; {sum(gap <= 1 for gap in gaps)} agree within a point"
    )


def main(first=600, count=12, *kinds):
    kinds = kinds or list(KINDS)
    cases = [(kind, int(first) + n) for kind in kinds for n in range(max(1, round(int(count) * KINDS[kind][2])))]
    cases.sort(key=lambda case: case[1])
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(measured, *zip(*cases, strict=True)))
    for kind in kinds:
        summary(kind, [result for result in results if result[0] == kind])
    summary("All (targets: 1.5, 5; 3; 9 in 10)", results)


if __name__ == "__main__":
    main(*sys.argv[1:])
