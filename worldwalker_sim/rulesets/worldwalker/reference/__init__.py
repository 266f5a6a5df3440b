"""Worldwalker's `reference` facet: what `list`, `show`, `new`, `odds` and `table` need."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from worldwalker_sim.rulesets.contract.reference import AttackTable, BuiltIn, Cell, Odds
from worldwalker_sim.rulesets.worldwalker.model.ladder import level_word
from worldwalker_sim.rulesets.worldwalker.reading import book
from worldwalker_sim.rulesets.worldwalker.reading.armory import Rack, written
from worldwalker_sim.rulesets.worldwalker.reading.house_rules import RULES, said, written_rule
from worldwalker_sim.rulesets.worldwalker.reading.library import POWERS, Library
from worldwalker_sim.rulesets.worldwalker.reading.tactics import PRESETS
from worldwalker_sim.rulesets.worldwalker.reference.odds import read_odds
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.scalars import read_text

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
}
_HOW_TO_COPY = (
    "Edit this to change it for everyone. For a new one, delete the line `changes:` and give it another name."
)
_CHOICES = ("effects", "block", "points", "abilities", "manoeuvres", "target", "finish_off")


class WorldwalkerReference:
    kinds = (*POWERS, "weapons", "armor", "shields", "cover", "characters", "rules", "tactics")

    @property
    def tables(self) -> Mapping[str, Mapping[str, str]]:
        from worldwalker_sim.rulesets.worldwalker.reference.tables import ASSUMPTIONS

        return ASSUMPTIONS

    def entries(self, kind: str, scenario: Scenario) -> Sequence[BuiltIn]:
        library = Library(scenario)
        if kind in POWERS:
            return list(_powers(kind, library))
        if kind in _COLUMNS:
            return list(_gear(kind, library.armory.racks()[kind]))
        if kind == "characters":
            return list(_characters(scenario))
        return list({"cover": _cover, "rules": _rules, "tactics": _tactics}[kind](library))

    def starter(self) -> str:
        return (book.FOLDER / "starter.yaml").read_text(encoding="utf-8")

    def odds(self, roll: str, scenario: Scenario) -> Odds:
        return read_odds(roll, Library(scenario).rules)

    def table(self, name: str, assumptions: Mapping[str, str], scenario: Scenario) -> AttackTable:
        from worldwalker_sim.rulesets.worldwalker.reference.tables import hits, wounds

        return (hits if name == "hits" else wounds)(assumptions, Library(scenario))


def _powers(kind: str, library: Library) -> Iterator[BuiltIn]:
    for name, entry in library.catalogue.entries(kind).items():
        remark = " ".join(filter(None, [entry.reason, entry.caveat]))
        facts: dict[str, Cell] = {"status": entry.status, "about": entry.about, "remark": remark}
        fragment: dict[str, Any] = {kind: {name: entry.written}}
        bare, comment = name.removeprefix("The "), ""
        if name not in getattr(library.settings, kind):
            fragment, comment = {"changes": fragment}, _HOW_TO_COPY
        yield BuiltIn(name, facts, fragment, comment, [bare, f"The {bare}", f"{bare}, The"])


def _gear(kind: str, rack: Rack[Any]) -> Iterator[BuiltIn]:
    for name, piece in rack.gear.items():
        figures = written(piece)
        facts: dict[str, Cell] = {key: figures.get(key, "") for key in _COLUMNS[kind]}
        rest = {key.replace("_", " "): value for key, value in figures.items() if key not in (*facts, "kind")}
        facts["other"] = ", ".join(key if value is True else f"{key} {said(value)}" for key, value in rest.items())
        aliases = [alias for alias, known in rack.aliases().items() if known == name]
        yield BuiltIn(name, facts, {kind: {name: figures}}, aliases=aliases)


def _cover(library: Library) -> Iterator[BuiltIn]:
    for level, (ddf, resist) in library.armory.cover.items():
        name, figures = level_word(level), {"ddf": ddf, "resist": resist}
        yield BuiltIn(name, figures, {"changes": {"cover": {name: figures}}})


def _characters(scenario: Scenario) -> Iterator[BuiltIn]:
    own = scenario.data["characters"]
    found = {
        name: (sheet, *source) for file, source in _SOURCES.items() for name, sheet in book.data_file(file).items()
    }
    for name, (sheet, source, comment) in (found | {name: (own[name], "your own", "") for name in own}).items():
        facts: dict[str, Cell] = {key: _named(sheet.get(key, "Fair")) for key in ("melee", "evasion")}
        facts["durability"] = _named(sheet.get("durability", "Standard"))
        facts |= {key: _named(sheet.get(key, "")) for key in ("weapon", "armor")}
        yield BuiltIn(name, facts | {"source": source}, {"characters": {name: sheet}}, comment)


def _named(written: Any) -> str:
    if isinstance(written, list):
        return ", ".join(map(_named, written))
    if isinstance(written, Mapping):
        return _named(written.get("name") or written.get("based_on") or "its own")
    return read_text(written or "")


def _rules(library: Library) -> Iterator[BuiltIn]:
    for name, rule in RULES.items():
        value, others = written_rule(library.rules, name), ", ".join(map(said, rule.others))
        facts: dict[str, Cell] = {"value": said(value) if len(said(value)) < 50 else "(a table)", "others": others}
        comment = f"{rule.about}." + (f" Other readings: {others}." if others else "")
        yield BuiltIn(name, facts | {"about": rule.about}, {"rules": {name: value}}, comment)


def _tactics(library: Library) -> Iterator[BuiltIn]:
    for name, preset in PRESETS.items():
        choices = {"based_on": name, **{key: getattr(preset, key) for key in _CHOICES}}
        yield BuiltIn(name, {"about": _TACTICS[name]}, {"characters": {"Knight": {"tactics": choices}}}, _TACTICS[name])


REFERENCE = WorldwalkerReference()
