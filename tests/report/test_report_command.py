import json
import shlex

import pytest
from typer.testing import CliRunner

import worldwalker_sim as ww
from worldwalker_sim.cli.app import app

FAST = {"fights": 200, "workers": 1, "store": "none"}
DUEL = {
    "characters": {
        "<b>Knight</b>": {"melee": "Superb", "weapon": "Sword", "tactics": "plain"},
        "Raider": {"weapon": "Club", "tactics": "plain"},
    }
}
QUESTIONS = {
    "claims": ["Raider beats <b>Knight</b> 45-55%"],
    "compare": [{"what": "weapons", "only": ["Mace", "Club"]}],
    "sweep": {"Raider.melee": "Fair..Good"},
}


def commands(report):
    return [section["command"] for section in report.sections]


def test_a_report_answers_all_that_the_scenario_asks():
    report = ww.make_report(DUEL | QUESTIONS, **FAST)
    assert commands(report) == ["duel", "check", "compare weapons", "sweep", "stat blocks", "replay", "reproduction"]
    assert len(report.findings) == 4
    assert report.sections[0]["sides"] == ww.duel(DUEL, fights=200, workers=1).sides
    assert (report.sections[1]["verdict"], report.page.status) == ("fail", 0)


def test_a_crowd_is_an_encounter():
    crowd = DUEL | {"sides": {"Party": ["<b>Knight</b>"], "Foes": ["Raider x2"]}, "report": {"sample fight": "none"}}
    assert commands(ww.make_report(crowd, **FAST)) == ["encounter", "stat blocks", "reproduction"]


def test_a_roster_without_sides_still_has_stat_blocks():
    roster = {
        "characters": {**DUEL["characters"], "Monk": {"weapon": "Staff", "tactics": "plain"}},
        "tournament": ["Raider", "Monk"],
    }
    report = ww.make_report(roster, **FAST)
    assert commands(report) == ["tournament", "stat blocks", "reproduction"]
    assert "Staff" in report.render("markdown").split("### Monk")[1]


@pytest.mark.parametrize("ruleset", ["worldwalker", "terra-incognita", "gods-and-monsters"])
def test_the_printed_command_reproduces_the_report(ruleset, tmp_path, monkeypatch):
    source = DUEL if ruleset == "worldwalker" else f"{ruleset}-duel"
    first = ww.make_report(source, seed=7, set={"max_rounds": 9}, **FAST)
    command, scenario = (listing.lines for listing in first.page.sections[-1].listings)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "scenario.yaml").write_text("\n".join(scenario), encoding="utf-8")
    done = CliRunner().invoke(app, [*shlex.split(command[0])[1:], "--format", "json", "--workers", "1"])
    assert done.exit_code == 0, done.output
    assert json.loads((tmp_path / "report.html").read_text())["sections"][0] == first.sections[0]


def test_a_mistake_in_the_report_section_is_refused():
    with pytest.raises(ww.Refusal, match="title"):
        ww.make_report(DUEL | {"report": {"titel": "Mine"}}, **FAST)


def test_each_section_of_a_titled_report_has_a_heading_of_its_own():
    asked = {"title": "The ford", "claims": QUESTIONS["claims"], "tournament": "all"}
    headings = [section["title"] for section in ww.make_report(DUEL | asked, **FAST).sections]
    assert headings[:3] == ["The fight", "Balance claims", "Who beats whom"]


def test_a_chart_has_ladders_in_order_and_says_what_it_found():
    vary = {"Raider.melee": "Great,Poor,Good+M,Good", "distance": "3,1,2"}
    result = ww.sweep(DUEL, vary=vary, **FAST)
    chart, wins = result.page.chart, {(row["Raider.melee"], row["distance"]): row["win"] for row in result["rows"]}
    ladder = ["Poor", "Good", "Good+M", "Great"]
    assert chart.labels == ladder and chart.finding.startswith("The chance runs from")
    assert [list(line.values) for line in chart.series] == [[wins[level, at] for level in ladder] for at in (1, 2, 3)]
