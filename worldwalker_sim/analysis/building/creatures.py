"""Who may be among the foes: the bestiary and the GM's own characters, by tag or by name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from worldwalker_sim.analysis.building.party import Party
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold, listed, match, match_singular, quoted, unknown
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import split_list
from worldwalker_sim.scenario.tree import place_in


@dataclass(frozen=True)
class Creature:
    name: str
    #: In lower case. The first says what it is.
    tags: tuple[str, ...]
    #: Whether the GM wrote it, or asked for it by name.
    is_chosen: bool


def creatures(party: Party, asked: Sequence[str]) -> tuple[list[Creature], Scenario]:
    """Those with any of these tags or names, or all who could be foes; and the scenario with them as characters."""
    scenario = party.scenario
    resolver = scenario.draft.resolver(Problems())
    names = {name: resolver.lookup(name, True) or name for name in resolver.names()}
    tags = {name: _tags(resolver.sheets[name]) for name in names.values()}
    own = _own_foes(party, tags)
    usual = [name for name in tags if (tags[name] or name in own) and not _is_of(party, name)]
    usual = [name for name in usual if name not in party.kept]
    words = [word for text in asked for word in split_list(text)]
    picks = [_picked(word, usual, tags) for word in words]
    found = list(dict.fromkeys(name for some, _ in picks for name in some)) if words else usual
    if not (found := [name for name in found if name not in party.kept]):
        raise Refusal("There is nobody to choose among. Name some foes with --foes.")
    named = {name for some, is_name in picks if is_name for name in some}
    sheets = {**scenario.draft.own, **{name: resolver.own[name] for name in found}}
    pool = [Creature(name, tags[name], name in own or name in named) for name in sorted(found)]
    return pool, scenario.changed({("characters",): sheets})


def _tags(sheet: Mapping[str, object]) -> tuple[str, ...]:
    given = sheet.get("tags") or []
    return tuple(
        word.lower() for each in (given if isinstance(given, list) else [given]) for word in split_list(str(each))
    )


def _is_of(party: Party, name: str) -> bool:
    return any(member.character == name for member in party.members)


def _own_foes(party: Party, tags: Mapping[str, Sequence[str]]) -> set[str]:
    """An untagged character beside the party's sheets may be a player who is not there tonight."""
    draft, built_in = party.scenario.draft, party.scenario.ruleset.built_in_characters()
    files = {name: place.source if (place := place_in(draft.library, name)) else "" for name in draft.library}
    with_the_party = {file for name, file in files.items() if _is_of(party, name)}
    fighting = {member.character for member in party.scenario.members if member.side == 1}
    elsewhere = {name for name, file in files.items() if file not in with_the_party}
    written = (name for name in (*draft.own, *draft.library) if name in tags and not match(name, built_in))
    return {name for name in written if tags[name] or name in fighting or name in elsewhere}


def _picked(word: str, usual: Sequence[str], tags: Mapping[str, Sequence[str]]) -> tuple[list[str], bool]:
    """Those whom it stands for, and whether it is a name. `Goblin` is a name, `goblin` a tag, and `a+b` two tags."""
    known = sorted({tag for name in usual for tag in tags[name]})
    if word in tags or (not match_singular(word, known) and match_singular(word, tags)):
        return [word if word in tags else match_singular(word, tags) or word], True
    parts = [word] if match_singular(word, known) else word.replace("+", " ").split()
    wanted = [match_singular(part, known) for part in parts]
    if not parts or not all(wanted):
        nearest = unknown(word, [*known, *tags], "tag or name")
        raise Refusal(f"--foes: {nearest} The tags are {listed(known)}." if known else f"--foes: {nearest}")
    if not (found := [name for name in usual if {fold(str(tag)) for tag in wanted} <= set(map(fold, tags[name]))]):
        raise Refusal(f"--foes: nobody has all the tags of {quoted(word)}. For either, put a comma between them.")
    return found, False
