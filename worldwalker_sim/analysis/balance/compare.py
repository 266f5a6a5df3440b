"""Options ranked by what they do for one character."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from worldwalker_sim.analysis.balance.arena import Arena, mentions
from worldwalker_sim.analysis.balance.bench import Bench, Method
from worldwalker_sim.analysis.balance.pricing import Price, Trial, edited, price
from worldwalker_sim.analysis.intervals import Interval, z_for
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.workshop import Kind, Option
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match, unknown

RULES, CHANGES = "rules", "changes"
BETTER, WORSE, TOO_CLOSE = "better", "worse", "too close to call"
NO_CHANGE, NOT_APPLICABLE = "no change", "not applicable"
_KIND_WORDS = {
    "tactics": "strategies",
    "strategy": "strategies",
    "ability": "abilities",
    "traits": "advancement",
    "rulings": RULES,
}


@dataclass(frozen=True)
class Candidate:
    """An option made ready to play. One that does not apply has no trial."""

    name: str
    trial: Trial | None
    setting: str = ""
    note: str = ""
    cost: float | None = None
    #: By field: the setting's name, and the trial there.
    also: Mapping[str, tuple[str, Trial]] = field(default_factory=dict)


@dataclass(frozen=True)
class Ranked:
    candidate: Candidate
    verdict: str = NOT_APPLICABLE
    price: Price | None = None
    also: Mapping[str, Price] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    arena: Arena
    what: str
    kind: Kind
    rows: Sequence[Ranked]
    method: Method


def kinds(scenario: Scenario) -> dict[str, Kind]:
    return {**scenario.ruleset.workshop.kinds, CHANGES: Kind()}


def kind_named(scenario: Scenario, word: str) -> str | None:
    """The kind that a word stands for, in the singular too."""
    names = list(kinds(scenario))
    return match(word, names, {name.removesuffix("s"): name for name in names} | _KIND_WORDS | {"armors": "armor"})


def find_kind(scenario: Scenario, word: str) -> str:
    return kind_named(scenario, word) or find(word, kinds(scenario), f"thing to compare in {scenario.ruleset.title}:")


def compare(bench: Bench, arena: Arena, what: str, only: Sequence[str] = ()) -> Comparison:
    ready = candidates(arena, what, only)
    trials = [
        trial for each in ready if each.trial for trial in (each.trial, *(also for _, also in each.also.values()))
    ]
    prices = dict(zip(trials, price(bench, trials), strict=True))
    z = z_for(sum(bool(each.trial and each.trial.change) for each in ready))
    rows = [
        Ranked(
            each,
            verdict(prices[each.trial].change(z)),
            prices[each.trial],
            {key: prices[trial] for key, (_, trial) in each.also.items()},
        )
        for each in ready
        if each.trial
    ]
    changes = {row.candidate.name: row.price.change().value for row in rows if row.price}
    if what != CHANGES:
        rows.sort(key=lambda row: -(abs if what == RULES else float)(changes[row.candidate.name]))
    method = bench.method(row.price.sample for row in rows if row.price)
    rows += [Ranked(each) for each in ready if not each.trial]
    return Comparison(arena, what, kinds(arena.scenario)[what], rows, method)


def verdict(change: Interval, more: str = BETTER, fewer: str = WORSE, same: str = NO_CHANGE) -> str:
    if not any(change):
        return same
    return more if change.low > 0 else fewer if change.high < 0 else TOO_CLOSE


def candidates(arena: Arena, what: str, only: Sequence[str] = ()) -> list[Candidate]:
    if what == CHANGES:
        return _changes(arena, only)
    offers: dict[str, list[tuple[Scenario, Option]]] = {}
    for fight in arena.fights:
        for option in arena.workshop.options(what, fight, arena.character, only):
            offers.setdefault(option.name, []).append((fight, option))
    return [_candidate(arena.character, offered) for offered in offers.values()]


def find_option(arena: Arena, name: str) -> tuple[str, str]:
    """The kind and proper name of an option of any kind."""
    known = []
    for what in arena.workshop.kinds:
        try:
            return what, arena.workshop.options(what, arena.fights[0], arena.character, [name])[0].name
        except Refusal:
            known.append(what)
    options = (option for what in known for option in arena.workshop.options(what, arena.fights[0], arena.character))
    raise Refusal(unknown(name, (option.name for option in options), "option"))


def _candidate(character: str, offered: Sequence[tuple[Scenario, Option]]) -> Candidate:
    usable = [(fight, option) for fight, option in offered if not option.not_applicable]
    if not usable:
        return Candidate(offered[0][1].name, None, note=offered[0][1].not_applicable, cost=offered[0][1].cost)
    options = [option for _, option in usable]
    main = [(option.setting.scenario if option.setting else fight, option) for fight, option in usable]
    also = {}
    for key, setting in {key: setting for option in options[::-1] for key, setting in option.also.items()}.items():
        there = [(option.also[key].scenario, option) for option in options if key in option.also]
        also[key] = setting.name, _trial(character, there)
    notes = list(dict.fromkeys(option.note for option in options if option.note))
    if len(usable) < len(offered):
        notes.append(f"applies against {len(usable)} of the {len(offered)} opponents")
    # What an opponent already offers is not named for that one, so the longest name is the fullest.
    setting_name = max((option.setting.name for option in options if option.setting), key=len, default="")
    return Candidate(options[0].name, _trial(character, main), setting_name, "; ".join(notes), options[0].cost, also)


def _trial(character: str, fights: Sequence[tuple[Scenario, Option]]) -> Trial:
    return Trial.of(character, ((edited(at, option.without), edited(at, option.edits)) for at, option in fights))


def _changes(arena: Arena, only: Sequence[str]) -> list[Candidate]:
    """All of a designer's changes together, then each alone, against the game as the book has it."""
    written = arena.fights[0].written(("changes",)) or {}
    parts = {
        str(name): (str(what), entry) for what, group in written.items() for name, entry in _named(group, str(what))
    }
    if not parts:
        raise Refusal(
            "There are no `changes` to compare. Write some in the scenario, or add a file of them with --with."
        )
    rows = []
    if len(parts) > 1 and not only:
        fights = ((fight.changed({("changes",): None}), fight) for fight in arena.fights)
        rows.append(Candidate("All changes", Trial.of(arena.character, fights)))
    for name in [find(name, parts, "change") for name in only] or parts:
        what, entry = parts[name]
        rows.append(_change(arena, what, name, {what: entry if name == what else {name: entry}}))
    return rows


def _named(group: object, what: str) -> list[tuple[object, object]]:
    return list(group.items()) if isinstance(group, Mapping) else [(what, group)] if group else []


def _change(arena: Arena, what: str, name: str, change: Mapping[str, object]) -> Candidate:
    fights, row = list(arena.fights), Candidate(name, None)
    sheets = [fight.data["characters"][member.character] for fight in fights for member in fight.members]
    if (kind := kind_named(arena.scenario, what)) and not mentions(sheets, name):
        # Nobody here has the changed thing, so the character is lent it.
        row = candidates(arena, kind, [name])[0]
        if not row.trial:
            return row
        fights = [cell.scenario for cell in row.trial.after]
        row = replace(row, setting=", ".join(filter(None, [f"lent to {arena.character}", row.setting])), also={})
    pairs = ((fight.changed({("changes",): None}), fight.changed({("changes",): change})) for fight in fights)
    return replace(row, trial=Trial.of(arena.character, pairs))
