"""What a fight already offers a character, in the words that `data/settings.yaml` uses after `unless`."""

from collections.abc import Iterator

from ..model.ladder import GOOD, GREAT, TERRIBLE
from ..model.sheet import Sheet
from .view import View

#: Far enough that nobody of Fair speed walks up and attacks in one turn.
FAR = 7
#: Beyond any burst.
VERY_FAR = 21


def facts(view: View) -> set[str]:
    scenario = view.scenario
    found = set(_of_sheet(view.me))
    found |= {f"ally {fact}" for ally in view.allies for fact in _of_sheet(ally)}
    found |= {f"foe {fact}" for foe in view.foes for fact in _of_sheet(foe)}
    distance = view.distance
    has_a_map = any(each.map for each in scenario.formations)
    is_placed = has_a_map or any(member.square for member in scenario.members)
    surprised = set(scenario.settings.surprised)
    holds = {
        "ally": view.allies,
        "teamwork": "ally teamwork" in found,
        "day": scenario.day,
        "apart": distance > 1 or is_placed,
        "far": distance >= FAR or is_placed,
        "map": has_a_map,
        "very far": distance >= VERY_FAR,
        "surprised": surprised & {view.name, scenario.sides[view.side]},
        "surprise rolled": surprised and scenario.settings.surprise_roll,
        "foe surprised": surprised - {view.name, scenario.sides[view.side], *(ally.name for ally in view.allies)},
    }
    return found | {fact for fact, value in holds.items() if value}


def _of_sheet(sheet: Sheet) -> Iterator[str]:
    weapon, start, tactics = sheet.weapons[0], sheet.start, sheet.tactics
    yield from (f"wields {name}" for name in (weapon.name, *weapon.kinds))
    yield from (f"carries {carried.name}" for carried in sheet.weapons)
    yield from (f"has {ability.entry.name}" for ability in sheet.abilities)
    yield from (f"skilled in {trait}" for trait in {*sheet.traits, "magic"} if sheet.level(trait) >= GREAT)
    holds = {
        "uses abilities": tactics.abilities and tactics.points != "never" and tactics.block != "never",
        f"buys {tactics.effects}": isinstance(tactics.effects, str),
        "finishes": tactics.finish_off,
        "experience": sheet.level("experience") > TERRIBLE and start.experience_points != 0,
        "hero": start.hero_points or (sheet.level("heroism") > TERRIBLE and start.hero_points is None),
        "fudge": start.fudge_points,
        "much fudge": start.fudge_points > 1,
        "planning": start.planning_points,
        "teamwork": sheet.level("teamwork") >= GOOD,
        "shoots as well": sheet.level("ranged") >= sheet.level("melee"),
        "swings as well": sheet.level("melee") >= sheet.level("ranged"),
        "ranged weapon": weapon.range,
        "one-handed": not weapon.two_handed,
        "two weapons": sum(not carried.range and not carried.two_handed for carried in sheet.weapons) > 1,
        "shield" if sheet.shield else "no shield": True,
        "armor": sheet.armor and sheet.armor.ddf > 1,
        "unarmored": not sheet.armor,
        "covered": sheet.cover is not None,
        "casts": any(rule.spell for ability in sheet.abilities for rule in ability.rules),
        "flexible": sheet.armor and sheet.armor.type == "flexible",
        "concealed": sheet.cover is not None or sheet.concealment is not None,
        "species": sheet.kinds,
        "scale": sheet.scale > 1,
        "athlete": max(sheet.level("athletics"), sheet.level("acrobatics")) > sheet.level("fortitude"),
    }
    yield from (fact for fact, value in holds.items() if value)
