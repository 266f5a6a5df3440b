"""The page of `replay`: one fight, blow by blow."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase
from typing import Any

from worldwalker_sim.analysis.replay import Replay
from worldwalker_sim.engine.batch import DRAW, STALEMATE
from worldwalker_sim.engine.game import FATES, Member
from worldwalker_sim.engine.story import Board
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Footer, Listing, Page
from worldwalker_sim.report.pages import combatants, fighters, rehearsal
from worldwalker_sim.report.pages.short_replay import by_round, in_brief

#: A field wider or deeper than this has its empty stretches folded.
MOST_SQUARES = 32
#: In letters. A wider map has no spaces between its squares.
_WIDEST = 76


def replay_page(replay: Replay, grid: bool = False, short: bool = False) -> Page:
    game, story = replay.game, replay.story
    marks = letters(game.members, {sign for rows in story.maps.values() for row in rows for sign in row})
    said = list(in_brief(game, story)) if short else story.lines
    told = {round_: [text for _, text in lines] for round_, lines in groupby(said, key=lambda line: line[0])}
    listings = []
    if grid and story.boards:
        who = ", ".join(f"{mark} {name}" for name, mark in marks.items())
        listings.append(Listing("On the grid", [who, *[game.map_key] * bool(story.maps)]))
    for round_ in sorted(told):
        board = draw(story.boards[round_], marks, story.maps.get(round_, ())) if grid and round_ in story.boards else []
        listings.append(Listing(f"Round {round_}" if round_ else "Before the fight", [*board, *told[round_]]))
    if short and not (grid and story.boards):
        listings = [Listing("", list(by_round(said)))]
    ends = [
        {"name": member.name, "side": game.sides[member.side], "wounds": harm, "fate": fate, "down": down, "dead": dead}
        for member, harm, fate, down, dead in zip(
            game.members, replay.harm, replay.fates, replay.down, replay.dead, strict=True
        )
    ]
    states = [f"{end['name']}: {end['wounds']}{_fate(end)}" for end in ends]
    states = (
        ["; ".join(state for state, member in zip(states, game.members, strict=True) if not member.side)]
        if short
        else states
    )
    warnings = [*replay.scenario.warnings, *game.notes]
    if grid and not story.boards:
        warnings.append("Nobody in this fight has a square, so there is no grid to draw.")
    return Page(
        command="replay",
        title=f"{replay.scenario.title or ' vs '.join(game.sides)}: fight {replay.number}",
        findings=[
            *_how_found(replay),
            _result(replay),
            combatants.start([replay.scenario]),
            *rehearsal.findings(game) * (not short),
        ],
        listings=[*listings, Listing("At the end", states), replace(combatants.who_fought([game]), detail=short)],
        warnings=warnings,
        notes=[] if short else list(game.footnotes),
        footer=Footer("", None, replay.seed, replay.scenario.ruleset.title, fighters.house_rules(game)),
        fields={
            "seed": replay.seed,
            "fight": replay.number,
            "distance": replay.scenario.distance,
            "result": {DRAW: "draw", STALEMATE: "stalemate"}.get(story.result, "win"),
            "winner": game.sides[story.result] if story.result >= 0 else None,
            "rounds": game.max_rounds if story.result == STALEMATE else story.round,
            "characters": ends,
            "squares": [{"round": round_, "squares": board} for round_, board in story.boards.items()],
            "maps": [{"round": round_, "rows": list(rows)} for round_, rows in story.maps.items()],
            **rehearsal.fields(replay.scenario, game),
            **({"steps": list(_steps(replay))} if story.snapshots else {}),
        },
        inputs=replay.scenario.data,
        rows=[{"round": round_, "text": text} for round_, text in said],
    )


def _steps(replay: Replay) -> Iterator[dict[str, Any]]:
    game, story, told = replay.game, replay.story, 0
    for snapshot in story.snapshots:
        lines, told = story.lines[told : snapshot.lines], snapshot.lines
        characters = [
            {
                "name": (name := game.members[at].name),
                "side": game.sides[game.members[at].side],
                "wounds": game.harm_levels[harm],
                "is_hurt": harm > 0,
                "fate": FATES[fate],
                "square": snapshot.board.get(name),
            }
            for at, (harm, fate) in snapshot.states.items()
        ]
        said = [text for _, text in lines]
        yield {"round": lines[0][0] if lines else 0, "lines": said, "map": snapshot.map, "characters": characters}


def _fate(end: Mapping[str, Any]) -> str:
    if end["fate"] == "standing":
        return ", dropped and got up again" if end["down"] else ""
    return {"wounded": ", dropped", "absent": ", never joined"}.get(end["fate"], f", {end['fate']}")


def _how_found(replay: Replay) -> list[str]:
    if not replay.pick:
        return []
    dying = f" in which {replay.dies} ends dead or dying" if replay.dies else ""
    if replay.pick == "first":
        return [f"The first fight{dying}."]
    return [f"The {replay.pick} fight{dying}, of {replay.searched:,}."]


def _result(replay: Replay) -> str:
    story = replay.story
    if story.result == STALEMATE:
        after = f"nobody has won after {numbers.counted(story.round, 'round')}" if story.round else "nobody can win"
        return f"A stalemate: {after}."
    result = "A draw" if story.result == DRAW else f"A win for {replay.game.sides[story.result]}"
    return f"{result} in round {story.round}." if story.round else f"{result} before the first round."


def letters(members: Sequence[Member], signs: Collection[str]) -> dict[str, str]:
    """Capitals for the first side and small letters for the rest, but for a map's signs; past z, a second letter."""
    marks = {}
    for alphabet, ours in ((ascii_uppercase, True), (ascii_lowercase, False)):
        free = [letter for letter in alphabet if letter not in signs]
        for number, member in enumerate(member for member in members if (member.side == 0) == ours):
            again, last = divmod(number, len(free))
            marks[member.name] = (free[again - 1] if again else "") + free[last]
    return marks


def draw(board: Board, marks: dict[str, str], drawn: Sequence[str] = ()) -> list[str]:
    """The field as text, on a map if one is `drawn`. `*` is a shared square, and on open ground `~` some empty ones."""
    if not board:
        return []
    squares: dict[tuple[int, int], list[str]] = {}
    for name, square in board.items():
        squares.setdefault(square, []).append(marks[name])
    columns, rows = (_axis([square[axis] for square in squares]) for axis in (0, 1))
    if drawn:
        columns, rows = [*range(len(drawn[0]))], [*range(len(drawn))]
    width = max(map(len, marks.values()))

    def cell(x: int | None, y: int | None) -> str:
        if x is None or y is None:
            return "~"
        here = squares.get((x, y), [drawn[y][x] if drawn else "."])
        return "*" if here[1:] else here[0]

    between = " " * (not drawn or len(columns) * (width + 1) <= _WIDEST)
    lines = ["  " + between.join(cell(x, y).ljust(width) for x in columns).rstrip() for y in rows]
    lines += [f"  * {numbers.listed(here)} share a square" for here in squares.values() if here[1:]]
    for axis, what in ((columns, "columns"), (rows, "rows")):
        gaps = [after - before - 1 for before, gap, after in zip(axis, axis[1:], axis[2:], strict=False) if gap is None]  # type: ignore[operator]
        lines += [f"  ~ {numbers.listed(map(str, gaps))} empty {what}"] if gaps else []
    return lines


def _axis(taken: list[int]) -> list[int | None]:
    if max(taken) - min(taken) < MOST_SQUARES:
        return list(range(min(taken), max(taken) + 1))
    axis: list[int | None] = []
    before = min(taken) - 1
    for at in sorted(set(taken)):
        axis += range(before + 1, at + 1) if at - before <= 3 else [None, at]
        before = at
    return axis
