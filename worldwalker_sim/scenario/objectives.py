"""The keys `objective` and `morale`, of a scenario or of one encounter of its day."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field, model_validator

from worldwalker_sim.engine.game import Member
from worldwalker_sim.engine.objective import Morale, Objective
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.forms import Form, ReadBy, Texts, YesNo, as_list, suggesting
from worldwalker_sim.scenario.game_format import CharacterKeys
from worldwalker_sim.scenario.names import find, fold, match, match_singular, quoted, tidy, unknown
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_text, read_whole
from worldwalker_sim.scenario.tree import KeyPath

NEVER, HALF_DOWN, LEADER_DOWN = MORALE = ("never", "half down", "leader down")
_MORALE_WORDS = {
    **dict.fromkeys(["no", "none", "off"], NEVER),
    **dict.fromkeys(["half", "half are down", "half out"], HALF_DOWN),
    **dict.fromkeys(["leader", "leader is down", "leader falls"], LEADER_DOWN),
}
_NOTHING = ("none", "no", "nobody", "never")


def _read_rounds(value: object) -> int:
    text = re.sub(r"(?i)^for | ?rounds?$", "", tidy(read_text(value)))
    return 0 if fold(text) in _NOTHING else read_whole(text, 1, limits.ROUNDS)


class ObjectiveForm(Form):
    """The first side's."""

    aliases: ClassVar = {"hold out": "survive", "guard": "protect", "escort": "protect", "kill": "defeat"}
    key_noun = "objective"

    survive: Annotated[int, ReadBy(_read_rounds, {"type": ["integer", "string"]})] = Field(
        default=0, description="So many rounds."
    )
    protect: Texts = Field(default=(), description="Who must not drop.", json_schema_extra={"names": "combatants"})
    defeat: Texts = Field(
        default=(), description="Who must be brought down.", json_schema_extra={"names": "combatants"}
    )
    escape: YesNo = Field(default=False, description="Whether they must get to an exit.")

    @model_validator(mode="before")
    @classmethod
    def _read_phrases(cls, given: Any) -> Any:
        """`survive 6 rounds, protect Merchant` on one line or as a list."""
        if given is None or isinstance(given, Mapping):
            return given
        keys: dict[str, Any] = {}
        joint = rf"(?i) and (?=(?:{'|'.join([*cls.valid_keys(), *cls.aliases])})\b)"
        parts = ([each] if isinstance(each, Mapping) else re.split(joint, read_text(each)) for each in as_list(given))
        for item in (part for some in parts for part in some):
            word, _, rest = ("", "", "") if isinstance(item, Mapping) else tidy(read_text(item)).partition(" ")
            for written, value in (item if isinstance(item, Mapping) else {word: rest or "yes"}).items():
                key = cls.key_for(written) or find(written, cls.valid_keys(), cls.key_noun)
                keys[key] = [*as_list(keys[key]), *as_list(value)] if key in keys else value
        return keys


def _read_morale(value: Any) -> dict[str, tuple[str, ...]]:
    """By side as written. A rule that names no side is under "", and is that of all but the first."""

    def rules(given: Any) -> tuple[str, ...]:
        if given is None:
            raise Refusal("Say when a side breaks, as in `morale: {Foes: half down}`.")
        words = (word for item in as_list(given) for word in re.split(r"(?i) or ", read_text(item)))
        return tuple(find(word, MORALE, "morale", _MORALE_WORDS) for word in words)

    return {side: rules(given) for side, given in (value if isinstance(value, Mapping) else {"": value}).items()}


_MORALE_SCHEMA = {"anyOf": [suggesting(MORALE), {"type": "array"}, {"type": "object"}]}


class ObjectiveKeys(Form):
    aliases: ClassVar = {"objectives": "objective", "goal": "objective"}

    objective: ObjectiveForm = ObjectiveForm.model_construct()
    morale: Annotated[Mapping[str, tuple[str, ...]], ReadBy(_read_morale, _MORALE_SCHEMA)] = Field(
        default={}, description="When the foes break and run."
    )


class Cast(NamedTuple):
    """Who is in the scenario."""

    members: Sequence[Member]
    sides: Sequence[str]
    sheets: Mapping[str, CharacterKeys]


def read_objectives(
    cast: Cast, top: ObjectiveKeys, day: Sequence[ObjectiveKeys], max_rounds: int, problems: Problems
) -> tuple[Objective, ...]:
    """One for each encounter. The scenario's own keys hold for each encounter of a day that does not state them."""
    found = []
    for number, own in enumerate(day or [top]):
        present = [n for n, member in enumerate(cast.members) if member.is_in(number)]
        goal, at = _stated("objective", own, top, number if day else None)
        if goal.survive > max_rounds:
            cure = f"A fight is called off after {max_rounds} rounds. Raise `max_rounds` to {goal.survive}."
            problems.add((*at, "survive"), cure)
        protect = _named(cast, goal.protect, (*at, "protect"), problems, is_ours=True)
        defeat = _named(cast, goal.defeat, (*at, "defeat"), problems, is_ours=False)
        if at[0] == "day" and defeat and not defeat.intersection(present):
            problems.add((*at, "defeat"), f"{cast.members[min(defeat)].character} is not in this encounter.")
        rules, at = _stated("morale", own, top, number if day else None)
        morale = tuple(_morale(cast, present, rules, at, problems))
        named = (tuple(sorted(some.intersection(present))) for some in (protect, defeat))
        found.append(Objective(goal.survive, next(named), next(named), goal.escape, morale))
    return tuple(found)


def _stated(key: str, own: ObjectiveKeys, top: ObjectiveKeys, number: int | None) -> tuple[Any, KeyPath]:
    if number is not None and key in own.model_fields_set:
        return getattr(own, key), ("day", number, key)
    return getattr(top, key), (key,)


def _named(cast: Cast, names: Sequence[str], path: KeyPath, problems: Problems, is_ours: bool) -> set[int]:
    """The members that some names of sides, characters and single copies stand for."""
    known = [(member.name, member.character, cast.sides[member.side]) for member in cast.members]
    among, found = dict.fromkeys(name for own in known for name in own), set[int]()
    for position, written in enumerate(names):
        with problems.at(*path, position):
            name = match_singular(written, among) or match_singular(re.sub(r"(?i)^the ", "", written), among)
            if not name and fold(written) in _NOTHING:
                continue
            if not name:
                raise Refusal(f"Nobody in the fight has this name. {unknown(written, among, 'combatant')}")
            meant = {n for n, own in enumerate(known) if name in own and (cast.members[n].side == 0) == is_ours}
            if not meant:
                where = "is not on" if is_ours else "is on"
                raise Refusal(f"{quoted(name)} {where} the first side, {cast.sides[0]}, whose objective this is.")
            found |= meant
    return found


def _morale(
    cast: Cast, present: Sequence[int], rules: Mapping[str, Sequence[str]], path: KeyPath, problems: Problems
) -> Iterator[Morale]:
    by_side = dict.fromkeys(range(1, len(cast.sides)), rules.get("", ()))
    for written in filter(None, rules):
        with problems.at(*path, written):
            name = match(written, cast.sides) or find(written, cast.sides, "side")
            by_side[cast.sides.index(name)] = rules[written]
    for side, own in sorted(by_side.items()):
        team = tuple(n for n in present if cast.members[n].side == side)
        if HALF_DOWN in own:
            yield Morale.half(side, team)
        if LEADER_DOWN in own:
            yield Morale(side, leaders := _leaders(cast, team), len(leaders), is_leader=True)


def _leaders(cast: Cast, team: Sequence[int]) -> tuple[int, ...]:
    """Those whose sheets say so. Failing that one: tagged `leader`, of the kind with fewest copies, listed first."""
    kinds = {n: cast.members[n].character for n in team}
    sheets, copies = {n: cast.sheets[kind] for n, kind in kinds.items() if kind in cast.sheets}, Counter(kinds.values())
    stated = tuple(n for n, sheet in sheets.items() if sheet.leader)
    tagged = [n for n, sheet in sheets.items() if match("leader", sheet.tags)]
    return stated or (min(tagged or team, key=lambda n: copies[kinds[n]]),)
