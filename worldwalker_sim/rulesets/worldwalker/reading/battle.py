"""A whole scenario as the `Battle` that the rules play."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from math import prod
from typing import Any

from worldwalker_sim.engine.formation import APART, Alike, formation
from worldwalker_sim.engine.game import WhatIf
from worldwalker_sim.engine.objective import Morale, Objective
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.scenario.merging import as_sheet
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, listed, match
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.tree import KeyPath, value_at
from ..model.battle import Battle, Encounter, summoned
from ..model.ladder import INCAPACITATED
from ..model.maps import LONGEST_SIDE, MOST_LARGEST, Map
from ..model.sheet import Sheet
from .effect_notes import may_buy, upset_tactics
from .gear import book_gear
from .knobs import left_open
from .library import Library
from .maps import read_map
from .placing import StartingSquares
from .sheets import SheetReader
from .tactics import PRESETS

_POINTS = {"experience", "hero", "teamwork", "fudge"}
#: Of one encounter: the members who may be caught unaware, and whether they roll to notice.
_Surprise = tuple[tuple[int, ...], bool]


def check(scenario: Scenario) -> None:
    """Refuse whatever is wrong with any character, fighting or not."""
    library = Library(scenario)
    sheets = {name: SheetReader(name, scenario, library).sheet() for name in scenario.characters}
    if scenario.members:
        _encounters(scenario, sheets, library.problems)
    elif scenario.settings is not None:
        _maps(scenario, library.problems)
    library.problems.refuse()


@lru_cache(1)
def read_battle(scenario: Scenario) -> Battle:
    """The last is kept, since a scenario is asked for both its game and its formations."""
    library = Library(scenario)
    fighting = dict.fromkeys(member.character for member in scenario.members)
    sheets = {name: SheetReader(name, scenario, library).sheet() for name in fighting}
    encounters = _encounters(scenario, sheets, library.problems)
    library.problems.refuse()
    gear, effects = library.gear, library.effects
    return Battle(
        members=scenario.members,
        sheets=tuple(sheets[member.character] for member in scenario.members),
        sides=scenario.sides,
        encounters=encounters,
        max_rounds=scenario.max_rounds,
        rules=library.rules,
        effects=effects,
        armors=tuple(gear.armor.pieces[name] for name in book_gear().armor.pieces),
        cover=gear.cover,
        unarmed=gear.weapons.named("Unarmed"),
        house_rules=library.house_rules(),
        notes=(*_notes(sheets), *_of_the_party(scenario, sheets), *upset_tactics(sheets.values(), effects)),
        footnotes=tuple(_sources(scenario, sheets)),
        what_ifs=tuple(_what_ifs(scenario, sheets, encounters)),
        new_effects={
            effect.name: any(may_buy(sheet, effect, effects) for sheet in sheets.values())
            for effect in effects.choices
            if effect.is_new
        },
        rehearsing=left_open(scenario, [sheets[member.character] for member in scenario.members], effects, encounters),
    )


def _encounters(scenario: Scenario, sheets: Mapping[str, Sheet], problems: Problems) -> tuple[Encounter, ...]:
    members, surprises, maps = scenario.members, _surprises(scenario, problems), _maps(scenario, problems)
    melee = [number for number, member in enumerate(members) if sheets[member.character].fights_in_melee]
    targets = {sheets[member.character].tactics.target for member in members}
    is_singled_out = any(member.name in targets and member.name != member.character for member in members)
    # In a day, the party's copies differ by what they have been through.
    is_worn = scenario.day and any(member.copy > 1 and not member.side for member in members)
    are_alike: Alike = "never" if is_singled_out or is_worn else "against one"
    waiting = summoned(members, [sheets[member.character] for member in members])
    fights = [(each.name, each.stated_distance, each.settings.rest) for each in scenario.day]
    found = []
    for number, (name, distance, rest) in enumerate(fights or [("", scenario.stated_distance, 0)]):
        (surprised, is_rolled), (drawn, path) = surprises[number], maps[number]
        objective = _without(waiting, scenario.objectives[number])
        # On a map nobody springs from beside the surprised, as nobody does from a stated distance.
        start = formation(
            members, melee, surprised, APART if drawn else distance, number, are_alike, waiting, objective.named
        )
        encounter = Encounter(name, start, is_rolled, rest, objective)
        found.append(StartingSquares(scenario, drawn, number, path, problems).placed(encounter) if drawn else encounter)
        if objective.escape and not drawn and not problems:
            at = ("day", number) if scenario.day and "objective" in scenario.day[number].frame.model_fields_set else ()
            problems.add((*at, "objective", "escape"), "To escape takes a `map` with an exit, which is marked X.")
    is_overruled = any(fight.frame.distance and drawn for fight, (drawn, _) in zip(scenario.day, maps, strict=False))
    if is_overruled or (scenario.stated_distance and all(drawn for drawn, _ in maps)):
        scenario.warn("`distance` does nothing on a map, where the sides start on their squares.")
    return tuple(found)


def _without(summoned: set[int], objective: Objective) -> Objective:
    """Half of a side is half of those who need no summoning."""
    morale = []
    for rule in objective.morale:
        among = tuple(index for index in rule.among if index not in summoned)
        morale.append(rule if rule.is_leader else Morale.half(rule.side, among))
    return replace(objective, morale=tuple(morale))


def _maps(scenario: Scenario, problems: Problems) -> list[tuple[Map | None, KeyPath]]:
    """For each encounter, with where it is written. That of a whole day holds for each that does not state its own."""
    everywhere: tuple[Map | None, KeyPath] = read_map(scenario.settings.map, problems, ("map",)), ("map",)
    found = [] if scenario.day else [everywhere]
    for number, fight in enumerate(scenario.day):
        path, is_stated = ("day", number, "map"), "map" in fight.settings.model_fields_set
        found.append((read_map(fight.settings.map, problems, path), path) if is_stated else everywhere)
    if sum(prod(drawn.size) ** 2 for drawn in {drawn for drawn, _ in found if drawn}) > MOST_LARGEST * LONGEST_SIDE**4:
        size = f"{MOST_LARGEST} of {LONGEST_SIDE} by {LONGEST_SIDE}"
        problems.add(("day",), f"The maps of this day are too large. The limit is {size}, or many more smaller ones.")
    return found


def _surprises(scenario: Scenario, problems: Problems) -> list[_Surprise]:
    """Surprise stated for a whole day holds for each encounter that does not state its own."""
    settings = scenario.settings
    everywhere = _surprised(settings.surprised, scenario, problems, ("surprised",))
    found = [] if scenario.day else [(everywhere, settings.surprise_roll)]
    for number, fight in enumerate(scenario.day):
        own, stated = fight.settings, fight.settings.model_fields_set
        named = _surprised(own.surprised, scenario, problems, ("day", number, "surprised"))
        present = [n for n, member in enumerate(scenario.members) if member.is_in(number)]
        surprised = tuple(n for n in (named if "surprised" in stated else everywhere) if n in present)
        found.append((surprised, own.surprise_roll if "surprise_roll" in stated else settings.surprise_roll))
    with problems.at("surprise_roll"):
        if any(is_rolled for _, is_rolled in found) and not any(surprised for surprised, _ in found):
            raise Refusal(f"Say who may be caught unaware too, as in `surprised: {scenario.sides[0]}`.")
    return found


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


def _sources(scenario: Scenario, sheets: Mapping[str, Sheet]) -> Iterator[str]:
    bases = {name: _base(scenario, name) for name in sheets}
    if any(base in data_file("worldwalker", "samples") for base in bases.values()):
        yield "The sample characters' gear is a house rule, as the rulebook gives them none."
    if beasts := list(dict.fromkeys(base for base in bases.values() if base in data_file("worldwalker", "bestiary"))):
        yield f"From this program's own bestiary, not the rulebook: {listed(beasts)}."


def _notes(sheets: Mapping[str, Sheet]) -> Iterator[str]:
    if idle := {name: unpaid for name, sheet in sheets.items() if (unpaid := _lacking_fudge_points(sheet))}:
        owners = "; ".join(f"{name}'s {listed(abilities)}" for name, abilities in idle.items())
        yield f'No Fudge Point for {owners}. Try --set "{next(iter(idle))}.start.fudge_points=1".'


def _of_the_party(scenario: Scenario, sheets: Mapping[str, Sheet]) -> Iterator[str]:
    party = {member.character: member.is_npc for member in scenario.members if not member.side}
    heedless = [name for name in party if not sheets[name].tactics.objective]
    if heedless and any(objective.escape for objective in scenario.objectives):
        yield f"The tactics of {listed(heedless)} take no notice of objectives, and never make for an exit."
    down = [
        name
        for name, is_npc in party.items()
        if not is_npc and max(sheets[name].start.wounds, default=0) >= INCAPACITATED
    ]
    if down:
        yield f"With {listed(down)} down from the start, someone has dropped in every fight. The rating counts that."


def _base(scenario: Scenario, name: str) -> str:
    """The built-in character that this one is directly based on, if any."""
    base = value_at(as_sheet(scenario.draft.own.get(name)), ("based_on",))
    others = [other for other in scenario.draft.own if other != name]
    if not isinstance(base, str) or match(base, scenario.draft.library):
        return ""
    ancestor = match(base, others)
    return _base(scenario, ancestor) if ancestor else match(base, scenario.ruleset.built_in_characters()) or ""


def _lacking_fudge_points(sheet: Sheet) -> list[str]:
    if sheet.start.fudge_points or not sheet.tactics.abilities:
        return []
    return [ability.label for ability in sheet.abilities if ability.entry.pools & _POINTS == {"fudge"}]


def _what_ifs(scenario: Scenario, sheets: Mapping[str, Sheet], encounters: Sequence[Encounter]) -> Iterator[WhatIf]:
    party = dict.fromkeys(member.character for member in scenario.members if not member.side)
    foes = [name for name in sheets if name not in party]
    for label, preset in (("Foes play dumb", "plain"), ("Foes play ruthless", "ruthless")):
        # The mindless can be made no dumber.
        changed = [name for name in foes if preset != "plain" or sheets[name].tactics != PRESETS["mindless"]]
        if any(sheets[name].tactics != PRESETS[preset] for name in changed):
            yield WhatIf(label, {("characters", name, "tactics"): preset for name in changed})
    caught = {number for number, member in enumerate(scenario.members) if not member.side}
    if any(fight.formation.surprised != caught or fight.surprise_rolled for fight in encounters):
        yield _ambush(scenario, sheets, encounters)
    if lacking := [name for name in party if _lacking_fudge_points(sheets[name])]:
        edits = {("characters", name, "start", "fudge_points"): 1 for name in lacking}
        yield WhatIf(f"A Fudge Point for {listed(lacking) if len(lacking) < 3 else 'each who needs one'}", edits)


def _ambush(scenario: Scenario, sheets: Mapping[str, Sheet], encounters: Sequence[Encounter]) -> WhatIf:
    """Surprise gives one action, which is no attack from out of reach. So such foes spring from beside the party."""
    party = [member.name for member in scenario.members if not member.side]
    is_placed = any(member.square for member in scenario.members) or any(fight.map for fight in encounters)
    edits: dict[Any, Any] = {}
    label = "Foes get surprise, from their squares" if is_placed else "Foes get surprise"
    for number, fight in enumerate(encounters):
        at = ("day", number) if scenario.day else ()
        edits |= {(*at, "surprised"): party, (*at, "surprise_roll"): False}
        arms = [sheets[m.character].weapons[0] for m in scenario.members if m.side and m.encounter == number]
        distance = fight.formation.distance
        in_reach = [weapon for weapon in arms if distance <= (weapon.range[-1] if weapon.range else weapon.reach)]
        if 2 * len(in_reach) < len(arms) and not is_placed:
            label = "Foes get surprise, up close"
            # With no distance stated, ambushers who fight in melee start there anyway.
            edits |= {(*at, "distance"): 1} if fight.formation.is_stated else {}
    return WhatIf(label, edits)
