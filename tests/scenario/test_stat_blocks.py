import re

import pytest
from writing import written

from worldwalker_sim.api.files import import_stat_blocks
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.importing import import_posts
from worldwalker_sim.rulesets.loading import load

LIST = '<ul style="list-style-type: none">'
BOOK_LAYOUT = f"""\
MARSH-BORN WARDEN

Attack {LIST} ▪ Melee Attack – Good ▪ Spear – Great \tDefense {LIST} ▪ Evasion – Mediocre ▪ Willpower – Superb
Development {LIST} ▪ Heroism – Fair \tLanguage¹ {LIST} ▪ ‘Fen Cant – Good
Senses {LIST} ▪ Initiative – Poor \tStatus {LIST} ▪ Durability – Die-Hard ▪ Endurance – Iron Man
Support² {LIST} <li style="width: 50%;">▪ Eel-Catching – Great <li style="width: 50%;">▪ Spirit Magic – Fair \t

¹One more language is still to be chosen.

Special Abilities

- Skirmisher
- Weapon Specialist (Spear)
- Armor Expert

LAMPLIGHTER

Attack {LIST} ▪ Melee Attack – Poor \tDefense {LIST} ▪ Evasion – Great

Special Abilities

- Backstab
"""
MAREN = {"melee": "Great", "evasion": "Good", "weapon": "Sword", "armor": "Medium Flexible", "abilities": ["Cleave"]}


def read(text):
    return import_posts({"post": text}, load(needs_sides=False))


def unread(result):
    return [(entry.line, entry.text) for _, entry in result.unread]


@pytest.mark.parametrize("text", [BOOK_LAYOUT, re.sub("<.*?>", "", BOOK_LAYOUT).replace("\t", " ")], ids=range(2))
def test_sheets_in_the_layout_of_the_rulebook(text):
    result = read(text)
    assert result.characters == {
        "Marsh-Born Warden": {
            "melee": "Good",
            "attacks": {"Spear": "Great"},
            "evasion": "Mediocre",
            "willpower": "Superb",
            "heroism": "Fair",
            "languages": {"'Fen Cant": "Good"},
            "initiative": "Poor",
            "durability": "Die-Hard",
            "endurance": "Iron Man",
            "support": {"Eel-Catching": "Great", "Spirit Magic": "Fair"},
            "abilities": ["Skirmisher", "Weapon Specialist (Spear)", "Armor Expert"],
        },
        "Lamplighter": {"melee": "Poor", "evasion": "Great", "abilities": ["Backstab"]},
    }
    assert unread(result) == [(8, "One more language is still to be chosen.")]


@pytest.mark.parametrize(
    "post",
    [
        "Maren\nMelee Attack – Great\nEvasion — Good\nWeapon: Sword\nArmour: Medium, Flexible\nAbilities: Cleave",
        "Name: Maren\r\nmelee: +2; evasion: good (+1)\r\nGear: a sword, medium flexible armor\r\n* Cleave",
        "[quote=GM][size=150][b]Maren[/b][/size]\n[u]Combat Stats[/u][list][*][b]Melee:[/b] [color=red]Great[/color]"
        "[*]Evasion: Good[/list][spoiler=Equipment]Sword\nMedium Flexible[/spoiler][b]Abilities[/b]\nCleave[/quote]",
        "<h2>Maren</h2><table><tr><th>Melee&nbsp;Attack</th><td>Great</td></tr><tr><th>Evasion</th><td>Good</td>"
        "</tr></table><p>Weapon &ndash; Sword<br>Armor &ndash; Medium Flexible</p><ul><li>Cleave</li></ul>",
        "## Maren\n\n| Melee | Evasion |\n|---|---|\n| Great | Good |\n\n**Weapon:** Sword\n"
        "**Armor**: Medium Flexible\n### Special Abilities\n1. *Cleave*",
        "=== MAREN ===\nGreat Melee, Good Evasion\nSword, Medium Flexible\nCleave",
        "Maren\nGreat: Melee\nGood: Evasion\nWeapon\nSword\nArmor\nMedium Flexible\nShield: none\nAbilities:\nCleave",
        "Maren\nMelee Attack......Great\nEvasion\tGood\nWeapon = Sword | Armor = Medium Flexible\n-Cleave",
        "Maren\nMelee: Great Evasion: Good\nWeapon: Sword, Armor: Medium, Flexible, Abilities: Cleave",
        "Maren\nAttack: Melee Great\nDefense: Evasion (Good)\nWeapon Sword\nArmor Medium Flexible\nCleave",
        "Maren\nMelee   –   Great      Evasion:   Good\nWeapon:    Sword\nMedium Flexible\nWounds: none\nCleave",
    ],
    ids=range(11),
)
def test_one_character_in_many_layouts(post):
    result = read(post)
    assert (result.characters, unread(result)) == ({"Maren": MAREN}, [])


@pytest.mark.parametrize(
    ("lines", "start"),
    [
        ("Wounds: Light, Scratch x2", {"wounds": ["Light", "Scratch", "Scratch"]}),
        ("Current wounds: 2 Scratches and a Serious Wound", {"wounds": ["Scratch", "Scratch", "Serious"]}),
        ("Scratch (1-3): [X][X][ ]\nLight Wound: [ ]\nSerious: [x]", {"wounds": ["Scratch", "Scratch", "Serious"]}),
        ("Wounds: Scratch ●○○ Light ● Serious ○", {"wounds": ["Scratch", "Light"]}),
        ("Scratch\tLight Wound\tSerious Wound\n1-2\t3-4\t5-6\n●○○\t○\t●", {"wounds": ["Scratch", "Serious"]}),
        ("Wounds\n- Light Wound\n- Scratch", {"wounds": ["Light", "Scratch"]}),
        ("Endurance – Fit (5/7)", {"endurance_lost": 2}),
        ("Endurance Pips: 4\nEndurance: Very Fit", {"endurance_lost": 4}),
        ("Endurance: ●●●○○○\nSanity: Stable, 1 lost", {"endurance_lost": 3, "sanity_lost": 1}),
        ("Current status: 1 Scratch, 2 FP", {"wounds": ["Scratch"], "fudge_points": 2}),
        ("Endurance lost: 2", {"endurance_lost": 2}),
        ("Heroism: Good (1/4 HP)\nExperience: Fair\nXP 2", {"hero_points": 1, "experience_points": 2}),
        ("Heroism: Fair\nHero Points: 0/3, Fudge Points – 2", {"hero_points": 0, "fudge_points": 2}),
    ],
)
def test_current_wounds_pips_and_points(lines, start):
    result = read(f"Maren\nMelee: Good\n{lines}")
    assert (result.characters["Maren"].get("start"), unread(result)) == (start, [])


def test_a_thread_of_posts():
    thread = """\
        Re: Roll call
        Posted by eelwife on Tuesday 10:41

        Maren, a marsh warden
        Melee: Great
        She once lost a duel, a sword, and her temper.
        Abilities:
        Cleave
        Eel Whispering

        Skirmisher
        Melee: Fair
        Evasoin: Good

        Maren
        Ranged: Good
        Willpower: Grate
        """
    result = read(thread)
    assert result.characters == {
        "Maren": {"melee": "Great", "abilities": ["Cleave"]},
        "Skirmisher": {"melee": "Fair"},
        "Maren 2": {"ranged": "Good"},
    }
    assert [line for line, _ in unread(result)] == [1, 2, 4, 6, 9, 13, 17]
    assert [entry.reason.rpartition("mean ")[2] for _, entry in result.unread[-2:]] == ["'Evasion'?", "'Great'?"]


def test_gear_under_other_words():
    result = read("#15 by vex\nVex\nGear: chain shirt (Medium Flexible), 2 daggers\nAbilities: Cleave and Backstab")
    sheet = {"weapon": "Dagger/Knife", "armor": "Medium Flexible", "abilities": ["Cleave", "Backstab"]}
    assert result.characters == {"Vex": sheet}
    assert unread(result) == [(1, "#15 by vex"), (3, "chain shirt"), (3, "2")]


def test_what_the_rules_forbid_is_left_out_and_listed():
    result = read("Maren\nWeapon: Great Axe\nShield: Heavy\nMelee: Good\nMelee: Great")
    assert result.characters == {"Maren": {"melee": "Good", "weapon": "Great Axe"}}
    assert [line for line, _ in unread(result)] == [3, 5]
    assert "two hands" in result.unread[0][1].reason


def test_text_without_a_block():
    with pytest.raises(Refusal, match="No stat block was found in post"):
        read("See you all on Friday!")


@pytest.mark.parametrize(("names", "sides"), [(["No"], 2), (["007", "'Q' #1"], 2), (["Bandit", "B", "C"], 6)])
def test_the_written_scenario_runs(tmp_path, names, sides):
    posts = {name: f"Name: {name}\x1b\nMelee: Good\nAbilities: ‘Tis but a Scratch!\n\x7f" for name in names}
    scenario = load(written(tmp_path, import_stat_blocks(posts).text))
    assert (list(scenario.characters)[: len(names)], len(scenario.game().members)) == (names, sides)


def test_homebrew_and_named_foes(tmp_path):
    library = written(tmp_path, "weapons: {Eel Fork: {based_on: Spear}}", "house/gear.yaml")
    posts = {"post": "Maren\nWeapon: eel fork"}
    made = import_stat_blocks(posts, against=["Goblin x2"], with_=[library], folder=tmp_path)
    scenario = load(written(tmp_path, made.text))
    assert scenario.written("Maren.weapon") == "Eel Fork"
    assert [member.name for member in scenario.members] == ["Maren", "Goblin 1", "Goblin 2"]


@pytest.mark.parametrize("school", ["High Magic", "Gray Magic", "Alien Magic"])
def test_a_school_of_magic_needs_no_heading(school):
    result = read(f"Maren\nMelee: Good\n{school} - Great")
    assert (result.characters["Maren"]["support"], unread(result)) == ({school: "Great"}, [])


def test_armor_of_no_known_type_comes_with_the_cure():
    ((_, left_out),) = read("Maren\nMelee: Good\nGear: longsword, chainmail").unread
    assert "'chainmail (Medium Flexible)'" in left_out.reason
    cured = read("Maren\nMelee: Good\nGear: longsword, chainmail (Medium Flexible)")
    assert cured.characters["Maren"] == {"melee": "Good", "weapon": "Sword", "armor": "Medium Flexible"}
