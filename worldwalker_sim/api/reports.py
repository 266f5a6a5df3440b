"""`report`: one page to publish."""

from typing import Annotated, Any, ClassVar, Unpack

from worldwalker_sim.analysis.effort import READERS, Effort
from worldwalker_sim.api import fights
from worldwalker_sim.api.balance import Flags, load_with, section_pages
from worldwalker_sim.api.result import Result
from worldwalker_sim.report.page import Page
from worldwalker_sim.report.pages.reports import report_page
from worldwalker_sim.rulesets.loading import Source
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, one_of, suggesting
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find
from worldwalker_sim.scenario.scalars import read_text, read_whole

SAMPLES = ("median", "shortest", "longest", "none")
#: A typical fight is picked from so many.
SAMPLED_FROM = 1_000


def _read_sample(value: object) -> str:
    text = read_text(value)
    if text[:1].isdigit():
        return str(read_whole(text, 0, 10**9))
    return find(text, SAMPLES, "sample fight", {"no": "none"})


class ReportForm(Form):
    """A scenario's `report` section."""

    aliases: ClassVar = {"introduction": "intro", "sample": "sample_fight"}
    shorthand = "title"

    title: Text = ""
    intro: Text = ""
    fight: Annotated[str, one_of("kind of fight", ["duel", "encounter", "none"], {"no": "none"})] = ""
    sample_fight: Annotated[str, ReadBy(_read_sample, suggesting(SAMPLES))] = "median"


def report(source: Source, **flags: Unpack[Flags]) -> Result:
    """The scenario's own fight and every question that it asks, as one page: `report(file).save("report.html")`."""
    scenario = load_with(source, flags)
    flags |= {"set": None, "with_": None, "ruleset": None}
    asked = scenario.section("report", ReportForm) or ReportForm()
    run: dict[str, Any] = {key: value for key, value in flags.items() if key == "exact" or key in READERS}
    effort = Effort.read(**run)

    answers = section_pages(scenario, **flags)
    if (asked.fight != "none" and scenario.members) or asked.fight in ("duel", "encounter") or not answers:
        answers.insert(0, _fight(scenario, asked.fight, run))
    sample = _sample(scenario, asked.sample_fight, effort)
    return Result(report_page(scenario, effort, asked.title, asked.intro, answers, sample))


def _fight(scenario: Scenario, kind: str, run: dict[str, Any]) -> Page:
    is_crowd = len(scenario.members) > len(scenario.sides) or bool(scenario.day)
    if kind == "encounter" or (kind != "duel" and is_crowd):
        return fights.encounter(scenario, **run).page
    return fights.duel(scenario, **run).page


def _sample(scenario: Scenario, pick: str, effort: Effort) -> Page | None:
    if pick == "none" or not scenario.members:
        return None
    searched = None if pick.isdigit() else min(SAMPLED_FROM, effort.fights or SAMPLED_FROM)
    run: dict[str, Any] = {"seed": effort.seed, "workers": effort.workers, "engine": effort.engine}
    return fights.replay(scenario, fight=pick, fights=searched, **run).page
