"""What `compare` says in words. It ranks a row only against those of the same setting."""

from collections.abc import Sequence

from worldwalker_sim.analysis.balance.compare import (
    BETTER,
    CHANGES,
    NO_CHANGE,
    NOT_TRIED,
    RULES,
    TOO_CLOSE,
    WORSE,
    Comparison,
    ComparisonRow,
)
from worldwalker_sim.analysis.balance.pricing import Price
from worldwalker_sim.analysis.intervals import Interval
from worldwalker_sim.report import numbers
from worldwalker_sim.report.pages.balance.frame import some, steps_text
from worldwalker_sim.report.pages.balance.settings_apart import SettingGroup, setting_groups, with_opponents
from worldwalker_sim.scenario.names import capitalized

APART = "Points from different settings cannot be compared."
Groups = Sequence[SettingGroup[tuple[ComparisonRow, Price]]]
_MOST_SETTINGS_TOLD, _MOST_ROWS_TOLD = 2, 6


def setting_of(found: Comparison, ranked: ComparisonRow) -> str:
    fights = ranked.price.trial.before if ranked.price else ()
    return with_opponents(ranked.candidate.setting, fights, found.baseline.panel)


def groups_of(found: Comparison) -> Groups:
    """Of the rows that have a price. Changes are not ranked, and stay as they were written."""
    priced = [(row, row.price) for row in found.rows if row.price]
    if found.what == CHANGES or len(priced) == 1:
        return [SettingGroup("", priced)]
    return setting_groups(priced, lambda each: each[0].candidate.name, lambda each: setting_of(found, each[0]))


def name_of(ranked: ComparisonRow) -> str:
    return "having none" if ranked.candidate.name.lower() == "none" else ranked.candidate.name


def label_of(ranked: ComparisonRow) -> str:
    setting = ranked.candidate.setting
    return f"{name_of(ranked)} ({setting})" if setting else name_of(ranked)


def _worth(price: Price) -> str:
    steps = f", or {steps_text(price.steps)} steps" if price.steps else ""
    return f"{numbers.points(*price.change())} points{steps}"


def findings_of(found: Comparison, groups: Groups) -> list[str]:
    priced = [(row, row.price) for row in found.rows if row.price]
    name = found.baseline.character
    if not priced:
        return ["None of these can be priced in this fight."]
    if found.what == CHANGES or len(priced) == 1:
        row, price = priced[0]
        if not price.trial.change:
            chance = numbers.estimate(price.before, "percent", interval=True)
            return [f"{label_of(row)}: that is no change for {name}, who wins {chance}."]
        chances = f"from {numbers.percent(*price.before)} to {numbers.percent(*price.after)}"
        return [f"{label_of(row)}: {name}'s win chance goes {chances} ({_worth(price)}). Verdict: {row.verdict}."]
    findings = ends(found, groups)
    counts = {word: sum(row.verdict == word for row, _ in priced) for word in (BETTER, WORSE, TOO_CLOSE, NO_CHANGE)}
    tally = numbers.listed(f"{count} {word}" for word, count in counts.items() if count)
    if groups[1:] or groups[0].setting is None:
        findings.append(APART)
    findings.append(f"Of {len(priced)} tried: {tally}.")
    if len({price.trial.before for row, price in priced if not row.candidate.setting}) == 1:
        before = next(price.before for row, price in priced if not row.candidate.setting)
        findings[-1] += f" {found.kind.before}, {name} wins {numbers.estimate(before, 'percent', interval=True)}."
        if not 0.03 < before.value < 0.97:
            findings.append("A fight this one-sided hides most differences. Try a closer one, or the panel.")
    return findings


def ends(found: Comparison, groups: Groups) -> list[str]:
    """Those of the first settings that have a ranking. A few rows with no ranking are each given."""
    if sum(len(group.rows) for group in groups) == 1:
        return []
    if len(groups) == 1 and groups[0].setting == "":
        return _ends_of(found, groups[0].rows)
    ranked = [group for group in groups if group.setting is not None and group.rows[1:]]
    if not ranked:
        each = [f"{capitalized(label_of(row))}: {_worth(price)}." for group in groups for row, price in group.rows]
        return each if len(each) <= _MOST_ROWS_TOLD else []
    said = [(group, " ".join(_ends_of(found, group.rows))) for group in ranked[:_MOST_SETTINGS_TOLD]]
    return [f"{group.heading}, {text[0].lower()}{text[1:]}" for group, text in said if text]


def _ends_of(found: Comparison, priced: Sequence[tuple[ComparisonRow, Price]]) -> list[str]:
    """The top and the bottom of the ranking, where they are clear."""
    clear = [(row, price) for row, price in priced if row.verdict in (BETTER, WORSE)]
    if found.what == RULES and clear:
        return [f'The ruling that matters most is "{name_of(clear[0][0])}": {_worth(clear[0][1])}.']
    findings = []
    for verdict, order, opening in ((BETTER, clear, "The most is gained"), (WORSE, clear[::-1], "The most is lost")):
        if order and order[0][0].verdict == verdict:
            row, price = order[0]
            rivals = [name_of(each) for each, other in order[1:] if _overlap(price.change(), other.change())]
            level = f" Too close to separate from it: {some(rivals, 3)}." if rivals else ""
            findings.append(f"{opening} by {name_of(row)}: {_worth(price)}.{level}")
    return findings


def _overlap(one: Interval, other: Interval) -> bool:
    return one.low <= other.high and other.low <= one.high


def untried(found: Comparison) -> list[str]:
    names = [row.candidate.name for row in found.rows if row.verdict == NOT_TRIED]
    return [f"Not tried, and so without a price: {some(names, 3)}."] * bool(names)
