"""The page of `audit`: what to act on, and then a chapter for each part of the game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from worldwalker_sim.analysis.balance.audit import Audit
from worldwalker_sim.analysis.balance.audit.chapters import Chapters
from worldwalker_sim.analysis.balance.audit.figures import (
    BUILDS,
    DEADLY,
    ENDLESS,
    HARMFUL,
    RULING,
    SLOW,
    STRONG,
    UNBEATEN,
)
from worldwalker_sim.analysis.balance.audit.moves import LEAST_MOVE, LEAST_MOVE_OF_A_LENGTH, TO_BREAK
from worldwalker_sim.analysis.balance.compare import RULES
from worldwalker_sim.analysis.balance.runner import Method
from worldwalker_sim.report import numbers
from worldwalker_sim.report.page import Page
from worldwalker_sim.report.pages.audit import errata, words
from worldwalker_sim.report.pages.audit.chart import findings_chart
from worldwalker_sim.report.pages.audit.commands import Reproduction, as_flags
from worldwalker_sim.report.pages.audit.findings import leading
from worldwalker_sim.report.pages.audit.options import options_page
from worldwalker_sim.report.pages.audit.pace import pace_page
from worldwalker_sim.report.pages.balance.check import check_page
from worldwalker_sim.report.pages.balance.compare import subject_fields
from worldwalker_sim.report.pages.balance.frame import framed
from worldwalker_sim.report.pages.balance.optimize import optimize_page

_NOTHING = "No figure is clearly past its limit."
_REHEARSAL = " Before each fight both sides rehearse: they try out ways to fight, and keep the best."


def audit_page(
    found: Audit,
    how: Reproduction,
    how_before: Reproduction | None,
    errata_names: Sequence[str],
    warnings: Sequence[str],
) -> Page:
    now, scenario, lead = found.now, found.now.baseline.scenario, leading(found, how)
    title = f"An audit of {scenario.ruleset.title}" + f": {scenario.title}" * bool(scenario.title)
    methods = [
        now.builds.method,
        *(each.method for each in now.comparisons.values()),
        *(each.method for each in now.pace),
    ]
    whole = replace(methods[-1], fights=[count for each in methods for count in each.fights], unsettled=0)
    page = Page("audit", title, warnings=[*warnings, *_caveats(now, how)], fields=subject_fields(now.baseline))
    page = framed(page, scenario, whole, "figure and opponent", now.baseline.fights)
    sections = [_as_a_chapter(each, page) for each in _chapters(found, how)]
    findings, fields = [each.text for each in lead] or [_NOTHING], dict(page.fields)
    if found.before and how_before:
        sections.insert(0, errata.moves_page(found, found.before, how, how_before))
        findings.insert(0, errata.summary(found, errata_names))
        page = replace(page, warnings=[*errata.unseen(found, found.before), *page.warnings])
        fields |= {"errata": errata.changes(found.before, now), "moves": sections[0].rows}
    about = Page("method", "How to read this", list(_method(found)), listings=page.listings, notes=page.notes)
    return replace(
        page,
        intro="A point is one percentage point. Brackets hold a 95% interval. The findings are not ranked.",
        findings=findings,
        commands={each.text: each.command for each in lead},
        sections=[*sections, about],
        listings=(),
        notes=(),
        chart=findings_chart(title, now, lead),
        fields=fields,
        rows=[each.row for each in lead],
    )


def _chapters(found: Audit, how: Reproduction) -> Iterator[Page]:
    now, moves = found.now, {move.after.key: move for move in found.moves}

    def with_footer(page: Page, method: Method, each: str) -> Page:
        return framed(page, now.baseline.scenario, method, each, now.baseline.fights)

    options = {
        what: with_footer(options_page(now, what, moves, how), comparison.method, "option and opponent")
        for what, comparison in now.comparisons.items()
    }
    yield from (page for what, page in options.items() if what != RULES)
    yield _builds(found, how)
    fights = [count for each in now.pace for count in each.method.fights]
    method = replace(now.pace[0].method, fights=fights, unsettled=sum(each.method.unsettled for each in now.pace))
    yield with_footer(pace_page(now, moves, how), method, "row")
    yield from (page for what, page in options.items() if what == RULES)
    if now.claims:
        page = check_page(now.claims)
        yield replace(page, title="Your claims", commands={page.findings[-1]: how.check()})


def _builds(found: Audit, how: Reproduction) -> Page:
    page = optimize_page(found.now.builds)
    findings, commands = list(page.findings), {page.findings[-1]: how.optimize()}
    if found.before:
        old = found.before.builds
        win, build = numbers.percent(*old.strongest.win), old.space.described(old.strongest.build)
        findings.append(f"Before the errata, the strongest build found won {win}: {build}.")
    sheets = [each for each in page.listings if not each.detail]
    return replace(page, title=words.title(BUILDS), findings=findings, commands=commands, listings=sheets)


def _as_a_chapter(page: Page, whole: Page) -> Page:
    """Without what the audit says once for all."""
    said = {each.title for each in whole.listings}
    return replace(
        page,
        warnings=[each for each in page.warnings if each not in whole.warnings],
        notes=[each for each in page.notes if each not in whole.notes],
        listings=[each for each in page.listings if each.title not in said],
        inputs={},
    )


def _caveats(now: Chapters, how: Reproduction) -> Iterator[str]:
    if how.effort.is_rough:
        yield "This is a rough draft, from few fights and short searches. It can miss what a full audit finds."
    if not now.baseline.scenario.rehearses:
        yield "Everyone played by the rules of thumb. Sides that rehearse can move a figure by ten points or more."
    if scene := words.scene(now):
        yield f"As your file or --set has it, every fight is {scene}, unless its setting says otherwise."
    if now.claims and (dropped := [each for each in how.settings if each not in how.claims_settings]):
        yield f"Your claims were checked without {as_flags(dropped)}. For them, write that character in your file."


def _method(found: Audit) -> Iterator[str]:
    baseline, limit = found.now.baseline, words.limit
    yield (
        f"In a plain fight {baseline.character} meets {numbers.listed(baseline.panel, 'or')}, who count equally. An "
        "option that needs more, such as a bow or an ally, is tried in a setting that has it, with the option and "
        "without. Points from different settings cannot be compared, so they are never ranked together."
    )
    yield (
        f"The limits are this program's own. An option may be too strong at {limit(STRONG)}. It is harmful at "
        f"{limit(HARMFUL)} against having none, but may lose to another. A ruling is one to settle at "
        f"{limit(RULING)} either way. The strongest build should win under {limit(UNBEATEN)}. Fights between equals "
        f"should last under {limit(SLOW)}, leave each fighter dead or dying under {limit(DEADLY)} of the time, and be "
        f"stalemates under {limit(ENDLESS)}."
    )
    yield (
        "A verdict of better or worse allows for how many rows there are, so it needs more than an interval that is "
        "clear of 0." + _REHEARSAL * baseline.scenario.rehearses
    )
    if found.before:
        yield (
            "A figure has moved enough to matter if the change is clear, allowing for how many figures there are, and "
            f"is at least {100 * LEAST_MOVE:g} points or {LEAST_MOVE_OF_A_LENGTH:.0%} of a length. It broke if a move "
            f"of {100 * LEAST_MOVE * TO_BREAK:g} points or more left it past its limit, or left an "
            "option almost worthless. That is by accident if the errata do not name it."
        )
    yield (
        "Price, weight and all that happens outside a fight are not counted, and a strong option may be meant to be. "
        "Prices shift with the character: --for audits the game for another."
    )
