"""Compiled fights are numpy's fights, one by one."""

import random
import re

import pytest
from both_engines import agree, compared, made
from program import BASELINE, REFERENCE, ROOT, brawl
from random_scenarios import GAMES, scenario
from random_sheets import ENTRIES, character

from worldwalker_sim.engine.compiled import side_by_side, tracing
from worldwalker_sim.engine.compiled.programs import MOST_OPERATIONS
from worldwalker_sim.engine.compiled.tiers import TAILORED
from worldwalker_sim.engine.game import USED
from worldwalker_sim.rulesets.loading import load

TEAMS = 20
EVERY_SIGN = ["1.=_.2X", "1~..o2.", "1.#+#2.", "......."]
RICH = {"experience": "Superb", "heroism": "Superb", "teamwork": "Superb", "support": {"Alien Magic": "Fair"}}
EXAMPLES = sorted(file.stem for file in (ROOT / "scenarios").glob("*.yaml"))
REFERENCES = sorted(REFERENCE.glob("*.yaml"))


def teams_with(entries, rng):
    """Two against three, who share out these entries and can pay for them."""
    sheets = {name: character(rng, 0) | RICH for name in ("Ann", "Bob", "Cy", "Di", "Eve")}
    for sheet, entry in zip(2 * [*sheets.values()], entries, strict=False):
        sheet.setdefault(entry.kind, []).append(entry.name)
        sheet["start"] = {"fudge_points": 4}
        if entry.form.weapon:
            sheet.pop("weapon", None)
        if any(rule.is_optional for rule in entry.take().rules):
            sheet["tactics"].setdefault("use", {})[entry.name] = "always"
    sides = {"Us": ["Ann", "Cy"], "Them": ["Bob", "Di", "Eve"]}
    return {"characters": sheets, "sides": sides, "max_rounds": 6, "distance": rng.choice([1, 3])}


@pytest.mark.parametrize("team", range(TEAMS))
def test_teams_that_share_out_the_whole_catalogue(team):
    entries = ENTRIES[team::TEAMS]
    assert len(entries) <= 10
    ground = {"map": EVERY_SIGN} if team % 4 == 3 else {}
    tally = agree(load(teams_with(entries, random.Random(team)) | ground).game(), fights=150)
    assert {key[1] for key in tally.counts if key[0] == USED} & {entry.name for entry in entries}


@pytest.mark.parametrize("sides", [2, 3])
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("game", GAMES)
def test_teams_drawn_at_random(game, seed, sides):
    agree(load(scenario(random.Random(seed), game, sides)).game(), fights=150)


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_examples(name):
    agree(load(name).game(), fights=100)


def taught(page):
    blocks = re.findall(r"```yaml\n(# .*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
    return {block.split()[1]: block for block in blocks if "characters:" in block and "include:" not in block}


HOMEBREW = taught("homebrew.md")


@pytest.mark.parametrize("name", HOMEBREW)
def test_the_homebrew_that_the_docs_teach(name, tmp_path):
    (tmp_path / name).write_text(HOMEBREW[name], encoding="utf-8")
    agree(load(tmp_path / name).game(), fights=200)


def test_new_combat_effects(tmp_path):
    blocks = re.findall(r"```yaml\n(.*?)```", (ROOT / "docs" / "effects.md").read_text(encoding="utf-8"), re.DOTALL)
    (file := tmp_path / "effects.yaml").write_text(next(block for block in blocks if "Bleed:" in block), "utf-8")
    written = brawl(tactics={"effects": ["Bleed", "Armor Break", "Heavy Blow"]}) | {"include": [str(file)]}
    assert {"bleed", "armor break"} <= {key[1].lower() for key in agree(load(written).game()).counts}


@pytest.mark.parametrize(
    "source",
    [["Sly Thief", "Apprentice Wizard"], brawl(), "terra-incognita-gunfight", "gods-and-monsters-warriors"],
    ids=["samples", "brawl", "terra", "gods"],
)
def test_the_programs_for_long_runs(source):
    agree(load(source).game(), TAILORED, fights=1000)


@pytest.mark.parametrize("file", REFERENCES, ids=lambda file: file.stem)
def test_small_duels_side_by_side(file):
    """The last vector of a call is not full."""
    agree(load(file).game(), TAILORED, fights=5003)


def test_a_plain_duel_is_side_by_side_where_the_processor_can_and_agrees_where_it_cannot(monkeypatch):
    game = load(BASELINE).game()
    assert tracing.traced(game, True, MOST_OPERATIONS).width == side_by_side.WIDTH
    monkeypatch.setattr(tracing, "WIDTH", 1)
    agree(game, TAILORED, fights=5003)


def test_line_ups_on_several_threads():
    written = brawl(tactics="sensible")
    games = []
    for melee, weapon in (("Poor", "Spear"), ("Great", "Sword"), ("Superb", "Mace")):
        written["characters"]["Guard"] |= {"melee": melee, "weapon": weapon}
        games.append(load(written).game())
    assert len({game.batch_key() for game in games}) == 1
    run = compared(games, made(games[0].with_lineups(games[1:])), fights=700, threads=3)
    assert not run.left_to_numpy
    assert len({int(tally.wins[0]) for tally in run.tallies}) == 3


def test_fights_that_might_never_end_are_finished_by_numpy():
    wall = {"weapon": "Dagger", "melee": "Mediocre", "armor": "Heavy Rigid", "evasion": "Good", "tactics": "plain"}
    game = load({"characters": {"Ann": wall, "Bob": wall}, "max_rounds": 500}).game()
    assert 0 < compared([game], made(game), fights=200).left_to_numpy < 200


def test_a_wall_of_foes_too_long_for_a_board_is_turned_on_its_side():
    written = brawl(2, 70) | {"max_rounds": 3}
    agree(load(written).game(), fights=10)
