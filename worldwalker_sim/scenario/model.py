"""A scenario that has been read and checked: what every command starts from."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from functools import cached_property, partial
from operator import attrgetter
from pathlib import Path
from typing import Any

from worldwalker_sim.engine.formation import Formation
from worldwalker_sim.engine.game import Game, Member
from worldwalker_sim.engine.objective import Objective
from worldwalker_sim.engine.plans import Knob, Rehearsal
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import everyone, outline
from worldwalker_sim.scenario.based_on import standing_alone
from worldwalker_sim.scenario.draft import Draft
from worldwalker_sim.scenario.editing import TWO_SIDES
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.group_editing import edited
from worldwalker_sim.scenario.names import find, listed
from worldwalker_sim.scenario.objectives import Cast, read_objectives
from worldwalker_sim.scenario.paths import full_path
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.shapes import respelled
from worldwalker_sim.scenario.sides import members_of, written_group
from worldwalker_sim.scenario.text_files import ROSTER_ENDINGS
from worldwalker_sim.scenario.tree import KeyPath, Tree, plain, value_at


class Compiler(GameFormat):
    """What a scenario needs of its game in order to be checked and played."""

    #: Whether its games have a `batch_key`. If not, none is built just to ask for one.
    has_lineups = False

    @abstractmethod
    def compile(self, scenario: Scenario) -> Game:
        """Make the scenario playable. It must refuse all that `check` does: a changed scenario comes here unchecked."""

    @abstractmethod
    def formations(self, scenario: Scenario) -> Sequence[Formation]:
        """How each of its encounters starts."""

    def knobs(self, scenario: Scenario) -> Sequence[Knob]:
        """Those of its game. Override it with something cheaper than compiling."""
        return self.compile(scenario).plans.knobs

    def without_absentees(self, scenario: Scenario) -> Mapping[KeyPath, Any]:
        """For a fight between other sides: the edits that leave only its own in the game's keys."""
        return {}

    def check(self, scenario: Scenario) -> None:
        """Refuse what the forms alone cannot see, such as an unknown weapon, through `scenario.problems()`.

        Loading calls this once. The scenario may have no members, and should have every character checked all the
        same. Warnings go to `scenario.warn`. Override it with something cheaper than compiling.
        """
        if scenario.members:
            self.compile(scenario)


@dataclass(frozen=True)
class StatedEncounter:
    """One fight of a `day`. Its foes are the members whose `encounter` is its position, counted from 0."""

    name: str
    #: Its own `distance`, or else the scenario's, if either is given.
    stated_distance: int | None
    #: The game's `encounter_form`.
    settings: Any
    frame: outline.EncounterFrame


class Scenario:
    """Get one from `rulesets.loading.load`. It pickles, and is never altered: `changed` makes another."""

    ruleset: Compiler
    draft: Draft
    #: By name, each as the game's `character_form`: the scenario's own, and the built-in ones that its sides name.
    characters: dict[str, Any]
    #: The game's `settings_form`.
    settings: Any
    #: The names of the sides, in file order. With `members`, empty in a scenario loaded without `needs_sides`.
    sides: tuple[str, ...]
    members: tuple[Member, ...]
    #: Empty unless there is a `day`.
    day: tuple[StatedEncounter, ...]
    #: One for each encounter.
    objectives: tuple[Objective, ...]
    stated_distance: int | None
    max_rounds: int
    #: The `title` key, or "".
    title: str
    warnings: list[str]
    #: Every file that was read, the scenario's own first. No command may write over one of these.
    files: tuple[Path, ...]
    #: The `rehearse` key, which holds for each character whose tactics do not have their own.
    rehearses: bool
    #: With None, nothing is open to rehearsal, and its game plays by the rules of thumb.
    rehearsal: Rehearsal | None = None

    def __init__(self, ruleset: Compiler, draft: Draft, problems: Problems, before: Scenario | None = None) -> None:
        """Read a draft's forms, noting mistakes in `problems`. What is as it was `before` is not read again."""
        self.ruleset, self.files, self.warnings = ruleset, draft.files, list(draft.warnings)
        written = problems.data = draft.written
        old = before.draft.written if before else Tree()

        self.characters = {}
        for name, sheet in written["characters"].items():
            if before and old["characters"].get(name) is sheet:
                self.characters[name] = before.characters[name]
            elif (read := problems.read(ruleset.character_form, sheet, "characters", name)) is not None:
                self.characters[name] = read

        frame, settings = outline.divide(written, outline.Frame)
        is_same = before is not None and settings == outline.divide(old, outline.Frame)[1]
        self.settings = before.settings if before and is_same else problems.read(ruleset.settings_form, settings)
        read_frame = problems.read(outline.Frame, frame) or outline.Frame()
        self.max_rounds, self.title, self.rehearses = read_frame.max_rounds, read_frame.title, read_frame.rehearse

        self.sides, groups = draft.line_up()
        npcs = {name for name, form in self.characters.items() if form.npc}
        self.members = members_of(groups, npcs, self.max_rounds, problems)
        self.draft, self.stated_distance = draft, read_frame.distance or None
        self.day = tuple(self._encounter(*entry, problems) for entry in enumerate(written.get("day", ())))
        cast, frames = Cast(self.members, self.sides, self.characters), [encounter.frame for encounter in self.day]
        fielded = {(member.side, member.encounter) for member in self.members}
        is_whole = groups and all((side, encounter) in fielded for _, side, encounter, _ in groups)
        self.objectives = read_objectives(cast, read_frame, frames, self.max_rounds, problems) if is_whole else ()

    @classmethod
    def blank(cls, ruleset: Compiler) -> Scenario:
        """A game as the book has it, with nobody in it."""
        return cls(ruleset, Draft(ruleset, Tree({"characters": Tree()}), Tree(), Tree()), Problems())

    @cached_property
    def formations(self) -> Sequence[Formation]:
        """How each encounter starts; one, unless this is a day. It needs `members`."""
        return self.ruleset.formations(self)

    @cached_property
    def knobs(self) -> Sequence[Knob]:
        """What is left to rehearsal."""
        self.require_sides()
        return self.ruleset.knobs(self.following(Rehearsal()))

    @property
    def distance(self) -> int:
        """Between the nearest foes as the first fight starts, whether stated or by default."""
        return self.formations[0].gap if self.members else self.stated_distance or 1

    @cached_property
    def stated(self) -> dict[str, Any]:
        """The inputs as plain dicts, lists and text, with `based_on`, includes and counts resolved. It loads back."""
        written = plain(self.draft.written)
        written["characters"] = standing_alone(self.ruleset, written["characters"])
        distance = {"distance": self.stated_distance} if self.stated_distance else {}
        return {"ruleset": self.ruleset.name, **written, **distance, "max_rounds": self.max_rounds}

    @cached_property
    def data(self) -> dict[str, Any]:
        """`stated` for a result, with the default distance too, where one number can stand for it."""
        defaults = [each for each in self.formations if not each.is_stated] if self.members else []
        distances = {distance for each in defaults for distance in (each.distance, each.gap)}
        return self.stated | ({"distance": distances.pop()} if len(distances) == 1 else {})

    def changed(self, edits: Mapping[Any, Any]) -> Scenario:
        """The same scenario with other values: {"Knight.melee": "Superb", "sides.Raiders.Raider.count": 4}.

        A path is text, short or full, or a tuple of keys. A value may be a whole list or mapping, which replaces what
        was there; None removes the key. A path that goes on through a name (`Knight.tactics.block` where the tactics
        are `plain`) makes that name the `based_on`. Mistakes that only the game can see are refused by `game()`.
        """
        problems = self.problems()
        draft = edited(self.draft, [(path, value, None) for path, value in edits.items()], problems)
        scenario = Scenario(self.ruleset, draft, problems, self)
        problems.refuse()
        return scenario

    def between(self, sides: Mapping[str, object]) -> Scenario:
        """One plain fight between other sides, who have no part in this one's day, objective or morale."""
        fight = self.changed({("day",): None, ("objective",): None, ("morale",): None, ("sides",): sides})
        return fight.changed(edits) if (edits := self.ruleset.without_absentees(fight)) else fight

    def with_copies(self, like: Member, copies: Sequence[Member]) -> dict[KeyPath, Any]:
        """The edit that puts these in place of all the copies of a member's character that are with it."""
        path = next(path for path, *at, _ in self.draft.line_up()[1] if at == [like.side, like.encounter])
        return {(*path, like.character): written_group(copies) if copies else None}

    def copies_of(self, like: Member) -> list[Member]:
        """Those on its side and in its encounter, itself too."""
        group = attrgetter("character", "side", "encounter")
        return [member for member in self.members if group(member) == group(like)]

    def for_each(self, path: KeyPath) -> list[KeyPath]:
        """A full path; or for one such as `everyone.armor`, that of each character whom it stands for."""
        return everyone.for_each(self.draft, path)

    def first_of(self, path: KeyPath) -> KeyPath:
        """The first of those, or the path itself if it stands for nobody."""
        return next(iter(self.for_each(path)), path)

    def following(self, rehearsal: Rehearsal | None) -> Scenario:
        """The same scenario, played by these plans. A `changed` one has none."""
        scenario = copy(self)
        scenario.rehearsal = rehearsal
        return scenario

    def path(self, path: str | Sequence[str | int]) -> KeyPath:
        """A path in full and properly spelled: `knight.Armour` is ("characters", "Knight", "armor")."""
        return full_path(path, self.draft)

    def written(self, path: str | Sequence[str | int]) -> Any:
        """The value at a path as it was written (plain text, lists and dicts), or None if it is unstated."""
        return plain(value_at(self.draft.written, self.first_of(self.path(path))))

    def character(self, name: str) -> str:
        """The proper name of one of `characters`, or a refusal with the nearest."""
        return find(name, self.characters, "character")

    def game(self) -> Game:
        """The scenario compiled for the engine."""
        self.require_sides()
        return self.ruleset.compile(self)

    def require_sides(self) -> None:
        """Refuse a scenario that does not say who fights whom."""
        if self.members:
            return
        if self.draft.written.get("sides"):
            problems = self.problems()
            problems.add(("sides",), f"{TWO_SIDES} `worldwalker build` finds foes for a party.")
            problems.refuse()
        problem = "There are no characters. Put them under `characters:`; `worldwalker new` writes an example."
        if len(self.characters) == 1:
            problem = f"{listed(self.characters)} has nobody to fight. Add a second character, or `sides:`."
        elif self.characters:
            first, *others = self.characters
            example = f"sides: {{Party: [{first}], Foes: [{', '.join(others[:2])}]}}"
            problem = f"With {len(self.characters)} characters, say who fights whom. For example: {example}"
            problem += ". If they are a party, `worldwalker build` finds foes for them."
            if self.files and self.files[0].suffix.lower() in ROSTER_ENDINGS:
                command = f'worldwalker import "{self.files[0].name}" --against FOES --out fight.yaml'
                problem = f"Say who fights whom in a column headed Side, or give them foes: {command}"
        raise Refusal(f"{self.files[0].name}: {problem}" if self.files else problem)

    def section(self, key: str, form: Any) -> Any:
        """One of `outline.SECTIONS` read by a form or any type, such as `list[Claim]`; None if it is absent."""
        if self.draft.written.get(key) is None:
            return None
        problems = self.problems()
        read = problems.read(form, respelled(self.draft.written[key], form), key)
        problems.refuse()
        return read

    def problems(self) -> Problems:
        """A fresh collector of mistakes that knows the file and line of every path."""
        return Problems(self.draft.written, partial(outline.belongs_elsewhere, self.ruleset))

    def warn(self, message: str) -> None:
        """Add to `warnings`, once."""
        if message not in self.warnings:
            self.warnings.append(message)

    def _encounter(self, position: int, written: Tree, problems: Problems) -> StatedEncounter:
        common, own = outline.divide(written, outline.EncounterFrame)
        frame = problems.read(outline.EncounterFrame, common, "day", position) or outline.EncounterFrame()
        settings = problems.read(self.ruleset.encounter_form, own, "day", position)
        name = frame.name or f"Encounter {position + 1}"
        return StatedEncounter(name, frame.distance or self.stated_distance, settings, frame)

    def __repr__(self) -> str:
        return f"<Scenario of {self.ruleset.title}: {' against '.join(self.sides) or 'no sides'}>"
