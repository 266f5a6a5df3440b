"""Every key of a game's scenario files, as one tree of fields."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache

from worldwalker_sim.analysis.balance.builds.budget import BudgetForm
from worldwalker_sim.analysis.balance.sections import ClaimForm
from worldwalker_sim.analysis.deadliness import Deadliness
from worldwalker_sim.api.reports import ReportForm
from worldwalker_sim.rulesets.contract.ruleset import Ruleset
from worldwalker_sim.scenario.form_fields import FormField, field_of
from worldwalker_sim.scenario.forms import Form, Text, Texts
from worldwalker_sim.scenario.game_format import CharacterKeys
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.outline import EncounterFrame, Frame
from worldwalker_sim.scenario.rewriting import data_of


@cache
def scenario_fields(game: Ruleset) -> FormField:
    top = _joined(Frame, game.settings_form)
    top = top.with_fields(*(_by_name(kind, form) for kind, form in game.reference.forms.items()))
    kinds = homebrew_kinds(game)
    gear = {top.inner(kind).inner("").forms[0]: kind for kind in kinds}
    sheet = _sheet(game, gear)
    day = [FormField("day", "list", "Day", item=_encounter(game.encounter_form))] if game.encounter_form else []
    top = replace(top, fields=[each for each in top.fields if each.key != "day"]).with_fields(
        FormField("characters", "named", item=sheet),
        replace(sheet, key="everyone", label="Everyone", about="Laid over every sheet.", fields=sheet.fields[1:]),
        *day,
        replace(top.inner("distance"), label=f"Distance in {game.unit}s"),
        *(field_of(key, Texts) for key in ("include", "roster")),
        field_of("notes", Text),
        field_of("claims", tuple[ClaimForm, ...]),
        field_of("budget", BudgetForm),
        field_of("deadliness", Deadliness),
        field_of("report", ReportForm),
    )
    return _with_common_keys(top, game, kinds)


def homebrew_kinds(game: Ruleset) -> list[str]:
    """The top-level keys under which new things are defined."""
    return [kind for kind in game.reference.listings if kind != "rules" and kind in game.settings_form.valid_keys()]


def _joined(*forms: type[Form]) -> FormField:
    fields = [inner for form in forms for inner in field_of("", form).fields]
    return FormField("", "group", fields=fields, forms=forms)


def _encounter(form: type[Form]) -> FormField:
    return replace(_joined(EncounterFrame, form), label="Encounter", shorthand="foes")


def _by_name(kind: str, form: type[Form]) -> FormField:
    return field_of(kind, dict[str, form])  # type: ignore[valid-type]


def _sheet(game: Ruleset, gear: Mapping[type[Form], str]) -> FormField:
    def naming(field: FormField, key: str) -> FormField:
        """With the list that it takes its names from."""
        if field.item:
            return replace(field, item=naming(field.item, key)) if field.kind == "list" else field
        by_key = next((kind for kind in game.changeable if key in (kind, kind.removesuffix("s"))), "")
        by_form = next((gear[form] for form in field.forms if form in gear), "")
        return field if field.choices or field.names else replace(field, names=by_form or by_key)

    sheet = field_of("", game.character_form)
    base = FormField("based_on", "text", "Based on", names="characters")
    own = sorted(sheet.fields, key=lambda each: each.key in CharacterKeys.valid_keys())
    sheet = replace(sheet, fields=[base, *(naming(each, each.key) for each in own)], shorthand="based_on")
    # No built-in character is hurt, but a GM's are.
    return sheet.with_fields(replace(sheet.inner("start"), is_common=True), field_of("notes", Text))


def _with_common_keys(top: FormField, game: Ruleset, kinds: Iterable[str]) -> FormField:
    """What the game's own entries often say is shown first."""
    blank = Scenario.blank(game)
    learned = [top.inner("characters")]
    for sheets in (game.built_in_characters(), data_of(game.starter(party=True))["characters"]):
        learned = [learned[0].learned_from([learned[0].in_full(sheets)])]
    for kind in kinds:
        fragments = (entry.fragment for entry in game.reference.entries(kind, blank))
        samples = [top.inner(kind).in_full(each.get("changes", each)[kind]) for each in fragments]
        learned.append(top.inner(kind).learned_from(samples))
    changes = top.inner("changes").with_fields(*learned[1:])
    return top.with_fields(*learned, changes)
