"""The questions that the page can ask. Each is a function of the public API, with the options that it may be given."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from worldwalker_sim.api import balance, fights, gm, lookups, odds, reports
from worldwalker_sim.api.editor.catalogue import for_looking_up
from worldwalker_sim.api.editor.opened import OpenScenario
from worldwalker_sim.api.estimates import RatingSoFar, estimates
from worldwalker_sim.api.hosting import Access
from worldwalker_sim.api.result import Result
from worldwalker_sim.errors import Refusal

RATING = "rating"
_IN_FILES_TOO = ("compare", "sweep", "tournament", "tune")


class Command(NamedTuple):
    answer: Callable[..., Result | Iterator[RatingSoFar]]
    options: tuple[str, ...] = ()
    #: The fields of its result that the page uses, besides what every result shows.
    fields: tuple[str, ...] = ()
    #: Which of the file's revisions its answer holds for.
    revision: str = "fight"


def _compare(path: Path, what: str | None = None, panel: bool = False, **options: Any) -> Result:
    return _looking_up(balance.compare)(path, what=what, **options) if panel else balance.compare(what, path, **options)


def _looking_up(answer: Callable[..., Result]) -> Callable[..., Result]:
    """For those that take only the file's house rules and homebrew."""

    def with_its_rules(path: Path, **options: Any) -> Result:
        scenario = for_looking_up(OpenScenario(path))
        return answer(with_=scenario.stated | {"sides": None}, ruleset=scenario.ruleset.name, **options)

    return with_its_rules


COMMANDS: Mapping[str, Command] = {
    RATING: Command(estimates, (), ("rating", "rating_low", "rating_high", "fights", "rows", "what_ifs")),
    "build": Command(gm.build, ("rating", "foes", "count", "max_dying", "seed"), ("rows",)),
    "replay": Command(lambda path, **how: fights.replay(path, steps=True, **how), ("fight", "dies"), ("steps",)),
    "handout": Command(gm.handout),
    "duel": Command(fights.duel, ("fights",)),
    "compare": Command(_compare, ("what", "for_", "only", "pairs", "panel", "fights")),
    "sweep": Command(balance.sweep, ("vary", "measure", "fights")),
    "tournament": Command(balance.tournament, ("only", "fights")),
    "tune": Command(balance.tune, ("vary", "target", "measure", "option", "for_", "fights"), ("changes",), "whole"),
    "optimize": Command(balance.optimize, ("for_", "metagame", "fights"), revision="whole"),
    "check": Command(balance.check, ("fights",), revision="whole"),
    "report": Command(reports.report, ("fights",), revision="whole"),
    "odds": Command(
        _looking_up(lambda rolls=(), **rules: odds.odds(*rolls, **rules)), ("rolls",), revision="catalogue"
    ),
    "table": Command(_looking_up(odds.table), ("name", "assume"), revision="catalogue"),
    "list": Command(_looking_up(lookups.built_in), ("kind",), revision="catalogue"),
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
        if self.command in _IN_FILES_TOO:
            # The form starts from the file's own question. What was then cleared must not come back from there.
            options["set"] = {self.command: None}
        found = COMMANDS[self.command].answer(self.path, **options)
        return iter([found]) if isinstance(found, Result) else found


def given_options(command: str, options: Mapping[str, Any]) -> dict[str, Any]:
    """Without those that were left blank."""
    if command not in COMMANDS or options.keys() - set(COMMANDS[command].options):
        raise Refusal("The page cannot ask that.")
    return {key: value for key, value in options.items() if value not in ("", None, [], {})}
