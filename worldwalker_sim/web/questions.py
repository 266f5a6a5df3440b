"""The questions that the page can ask. Each is a function of the public API, with the options that it may be given."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from worldwalker_sim.api import balance, fights, gm, lookups, odds, reports
from worldwalker_sim.api.estimates import RatingSoFar, estimates
from worldwalker_sim.api.hosting import Access
from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal

RATING = "rating"


class Command(NamedTuple):
    answer: Callable[..., Result | Iterator[RatingSoFar]]
    options: tuple[str, ...] = ()
    #: The fields of its result that the page uses, besides what every result shows.
    fields: tuple[str, ...] = ()
    #: Which of the file's revisions its answer holds for.
    revision: str = "fight"


def _compare(path: Path, what: str | None = None, has_fight: bool = True, **options: Any) -> Result:
    return balance.compare(what, path, **options) if has_fight else balance.compare(what, with_=path, **options)


COMMANDS: Mapping[str, Command] = {
    RATING: Command(estimates, (), ("rating", "rating_low", "rating_high", "fights", "rows", "what_ifs")),
    "build": Command(gm.build, ("rating", "foes", "count", "max_dying", "seed"), ("rows",)),
    "replay": Command(
        lambda path, **how: fights.replay(path, steps=True, **how), ("fight", "dies"), ("steps", "fight")
    ),
    "handout": Command(gm.handout),
    "duel": Command(fights.duel, ("fights",)),
    "compare": Command(_compare, ("what", "for_", "only", "pairs", "has_fight", "fights"), revision="whole"),
    "sweep": Command(balance.sweep, ("vary", "measure", "fights"), revision="whole"),
    "tournament": Command(balance.tournament, ("only", "fights"), revision="whole"),
    "tune": Command(balance.tune, ("vary", "target", "measure", "option", "for_", "fights"), revision="whole"),
    "check": Command(balance.check, ("fights",), revision="whole"),
    "report": Command(reports.report, ("fights",), revision="whole"),
    "odds": Command(lambda path, rolls=(): odds.odds(*rolls, with_=path), ("rolls",)),
    "table": Command(
        lambda path, name="", assume=None: odds.table(name, assume=assume, with_=path), ("name", "assume")
    ),
    "list": Command(lambda path, kind="": lookups.built_in(kind, with_=path), ("kind",)),
}


class PageQuestion(NamedTuple):
    """All that a worker is sent."""

    command: str
    path: Path
    options: Mapping[str, Any]
    access: Access
    #: For the rating: the last one of this file.
    after: RatingSoFar | None = None

    def answers(self) -> Iterator[Result | RatingSoFar]:
        options = {**self.options, **({"after": self.after} if self.after else {})}
        found = COMMANDS[self.command].answer(self.path, **options)
        return iter([found]) if isinstance(found, Result) else found


def given_options(command: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that were left blank."""
    if command not in COMMANDS or options.keys() - set(COMMANDS[command].options):
        raise Refusal("The page cannot ask that.")
    return {key: value for key, value in options.items() if value not in ("", None, [], {})}
