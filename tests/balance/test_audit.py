"""`audit`. Gods & Monsters stands for all three games where it can, since its fights are the quickest to set up."""

import re
import shlex
from pathlib import Path

import pytest
import yaml
from brief import shorten_the_panels
from program import data, refusal, run

import worldwalker_sim as ww
from worldwalker_sim.analysis.balance import runner
from worldwalker_sim.analysis.balance.audit import chapters
from worldwalker_sim.analysis.balance.builds.budget import read_budget
from worldwalker_sim.analysis.balance.compare import compare
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.engine import progress
from worldwalker_sim.report.pages.audit.commands import Reproduction
from worldwalker_sim.rulesets.loading import load

GODS = "ruleset: gods-and-monsters\nrehearse: no\n"
RULES = f"""{GODS}
budget: {{gear: [Long Sword, Dagger]}}
characters:
  Ann: {{level: 3, archetype: Warrior, weapon: Long Sword, armor: Leather}}
  Bob: {{level: 3, archetype: Warrior, weapon: Dagger, armor: Leather}}
claims: [Ann beats Bob]
"""
#: A Dagger's d4 becomes three times a Long Sword's d8.
ERRATA = "changes: {weapons: {Dagger: {damage: 3d8}}}\n"
FEW = {"fights": 150, "workers": 1}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("audit")
    (made / "my rules.yaml").write_text(RULES)
    (made / "errata.yaml").write_text(ERRATA)
    return made


@pytest.fixture(scope="module", autouse=True)
def small_panels():
    with pytest.MonkeyPatch.context() as patch:
        shorten_the_panels(patch)
        yield


@pytest.fixture(autouse=True)
def in_the_folder(folder, monkeypatch):
    monkeypatch.chdir(folder)


@pytest.fixture(scope="module")
def audited(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        return ww.audit("my rules.yaml", with_="errata.yaml", store="store", **FEW)


@pytest.fixture
def only(monkeypatch):
    """Leave out the chapters that a test is not about."""

    def keep(*kinds, pace=("armor",)):
        monkeypatch.setattr(chapters.AuditedRules, "kinds", list(kinds))
        monkeypatch.setattr(chapters, "PACE_BY", pace)

    return keep


def only_options(monkeypatch, homebrew, built_in):
    names = [homebrew, built_in]

    def compared(runner, baseline, what, **how):
        known = [name for name in names if name == built_in or name in baseline.scenario.stated.get(what, ())]
        return compare(runner, baseline, what, known, **how)

    monkeypatch.setattr(chapters, "compare", compared)


def chapter(result, title):
    return next(section for section in result["sections"] if section["title"] == title)


def answer_to(command):
    return data(*shlex.split(command)[1:], "--workers", 1, "--store", "none")


def test_the_report(audited):
    """One test, so that the audit is played by one worker only."""
    for check in (leads_with_the_errata, covers_the_game, keeps_settings_apart, can_be_reproduced, takes_every_form):
        check(audited)


def leads_with_the_errata(result):
    assert result.findings[0].startswith("With errata.yaml, ")
    # The Dagger, which they name; and by accident the strongest build, and the claim.
    assert "3 broke, 2 by accident. Claims that pass: none of 1, where 1 did" in result.findings[0]
    assert result.errata == {"changes.weapons.Dagger.damage": "3d8"}
    dagger = next(row for row in result["rows"] if (row["chapter"], row["name"]) == ("weapons", "Dagger"))
    assert (dagger["kind"], result["rows"][0]) == ("went too far", dagger)
    assert dagger["before_high"] < 0 < 0.15 < dagger["figure_low"]
    assert dagger["moved"] == pytest.approx(dagger["figure"] - dagger["before"])
    assert [row["name"] for row in result["rows"] if row["chapter"] == "claims"] == ["Ann beats Bob"]
    assert next(row for row in result["rows"] if row["chapter"] == "claims")["kind"] == "broke by accident"
    # Nobody of the panel has a Dagger, so nothing else can have moved.
    assert {move["name"] for move in result.moves} <= {"Dagger", "the strongest build found"}
    assert len(result.findings) <= 10
    for row in result["rows"]:
        assert row["figure_low"] <= row["figure"] <= row["figure_high"]
        assert row["setting"] in row["finding"]
        assert result.commands[row["finding"]] == row["command"]


def covers_the_game(result):
    titles = {section["title"] for section in result["sections"]}
    assert titles >= {"Weapons", "Armor", "Shields", "Helmets", "Abilities", "Strategies", "Rulings", "Your claims"}
    assert titles >= {"What the errata moved", "The strongest builds", "Length and deadliness"}
    lengths = {row["name"]: row["mean_rounds"] for row in chapter(result, "Length and deadliness")["rows"]}
    assert lengths["Full Plate"] > lengths["Leather"]
    assert lengths["Fists"] > lengths["Long Sword"] > lengths["Dagger"]


def keeps_settings_apart(result):
    tables = next(section for section in result.page.sections if section.title == "Weapons").tables
    assert len(tables) > 1
    for table in tables:
        changes, names = [row["change"] for row in table.rows], [row["option"] for row in table.rows]
        if table.title.startswith("In other settings"):
            assert names == sorted(names)
        else:
            assert changes == sorted(changes, reverse=True)
            assert len({(row["setting"], row["before"]) for row in table.rows}) == 1
    assert not any({"Bow", "Long Sword"} <= {row["option"] for row in table.rows} for table in tables)


def can_be_reproduced(result):
    for row in [*result["rows"], *result.moves]:
        for key, command in (("figure", row["command"]), ("before", row.get("command_before"))):
            if command and row["chapter"] != "claims":
                again = answer_to(command)["rows"][0]
                assert [again[row["measure"] + end] for end in ("", "_low")] == [row[key], row[f"{key}_low"]], command
    claim = next(row for row in result["rows"] if row["chapter"] == "claims")
    assert run(*shlex.split(claim["command"])[1:]).exit_code == 1


def takes_every_form(result):
    assert result.render("csv").startswith("kind,chapter,name,measure,setting,figure,")
    for format in ("table", "markdown", "bbcode", "code"):
        assert result["rows"][0]["command"] in result.render(format)
    result.plot("audit.svg")
    assert "Dagger" in Path("audit.svg").read_text()


def test_errata_that_change_nothing_move_nothing_and_a_second_run_plays_nothing(only, monkeypatch, tmp_path):
    only("shields")
    Path("same.yaml").write_text(f"{GODS}budget: {{gear: no}}\nchanges: {{weapons: {{Dagger: {{damage: d4}}}}}}")
    arguments = ("audit", "--with", "same.yaml", "--fights", 50, "--workers", 1, "--store", tmp_path)
    first = data(*arguments)
    assert "none of" in first["findings"][0]
    assert "None broke" in first["findings"][0]
    assert first["moves"] == []
    monkeypatch.setattr(runner, "work", None)
    assert data(*arguments) == first


def test_it_says_which_part_it_is_at(only):
    only("shields")
    said = []
    with progress.watching(lambda done, total, what: said.append(what)):
        ww.audit(yaml.safe_load(GODS) | {"budget": {"gear": "no"}}, fights=1, workers=1, store="none")
    assert {"fights: shields (part 1 of 4)", "fights: length and deadliness (part 2 of 4)"} <= set(said)


def test_a_ban_breaks_by_accident_the_ability_that_needs_the_effect(only, monkeypatch):
    only("abilities")
    only_options(monkeypatch, "Trampler", "Iron Skin")
    rules = {"rehearse": "no", "budget": {"gear": "no"}, "max_rounds": 12}
    rules["abilities"] = {"Trampler": {"rules": [{"modifies": "attack", "by": 2, "if": "foe.prone"}]}}
    result = ww.audit(rules, with_={"changes": {"effects": {"Topple": {"banned": "yes"}}}}, **FEW)
    assert [(row["kind"], row["name"]) for row in result["rows"] if "broke" in row["kind"]] == [
        ("broke by accident", "Trampler")
    ]


def test_a_house_rule_in_terra_incognita_and_a_setting_that_only_the_errata_allow(only, monkeypatch):
    only("weapons", pace=("weapon",))
    only_options(monkeypatch, "Pike", "Saber")
    Path("pike.yaml").write_text(
        "ruleset: terra-incognita\nrehearse: no\nbudget: {gear: no}\nweapons: {Pike: {odf: 1}}\nrules: {grazing: yes}"
    )
    result = data("audit", "--with", "pike.yaml", "--set", "Pike.odf=9", "--fights", 100, "--workers", 1)
    pike = result["rows"][0]
    assert (pike["kind"], pike["name"], pike["before"]) == ("new, and past a limit", "Pike", None)
    assert not [row for row in result["moves"] if row["name"] == "Pike" and row["verdict"] == "broke by accident"]
    assert "without --set Pike.odf=9, which only they allow. Add --set rehearse=no" in result["sections"][0]["notes"][0]
    assert result["errata"]["rules.grazing"] == "yes"
    assert "rehearse" not in result["errata"]


def gods_audit(errata, rules="", **flags):
    return ww.audit(yaml.safe_load(GODS + rules), with_=yaml.safe_load(errata), store="none", **FEW | flags)


def test_a_ban_in_the_budget_is_one_of_the_errata_and_so_is_homebrew_that_it_names(only):
    only(pace=("shield",))
    errata = "{weapons: {Pin: {damage: d2}}, budget: {gear: [Pin, Dagger, Long Sword], without: Long Sword}}"
    result = gods_audit(errata)
    assert set(result.errata) == {"weapons.Pin.damage", "budget.gear", "budget.without"}
    assert "No build may now have Long Sword." in result.findings[0]
    builds = chapter(result, "The strongest builds")
    assert builds["rows"][0]["character"]["weapon"] == "Dagger"
    assert "Long Sword" in builds["findings"][-1]


def test_a_worse_sword_does_not_break_the_weapons_that_are_set_against_it(only, monkeypatch):
    only("weapons", pace=("shield",))
    only_options(monkeypatch, "", "Battleaxe")
    rules = "budget: {gear: no}\ncharacters: {Veteran: {level: 3, archetype: Warrior, weapon: Mace, armor: Leather}}"
    result = gods_audit("changes: {weapons: {Long Sword: {damage: d2}}}", rules, fights=400)
    axe = next(row for row in result.moves if row["name"] == "Battleaxe")
    assert axe["before"] < 0.15 < axe["figure"]
    assert axe["verdict"] == "moved only by comparison"
    assert "Battleaxe" not in [row["name"] for row in result["rows"] if row["kind"] == "moved"]


def test_a_nerf_is_told_as_one_though_the_sword_is_nerfed_more(only, monkeypatch):
    only("weapons", pace=("shield",))
    only_options(monkeypatch, "", "Battleaxe")
    result = gods_audit("changes: {weapons: {Long Sword: {damage: d2}, Battleaxe: {damage: d6}}}", "budget: {gear: no}")
    axe = next(row for row in result["rows"] if row["name"] == "Battleaxe")
    was, now = re.match(r"Moved. The win chance with Battleaxe goes from (\d+)% to (\d+)%", axe["finding"]).groups()
    assert axe["moved"] > 0 > int(now) - int(was)


def test_armor_that_is_made_worse_than_none_has_gone_too_far(only):
    only("armor", pace=("shield",))
    errata = {"changes": {"armor": {"Heavy Rigid": {"ddf": 0}}}}
    result = ww.audit({"rehearse": "no", "budget": {"gear": "no"}, "max_rounds": 20}, with_=errata, **FEW)
    assert (result["rows"][0]["kind"], result["rows"][0]["name"]) == ("went too far", "Heavy Rigid")
    assert "Against having none, it is worth -" in result["rows"][0]["finding"]


def test_a_budget_that_only_bans_leaves_the_search_as_it_was():
    usual, less = (
        load({"ruleset": "terra-incognita", "characters": {"Ann": {}}, **keys}, needs_sides=False)
        for keys in ({}, {"budget": {"without": "Saber"}})
    )
    usual, less = read_budget(usual, "Ann"), read_budget(less, "Ann")
    assert (less.traits, less.points) == (usual.traits, usual.points)
    assert less.traits and "Saber" not in [piece.name for piece in less.gear["weapon"]]


def test_a_small_but_certain_move_is_not_called_unclear(only, monkeypatch):
    only("weapons", pace=("shield",))
    only_options(monkeypatch, "", "Battleaxe")
    result = gods_audit("changes: {weapons: {Battleaxe: {damage: 2d6-2}}}", "budget: {gear: no}", fights=20_000)
    [axe] = [row for row in result.moves if row["name"] == "Battleaxe"]
    assert -0.03 < axe["moved"] < axe["moved_high"] < 0
    assert axe["verdict"] == "moved a little"


def test_a_cursed_item_is_harmful_and_a_stated_distance_is_its_setting(only, monkeypatch):
    only("items")
    only_options(monkeypatch, "Cursed Ring", "Charm")
    rules = {"rehearse": "no", "budget": {"gear": "no"}, "max_rounds": 12, "distance": 3}
    rules["items"] = {"Cursed Ring": {"rules": [{"modifies": "attack", "by": -2}]}}
    result = ww.audit(rules, **FEW)
    ring = next(row for row in result["rows"] if row["name"] == "Cursed Ring")
    assert ring["kind"] == "harmful"
    assert ring["setting"].endswith("from 3 squares apart")


def test_a_row_that_leads_a_long_comparison_is_rehearsed_as_its_command_does(only, monkeypatch, brief_rehearsals):
    only("shields", pace=("shield",))
    monkeypatch.setattr("worldwalker_sim.analysis.balance.compare.MOST_FULL_REHEARSALS", 3)
    monkeypatch.setattr("worldwalker_sim.analysis.effort.ROUGH", 10)
    wall = "changes: {shields: {Large Shield: {defense: 9}}}"
    Path("bare.yaml").write_text(f"ruleset: gods-and-monsters\nbudget: {{gear: no}}\n{wall}")
    row = ww.audit("bare.yaml", fights=200, workers=1)["rows"][0]
    assert '--only "Large Shield"' in row["command"]
    again = answer_to(row["command"])["rows"][0]
    assert (again["change"], again["change_low"]) == (row["figure"], row["figure_low"])


def test_a_mistake_is_refused_before_any_fight(monkeypatch):
    monkeypatch.setattr(runner, "work", None)
    assert "Swrod" in refusal("audit", "--set", "budget={gear: [Swrod]}")
    assert "Nobody" in refusal("audit", "--for", "Nobody")
    Path("claims.yaml").write_text("claims: [fights are fun]")
    assert "Cannot read the claim" in refusal("audit", "claims.yaml")


@pytest.mark.parametrize("name", ['The "Best"', "$(date) `id`", "Sword (Long, Old)", "Rock & Roll; Go!", "a\\"])
def test_a_command_keeps_a_name_as_one_word(name):
    line = Reproduction("worldwalker", [name], name, Effort()).optimize()
    assert shlex.split(line) == ["worldwalker", "optimize", "--for", name, "--with", name]
    assert not any(sign in line for sign in "$`!") or " '" in line


def test_a_comma_in_a_name_does_not_make_it_two_options():
    for name in ("Big, Mk:8)", "Sword (Long, Old)"):
        words = shlex.split(Reproduction("worldwalker", [], "Ann", Effort()).compare("weapons", name))
        result = ww.compare(
            "weapons",
            with_={"weapons": {name: {"based_on": "Sword"}}},
            only=words[4],
            set="rehearse=no",
            fights=1,
            workers=1,
        )
        assert [row["option"] for row in result["rows"]] == [name]
    long = {"rehearse": "no", "max_rounds": 2, "weapons": {"Sword, Long": {"based_on": "Sword"}}}
    cells = ww.sweep(long, "everyone.weapon=all", mirror="Hero", fights=1, workers=1)["rows"]
    assert "Sword Long" in [row["everyone.weapon"] for row in cells]
    with pytest.raises(ww.Refusal, match="write Sword Long"):
        ww.duel("duel", with_=long, set={"Knight.weapon": "Sword, Long"})


def test_a_mirror_match_is_the_duel_of_two_copies():
    sheet = {"melee": "Good", "weapon": "Sword", "tactics": "plain"}
    cells = ww.sweep({"characters": {"Ann": sheet}}, "everyone.armor=none,Light Rigid", mirror="Ann", exact=True)
    for row in cells["rows"]:
        armored = sheet | {"armor": row["everyone.armor"]}
        duel = ww.duel({"characters": {"Ann": armored, "Bea": armored}}, exact=True)
        assert (row["win"], row["mean_rounds"]) == pytest.approx((0.5, duel.mean_rounds))
    alone = ww.sweep({"characters": {"Ann": sheet}}, "everyone.armor=Light Rigid", mirror="Ann", exact=True)
    assert alone.findings[0] == "The chance is 50.0% (Light Rigid)."
    assert "--mirror" in refusal("sweep", "--vary", "everyone.armor=all")


def test_a_fight_between_others_keeps_only_a_surprise_that_names_them():
    fight = {"characters": {name: {"weapon": "Sword", "tactics": "plain"} for name in ("Ann", "Bea")}}
    fight |= {"sides": {"Party": ["Ann"], "Foes": ["Bea"]}}

    def win(surprised):
        matchups = ww.tournament(fight | {"surprised": surprised}, exact=True).matchups
        return next(each["win"] for each in matchups if each["first"] == "Ann")

    assert win("Ann") < win("Party") == pytest.approx(0.5)


@pytest.mark.parametrize(
    ("example", "change"), [("terra-incognita-duel", "Knife.odf=5"), ("gods-and-monsters-duel", "Dagger.damage=d6")]
)
def test_a_footer_names_changed_gear(example, change):
    footer = ww.duel(example, set=[f"changes.weapons.{change}", "rehearse=no"], fights=1).page.footer.text()
    assert change.replace(".", " ").replace("=", ": ") in footer.partition("house rules: ")[2]
