"""A whole scenario as the `Battle` that the rules play."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from worldwalker_sim.engine.game import WhatIf
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.worldwalker.reading.armory import book_armory
from worldwalker_sim.rulesets.worldwalker.reading.book import data_file
from worldwalker_sim.rulesets.worldwalker.reading.library import Library
from worldwalker_sim.rulesets.worldwalker.reading.sheets import SheetReader
from worldwalker_sim.rulesets.worldwalker.reading.tactics import PRESETS
from worldwalker_sim.rulesets.worldwalker.sheet import Battle, Encounter, Sheet
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, listed, match
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.tree import KeyPath, key_in

_POINTS = {"experience", "hero", "teamwork", "fudge"}


def check(scenario: Scenario) -> None:
    """Refuse whatever is wrong with any character, fighting or not."""
    library = Library(scenario)
    for name in scenario.characters:
        SheetReader(name, scenario, library).sheet()
    if scenario.members:
        _encounters(scenario, library.problems)
    library.problems.refuse()


def read_battle(scenario: Scenario) -> Battle:
    library = Library(scenario)
    fighting = dict.fromkeys(member.character for member in scenario.members)
    sheets = {name: SheetReader(name, scenario, library).sheet() for name in fighting}
    encounters = _encounters(scenario, library.problems)
    library.problems.refuse()
    armory = library.armory
    return Battle(
        members=scenario.members,
        sheets=tuple(sheets[member.character] for member in scenario.members),
        sides=scenario.sides,
        encounters=encounters,
        max_rounds=scenario.max_rounds,
        rules=library.rules,
        armors=tuple(armory.armor.gear[name] for name in book_armory().armor.gear),
        cover=armory.cover,
        unarmed=armory.weapons.named("Unarmed"),
        house_rules=library.house_rules(),
        notes=tuple(_notes(scenario, sheets)),
        what_ifs=tuple(_what_ifs(scenario, sheets, encounters)),
    )


def _encounters(scenario: Scenario, problems: Problems) -> tuple[Encounter, ...]:
    """Surprise stated for a whole day holds for each encounter that does not state its own."""
    settings = scenario.settings
    everywhere = _surprised(settings.surprised, scenario, problems, ("surprised",))
    found = [] if scenario.day else [Encounter("", scenario.distance, everywhere, settings.surprise_roll)]
    for number, fight in enumerate(scenario.day):
        own, stated = fight.settings, fight.settings.model_fields_set
        named = _surprised(own.surprised, scenario, problems, ("day", number, "surprised"))
        present = [n for n, member in enumerate(scenario.members) if not member.side or member.encounter == number]
        surprised = tuple(n for n in (named if "surprised" in stated else everywhere) if n in present)
        is_rolled = own.surprise_roll if "surprise_roll" in stated else settings.surprise_roll
        found.append(Encounter(fight.name, fight.distance, surprised, is_rolled, own.rest))
    with problems.at("surprise_roll"):
        if any(fight.surprise_rolled for fight in found) and not any(fight.surprised for fight in found):
            raise Refusal(f"Say who may be caught unaware too, as in `surprised: {scenario.sides[0]}`.")
    return tuple(found)


def _surprised(names: Sequence[str], scenario: Scenario, problems: Problems, path: KeyPath) -> tuple[int, ...]:
    """The members that some names of sides, characters and members stand for."""
    known = [(scenario.sides[member.side], member.character, member.name) for member in scenario.members]
    among = dict.fromkeys([*scenario.sides, *scenario.characters, *(member.name for member in scenario.members)])
    found = set()
    for position, written in enumerate(names):
        with problems.at(*path, position):
            if match(written, among) or not match(written, ["nobody", "no one", "no"]):
                name = find(written, among, "side or character")
                found |= {number for number, own in enumerate(known) if name in own}
    return tuple(sorted(found))


def _notes(scenario: Scenario, sheets: Mapping[str, Sheet]) -> Iterator[str]:
    bases = {name: _base(scenario, name) for name in sheets}
    kitted = [name for name, base in bases.items() if base in data_file("samples")]
    if kitted:
        yield f"The rulebook gives its sample characters no gear, so the kit of {listed(kitted)} is a house rule."
    if beasts := list(dict.fromkeys(base for base in bases.values() if base in data_file("bestiary"))):
        yield f"From this program's own bestiary, not the rulebook: {listed(beasts)}."
    for name, sheet in sheets.items():
        if idle := _lacking_fudge_points(sheet):
            yield f'{name} has no Fudge Point for {listed(idle)}. Try --set "{name}.start.fudge_points=1".'


def _base(scenario: Scenario, name: str) -> str:
    """The built-in character that this one is directly based on, if any."""
    own = scenario.draft.own.get(name)
    base = own.get(key_in(own, "based_on")) if isinstance(own, Mapping) else own
    others = [other for other in scenario.draft.own if other != name]
    if not isinstance(base, str) or match(base, scenario.draft.library):
        return ""
    elder = match(base, others)
    return _base(scenario, elder) if elder else match(base, scenario.ruleset.built_in_characters()) or ""


def _lacking_fudge_points(sheet: Sheet) -> list[str]:
    if sheet.start.fudge_points or not sheet.tactics.abilities:
        return []
    return [ability.label for ability in sheet.abilities if ability.entry.pools & _POINTS == {"fudge"}]


def _what_ifs(scenario: Scenario, sheets: Mapping[str, Sheet], encounters: Sequence[Encounter]) -> Iterator[WhatIf]:
    party = dict.fromkeys(member.character for member in scenario.members if not member.side)
    foes = [name for name in sheets if name not in party]
    for label, preset in (("Foes play dumb", "plain"), ("Foes play ruthless", "ruthless")):
        if any(sheets[name].tactics != PRESETS[preset] for name in foes):
            yield WhatIf(label, {_path("characters", name, "tactics"): preset for name in foes})
    caught = {number for number, member in enumerate(scenario.members) if not member.side}
    if any(set(fight.surprised) != caught or fight.surprise_rolled for fight in encounters):
        places: list[KeyPath] = [("day", number) for number in range(len(scenario.day))] or [()]
        ambush = {"surprised": [member.name for member in scenario.members if not member.side], "surprise_roll": False}
        yield WhatIf("Foes get surprise", {_path(*at, key): value for at in places for key, value in ambush.items()})
    if lacking := [name for name in party if _lacking_fudge_points(sheets[name])]:
        edits = {_path("characters", name, "start", "fudge_points"): 1 for name in lacking}
        yield WhatIf(f"A Fudge Point for {listed(lacking) if len(lacking) < 3 else 'each who needs one'}", edits)


def _path(*keys: str | int) -> Any:
    """A path as its keys, which no dot in a name can confuse."""
    return keys
