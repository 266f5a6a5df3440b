"""A fight in a line or two for each round: who drops whom, who leaves or comes, and who is hurt."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from textwrap import shorten

from worldwalker_sim.engine.game import ABSENT, FLED, MAD, SPENT_OUT, STANDING, SURRENDERED, WOUNDED, Game, is_down
from worldwalker_sim.engine.story import Story
from worldwalker_sim.report import numbers
from worldwalker_sim.report.pages.objectives import names

#: In letters: what two lines of 80 hold after the round's number, wherever they break.
_LONGEST = 130
_QUIET = "Nothing decisive."
#: More rounds like that in a row share a line.
_MOST_QUIET = 3
_HOW = {WOUNDED: "", SPENT_OUT: " (Spent)", MAD: " (mad)"}
_VERBS = {SURRENDERED: "surrender(s)", FLED: "flee(s)", STANDING: "get(s) up"}


def in_brief(game: Game, story: Story) -> Iterator[tuple[int, str]]:
    for (_, before), (round_, after) in pairwise(story.states.items()):
        events, hurt = _events(game, story, round_, before, after), _hurt(game, story, round_, before, after)
        besides = [text.strip().rstrip(".") for at, text in story.decisive if at == round_]
        ways = [
            [*events, *[f"Hurt: {', '.join(hurt)}"] * bool(hurt)],
            [*events, *[f"{len(hurt)} hurt"] * bool(hurt)],
            [*_events(game, story, round_, before, after, by_whom=False), *[f"{len(hurt)} hurt"] * bool(hurt)],
        ]
        texts = [" ".join(f"{sentence}." for sentence in (*way, *besides)) or _QUIET for way in ways]
        yield (
            round_,
            next((each for each in texts if len(each) <= _LONGEST), shorten(texts[-1], _LONGEST, placeholder=" …")),
        )


def by_round(said: Sequence[tuple[int, str]]) -> Iterator[str]:
    for text, lines in groupby(said, key=lambda line: line[1]):
        rounds = [round_ for round_, _ in lines]
        if text == _QUIET and len(rounds) > _MOST_QUIET:
            yield f"Rounds {rounds[0]} to {rounds[-1]}: {text}"
        else:
            yield from (f"Round {round_}: {text}" for round_ in rounds)


_States = Sequence[tuple[int, int]]


def _events(game: Game, story: Story, round_: int, before: _States, after: _States, by_whom: bool = True) -> list[str]:
    doers: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
    turns = {victim: turn for turn, (at, _, victim) in enumerate(story.blame) if at == round_}
    for index in sorted(range(len(after)), key=lambda index: turns.get(index, len(story.blame))):
        was, fate = before[index][1], after[index][1]
        blamed = [by for at, by, victim in story.blame if (at, victim) == (round_, index) and by != index]
        if was == ABSENT != fate:
            doers["", "arrive(s)"].append(index)
        if is_down(fate) and not is_down(was):
            doers[story.names[blamed[-1]] if blamed and by_whom else "", f"drop(s){_HOW[fate]}"].append(index)
        elif fate != was and fate in _VERBS and (was, fate) != (ABSENT, STANDING):
            doers["", _VERBS[fate]].append(index)
    sentences = []
    for (by, verb), some in doers.items():
        who = numbers.listed(story.names[at] for at in some) if by_whom else names(game.members[at] for at in some)
        own = f"{who} {verb.replace('(s)', '' if some[1:] else 's')}"
        sentences.append(f"{by} drops {who}{verb.removeprefix('drop(s)')}" if by else own)
    return sentences


def _hurt(game: Game, story: Story, round_: int, before: _States, after: _States) -> list[str]:
    """Those who are worse off, and have not just dropped."""
    struck = {victim for at, _, victim in story.blame if at == round_}
    return [
        f"{story.names[index]} ({game.harm_levels[harm]})"
        for index, ((old_harm, was), (harm, fate)) in enumerate(zip(before, after, strict=True))
        if (harm > old_harm or index in struck) and is_down(fate) == is_down(was) and was != ABSENT
    ]
