import json
import tracemalloc

import pytest
from writing import DUEL, refusal, written

from worldwalker_sim.rulesets.loading import examples, load
from worldwalker_sim.scenario import limits

CURLY = DUEL.replace("Raider", "Zoë’s Raider")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_encodings(tmp_path, encoding, line_end):
    text = CURLY.replace("\n", line_end).replace("  melee: ", "\u00a0\u00a0melee:\u00a0")
    scenario = load(written(tmp_path, text.encode(encoding)))
    assert scenario.sides == ("Knight", "Zoë’s Raider")
    assert scenario.written("Knight.melee") == "Great"


def test_ordinary_variations_make_the_same_characters(tmp_path):
    varied = """\
        ```yaml
        Characters:
            Knight: {Melee Attack: +2, WEAPON: Sword, Armour: Medium Flexible}
            Raider:
                Evasion :\tgood  # nimble
                Weapon: Great Axe
        Rules:
        ---
        ```
        """
    assert load(written(tmp_path, varied)).characters == load(written(tmp_path, DUEL)).characters


def test_json_with_tabs_and_escapes(tmp_path):
    text = json.dumps({"characters": {"🐺": {"melee": 2}, "B": None}, "max_rounds": 5}, indent="\t")
    scenario = load(written(tmp_path, text))
    assert (scenario.sides, scenario.max_rounds) == (("🐺", "B"), 5)


@pytest.mark.parametrize("name", ["No", "007", "null", "1e3", "2024-01-01", "on", "12:30"])
def test_a_name_stays_as_written(tmp_path, name):
    text = f"characters:\n  {name}: {{}}\n  B: {{}}\nsides:\n  Us: [{name}]\n  Them: [B]\n"
    assert load(written(tmp_path, text)).members[0].name == name


def test_all_mistakes_are_reported_together(tmp_path):
    text = """\
        characters:
          Knight:
            mele: Great
            weapon: Swrod
            evasion: Good
            Evasion: Fair
          Squire:
            based_on: Knight
            durability: Toughh
        sides:
          Us: [Knight, Sqire]
          Them: [Goblin x2]
        distanse: 3
        max_rounds: 0
        """
    lines = refusal(written(tmp_path, text)).splitlines()
    expected = [(3, "'melee'?"), (4, "'Sword'"), (6, "first on line 5"), (9, "'Tough'"), (11, "'Squire'")]
    expected += [(13, "'distance'?"), (14, "from 1 to")]
    assert lines[0] == "7 things need mending:"
    for line, (number, cure) in zip(lines[1:], expected, strict=True):
        assert f"fight.yaml, line {number}: " in line
        assert cure in line


@pytest.mark.parametrize(
    ("old", "new", "line", "cure"),
    [
        ("    melee", "\tmelee", 3, "indented with a tab"),
        ("melee: Great", "abilities: ['Tis but a Scratch, Fortune's Favorite]", 3, '"\'Tis but a Scratch"'),
        ("melee: Great", "abilities:\n      - 'Tis but a Scratch!", 4, '"\'Tis but a Scratch!"'),
        ("melee: Great", "melee:Great", 3, "space after it"),
        ("weapon: Sword", "weapon Sword", 4, "needs a colon"),
        ("    weapon: Sword", "      weapon: Sword", 4, "indented further"),
        ("    weapon: Sword", "   weapon: Sword", 4, "does not line up"),
        ("melee: Great", "abilities: [Cleave", 3, "not closed"),
        ("melee: Great", 'melee: "Great', 3, "never closed"),
        ("melee: Great", "melee:", 3, "no value"),
        ("melee: Great", "armour: none", 5, "given twice"),
        ("melee: Great", "melee: Great\n    Melee Attack: Good", 4, "given twice"),
        ("melee: Great", "melee: !!python/object/apply:print [1]", 3, 'cannot start with "!"'),
        ("  Raider:\n    evasion: Good\n    weapon", "Raider:\n  evasion: Good\n  weapon", 6, "looks like a character"),
        ("    evasion: Good\n    weapon: Great Axe", "  evasion: Good", 7, "Indent it"),
        ("characters:", "format: 2\ncharacters:", 1, "reads format 1"),
        ("characters:", "ruleset: terra\ncharacters:", 1, "'terra-incognita'?"),
        ("  Raider:", "---\ncharacters:\n  Raider:", 7, "second scenario"),
    ],
)
def test_a_slip_gets_its_line_and_cure(tmp_path, old, new, line, cure):
    message = refusal(written(tmp_path, DUEL.replace(old, new)))
    assert any(f"line {line}: " in said and cure in said for said in message.splitlines()), message


@pytest.mark.parametrize("indent", ["    melee", "    weapon: S", "  "])
def test_tabs_bring_no_further_complaints(tmp_path, indent):
    message = refusal(written(tmp_path, DUEL.replace(indent, "\t" + indent.lstrip())))
    assert ("with a tab" in message, len(message.splitlines())) == (True, 1)


@pytest.mark.parametrize(
    ("scenario", "home"),
    [
        ({"characters": {"A": {"verve": 3}}}, "'verve' belongs to Gods & Monsters"),
        ({"characters": {"A": {"vigor": "Good"}}}, "'vigor' belongs to Terra Incognita"),
        ({"ruleset": "terra-incognita", "characters": {"A": {"durability": "Tough"}}}, "belongs to Worldwalker"),
        ({"ruleset": "Gods & Monsters", "day": [{"foes": "A"}]}, "'day' belongs to Worldwalker"),
    ],
)
def test_a_key_of_another_game(scenario, home):
    assert home in refusal(scenario)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "is empty"), (b"\x89PNG\r\n\x1a\n\0\0", "not plain text"), (b"Melee - Great", "worldwalker import")],
)
def test_what_is_no_scenario(tmp_path, content, cause):
    assert cause in refusal(written(tmp_path, content))


def test_a_name_that_notepad_lengthened(tmp_path):
    written(tmp_path, DUEL, "fight.yaml.txt")
    assert refusal(tmp_path / "fight.yaml").endswith("fight.yaml.txt?")


def test_an_example_by_its_bare_name_unless_the_user_has_such_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert load("terra-incognita-duel").files == (examples()["terra-incognita-duel"],)
    written(tmp_path, DUEL, "terra-incognita-duel.yaml")
    assert load("terra-incognita-duel").sides == ("Knight", "Raider")


def test_anchors_and_merge_keys(tmp_path):
    text = "characters:\n  A: &a {melee: Good, weapon: Mace}\n  B: {melee: Great, <<: *a}\n"
    assert load(written(tmp_path, text)).data["characters"]["B"] == {"melee": "Great", "weapon": "Mace"}


def _alias_bomb():
    return "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 12))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lambda: "#" * (limits.FILE_BYTES + 1), "larger than 2 MB"),
        (lambda: "notes: " + "[" * 200, "levels deep"),
        (lambda: "a0: &a0 [x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}]\n" for n in range(1, 99)), "levels deep"),
        (_alias_bomb, "counting what aliases repeat"),
        (lambda: "notes: &a [*a]", "Nothing above is marked"),
        (lambda: "sides: {A: [Goblin x1000000000], B: [Orc]}", "from 0 to 120"),
        (lambda: "sides: {A: [Goblin x100], B: [Orc x100]}", "more than 120 combatants"),
        (lambda: "max_rounds: 1e9", "from 1 to 10,000"),
        (lambda: "characters: {A: {based_on: B}, B: {based_on: A}}", "circle"),
        (lambda: "characters:\n" + "".join(f"  A{n}: {{based_on: A{n + 1}}}\n" for n in range(99)), "at most 50"),
        (lambda: "".join(f"k{n}: 1\n" for n in range(300)), "At least 200 things"),
        (lambda: "include: fight.yaml", "include each other"),
    ],
)
def test_past_a_limit_little_memory_is_used(tmp_path, text, cause):
    path = written(tmp_path, text().encode())
    load(["Goblin", "Orc"])
    tracemalloc.start()
    try:
        message = refusal(path)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert cause in message
    assert peak < 10_000_000


def test_a_program_cannot_pass_a_dict_that_holds_itself():
    scenario = {}
    scenario["notes"] = scenario
    assert "nested" in refusal(scenario)
