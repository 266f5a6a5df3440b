"""Abilities, items and rituals as options: always with against without, in a setting that suits them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.workshop import Option, Setting
from worldwalker_sim.rulesets.worldwalker.reading.book import data_file
from worldwalker_sim.rulesets.worldwalker.reading.library import POWERS
from worldwalker_sim.rulesets.worldwalker.workshop.bench import Bench, Edits
from worldwalker_sim.rulesets.worldwalker.workshop.settings import Stage, with_allies
from worldwalker_sim.scenario.names import listed, match

if TYPE_CHECKING:
    from worldwalker_sim.rulesets.worldwalker.abilities.catalogue import Entry

#: Of the pools that can pay for an entry, the first is the one that a setting provides.
_POOL_NEEDS = {
    "experience": ["experience"],
    "hero": ["hero"],
    "teamwork": ["ally", "teamwork"],
    "fudge": ["fudge"],
    "planning": ["planning"],
}


def power(stage: Stage, entry: Entry, label: str) -> Option:
    """`label` is the entry's name, with the user's own choice in brackets if there is one."""
    if entry.status != "simulated":
        return Option(label, not_applicable=": ".join(filter(None, [entry.status, entry.reason])))
    try:
        suited = stage.suited(needs(entry))
    except Refusal as refusal:
        return Option(label, not_applicable=f"it needs another kind of fight, and {refusal}")
    without, edits, dropped = _with_and_without(suited.bench, entry, label)
    spends = f"spends {listed(sorted(pool.title() for pool in entry.pools), 'or')}" if entry.pools else ""
    rules = stage.bench.library.catalogue.take(entry.kind, label).rules
    if summoned := next((rule.summons for rule in rules if rule.summons), ""):
        without, edits, dropped = _with_companion(suited.bench, summoned, without, edits)
    note = "; ".join(filter(None, [spends, dropped, str(_listed("notes", entry) or "")]))
    return Option(label, edits, without, suited.setting, _over_a_day(suited) if entry.pools else {}, note=note)


def needs(entry: Entry) -> list[str]:
    found = list(_listed("needs", entry) or [])
    found += next((wanted for pool, wanted in _POOL_NEEDS.items() if pool in entry.pools), [])
    # Otherwise the entry itself would give the side a pool to roll, and be priced with that.
    found += _POOL_NEEDS["teamwork"] * entry.is_teamwork
    rules = entry.take().rules
    return [*found, "sensible"] if any(rule.is_optional or rule.form.grants for rule in rules) else found


def _listed(section: str, entry: Entry) -> list[str] | str | None:
    table = data_file("settings")[section]
    found: list[str] | str | None = table.get(match(entry.name, table))
    return found


def _over_a_day(stage: Stage) -> dict[str, Setting]:
    try:
        day = stage.suited(["day"])
    except Refusal:
        return {}
    return {} if day is stage else {"day": Setting(day.phrases[-1], day.bench.scenario)}


def _with_and_without(bench: Bench, entry: Entry, label: str) -> tuple[Edits, Edits, str]:
    form = bench.scenario.characters[bench.name]
    if any(own.entry.name == entry.name and label in (entry.name, own.label) for own in bench.me.abilities):
        return _taken_away(bench, entry), {}, ""
    species = [kind for foe in bench.foes for kind in foe.kinds]
    if entry.choice == "species" and label == entry.name and species:
        label = f"{entry.name} ({species[0]})"
    values: dict[str, object] = {entry.kind: [*getattr(form, entry.kind), label]}
    if "focus" in form.model_fields_set and entry.needs:
        values["focus"] = list(dict.fromkeys([*form.focus, *entry.needs]))
    weapon = entry.weapon
    is_dropped = bool(weapon and bench.me.shield and bench.library.armory.weapons.named(weapon).two_handed)
    if is_dropped:
        values["shield"] = "none"
    return {}, bench.edits(values), "shield dropped" if is_dropped else ""


def _with_companion(bench: Bench, kind: str, without: Edits, edits: Edits) -> tuple[Edits, Edits, str]:
    """One whom nobody summons would fight from the start, so it must be there only with the ability."""
    if listed_already := [ally.name for ally in bench.allies if match(kind, (ally.name, *ally.kinds))]:
        return without | with_allies(bench, dict.fromkeys(listed_already, 0)), edits, ""
    animal = {("characters", "Companion"): {"based_on": "Wolf", "species": [kind]}}
    return without, edits | animal | with_allies(bench, {"Companion": 1}), "brings a Wolf"


def _taken_away(bench: Bench, entry: Entry) -> Edits:
    form, catalogue = bench.scenario.characters[bench.name], bench.library.catalogue
    values: dict[str, object] = {}
    for kind in POWERS:
        kept = [text for text in getattr(form, kind) if catalogue.take(None, text).entry.name != entry.name]
        if len(kept) < len(getattr(form, kind)):
            values[kind] = kept
    if entry.weapon and bench.me.weapons[0].name == entry.name and (not values or _names_it(bench)):
        values["weapon"] = entry.weapon
    return bench.edits(values)


def _names_it(bench: Bench) -> bool:
    """Whether the sheet gives the magic weapon as its `weapon`, and not just among its items."""
    held = bench.scenario.characters[bench.name].weapon
    return bool(held and held[0].based_on and not bench.library.armory.weapons.match(held[0].based_on))
