"""The page of `handout`: all that a GM needs at the table."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from worldwalker_sim.analysis.deadliness import MEASURES, RATINGS
from worldwalker_sim.analysis.dials import Dial, FightWithDials, FoeChange
from worldwalker_sim.analysis.outcome import Outcome, Participant
from worldwalker_sim.engine.game import EFFECTS, Member
from worldwalker_sim.report import numbers
from worldwalker_sim.report.measures import NAMES
from worldwalker_sim.report.page import EMPTY_BOX, MARKED_BOX, Listing, Page, PageColumn, PageTable
from worldwalker_sim.report.pages import combatants, danger, fighters, objectives, rehearsal
from worldwalker_sim.report.pages.balance.frame import settings
from worldwalker_sim.report.pages.encounter import survival
from worldwalker_sim.report.pages.replay import draw, letters
from worldwalker_sim.rulesets.contract.gm_aids import Boxes, StartingMap, StatBlock
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of

_TO_WRITE = "_" * 12
#: In times a fight. What a foe does less often is not worth the GM's attention.
_SELDOM = 0.15
_MOST_AT_RISK = 6


def handout_page(fight: FightWithDials) -> Page:
    outcome, scenario = fight.outcome, fight.outcome.scenario
    aids = ruleset_of(scenario).gm_aids
    blocks, maps = aids.stat_blocks(scenario), aids.maps(scenario)
    marks = letters(scenario.members, {sign for each in maps.values() for sign in each.key}) if maps else {}
    dials = {way: dial for way, dial in (("easier", fight.easier), ("harder", fight.harder)) if dial}
    at_risk, day = danger.table(outcome), danger.day(outcome)
    rows = [_dial_row(fight, way, dial) for way, dial in dials.items()]
    foes = {member.character: member for member in scenario.members if member.side}
    extra = fight.harder.move.who if fight.harder else ()
    usual, longest = outcome.rounds_within(0.5), outcome.rounds_within(0.9)
    return Page(
        command="handout",
        title=fighters.title(outcome),
        findings=[
            danger.verdict(outcome, fight.rating),
            danger.chances(outcome),
            f"Expect {numbers.counted(usual, 'round')}; 9 fights in 10 are over by round {longest}.",
            combatants.start([scenario]).replace(combatants.BY_DEFAULT, ""),
            *_surprise(outcome),
        ],
        tables=[
            *[day] * bool(day.rows),
            replace(at_risk, title="Who is most at risk", rows=at_risk.rows[:_MOST_AT_RISK]),
            *[_dials(rows)] * bool(rows),
        ],
        listings=[
            Listing("How the foes play", list(_play(outcome, blocks)), is_prose=True),
            *(_map(outcome, number, drawn, marks) for number, drawn in maps.items()),
        ],
        sheets=[_sheet(outcome, name, blocks[name], marks, extra) for name in foes],
        warnings=[*scenario.warnings, *rehearsal.warnings(scenario)],
        notes=[aids.about_tracks, *outcome.game.notes],
        footer=fighters.footer(outcome),
        chart=survival(outcome),
        template="handout",
        fields={
            **fighters.fields(outcome),
            "rating": fight.rating.word,
            "in_danger": at_risk.rows,
            "dials": rows,
            "stat_blocks": [
                {"name": name, "lines": blocks[name].lines, "track": [each._asdict() for each in blocks[name].track]}
                for name in foes
            ],
        },
        inputs=scenario.data,
        rows=[{key: value for key, value in row.items() if key != "changes"} for row in rows],
    )


def _surprise(outcome: Outcome) -> Iterator[str]:
    scenario = outcome.scenario
    for number, formation in enumerate(scenario.formations):
        if caught := objectives.names(scenario.members[at] for at in sorted(formation.surprised)):
            yield f"{caught} may be caught by surprise" + (f" in {scenario.day[number].name}." if scenario.day else ".")


def _dial_row(fight: FightWithDials, way: str, dial: Dial) -> dict[str, Any]:
    scenario, (who, _, edits) = fight.outcome.scenario, dial.move
    words = _more(dial.move) if way == "harder" else _fewer(dial.move, len(scenario.copies_of(who[0])))
    words += f", in {scenario.day[who[0].encounter].name}" if scenario.day else ""
    is_at_an_end = fight.rating.word == RATINGS[-1 if way == "harder" else 0]
    is_idle = dial.rating.word == fight.rating.word and not is_at_an_end
    return {
        "way": way,
        "dial": words + " (nothing tried moves the rating)" * is_idle,
        "rating": dial.rating.word,
        **fighters.chances(dial.outcome, *MEASURES, "win"),
        "changes": settings({}, {path: group or {"count": 0} for path, group in edits.items()}),
    }


def _more(move: FoeChange) -> str:
    name, count = move.who[0].character, len(move.who)
    some = f"{name} x{count}" if count > 1 else f"another {name}"
    if move.round == 1:
        return f"To press them harder, add {some} from the start"
    return f"If it is too easy, bring in {some} as round {move.round} begins"


def _fewer(move: FoeChange, copies: int) -> str:
    who, count = move.who, len(move.who)
    some = (
        f"{who[0].name} {'and' if count == 2 else 'to'} {who[-1].copy}" if 1 < count < copies else objectives.names(who)
    )
    if move.round == 1:
        return f"To go easier on them, leave out {some}"
    return f"If it goes badly, {some} flee{'s' * (count == 1)} as round {move.round} begins"


def _dials(rows: Sequence[dict[str, Any]]) -> PageTable:
    columns = [PageColumn("dial", "Dial"), PageColumn("rating", "Rating")]
    columns += [PageColumn(name, NAMES[name], "percent") for name in MEASURES]
    note = "Each is the whole fight played with that change, however it was going."
    return PageTable("Dials for the table", columns, rows, note)


def _play(outcome: Outcome, blocks: Mapping[str, StatBlock]) -> Iterator[str]:
    game, habits = outcome.game, {name: block.habits for name, block in blocks.items()}
    for side in range(1, len(game.sides)):
        for clause in filter(None, (rehearsal.habits(game, side, habits), *rehearsal.plans(game, side))):
            yield f"{clause[:1].upper()}{clause[1:]}."
    for fighter in outcome.fighters():
        if fighter.side and (doing := list(_on_average(outcome, fighter))):
            yield f"{'Each ' * (len(fighter.members) > 1)}{fighter.name} {', and '.join(doing)}."


def _on_average(outcome: Outcome, fighter: Participant) -> Iterator[str]:
    uses = (use for use in outcome.uses(fighter) if use.ability in (*fighter.summary.abilities, "Block"))
    if often := [f"{use.ability} {fighters.amount(use.times)} times" for use in uses if use.times > _SELDOM]:
        yield f"uses {numbers.listed(often)} in an average fight"
    bought = fighters.means(outcome, EFFECTS, fighter)
    # The rest go on damage, and on boosting what is bought.
    shares = {name: bought[name] / sum(bought.values()) for name in bought if name != "Damage" and name[0] != "+"}
    if effects := [f"{share:.0%} on {name}" for name, share in shares.items() if share >= 0.05]:
        yield f"spends, of its Effect Points, {numbers.listed(effects)}"


def _map(outcome: Outcome, number: int, drawn: StartingMap, marks: dict[str, str]) -> Listing:
    members, day = outcome.game.members, outcome.scenario.day
    board = {members[at].name: square for at, square in sorted(drawn.squares.items()) if members[at].arrives == 1}
    key = [", ".join(f"{marks[name]} {name}" for name in board)]
    key += [", ".join(f"{sign} {meaning}" for sign, meaning in drawn.key.items())]
    late = {members[at].name: square for at, square in sorted(drawn.squares.items()) if members[at].arrives > 1}
    key += [f"Coming in later: {', '.join(f'{marks[name]} {name}' for name in late)}"] * bool(late)
    board |= {
        name: square
        for name, square in late.items()
        if list(late.values()).count(square) == 1 and square not in board.values()
    }
    squares = [list(row) for row in drawn.rows]
    for name, (x, y) in board.items():
        squares[y][x] = marks[name]
    title = f"The map of {day[number].name}" if day else "The map"
    return Listing(title, [*draw(board, marks, drawn.rows), *filter(None, key)], squares=squares)


def _sheet(outcome: Outcome, name: str, block: StatBlock, marks: dict[str, str], extra: Sequence[Member]) -> PageTable:
    """A track for each copy, and for each that a dial may bring."""
    scenario = outcome.scenario
    copies = [member for member in scenario.members if member.side and member.character == name]

    def label(member: Member) -> str:
        remarks = [marks.get(member.name), scenario.day[member.encounter].name if scenario.day else ""]
        remarks += [f"round {member.arrives}"] * (member.arrives > 1)
        return member.name + f" ({', '.join(filter(None, remarks))})" * any(remarks)

    labels = [*map(label, copies), *(f"Extra {n}" for n, each in enumerate(extra, 1) if each.character == name)]
    boxes = {f"boxes_{at}": _boxes(each) for at, each in enumerate(block.track)}
    columns = [PageColumn(key, f"{each.name}: {each.rule}") for key, each in zip(boxes, block.track, strict=True)]
    rows = [{"name": each, **boxes} for each in labels]
    return PageTable(objectives.names(copies), [PageColumn("name", ""), *columns], rows, lead=block.lines)


def _boxes(part: Boxes) -> str:
    """In fives, to be counted at a glance."""
    signs = MARKED_BOX * part.marked + EMPTY_BOX * (part.total - part.marked)
    return " ".join(signs[first : first + 5] for first in range(0, len(signs), 5)) or _TO_WRITE
