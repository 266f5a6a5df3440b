"""Options ranked by what they do for one character."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from worldwalker_sim.analysis.balance.baseline import Baseline, mentions
from worldwalker_sim.analysis.balance.firing import (
    FIRST_LOOK,
    NEVER_FIRED,
    NO_DIFFERENCE,
    Offered,
    differs,
    firing,
    where_it_fires,
)
from worldwalker_sim.analysis.balance.pricing import Price, Trial, edited, price, price_in_points
from worldwalker_sim.analysis.balance.runner import Method, Runner
from worldwalker_sim.analysis.intervals import Interval, z_for
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.options import Kind, Option
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, match, unknown

RULES, CHANGES = "rules", "changes"
BETTER, WORSE, TOO_CLOSE = "better", "worse", "too close to call"
NO_CHANGE, NOT_APPLICABLE, NOT_TRIED = "no change", "not applicable", "not tried"
#: Past this, rehearsals against the panel are quick ones, and the intervals allow for that.
MOST_FULL_REHEARSALS = 200
_KIND_WORDS = {
    "tactics": "strategies",
    "strategy": "strategies",
    "ability": "abilities",
    "traits": "advancement",
    "rulings": RULES,
}


@dataclass(frozen=True)
class Candidate:
    """An option made ready to play. One that does not apply, or could not be tried, has no trial."""

    name: str
    trial: Trial | None
    setting: str = ""
    note: str = ""
    cost: float | None = None
    #: By field: the setting's name, and the trial there if it fires there.
    also: Mapping[str, tuple[str, Trial | None]] = field(default_factory=dict)
    #: It could matter in some fight, but never came into play in these. The note says why.
    is_untried: bool = False
    #: Any part of it that never fired, though the rest did.
    unfired: str = ""
    #: Which of the option's settings `elsewhere` it was moved to.
    moved_to: int | None = None


@dataclass(frozen=True)
class ComparisonRow:
    candidate: Candidate
    verdict: str = NOT_APPLICABLE
    price: Price | None = None
    also: Mapping[str, Price] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    baseline: Baseline
    what: str
    kind: Kind
    rows: Sequence[ComparisonRow]
    method: Method
    is_quick: bool = False
    """Whether its rehearsals were."""


def kinds(scenario: Scenario) -> dict[str, Kind]:
    return {**ruleset_of(scenario).options.kinds, CHANGES: Kind()}


def kind_named(scenario: Scenario, word: str) -> str | None:
    """The kind that a word stands for, in the singular too."""
    names = list(kinds(scenario))
    return match(word, names, {name.removesuffix("s"): name for name in names} | _KIND_WORDS | {"armors": "armor"})


def find_kind(scenario: Scenario, word: str) -> str:
    return kind_named(scenario, word) or find(word, kinds(scenario), f"thing to compare in {scenario.ruleset.title}:")


def compare(
    runner: Runner, baseline: Baseline, what: str, only: Sequence[str] = (), in_full: bool = True
) -> Comparison:
    """Unless it is `in_full`, a row has no steps and no further settings, which take most of the time."""
    ready = candidates(baseline, what, only)
    trials = [trial for each in ready for trial in (each.trial, *(also for _, also in each.also.values())) if trial]
    is_long = len({cell for trial in trials for cell in trial.after}) > MOST_FULL_REHEARSALS
    may_be_quick = bool(baseline.panel and baseline.fights[0].knobs) and not runner.effort.exact
    is_quick = may_be_quick and (is_long or runner.effort.is_rough)
    if not in_full:
        ready, trials = [replace(each, also={}) for each in ready], [each.trial for each in ready if each.trial]
    played = [each.quickly(baseline.fights) for each in trials] if is_quick else trials
    prices = dict(zip(trials, (price if in_full else price_in_points)(runner, played), strict=True))
    z = z_for(sum(bool(each.trial and each.trial.change) for each in ready))
    rows, changes = [], {}
    for each in ready:
        if each.trial:
            found, also = prices[each.trial], {key: prices[trial] for key, (_, trial) in each.also.items() if trial}
            rows.append(
                ComparisonRow(each, TOO_CLOSE if found.may_be_the_plans else verdict(found.change(z)), found, also)
            )
            changes[each.name] = abs(found.change().value) if what == RULES else found.change().value
    if what != CHANGES:
        rows.sort(key=lambda row: -changes[row.candidate.name])
    method = runner.method(row.price.sample for row in rows if row.price)
    rows += [ComparisonRow(each, NOT_TRIED if each.is_untried else NOT_APPLICABLE) for each in ready if not each.trial]
    return Comparison(baseline, what, kinds(baseline.scenario)[what], rows, method, is_quick)


def verdict(change: Interval, more: str = BETTER, fewer: str = WORSE, same: str = NO_CHANGE) -> str:
    if not any(change):
        return same
    return more if change.low > 0 else fewer if change.high < 0 else TOO_CLOSE


def candidates(baseline: Baseline, what: str, only: Sequence[str] = ()) -> list[Candidate]:
    if what == CHANGES:
        return _changes(baseline, only)
    return [_candidate(baseline.character, offered) for offered in _offers(baseline, what, only)]


def _offers(baseline: Baseline, what: str, only: Sequence[str]) -> list[list[tuple[Scenario, Option]]]:
    """Each option, as offered for each of the baseline's fights."""
    offers: dict[str, list[tuple[Scenario, Option]]] = {}
    for fight in baseline.fights:
        for option in baseline.options.of_kind(what, fight, baseline.character, only):
            offers.setdefault(option.name, []).append((fight, option))
    return list(offers.values())


def find_option(baseline: Baseline, name: str) -> tuple[str, str]:
    """The kind and proper name of an option of any kind."""
    options, fight, character = baseline.options, baseline.fights[0], baseline.character
    for what in options.kinds:
        with suppress(Refusal):
            if not (option := options.of_kind(what, fight, character, [name])[0]).is_second_meaning:
                return what, option.name
    known = (option.name for what in options.kinds for option in options.of_kind(what, fight, character))
    raise Refusal(unknown(name, known, "option"))


def _usable(offers: Sequence[tuple[Scenario, Option]]) -> Offered:
    return Offered([(fight, option) for fight, option in offers if not (option.not_applicable or option.not_tried)])


def _unpriced(option: Option, reason: str = "", setting: str = "") -> Candidate:
    reason = reason or option.not_tried
    return Candidate(option.name, None, setting, reason or option.not_applicable, option.cost, is_untried=bool(reason))


def _candidate(character: str, offers: Sequence[tuple[Scenario, Option]]) -> Candidate:
    if not _usable(offers).each:
        return _unpriced(offers[0][1])
    offered, fired = where_it_fires(_usable(offers))
    options = [option for _, option in offered.each]
    if not fired:
        return _unpriced(options[0], NEVER_FIRED, _setting_name(offered))
    also = {}
    for key, setting in {key: setting for option in options[::-1] for key, setting in option.also.items()}.items():
        there = [(option.also[key].scenario, option) for option in options if key in option.also]
        also[key] = setting.name, _trial(character, there) if firing(there, FIRST_LOOK) else None
    note = "; ".join(filter(None, [_note(offered, len(offers)), fired.note]))
    row = Candidate(options[0].name, _trial(character, offered.fights), _setting_name(offered), note, options[0].cost)
    return replace(row, also=also, unfired=fired.note, moved_to=offered.moved_to)


def _setting_name(offered: Offered) -> str:
    # What an opponent already offers is not named for that one, so the longest name is the fullest.
    return max((option.setting.name for _, option in offered.each if option.setting), key=len, default="")


def _note(offered: Offered, opponents: int) -> str:
    notes = list(dict.fromkeys(option.note for _, option in offered.each if option.note))
    if len(offered.each) < opponents:
        notes.append(f"applies against {len(offered.each)} of the {opponents} opponents")
    return "; ".join(notes)


def _trial(character: str, fights: Sequence[tuple[Scenario, Option]]) -> Trial:
    return Trial.of(character, ((edited(at, option.without), edited(at, option.edits)) for at, option in fights))


def _changes(baseline: Baseline, only: Sequence[str]) -> list[Candidate]:
    """All of a designer's changes together, then each alone, against the game as the book has it."""
    written = baseline.fights[0].written(("changes",)) or {}
    parts = {
        str(name): (str(what), entry) for what, group in written.items() for name, entry in _named(group, str(what))
    }
    if not parts:
        raise Refusal(
            "There are no `changes` to compare. Write some in the scenario, or add a file of them with --with."
        )
    rows = []
    if len(parts) > 1 and not only:
        row = _before_and_after(baseline, "All changes", baseline.fights, written)
        rows.append(_in_play(baseline, row, written) or row)
    for name in [find(name, parts, "change") for name in only] or parts:
        what, entry = parts[name]
        rows.append(_change(baseline, what, name, {what: entry if name == what else {name: entry}}))
    return rows


def _named(group: object, what: str) -> list[tuple[object, object]]:
    return list(group.items()) if isinstance(group, Mapping) else [(what, group)] if group else []


def _change(baseline: Baseline, what: str, name: str, change: Mapping[str, object]) -> Candidate:
    """In the fight as it stands, if someone has the thing and it tells. Otherwise it is lent, in its setting."""
    row = _before_and_after(baseline, name, baseline.fights, change)
    if found := _in_play(baseline, row, change):
        return found
    sheets = [fight.stated["characters"][member.character] for fight in baseline.fights for member in fight.members]
    if (row.trial and mentions(sheets, name)) or not (kind := kind_named(baseline.scenario, what)):
        return row
    is_everyones = kinds(baseline.scenario)[kind].is_everyones
    if row.trial and is_everyones:
        return row
    (offers,) = _offers(baseline, kind, [name])
    if not _usable(offers).each:
        return row if is_everyones else _unpriced(offers[0][1])
    for offered in _usable(offers).attempts():
        lent = [edited(fight, option.edits) for fight, option in offered.fights]
        if (found := _before_and_after(baseline, offers[0][1].name, lent, change)).trial:
            is_lent = any(fight is not having for (fight, _), having in zip(offered.fights, lent, strict=True))
            setting = ", ".join(filter(None, [f"lent to {baseline.character}" * is_lent, _setting_name(offered)]))
            return replace(found, setting=setting, note=_note(offered, len(offers)))
    return row


def _in_play(baseline: Baseline, row: Candidate, change: Mapping[str, object]) -> Candidate | None:
    """For a kind that says how to bring it into play: the row, in that setting if it made no difference without."""
    named = filter(None, (kind_named(baseline.scenario, str(what)) for what in change))
    if not (put := next(filter(None, (kinds(baseline.scenario)[kind].put_in_play for kind in named)), None)):
        return None
    if row.trial:
        return row
    settings = [put(fight) for fight in baseline.fights]
    fights = [edited(fight, edits) for fight, (edits, _) in zip(baseline.fights, settings, strict=True)]
    found = _before_and_after(baseline, row.name, fights, change)
    return replace(found, setting=settings[0][1]) if found.trial else row


def _before_and_after(baseline: Baseline, name: str, fights: Sequence[Scenario], change: object) -> Candidate:
    pairs = ((edited(fight, {("changes",): None}), edited(fight, {("changes",): change})) for fight in fights)
    trial = Trial.of(baseline.character, pairs)
    return Candidate(name, trial) if differs(trial) else Candidate(name, None, note=NO_DIFFERENCE, is_untried=True)
