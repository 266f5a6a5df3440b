"""A scenario's `budget`: what a character may be built from, and whether a sheet keeps to it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from pydantic import Field

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.builds import NONE, Builder, Piece, Talent, TraitLevels
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, Texts, as_list, whole
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import fold, listed, quoted, unknown
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.scalars import read_text, read_yes_no

MOST_ABILITIES = 10
BUDGET = "budget"


def _read_gear(value: Any) -> bool | tuple[str, ...]:
    try:
        return read_yes_no(value)
    except Refusal:
        names = tuple(map(read_text, as_list(value)))
    return _is_all(names) or names or False


def _is_all(names: Sequence[str]) -> bool:
    return [fold(name) for name in names] in (["all"], ["any"])


class BudgetForm(Form):
    aliases: ClassVar = {
        **dict.fromkeys(["points", "levels"], "trait_points"),
        **dict.fromkeys(["except", "exclude", "banned"], "without"),
        **{"max abilities": "abilities", "character": "for", "characters": "for"},
    }

    abilities: Annotated[int, whole(0, MOST_ABILITIES)] | None = Field(None, description="At most so many.")
    trait_points: Annotated[int, whole(-1000, 1000)] | None = Field(
        None, description="The most that the free traits' levels add up to. An ordinary person's are 0."
    )
    traits: Texts = Field((), description="The free traits. By default, the combat traits.")
    cap: Text | None = Field(None, description="The highest level of a free trait.")
    floor: Text | None = Field(None, description="The lowest level of a free trait.")
    from_: Texts = Field((), alias="from", description="The abilities to choose among. By default, all.")
    gear: Annotated[bool | tuple[str, ...], ReadBy(_read_gear, {"type": ["boolean", "string", "array"]})] = Field(
        True, description="Whether gear is free too: yes, no, or the pieces to choose among."
    )
    without: Texts = Field((), description="Abilities and gear that no build may have.")
    for_: Texts = Field((), alias="for", title="Who must keep to it", description="By default, the first side.")

    @property
    def lists_abilities(self) -> bool:
        return "from_" in self.model_fields_set and not _is_all(self.from_)

    @property
    def only_bans(self) -> bool:
        return self.model_fields_set - {"for_"} == {"without"}


@dataclass(frozen=True)
class BuildBudget:
    """As it holds for one character."""

    builder: Builder
    #: The free ones, each with only the levels that it may have.
    traits: Sequence[TraitLevels]
    points: int
    #: By a sheet's key, what it may have there. A key that is not free has only the sheet's own piece.
    gear: Mapping[str, Sequence[Piece]]
    talents: Sequence[Talent]
    #: None if it keeps those on its sheet.
    most_abilities: int | None
    #: What `without` names, each with a sheet's key for it, which is "" for an ability.
    banned: set[tuple[str, str]]
    form: BudgetForm
    #: Whether the scenario has none, so that this is the game's usual one.
    is_assumed: bool
    #: What it would free, but for the scenario's `everyone`.
    fixed: Sequence[str] = ()

    @property
    def among(self) -> list[str]:
        return [talent.name for talent in self.talents]


def read_budget(scenario: Scenario, character: str, as_written: bool = False) -> BuildBudget:
    """One that no build can fit is refused. One that only bans is the usual one less those, unless `as_written`."""
    builder, problems = ruleset_of(scenario).builder(scenario, character), scenario.problems()
    written = scenario.section(BUDGET, BudgetForm)
    form = written or BudgetForm.model_validate(builder.usual_budget)
    if form.only_bans and not as_written:
        form = BudgetForm.model_validate({**builder.usual_budget, "without": form.without})
    traits, banned = _traits(form, builder, problems), _banned(form, builder, problems)
    talents, gear = _talents(form, builder, banned, problems), _gear(form, builder, banned, problems)
    problems.refuse()
    points = sum(builder.makeup([each.key for each in traits], ()).traits.values())
    points = points if form.trait_points is None else form.trait_points
    if (least := sum(min(each.words) for each in traits)) > points:
        lowest = listed(f"{each.key} {each.words[min(each.words)]}" for each in traits)
        cause = f"the least that the free traits can come to is {least}, with {lowest}, and it allows {points}"
        problems.add((BUDGET, "trait_points"), f"No build fits this budget: {cause}.")
    most = form.abilities
    if most is None and "from_" in form.model_fields_set:
        most = len(talents)
        if most > MOST_ABILITIES:
            problems.add((BUDGET, "from"), "Say how many of these a build may have, as in `abilities: 3`.")
    problems.refuse()
    return _under_everyone(
        BuildBudget(builder, traits, points, gear, talents, most, banned, form, written is None), scenario
    )


def _under_everyone(budget: BuildBudget, scenario: Scenario) -> BuildBudget:
    """What `everyone` lays over each sheet cannot be chosen."""
    builder, laid = budget.builder, set(scenario.draft.everyone or ())
    levels, own = builder.makeup([each.key for each in budget.traits], ()).traits, own_gear(builder)
    fixed = [key for key in (*levels, *(key for key, pieces in budget.gear.items() if pieces[1:])) if key in laid]
    if budget.most_abilities and builder.abilities_key in laid:
        budget, fixed = replace(budget, most_abilities=None), [*fixed, "abilities"]
    return replace(
        budget,
        traits=[each for each in budget.traits if each.key not in laid],
        points=budget.points - sum(level for key, level in levels.items() if key in laid),
        gear={key: [own[key]] if key in laid else pieces for key, pieces in budget.gear.items()},
        fixed=fixed,
    )


def _traits(form: BudgetForm, builder: Builder, problems: Problems) -> list[TraitLevels]:
    is_stated = "traits" in form.model_fields_set and not _is_all(form.traits)
    is_any = form.trait_points is not None or form.cap or form.floor or form.traits
    bounds, traits = {"floor": -1000, "cap": 1000}, {}
    for key in bounds:
        with problems.at(BUDGET, key):
            bounds[key] = builder.level(getattr(form, key)) if getattr(form, key) else bounds[key]
    for position, name in enumerate(form.traits if is_stated else builder.combat_traits if is_any else ()):
        with problems.at(BUDGET, "traits", position):
            key, words = builder.trait(name)
            traits[key] = {level: word for level, word in words.items() if bounds["floor"] <= level <= bounds["cap"]}
    if empty := [key for key, words in traits.items() if not words]:
        between = " and ".join(f"its {key} of {getattr(form, key)}" for key in bounds if getattr(form, key))
        problems.add((BUDGET, "cap"), f"No build fits this budget: no level of {empty[0]} keeps to {between}.")
    return list(map(TraitLevels, traits, traits.values()))


def _banned(form: BudgetForm, builder: Builder, problems: Problems) -> set[tuple[str, str]]:
    banned: set[tuple[str, str]] = set()
    for position, name in enumerate(form.without):
        try:
            banned.update(builder.pieces_named(name) or [("", builder.talents([name])[0].name)])
        except Refusal:
            known = [*_every_piece(builder), *(talent.name for talent in builder.talents())]
            problems.add((BUDGET, "without", position), unknown(name, known, "ability or piece of gear"))
    return banned


def _every_piece(builder: Builder) -> list[str]:
    return [piece.name for pieces in builder.gear().values() for piece in pieces]


def _talents(form: BudgetForm, builder: Builder, banned: set[tuple[str, str]], problems: Problems) -> list[Talent]:
    talents = [] if form.lists_abilities else list(builder.talents())
    for position, name in enumerate(form.from_ if form.lists_abilities else ()):
        with problems.at(BUDGET, "from", position):
            talents += builder.talents([name])
    return [talent for talent in dict.fromkeys(talents) if ("", talent.name) not in banned]


def _gear(
    form: BudgetForm, builder: Builder, banned: set[tuple[str, str]], problems: Problems
) -> dict[str, list[Piece]]:
    named: list[tuple[str, str]] = []
    for position, name in enumerate(form.gear if isinstance(form.gear, tuple) else ()):
        named += (found := builder.pieces_named(name))
        if not found:
            problems.add((BUDGET, "gear", position), unknown(name, _every_piece(builder), "piece of gear"))
    gear, every = {}, builder.gear()
    for key, own in own_gear(builder).items():
        pieces = list(dict.fromkeys([*every[key], own]))
        if any(key == each for each, _ in named):
            pieces = [piece for piece in pieces if (key, piece.name) in named or piece.name == NONE]
        elif form.gear is not True:
            # A shield may always be put down for a weapon that needs the hand.
            pieces = [piece for piece in pieces if piece == own or (named and own.hands and piece.name == NONE)]
        gear[key] = [piece for piece in pieces if (key, piece.name) not in banned]
    return gear


def own_gear(builder: Builder) -> dict[str, Piece]:
    """A piece that the sheet describes for itself is told from the book's by its name."""
    every, own = builder.gear(), builder.makeup((), ()).gear
    return {
        key: each if each in every[key] else replace(each, name=f"its own {each.name.removeprefix('The ')}")
        for key, each in own.items()
    }


def breaches(budget: BuildBudget) -> Iterator[str]:
    """How the character's own sheet fails to keep to it."""
    sheet, form = budget.builder.makeup([each.key for each in budget.traits], budget.among), budget.form
    for key, words in budget.traits:
        if (level := sheet.traits[key]) not in words:
            bound = f"above {words[max(words)]}" if level > max(words) else f"below {words[min(words)]}"
            yield f"its {key} is {bound}"
    if (points := sum(sheet.traits.values())) > budget.points:
        yield f"its points in {listed(sheet.traits)} come to {points}, where the budget is {budget.points}"
    abilities = sheet.abilities or ()
    if form.abilities is not None and len(abilities) > form.abilities:
        yield f"of abilities it has {len(abilities)}, where the most is {form.abilities}"
    # A magic weapon that was chosen as an ability is not gear too.
    worn = ((key, piece) for key, piece in own_gear(budget.builder).items() if sheet.gear[key].name not in abilities)
    gear = [sheet.gear[key].name for key, piece in worn if piece not in budget.gear[key]]
    if stray := [*stray_abilities(budget), *gear, *stray_spares(budget)]:
        yield f"{listed(map(quoted, stray))} may not be chosen"


def stray_abilities(budget: BuildBudget) -> list[str]:
    """Those of the sheet that the budget bans, or leaves off its list."""
    own, is_listed = budget.builder.makeup((), budget.among).abilities or (), budget.form.lists_abilities
    banned = {name for key, name in budget.banned if not key}
    names = {name: {name, name.partition(" (")[0]} for name in own}
    return [name for name in own if names[name] & banned or (is_listed and names[name].isdisjoint(budget.among))]


def stray_spares(budget: BuildBudget) -> list[str]:
    """The same for the weapons that it has besides the one in hand."""
    form, builder = budget.form, budget.builder
    key = next(iter(budget.gear))
    written = form.gear if isinstance(form.gear, tuple) else ()
    offered = {found for name in written for at, found in builder.pieces_named(name) if at == key}
    spares = builder.makeup((), ()).spares
    return [name for name in spares if (key, name) in budget.banned or (offered and name not in offered)]


def check_sheets(scenario: Scenario, only_warns: bool = False) -> None:
    """Refuse the budget's own mistakes, and the sheets that are bound by it and break it. Warn of other sheets."""
    if not (form := scenario.section(BUDGET, BudgetForm)):
        return
    problems, bound = scenario.problems(), bound_by(scenario, form)
    # The game's own creatures, and those with tags, are foes: no player builds them.
    written = [name for name, sheet in scenario.characters.items() if not (sheet.tags or sheet.npc)]
    for name in dict.fromkeys([*bound, *(() if form.for_ else written)]):
        if not (found := "; ".join(breaches(read_budget(scenario, name, as_written=True)))):
            continue
        said = f"{name} does not keep to the budget: {found}."
        if name in bound and not only_warns:
            problems.add(("characters", name), said)
        else:
            scenario.warn(said + " If it need not, list those who must under the budget's `for`." * (name not in bound))
    problems.refuse()


def bound_by(scenario: Scenario, form: BudgetForm) -> list[str]:
    """Those that it names; or else the first side, or with no sides everyone, but for npcs."""
    problems, named = scenario.problems(), []
    for position, name in enumerate(form.for_):
        with problems.at(BUDGET, "for", position):
            named.append(scenario.character(name))
    problems.refuse()
    party = [member.character for member in scenario.members if not member.side] or list(scenario.characters)
    return list(dict.fromkeys(named or (name for name in party if not scenario.characters[name].npc)))


def usual_subject(scenario: Scenario) -> str | None:
    """The first whom the budget names, if it names anyone."""
    form = scenario.section(BUDGET, BudgetForm)
    return form.for_[0] if form and form.for_ else None
