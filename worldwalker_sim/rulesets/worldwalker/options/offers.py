"""Gear, strategies, advancement and rulings as options. Each is offered by name, and made only if it is wanted."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from worldwalker_sim.rulesets.common.options import rule_options
from worldwalker_sim.rulesets.contract.options import Option, Setting
from ..model.ladder import DURABILITY, ENDURANCE, SANITY, TRANSCENDENT
from ..reading.house_rules import RULES
from ..reading.words import Rated
from ..tactics import strategies
from .effects import has_breakable_gear, is_bought
from .settings import Variant
from .steps import main_attack, rated
from .view import taking_up

Offers = dict[str, Callable[[], Option]]

#: A level takes eight steps of advancement, and +M comes at the fourth.
STEPS_A_LEVEL, STEPS_TO_M = 8, 4
_DEFENSES = ("evasion", "fortitude", "willpower")
_RAISED = (*_DEFENSES, "initiative", "athletics", "acrobatics", "speed", "experience", "heroism")
_ROLLED_OFTEN = ("evasion", "initiative")
_TRAIT_NEEDS = {"experience": ["sensible"], "heroism": ["sensible"], "speed": ["far"]}
_TRACKS = {"durability": DURABILITY, "endurance": ENDURANCE, "sanity": SANITY}


def offered(variant: Variant, kind: str) -> Offers:
    if kind == "advancement":
        return _advancement(variant)
    if kind == "rules":
        return _rulings(variant)
    gear = variant.view.library.gear
    make, names = {
        "weapons": (_weapon, [*gear.weapons.pieces]),
        "armor": (_armor, ["none", *gear.armor.pieces]),
        "shields": (_shield, ["none", *gear.shields.pieces]),
        "strategies": (_strategy, strategies.strategies(variant.view.library.effects)),
    }[kind]
    return {name: partial(make, variant, name) for name in names}


def _weapon(variant: Variant, name: str) -> Option:
    view, me = variant.view, variant.view.me
    weapon = view.library.gear.weapons.pieces[name]
    if (me.weapons[0].name, me.weapons[0].effect_value) == (weapon.name, weapon.effect_value):
        return Option(weapon.name, note="in hand now")
    values, notes = taking_up(view, weapon)
    # Another kind of weapon is tried at the same skill, or the row would price the character's training instead.
    needs = ["far"] * bool(weapon.range)
    if bool(weapon.range) != bool(me.weapons[0].range):
        needs.append("shooting" if weapon.range else "swinging")
    return Option(weapon.name, view.edits(values), setting=variant.suited(needs).setting, note="; ".join(notes))


def _armor(variant: Variant, name: str) -> Option:
    view = variant.view
    piece = view.library.gear.armor.pieces.get(name)
    is_worn = view.me.armor == piece
    # Armor that only resists effects would do nothing against foes who buy none.
    is_idle = piece and piece.resist and not piece.ddf and all(foe.tactics.effects == "damage" for foe in view.foes)
    foes = {need: variant.suited([need]).view.scenario for need in ("stun", "tire")}
    also = {need: Setting(f"against a foe who {need}s", scenario) for need, scenario in foes.items()}
    edits = {} if is_worn else view.edits({"armor": name})
    return Option(name, edits, setting=also["stun"] if is_idle else None, also=also, note="worn now" * is_worn)


def _shield(variant: Variant, name: str) -> Option:
    piece = variant.view.library.gear.shields.pieces.get(name)
    only_blocks = piece and piece.block and not (piece.ddf or piece.evasion)
    suited = variant.suited(["one hand", *["sensible"] * bool(only_blocks)])
    view = suited.view
    if view.me.weapons[0].two_handed:
        return Option(name, not_applicable=f"{view.me.weapons[0].name} takes two hands")
    if view.me.shield == piece:
        return Option(name, setting=suited.setting, note="held now")
    note = "these tactics never Block" * (view.me.tactics.block == "never" and name != "none")
    return Option(name, view.edits({"shield": name}), setting=suited.setting, note=note)


def _strategy(variant: Variant, name: str) -> Option:
    view = variant.view
    effect = strategies.effect_of(name, view.library.effects)
    if strategies.is_banned(name, view.library.effects):
        return Option(name, not_applicable="banned")
    is_rehearsed = any((knob.character, knob.key) == (view.name, "effects") for knob in view.scenario.knobs)
    if view.me.tactics.effects == name and not is_rehearsed:
        option = Option(name, note="used now")
    elif name == "sunder" and not has_breakable_gear(variant):
        return Option(name, not_applicable="no foe has gear that is `breakable`")
    else:
        setting = variant.suited(["grab"] if name == "escape" else []).setting
        option = Option(name, view.edits({"tactics.effects": name}), setting=setting)
    if not effect or effect.is_built_in:
        return option
    return replace(option, watch=partial(is_bought, view.name, effect.name), is_second_meaning=effect.is_new)


def _advancement(variant: Variant) -> Offers:
    """Each of the eight steps of the main attack trait, and the next level of every other trait that a fight uses."""
    me = variant.view.me
    attack = main_attack(me)
    offers: Offers = {}
    for trait in (attack, *_RAISED):
        now = rated(me, trait)
        done = STEPS_TO_M * now.nudge
        halfway = [STEPS_TO_M] if trait in _ROLLED_OFTEN else []
        for step in range(1, STEPS_A_LEVEL + 1) if trait == attack else (*halfway, STEPS_A_LEVEL):
            if step > done and now.level < TRANSCENDENT:
                raised = Rated(now.level + step // STEPS_A_LEVEL, step % STEPS_A_LEVEL // STEPS_TO_M)
                points = step % STEPS_TO_M
                name = f"{trait.title()} {raised}" + (f", {points} specific XP" if points else "")
                offers[name] = partial(_advance, variant, name, trait, str(raised), points, step - done)
    for track, levels in _TRACKS.items():
        for level in levels[getattr(me, track) + 1 :][:1]:
            name = f"{track.title()} {level}"
            offers[name] = partial(_advance, variant, name, track, level, 0, STEPS_A_LEVEL)
    return offers


def _advance(variant: Variant, name: str, trait: str, level: str, points: int, steps: int) -> Option:
    suited = variant.suited(["experience", "sensible"] if points else _TRAIT_NEEDS.get(trait, []))
    values: dict[str, Any] = {f"attacks.{trait}" if trait in variant.view.me.weapon_skills else trait: level}
    if points:
        values[f"specific_experience.{trait}"] = points
    return Option(name, suited.view.edits(values), setting=suited.setting, cost=steps)


def _rulings(variant: Variant) -> Offers:
    options = rule_options(RULES, variant.view.library.rules)
    return {row.name: partial(replace, row, note=RULES.rules[row.name.split(":")[0]].description) for row in options}
