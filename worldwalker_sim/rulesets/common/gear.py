"""A table of gear: the book's, with a scenario's `changes` and homebrew."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import Form
from worldwalker_sim.scenario.names import find, match
from worldwalker_sim.scenario.problems import Problems

Piece = TypeVar("Piece")


@dataclass(frozen=True)
class GearTable(Generic[Piece]):
    """The gear of one kind, by name. The game's form for a piece has a `based_on`."""

    #: The scenario's key for them, which is also their key under `changes`: "weapons".
    key: str
    #: One of them: "weapon".
    noun: str
    #: Makes a piece from its name, the piece that it alters if any, and its form.
    build: Callable[[str, Piece | None, Any], Piece]
    pieces: dict[str, Piece]
    also_called: Mapping[str, str] = field(default_factory=dict)
    #: Refuses homebrew under a name that is in use.
    name_taken: str = "There already is a {noun} of this name. Alter it under `changes`."

    @property
    def aliases(self) -> Mapping[str, str]:
        return self.also_called

    def other_names(self, name: str) -> list[str]:
        return [alias for alias, known in self.aliases.items() if known == name]

    def match(self, written: str) -> str | None:
        return match(written, self.pieces, self.aliases)

    def find(self, written: str) -> str:
        """The proper spelling of a name."""
        return self.match(written) or find(written, self.pieces, self.noun, self.aliases)

    def named(self, written: str) -> Piece:
        return self.pieces[self.find(written)]

    def made(self, form: Any, name: str, old: Piece | None = None) -> Piece:
        return self.build(name, self.named(form.based_on) if form.based_on else old, form)

    def in_scenario(self, settings: Form, problems: Problems) -> Self:
        """A copy with a scenario's changes and homebrew. Mistakes are noted in `problems`."""
        table, stated = replace(self, pieces=dict(self.pieces)), vars(settings)
        table._alter(vars(stated["changes"])[self.key], stated[self.key], problems)
        return table

    def _alter(self, changes: Mapping[str, Any], homebrew: Mapping[str, Any], problems: Problems) -> None:
        """The changes come first, so that homebrew which is based on a changed piece follows it."""
        for written, form in changes.items():
            with problems.at("changes", self.key, written):
                name = self.find(written)
                self.pieces[name] = self.made(form, name, self.pieces[name])
        for name, form in homebrew.items():
            with problems.at(self.key, name):
                if known := match(name, self.pieces):
                    raise Refusal(self.name_taken.format(name=known, noun=self.noun))
                self.pieces[name] = self.made(form, name)
