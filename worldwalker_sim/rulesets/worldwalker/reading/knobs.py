"""The keys of a character's tactics that rehearsal may set, and what to."""

from collections.abc import Sequence

from worldwalker_sim.engine.plans import Choice, Rehearsing, Way
from worldwalker_sim.rulesets.common import aims
from worldwalker_sim.rulesets.common.rehearsing import Ways, rehearsing, targets
from worldwalker_sim.scenario.model import Scenario
from ..model.battle import Encounter
from ..model.effects import DAMAGE, CombatEffect, Effects
from ..model.ladder import FAIR
from ..model.maps import LOW_COVER, PILLAR, PIT
from ..model.sheet import Sheet
from ..model.tactics import ADVANCE, DODGE, HOLD, KEEP_AWAY, STAY, Tactics
from ..tactics import strategies
from .tactics import PRESETS, TacticsForm

_STRATEGIES = {
    "stun": "stuns",
    "daze": "dazes",
    **{
        name: name.title()
        for name in ("tire", "knock out", "disarm", "grab", "hinder", "root", "scoot", "sunder", "topple")
    },
}
#: Those of the book's effects that `greedy` buys of its own accord.
_WEIGHED = ("tire", "knock out", "disarm", "grab")
_BLOCKS: Ways = {
    "never": Way("never Block(s)"),
    "cheap": Way("Block(s) only when that costs no attack"),
    "always": Way("Block(s) whenever possible"),
}
_STANCES = {
    ADVANCE: Way("go(es) out to meet the foe"),
    HOLD: Way("hold(s) a position, and let(s) the foe come"),
    STAY: Way("stay(s) put"),
    KEEP_AWAY: Way("keep(s) away from the foe"),
    DODGE: Way("do(es) nothing but Dodge"),
}
_PITS: Ways = {"never": Way("push(es) nobody into a pit"), "always": Way("push(es) foes into pits at every chance")}
_POINTS: Ways = {"never": Way("spend(s) no points"), "thrifty": Way("save(s) points until seriously wounded")}


def left_open(
    scenario: Scenario, sheets: Sequence[Sheet], effects: Effects, encounters: Sequence[Encounter]
) -> Rehearsing:
    def knobs_of(member: int) -> dict[str, Ways]:
        sheet, side = sheets[member], scenario.members[member].side
        form: TacticsForm = scenario.characters[sheet.name].tactics
        team = [each for each, ally in zip(sheets, scenario.members, strict=True) if ally.side == side]
        is_greedy = sheet.tactics.effects == "greedy" and "effects" not in form.model_fields_set
        knobs: dict[str, Ways] = {
            "target": targets(scenario, member, "most wounded", "most dangerous", "focus fire"),
            **(_of_effects(effects, form) if is_greedy else {}),
            "scoot": {"closer": Way("Scoot(s) foes closer")} if is_greedy else {},
            **_of_the_ground(scenario, member, sheet, encounters),
            "block": _BLOCKS,
            "points": _POINTS if _may_have_points(sheet, team, effects) else {},
            "manoeuvres": {False: Way("never charge(s), run(s) or change(s) weapon")},
            "weapon": _of_weapons(sheet) if sheet.tactics.manoeuvres else {},
            **({} if form.draw else _of_spares(sheet)),
            **(_of_abilities(sheet) if sheet.tactics.abilities else {}),
        }
        # What a preset such as `ruthless` is for stays as it is.
        usual = vars(Tactics())
        return {key: ways for key, ways in knobs.items() if vars(PRESETS[form.based_on]).get(key) == usual.get(key)}

    return rehearsing(scenario, knobs_of, lambda form: bool(form.turn) or not isinstance(form.effects, str))


def _of_the_ground(scenario: Scenario, member: int, sheet: Sheet, encounters: Sequence[Encounter]) -> dict[str, Ways]:
    own, objectives = scenario.members[member], [each.objective for each in encounters]
    maps = [each.map for each in encounters if each.map]
    wanted = {scenario.members[index].character for objective in objectives for index in aims.wanted(objective)}
    may_hide = own.character in wanted or (not own.side and any(objective.survive for objective in objectives))
    stances = [ADVANCE, HOLD, STAY] * bool(maps or may_hide) + [KEEP_AWAY, DODGE] * may_hide
    has_cover = any(each.has(LOW_COVER + PILLAR) for each in maps) and (sheet.weapons[1:] or not sheet.fights_in_melee)
    return {
        "stance": {stance: _STANCES[stance] for stance in stances},
        "take_cover": {False: Way("never move(s) to take cover")} if has_cover else {},
        "pits": _PITS if any(each.has(PIT) for each in maps) else {},
        "objective": aims.knob(objectives),
    }


def _of_effects(effects: Effects, form: TacticsForm) -> dict[str, Ways]:
    named = _STRATEGIES | {effect.key: effect.name for effect in effects if effect.is_new}
    ways: dict[Choice, Way] = {DAMAGE: Way("put(s) every Effect Point into damage")}
    for strategy, name in named.items():
        if not strategies.is_banned(strategy, effects):
            ways[strategy] = Way("spend(s) Effect Points on {} first", name, also_with=("damage_first", True))
    weighed = [each for each in effects.choices if each.key in _WEIGHED or each.is_new or each in effects.with_worth]
    bans = {f"buy.{each.key}": _of_buying(each, effects) for each in weighed if not form.buy}
    return {"effects": ways, "damage_first": {True: Way("keep(s) a point of every hit for damage")}, **bans}


def _of_buying(effect: CombatEffect, effects: Effects) -> Ways:
    ways: dict[Choice, Way] = {"never": Way("never buy(s) {}", effect.name)}
    if effect not in effects.on_trial:
        ways["sparingly"] = Way("buy(s) {} sparingly", effect.name)
    return ways


def _may_have_points(sheet: Sheet, team: Sequence[Sheet], effects: Effects) -> bool:
    start = sheet.start
    held = start.experience_points or start.hero_points or start.fudge_points or start.planning_points
    shared = team[1:] and any("teamwork" in ally.traits or ally.abilities for ally in team)
    own = {"experience", "heroism"} & set(sheet.traits) or sheet.specific_experience or sheet.abilities
    return bool(held or shared or own or effects.gains)


def _of_weapons(sheet: Sheet) -> Ways:
    names = [weapon.name for weapon in sheet.weapons]
    slots = {names.index(name): name for name in names if names[1:] and name not in sheet.tactics.undrawn}
    ways: dict[Choice, Way] = {
        slot: Way("draw(s) the {}" if slot else "keep(s) to the {}", name, name) for slot, name in slots.items()
    }
    # Fists cannot be taken away, which can make up for a little damage.
    is_weak = sheet.weapons[0].range or sheet.weapons[0].effect_value <= FAIR
    if is_weak and not any(weapon.natural for weapon in sheet.weapons):
        ways[len(names)] = Way("fight(s) bare-handed", written="Unarmed")
    return ways


def _of_spares(sheet: Sheet) -> dict[str, Ways]:
    """Fists may be better than a poor spare, if only for taking a lost weapon back."""
    kept = {
        sheet.weapons[0].name,
        *(weapon.name for slot, weapon in enumerate(sheet.weapons) if slot == sheet.tactics.weapon),
    }
    spares = (weapon.name for weapon in sheet.weapons if not weapon.natural and weapon.name not in kept)
    return {f"draw.{name}": {"never": Way("never draw(s) the {}", name, does_without=True)} for name in spares}


def _of_abilities(sheet: Sheet) -> dict[str, Ways]:
    knobs: dict[str, Ways] = {}
    for ability in sorted(sheet.abilities, key=lambda ability: ability.label):
        optional = [rule for rule in ability.rules if rule.is_optional and not rule.mark]
        if optional and not ability.use:
            name = ability.entry.name
            ways: dict[Choice, Way] = {"never": Way("never use(s) {}", name, does_without=True)}
            if any(rule.use_text not in ("", "always") for rule in optional):
                ways["always"] = Way("use(s) {} whenever possible", name)
            knobs[f"use.{name}"] = ways
    return knobs
