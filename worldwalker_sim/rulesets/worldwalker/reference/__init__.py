"""What `list`, `show`, `new`, `odds` and `table` print for Worldwalker."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from worldwalker_sim.rulesets.common.house_rules import said
from worldwalker_sim.rulesets.common.reference import fragment, rule_entry
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.reference import BuiltIn, Cell, Reference
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.scalars import read_text
from ..model.ability_forms import EntryForm
from ..model.effect_forms import EffectForm
from ..model.effects import DAMAGE
from ..model.ladder import DURABILITY, ENDURANCE, LADDER, SANITY, level_word
from ..reading.effect_notes import tier_prices
from ..reading.gear import written
from ..reading.house_rules import RULES
from ..reading.library import POWERS, Library
from ..reading.tactics import PRESETS
from .odds import read_odds
from .tables import TABLES
from .vocabulary import vocabulary

_COLUMNS = {
    "weapons": ("effect_value", "bonus_against", "range", "reload"),
    "armor": ("type", "ddf", "resist", "speed", "evasion", "action"),
    "shields": ("ddf", "evasion", "block", "speed", "action"),
}
_SOURCES = {
    "samples": ("rulebook", "A sample character of the rulebook, which gives it no gear: its kit is a house rule."),
    "bestiary": ("our own invention", "From this program's own bestiary. The rulebook has no monsters."),
}
_TACTICS = {
    "sensible": "Plays to win, with its abilities, points, Blocks and movement",
    "plain": "Walks into range and attacks for damage; never Blocks, spends or activates anything",
    "ruthless": "Sensible, but the whole side attacks one foe, and finishes off the fallen",
    "mindless": "Walks into range and attacks for damage, with its abilities; never schemes or surrenders",
    "animal": "Runs, charges and attacks for damage, with its abilities; never schemes or surrenders",
}
_HOW_TO_COPY = (
    "Edit this to change it for everyone. For a new one, delete the line `changes:` and give it another name."
)
_CHOICES = ("effects", "block", "points", "abilities", "manoeuvres", "target", "finish_off")


def _powers(kind: str, scenario: Scenario) -> Iterator[BuiltIn]:
    for name, entry in Library(scenario).catalogue.entries(kind).items():
        source = "For monsters, and not in the rulebook." * entry.form.monstrous
        remark = " ".join(filter(None, [source, entry.form.reason, entry.form.caveat]))
        facts: dict[str, Cell] = {"status": entry.form.status, "about": entry.form.about, "remark": remark}
        shown, bare = fragment(kind, name, entry.written, scenario), name.removeprefix("The ")
        yield BuiltIn(name, facts, shown, _HOW_TO_COPY * ("changes" in shown), [bare, f"The {bare}", f"{bare}, The"])


def _effects(scenario: Scenario) -> Iterator[BuiltIn]:
    library = Library(scenario)
    for effect in library.effects:
        form, changed = effect.form, "changed" * bool(library.changes_to_effect(effect))
        facts: dict[str, Cell] = {
            "cost": effect.cost,
            "tiers": "" if form.banned else tier_prices(effect),
            "status": "banned" if form.banned else "new" if effect.is_new else changed,
            "acting": ", ".join(form.acting if form.resisting else ()),
            "resisting": ", ".join(form.resisting) + "; armor helps" * bool(form.armor_resists and form.resisting),
            "about": form.about,
        }
        shown = fragment("effects", effect.name, effect.written, scenario)
        comment = "Damage cannot be changed." if effect.key == DAMAGE else _HOW_TO_COPY * ("changes" in shown)
        yield BuiltIn(effect.name, facts, shown, comment)


def _gear(kind: str, scenario: Scenario) -> Iterator[BuiltIn]:
    table = Library(scenario).gear.tables()[kind]
    for name, piece in table.pieces.items():
        figures = written(piece)
        facts: dict[str, Cell] = {key: figures.get(key, "") for key in _COLUMNS[kind]}
        rest = {key.replace("_", " "): value for key, value in figures.items() if key not in (*facts, "kind")}
        facts["other"] = ", ".join(key if value is True else f"{key} {said(value)}" for key, value in rest.items())
        yield BuiltIn(name, facts, {kind: {name: figures}}, aliases=table.other_names(name))


def _cover(scenario: Scenario) -> Iterator[BuiltIn]:
    for level, (ddf, resist) in Library(scenario).gear.cover.items():
        name, figures = level_word(level), {"ddf": ddf, "resist": resist}
        yield BuiltIn(name, figures, {"changes": {"cover": {name: figures}}})


def _characters(scenario: Scenario) -> Iterator[BuiltIn]:
    own = scenario.data["characters"]
    files = {source: data_file("worldwalker", file) for file, source in _SOURCES.items()}
    found = {name: (sheet, *source) for source, sheets in files.items() for name, sheet in sheets.items()}
    for name, (sheet, source, comment) in (found | {name: (own[name], "your own", "") for name in own}).items():
        facts: dict[str, Cell] = {key: _named(sheet.get(key, "Fair")) for key in ("melee", "evasion")}
        facts["durability"] = _named(sheet.get("durability", "Standard"))
        facts |= {key: _named(sheet.get(key, "")) for key in ("weapon", "armor", "tags")}
        yield BuiltIn(name, facts | {"source": source}, {"characters": {name: sheet}}, comment)


def _maps(scenario: Scenario) -> Iterator[BuiltIn]:
    for name, preset in data_file("worldwalker", "maps").items():
        rows = preset["map"].split()
        facts: dict[str, Cell] = {"squares": f"{len(rows[0])} by {len(rows)}", "about": preset["about"]}
        yield BuiltIn(name, facts, {"map": preset["map"]}, preset["about"])


def _named(written: Any) -> str:
    if isinstance(written, list):
        return ", ".join(map(_named, written))
    if isinstance(written, Mapping):
        return _named(written.get("name") or written.get("based_on") or "its own")
    return read_text(written or "")


def _rules(scenario: Scenario) -> Iterator[BuiltIn]:
    rules = Library(scenario).rules
    for name in RULES.rules:
        entry = rule_entry(RULES, name, RULES.written(rules, name))
        others = entry.facts["alternatives"]
        yield replace(entry, comment=f"{entry.comment} Other readings: {others}.") if others else entry


def _tactics(scenario: Scenario) -> Iterator[BuiltIn]:
    for name, preset in PRESETS.items():
        choices = {"based_on": name, **{key: getattr(preset, key) for key in _CHOICES}}
        yield BuiltIn(name, {"about": _TACTICS[name]}, {"characters": {"Knight": {"tactics": choices}}}, _TACTICS[name])


_LISTINGS = {kind: partial(_powers, kind) for kind in POWERS} | {kind: partial(_gear, kind) for kind in _COLUMNS}
REFERENCE = Reference(
    {
        **_LISTINGS,
        "cover": _cover,
        "effects": _effects,
        "characters": _characters,
        "maps": _maps,
        "rules": _rules,
        "tactics": _tactics,
    },
    lambda roll, scenario: read_odds(roll, Library(scenario).rules),
    TABLES,
    ("Great vs Good", "4dF", "4dF+M", "Good +M vs Fair (Poor)", "1d8+1"),
    dict.fromkeys(POWERS, EntryForm) | {"effects": EffectForm},
    vocabulary,
    ladders=(LADDER, DURABILITY, ENDURANCE, SANITY),
)
