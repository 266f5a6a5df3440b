"""Abilities, items and rituals as options: always with against without, in a setting that suits them."""

from collections.abc import Sequence
from functools import partial

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.options import Option, Setting
from worldwalker_sim.scenario.names import listed, match
from ..model.abilities import Ability, Entry
from ..reading.library import POWERS
from . import firing
from .cues import adjustment
from .needs import Needs
from .settings import Variant, with_allies
from .view import Edits, View


def power(variant: Variant, entry: Entry, label: str, further: Sequence[str] = ()) -> Option:
    """`label` is the entry's name, with the user's own choice in brackets if there is one."""
    if entry.form.status != "simulated":
        return Option(label, not_applicable=": ".join(filter(None, [entry.form.status, entry.form.reason])))
    ability = _held(variant.view, entry, label) or variant.view.library.catalogue.take(entry.kind, label)
    try:
        suited = Needs(variant, ability).suited(further)
    except Refusal as refusal:
        return Option(label, not_tried=f"needs another kind of fight, and {refusal}")
    without, edits, dropped = _with_and_without(suited.view, entry, label)
    spends = f"spends {listed(sorted(pool.title() for pool in entry.pools), 'or')}" if entry.pools else ""
    if summoned := next((rule.summons for rule in ability.rules if rule.summons), ""):
        without, edits, dropped = _with_companion(suited.view, summoned, without, edits)
    others = () if further else data_file("worldwalker", "settings")["elsewhere"]["powers"]
    return Option(
        label,
        edits,
        without,
        suited.setting,
        _over_a_day(suited) if entry.pools else {},
        note="; ".join(filter(None, [spends, dropped, adjustment(entry).get("note")])),
        watch=partial(firing.watch, variant.view.name, label),
        elsewhere=[partial(power, variant, entry, label, needs) for needs in others],
    )


def _held(view: View, entry: Entry, label: str) -> Ability | None:
    own = (own for own in view.me.abilities if own.entry.name == entry.name and label in (entry.name, own.label))
    return next(own, None)


def _over_a_day(variant: Variant) -> dict[str, Setting]:
    try:
        day = variant.suited(["day"])
    except Refusal:
        return {}
    return {} if day is variant else {"day": Setting([*day.phrases][-1], day.view.scenario)}


def _with_and_without(view: View, entry: Entry, label: str) -> tuple[Edits, Edits, str]:
    form = view.scenario.characters[view.name]
    if _held(view, entry, label):
        return _taken_away(view, entry), {}, ""
    species = [kind for foe in view.foes for kind in foe.kinds]
    if entry.form.choice == "species" and label == entry.name and species:
        label = f"{entry.name} ({species[0]})"
    values: dict[str, object] = {entry.kind: [*getattr(form, entry.kind), label]}
    if "focus" in form.model_fields_set and entry.form.needs:
        values["focus"] = list(dict.fromkeys([*form.focus, *entry.form.needs]))
    weapon = entry.form.weapon
    if weapon and view.me.shield and view.library.gear.weapons.named(weapon).two_handed:
        return {}, view.edits(values | {"shield": "none"}), "shield dropped"
    return {}, view.edits(values), ""


def _with_companion(view: View, kind: str, without: Edits, edits: Edits) -> tuple[Edits, Edits, str]:
    """One whom nobody summons would fight from the start, so it must be there only with the ability."""
    if listed_already := [ally.name for ally in view.allies if match(kind, (ally.name, *ally.kinds))]:
        return without | with_allies(view, dict.fromkeys(listed_already, 0)), edits, ""
    animal = {("characters", "Companion"): {"based_on": "Wolf", "species": [kind]}}
    return without, edits | animal | with_allies(view, {"Companion": 1}), "brings a Wolf"


def _taken_away(view: View, entry: Entry) -> Edits:
    form, catalogue = view.scenario.characters[view.name], view.library.catalogue
    values: dict[str, object] = {}
    for kind in POWERS:
        kept = [text for text in getattr(form, kind) if catalogue.take(None, text).entry.name != entry.name]
        if len(kept) < len(getattr(form, kind)):
            values[kind] = kept
    if entry.form.weapon and view.me.weapons[0].name == entry.name and (not values or _names_it(view)):
        values["weapon"] = entry.form.weapon
    return view.edits(values)


def _names_it(view: View) -> bool:
    """Whether the sheet gives the magic weapon as its `weapon`, and not just among its items."""
    held = view.scenario.characters[view.name].weapon
    return bool(held and held[0].based_on and not view.library.gear.weapons.match(held[0].based_on))
