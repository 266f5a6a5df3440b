"""The page of `solve`: the best chance, a card for the table, and what other ways of playing give away."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import yaml

from worldwalker_sim.analysis.intervals import certain
from worldwalker_sim.analysis.solve.answer import Answer, Rival
from worldwalker_sim.report import numbers
from worldwalker_sim.report.chart_specs import Chart, Estimate, Heatmap, Ranked
from worldwalker_sim.report.page import Footer, Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages import combatants, fighters, rehearsal
from worldwalker_sim.scenario.model import Scenario

_LONG_ODDS = 0.25


def card_file(answer: Answer) -> str:
    """The card as a file for `--with`, or to paste into a scenario."""
    return yaml.safe_dump({"characters": answer.card.characters}, sort_keys=False, allow_unicode=True, width=1000)


def solve_page(answer: Answer, seed: int) -> Page:
    scenario, search = answer.scenario, answer.search
    game = scenario.game()
    title = f"{'Better tactics' if search else 'Best play'} for {answer.name} against {answer.foe}"
    rivals = _rivals(answer)
    strategies, ranking = _strategies(answer, rivals), _ranking(answer, rivals)
    tables = [*_card_tables(answer), strategies, _bans(answer), _wounds(answer)]
    facts = [f"menu: {', '.join(answer.menu)}"] * bool(answer.menu)
    facts += [f"{answer.states:,} states"] * bool(answer.states)
    method = "a search by simulation" if search else "exact where no interval is shown" if answer.fights else "exact"
    each = "figure" if search else "simulated strategy"
    findings = [*(_found(answer) if search else _proved(answer)), *_when_to_run(answer)]
    return Page(
        command="solve",
        title=title,
        findings=findings,
        tables=[table for table in tables if table.rows],
        listings=[
            Listing("As tactics in a scenario", card_file(answer).splitlines(), detail=True),
            combatants.who_fought([game]),
        ],
        warnings=[*scenario.warnings, *game.notes, *rehearsal.warnings(scenario), *_warnings(answer, scenario)],
        notes=[
            combatants.start([scenario]),
            *rehearsal.findings(game),
            *_besides(answer),
            *game.footnotes,
            _how_to_save(answer),
        ],
        footer=Footer(method, answer.fights, seed, scenario.ruleset.title, fighters.house_rules(game), each, facts),
        chart=replace(_heatmap(answer) if answer.by_wounds else ranking, finding=findings[0]),
        more_charts=[ranking] if answer.by_wounds else [],
        fields=_fields(answer, seed) | rehearsal.fields(scenario, game),
        inputs=scenario.data,
        rows=strategies.rows,
    )


def _besides(answer: Answer) -> list[str]:
    kept = (
        (name, yaml.safe_dump(keys, default_flow_style=True, allow_unicode=True, width=1000))
        for name, keys in answer.card.besides.items()
    )
    return [f"With these tactics, {name} keeps from rehearsal: {keys.strip()[1:-1]}." for name, keys in kept]


def _how_to_save(answer: Answer) -> str:
    note = "--save card.yaml keeps these tactics; add --with card.yaml to any command to use them."
    if others := numbers.listed(answer.also_reached):
        note += f" They would also reach {others}, unless given a sheet with other tactics."
    return note


def _fields(answer: Answer, seed: int) -> dict[str, Any]:
    return {
        "method": "search" if answer.search else "exact",
        "for": answer.name,
        "both": answer.both,
        "menu": list(answer.menu),
        **answer.win.fields("win"),
        "foe_win": answer.foe_win,
        "stated_win": answer.stated.win.value if answer.stated else None,
        **answer.card.win.fields("card_win"),
        "card": [{"when": when, "do": do} for when, do in answer.card.lines],
        "tactics": {name: sheet["tactics"] for name, sheet in answer.card.characters.items()},
        "effects": [vars(ban) for ban in answer.bans],
        "by_wounds": [
            {"own": own, "foe": foe, **chance.fields("win")}
            for own, line in zip(answer.wound_levels, answer.by_wounds, strict=True)
            for foe, chance in zip(answer.wound_levels, line, strict=True)
        ],
        "states": answer.states,
        "seed": seed,
        "fights": answer.fights or 0,
        "search_fights": answer.search.fights if answer.search else 0,
    }


def _proved(answer: Answer) -> list[str]:
    win, menu = numbers.percent(*answer.win), numbers.listed(answer.menu)
    if answer.foe_win is not None:
        foe = numbers.percent(answer.foe_win)
        found = f"When both play best with {menu}, {answer.name} wins {win} of fights and {answer.foe} {foe}."
    else:
        found = f"With the best use of {menu}, {answer.name} wins {win} of fights"
        found += f"; with the stated tactics, {numbers.percent(*answer.stated.win)}." if answer.stated else "."
    foe = ", against a foe who knows it and plays best" * answer.both
    if answer.card.foes_rehearsed:
        foe = ", against a foe who has rehearsed against it"
    elif answer.card.foes_rehearsed is not None:
        foe = " while the foe keeps to its plan; with the foe's answer to it, the fight is too large for exact odds"
    findings = [found, f"The card below wins {numbers.percent(*answer.card.win)}{foe}."]
    for verdict, one, many in (("compulsory", "is compulsory", "are compulsory"), ("trap", "is a trap", "are traps")):
        if effects := [ban.effect for ban in answer.bans if ban.verdict == verdict]:
            findings[-1] += f" {numbers.listed(effects)} {many if effects[1:] else one}."
    return findings


def _found(answer: Answer) -> list[str]:
    assert answer.search and answer.stated
    win, stated = (numbers.estimate(chance, "percent", interval=True) for chance in (answer.win, answer.stated.win))
    if answer.card.lines:
        found = f"With the best tactics found for {answer.name}, the chance of winning is {win}; as stated, {stated}."
    elif answer.search.was_sure:
        found = f"The stated tactics already win {win}, which leaves nothing to search for."
    else:
        found = f"Nothing tried was plainly better than the stated tactics, whose chance of winning is {win}."
    tried = numbers.counted(answer.search.tried, "set")
    why = f" The fight cannot be solved: {answer.why_searched}." if answer.why_searched else ""
    return [
        found,
        f"This is a search, not a proof: better tactics may exist.{why} It tried {tried} of tactics "
        f"over {answer.search.fights:,} fights; the odds shown come from {answer.fights:,} fresh ones.",
    ]


def _when_to_run(answer: Answer) -> list[str]:
    if not answer.by_wounds:
        return []
    for level, line in zip(answer.wound_levels, answer.by_wounds, strict=True):
        if line[0].high < _LONG_ODDS:
            state = "even unhurt" if line is answer.by_wounds[0] else f"at {level}"
            return [f"When to run: {state}, against an unhurt foe, the chance is {numbers.percent(*line[0])}."]
    last = numbers.percent(*answer.by_wounds[-1][0])
    return [f"Even at {answer.wound_levels[-1]}, against an unhurt foe, the chance is {last}."]


def _warnings(answer: Answer, scenario: Scenario) -> list[str]:
    rivals = [*answer.strategies, *filter(None, [answer.stated])]
    better = numbers.listed(rival.name for rival in rivals if rival.gives_away.high < 0)
    warnings = []
    if better and answer.search:
        warnings.append(f"On the fresh fights these did better than the search's choice: {better}.")
    elif better:
        warnings.append(f"These do better by buying effects that are off the menu: {better}. Widen it with --effects.")
    if answer.timed:
        limit = numbers.counted(scenario.max_rounds, "round")
        warnings.append(f"The limit of {limit} (max_rounds) matters here. Best play counts the rounds; a card cannot.")
    if answer.search and answer.both:
        warnings.append(f"The two sides took turns to improve, and {answer.name} went last, which may flatter it.")
    return warnings


def _card_tables(answer: Answer) -> list[PageTable]:
    def table(title: str, condition: str, action: str, lines: Iterable[tuple[object, str]]) -> PageTable:
        columns = [PageColumn("when", condition), PageColumn("do", action)]
        return PageTable(title, columns, [{"when": str(when), "do": do} for when, do in lines])

    if answer.search:
        own = table("What to change", "Tactic", "Setting", answer.card.lines)
        return [own, table(f"What {answer.foe} changed", "Tactic", "Setting", answer.search.foe_lines)]
    card = table("The card", "On a hit", "Buy, with the boosts to make it land", answer.card.lines)
    return [card, table("The card as the fight begins", "Points", "Spend them on", answer.card.first_hit)]


def _rivals(answer: Answer) -> list[Rival]:
    rivals = [Rival("best found" if answer.search else "best play", answer.win, certain(0))]
    if not answer.search:
        rivals.append(Rival("the card", answer.card.win, certain(answer.win.value - answer.card.win.value)))
    return [*rivals, *filter(None, [answer.stated]), *answer.strategies]


def _strategies(answer: Answer, rivals: list[Rival]) -> PageTable:
    rows = [
        {"strategy": way.name, **way.win.fields("win"), **way.gives_away.fields("gives_away"), "in_menu": way.in_menu}
        for way in rivals
    ]
    columns = [
        PageColumn("strategy", "Strategy"),
        PageColumn("win", "Win", "percent", interval=True),
        PageColumn("gives_away", "Gives away", "points"),
    ]
    note = ""
    if answer.search:
        note = "Each named strategy is played with the rest of the best tactics found."
    elif answer.both:
        note = f"{answer.foe} makes the best reply to each."
    elif answer.fights:
        note = "Those with an interval are simulated."
    return PageTable("Against the best", columns, rows, f"What is given away is in percentage points. {note}".strip())


def _bans(answer: Answer) -> PageTable:
    columns = [
        PageColumn("effect", "Effect"),
        PageColumn("bought", "Hits that buy it", "percent"),
        PageColumn("win", "Best without it", "percent"),
        PageColumn("worth", "Worth", "points"),
        PageColumn("verdict", "Verdict"),
    ]
    note = "Compulsory: worth 5 percentage points or more. Trap: worth under 0.5, and a losing habit."
    return PageTable("If one effect were banned", columns, [vars(ban) for ban in answer.bans], note)


def _wounds(answer: Answer) -> PageTable:
    columns = [PageColumn(f"foe_{at}", level, "percent", digits=0) for at, level in enumerate(answer.wound_levels)]
    rows = []
    for level, line in zip(answer.wound_levels, answer.by_wounds, strict=True):
        cells = (chance.fields(column.key) for chance, column in zip(line, columns, strict=True))
        rows.append({"own": level} | {key: value for cell in cells for key, value in cell.items()})
    title = f"Win chance from each wound (across: {answer.foe}'s)"
    return PageTable(title, [PageColumn("own", answer.name), *columns], rows)


def _heatmap(answer: Answer) -> Chart:
    how = "the best tactics found" if answer.search else "best play on both sides" if answer.both else "best play"
    return Heatmap(
        title=f"{answer.name}'s chance of beating {answer.foe}, wound by wound",
        subtitle=f"With {how}, when the fight begins with that one wound on each",
        rows=answer.wound_levels,
        columns=answer.wound_levels,
        values=[[chance.value for chance in line] for line in answer.by_wounds],
        x_label=f"{answer.foe}'s wound",
        y_label=f"{answer.name}'s wound",
        value_label="Win chance",
        centre=0.5,
    )


def _ranking(answer: Answer, rivals: list[Rival]) -> Chart:
    return Ranked(
        title=f"Ways for {answer.name} to fight {answer.foe}",
        rows=[Estimate(rival.name, *rival.win) for rival in rivals],
        x_label="Win chance",
        reference=answer.win.value,
        reference_name="the best found" if answer.search else "best play",
    )
