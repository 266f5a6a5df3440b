"""What the pages of `optimize` and its metagame both say of a budget and a build."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

from worldwalker_sim.analysis.balance.builds.space import Build, BuildSpace, piece_in_words
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Listing, PageColumn
from worldwalker_sim.scenario.writing import as_yaml

BUILD_COLUMNS = (PageColumn("number", "", "count"), PageColumn("build", "Build"))
_MOST_NAMED = 4


def build_row(space: BuildSpace, build: Build, number: int) -> dict[str, Any]:
    """Its whole sheet, and a field for each thing that is free."""
    row: dict[str, Any] = {"number": number, "build": space.described(build), "character": space.sheet_alone(build)}
    row |= {"abilities": list(build.abilities)} if space.most else {}
    row |= {key: name for key, name in zip(space.gear, build.gear, strict=True) if key in space.free_gear}
    return row | {key: words[level] for (key, words), level in zip(space.budget.traits, build.levels, strict=True)}


def ladders(space: BuildSpace) -> list[Sequence[Any]]:
    return [list(each.words.values()) for each in space.budget.traits]


def short_names(space: BuildSpace, builds: Sequence[Build]) -> list[str]:
    """For a chart: each one's number, and the first few things that not all of them have."""
    words = [[*build.abilities, *chain(*reversed(space.in_words(build)))] for build in builds]
    own = [[word for word in each if not all(word in other for other in words)] for each in words]
    return [
        f"{number}. " + (", ".join(each[:_MOST_NAMED]) + "…" * bool(each[_MOST_NAMED:]) or f"Build {number}")
        for number, each in enumerate(own, 1)
    ]


def sheets(space: BuildSpace, builds: Sequence[Build], shown: int) -> list[Listing]:
    """The terminal has only the one whose number is `shown`."""
    texts = (as_yaml({"characters": {space.character: space.sheet_alone(build)}}) for build in builds)
    return [
        Listing(f"Build {at}, to paste in place of the old sheet", text.splitlines(), detail=at != shown)
        for at, text in enumerate(texts, 1)
    ]


def budget_note(space: BuildSpace) -> str:
    budget, terms = space.budget, []
    if space.most and (count := len(budget.talents)):
        terms.append(f"up to {min(space.most, count)} of {numbers.counted(count, 'ability', 'abilities')}")
    elif budget.most_abilities == 0:
        terms.append("no abilities")
    if budget.traits:
        words = budget.traits[0].words
        span = f"each from {words[min(words)]} to {words[max(words)]}, {budget.builder.zero} counting 0"
        terms.append(f"{numbers.counted(budget.points, 'point')} over {numbers.listed(space.traits)}, {span}")
    if free := [key for key in space.free_gear if space.gear[key][1:]]:
        terms.append(f"a choice of {numbers.listed(free)}")
    terms += [piece_in_words(key, space.gear[key][0]) for key in space.free_gear if key not in free]
    opening = "The file has no `budget`, so this one was used" if budget.is_assumed else "The budget"
    return f"{opening}: {'; '.join(terms) or 'nothing is free'}. All else is as on the sheet of {space.character}."


def budget_warnings(space: BuildSpace) -> list[str]:
    budget, offered = space.budget, {package[0] for package in space.packages}
    warnings = []
    if space.points < budget.points and budget.traits:
        warnings.append(f"Only {space.points} of the {budget.points} trait points can be spent within the cap.")
    elif not (budget.traits or budget.fixed) and budget.form.trait_points:
        warnings.append("The budget has trait points, but no free trait to spend them on.")
    for name in (name for name in budget.among if name not in offered and space.most):
        needs = numbers.listed(space.with_required([name])[1:])
        warnings.append(f"No build can have {name}: it requires {needs}, which the budget does not allow beside it.")
    if not (
        budget.is_assumed
        or budget.traits
        or budget.most_abilities is not None
        or "gear" in budget.form.model_fields_set
    ):
        warnings.append("The budget frees only gear. To choose more, give it `abilities` or `trait_points`.")
    if budget.fixed:
        warnings.append(
            f"`everyone` sets {numbers.listed(budget.fixed)} on every sheet, so no build could choose that."
        )
    if space.spares and next(iter(space.gear.values()))[1:]:
        warnings.append(f"Every build keeps the sheet's spare {numbers.listed(space.spares)}, and may fight with that.")
    return warnings


def budget_fields(space: BuildSpace) -> dict[str, Any]:
    budget = space.budget
    found = {"abilities": budget.most_abilities, "trait_points": budget.points, "traits": space.traits}
    return {
        "budget": found | {"from": budget.among * bool(space.most), "gear": space.gear, "assumed": budget.is_assumed}
    }
