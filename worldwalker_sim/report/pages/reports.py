"""The page of `report`: the answers to all that a scenario asks, findings first."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import yaml

from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.engine.game import Summary
from worldwalker_sim.report.page import Footer, Listing, Page
from worldwalker_sim.scenario.model import Scenario

TOLD_BY_STAT_BLOCKS = "Who fought"


def gathered(
    title: str, answers: Sequence[Page], appendices: Sequence[Page] = (), intro: str = "", labelled: bool = False
) -> Page:
    """Several pages as one, led by the first finding of each: `labelled` with its page's title, if it needs that."""
    return Page(
        command="report",
        title=title,
        intro=intro,
        findings=[
            f"{answer.title} – {answer.findings[0]}" if labelled else answer.findings[0]
            for answer in answers
            if answer.findings
        ],
        sections=[*answers, *appendices],
        rows=[{"section": answer.title, "finding": finding} for answer in answers for finding in answer.findings],
    )


def report_page(
    scenario: Scenario, effort: Effort, title: str, intro: str, answers: Sequence[Page], sample: Page | None
) -> Page:
    title = title or scenario.title or " vs ".join(scenario.sides) or f"{scenario.ruleset.title} balance report"
    times = Counter(warning for answer in answers for warning in set(answer.warnings))
    common = [w for answer in answers for w in answer.warnings if times[w] > 1 or answer is answers[0]]
    remarks = list(scenario.game().footnotes) if scenario.members else []
    told = [note for note in remarks if any(note in answer.notes for answer in answers)]
    answers = [
        replace(
            answer,
            title=_heading(answer, title),
            warnings=[warning for warning in answer.warnings if warning not in common],
            notes=[note for note in answer.notes if note not in told],
            listings=[listing for listing in answer.listings if listing.title != TOLD_BY_STAT_BLOCKS],
        )
        for answer in answers
    ]
    appendices = [_stat_blocks(scenario), *([_sample(sample)] if sample else []), _reproduction(scenario, effort)]
    page = gathered(title, answers, appendices, intro, labelled=len(answers) > 1)
    return replace(
        page,
        findings=page.findings if len(answers) > 1 else answers[0].findings,
        warnings=common,
        notes=told,
        footer=Footer(game=scenario.ruleset.title, house_rules=answers[0].footer.house_rules),
        inputs=scenario.data,
    )


def _heading(answer: Page, title: str) -> str:
    """A section does not repeat the report's title."""
    if answer.command == "check":
        return "Balance claims"
    if answer.command == "tournament":
        return "Who beats whom"
    return "The fight" if answer.title == title else answer.title


def _summaries(scenario: Scenario) -> Mapping[str, Summary]:
    """A character who is on no side is drawn as it would enter a duel with itself."""
    found: dict[str, Summary] = {}
    for name in [*(member.character for member in scenario.members), *scenario.characters]:
        if name not in found:
            fighting = any(member.character == name for member in scenario.members)
            game = (scenario if fighting else _in_a_duel(scenario, name)).game()
            for number, member in enumerate(game.members):
                found.setdefault(member.character, game.summary(number))
    return found


def _in_a_duel(scenario: Scenario, name: str) -> Scenario:
    on_open_ground = scenario.changed({"map": None}) if "map" in scenario.stated else scenario
    return on_open_ground.between({"A": [name], "B": [name]})


def _stat_blocks(scenario: Scenario) -> Page:
    blocks = []
    for name, summary in _summaries(scenario).items():
        parts = {
            "Traits": summary.traits,
            "Gear": summary.gear,
            "Abilities": ", ".join(summary.abilities),
            "Tactics": summary.tactics,
            "Starts": summary.start,
        }
        blocks.append(Listing(name, [f"{heading}: {text}" for heading, text in parts.items() if text]))
    return Page("stat blocks", "Stat blocks", listings=blocks)


def _sample(replay: Page) -> Page:
    lines = [line for part in replay.listings for line in (part.title, *(f"  {line}" for line in part.lines))]
    again = f"To see it again: worldwalker replay scenario.yaml --fight {replay.fields['fight']}"
    return replace(
        replay,
        title="A sample fight",
        findings=[" ".join(replay.findings)],
        listings=[Listing("", lines)],
        warnings=(),
        notes=[f"{again} --seed {replay.fields['seed']}"],
    )


def _reproduction(scenario: Scenario, effort: Effort) -> Page:
    """The scenario is given with its includes, `--set` and `--with` worked in, so it needs no other file."""
    flags = {"--fights": effort.fights, "--precision": effort.precision, "--seed": effort.seed}
    words = [f"{flag} {value}" for flag, value in flags.items() if value is not None] + ["--exact"] * effort.exact
    text = yaml.safe_dump(scenario.stated, sort_keys=False, allow_unicode=True, default_flow_style=None, width=90)
    return Page(
        "reproduction",
        "Reproduce this report",
        findings=["Save the scenario as scenario.yaml and run this command. It gives the same numbers every time."],
        listings=[
            Listing("The command", [f"worldwalker report scenario.yaml {' '.join(words)} --out report.html"]),
            Listing("The scenario", text.splitlines()),
        ],
    )
