"""However a post is laid out, a trait that matters in a fight is either read or listed as left out."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from writing import DUEL, written

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.importing import import_posts
from worldwalker_sim.rulesets.loading import load

NIMBLE = {"ranged": "Superb", "evasion": "Mediocre"}


def read(text):
    result = import_posts({"post": text}, load(needs_sides=False))
    return result.characters, [(entry.text, entry.reason) for _, entry in result.unread]


@pytest.mark.parametrize(
    "traits",
    [
        "Ranged Combat: Superb\nDodge: Mediocre",
        "Skills: Superb Shooting, Mediocre at dodging",
        "Combat Skills\nAttack (Ranged): Superb\nEvasion (Dodge) - Mediocre",
        "Superb (+3): Ranged Attack\nMediocre (−1): Evasion",
        "Skills: Superb [+3] = Ranged; Mediocre -1 – Evasion",
        "+3 Ranged, -1 Evasion",
        "[Superb] Ranged\n(-1) Evasion",
        "| Level | Trait |\n|---|---|\n| Superb | Ranged |\n| Mediocre | Evasion |",
        "Ranged\tSuperb\t+3\nEvasion\tMediocre\t-1",
        "Superb\nRanged\nMediocre\nEvasion",
        "Superb:\n\n- Ranged\n\nMediocre:\n\n- Evasion",
        "Ranged\nSuperb\nEvasion\nMediocre",
        "Ranged Superb Evasion Mediocre",
        "Superb Ranged and Mediocre Evasion",
        "Ranged: +3 (Superb) Evasion: -1 (Mediocre)",
        "Ranged, Superb\nEvasion____Mediocre",
        "🏹 Ranged → Superb\n~ Evasion => Mediocre",
        "Ranged: [s]Great[/s] Superb\nEvasion: ~~Poor~~ Mediocre\nLegendary: none\n~~Cleave~~",
        "\nPrimary\nRanged: Superb\n\nSaving Throws\nEvasion: Mediocre",
    ],
    ids=range(19),
)
def test_two_traits_in_many_layouts(traits):
    assert read(f"Wren Ash\n{traits}") == ({"Wren Ash": NIMBLE}, [])


@pytest.mark.parametrize(
    "traits",
    [
        "Good (+1): Melee, Fortitude, Speed",
        "Good: Melee and Fortitude / Speed",
        "Good: Melee,\n  Fortitude, and Speed.",
        "Melee, Fortitude, Speed: Good",
        "Melee/Fortitude/Speed - Good",
        "Good\tMelee\tFortitude\tSpeed",
    ],
    ids=range(6),
)
def test_traits_that_share_a_level(traits):
    assert read(f"Wren\n{traits}") == ({"Wren": dict.fromkeys(["melee", "fortitude", "speed"], "Good")}, [])


@pytest.mark.parametrize("heading", ["", "Skills\n", "Support\n", "Languages\n"])
@pytest.mark.parametrize(
    ("name", "kind"),
    [("Axes", "Axe"), ("Swordplay", "Sword"), ("Knife Fighting", "Knife"), ("Melee (Mace)", "Mace"), ("Bow", "Bow")],
)
def test_skill_with_a_weapon(heading, name, kind):
    assert read(f"Wren\n{heading}{name}: Great") == ({"Wren": {"attacks": {kind: "Great"}}}, [])


def test_a_great_axe_is_a_weapon_except_among_skills():
    assert read("Wren\nMelee: Good\nGreat Axe")[0]["Wren"] == {"melee": "Good", "weapon": "Great Axe"}
    assert read("Wren\nSkills: Great Axe")[0]["Wren"] == {"attacks": {"Axe": "Great"}}
    assert read("Wren\nWeapon: Mace (Good)")[0]["Wren"] == {"weapon": "Mace"}


@pytest.mark.parametrize("layout", ["{}: Great", "Skills: {} Great", "Support\n{} - +2", "Great (+2): {}"])
@pytest.mark.parametrize(
    ("name", "cure"),
    [
        ("Rnaged Attack", "Did you mean 'Ranged Attack'?"),
        ("Meele Combat", "Did you mean 'Melee Attack'?"),
        ("Dogde", "Did you mean 'Evasion'?"),
        ("Fort", "Did you mean 'Fortitude'?"),
        ("Crosbow", "Did you mean 'Crossbow'?"),
        ("Parry", "no such trait"),
        ("Defense", "no such trait"),
        ("Spear Mastery", "no such trait"),
    ],
)
def test_what_is_nearly_a_trait_is_no_support_trait(layout, name, cure):
    characters, [(_, reason)] = read(f"Wren\nSpeed: Good\n{layout.format(name)}")
    assert characters == {"Wren": {"speed": "Good"}}
    assert cure in reason


@pytest.mark.parametrize("name", ["Sailing", "Shouting", "Strength", "Pick Locks", "Weapon Lore", "Battle Magic"])
def test_what_is_a_support_trait(name):
    assert read(f"Wren\nSpeed: Good\n{name}: Great") == ({"Wren": {"speed": "Good", "support": {name: "Great"}}}, [])


@pytest.mark.parametrize("name", ["Tobb", "Bandit", "Archer", "Will", "Otto the Great"])
@pytest.mark.parametrize(
    "layout", ["Wren\nFortitude: Poor\n\n{}\nRanged: Good", "Name: Wren\nPoor Fortitude\nName: {}\nGood Ranged"]
)
def test_characters_of_one_trait(layout, name):
    assert read(layout.format(name)) == ({"Wren": {"fortitude": "Poor"}, name: {"ranged": "Good"}}, [])


@pytest.mark.parametrize(
    "post",
    [
        "Wren\nFortitude: Poor\nTobb\nRanged: Good",
        "Wren: Fortitude Poor\nTobb (Good Ranged)",
        "Name: Wren, Fortitude: Poor\nName: Tobb Ranged: Good",
        "| Name | Ranged | Fortitude |\n|-|-|-|\n| Wren | | Poor |\n| Tobb | Good | |",
    ],
    ids=range(4),
)
def test_characters_without_a_gap_between_them(post):
    assert read(post) == ({"Wren": {"fortitude": "Poor"}, "Tobb": {"ranged": "Good"}}, [])


@pytest.mark.parametrize(
    "between", ["\nMind and Spirit", "\nBackground\nBorn at sea.\n", "\n[b]Reactions[/b]", "a bit shy"]
)
def test_a_heading_or_a_remark_starts_no_character(between):
    assert read(f"Wren\nRanged: Superb\n{between}\nEvasion: Mediocre")[0] == {"Wren": NIMBLE}


LEVELS = {"Poor": -2, "Mediocre": -1, "Fair": 0, "Good": 1, "Great": 2}
TRAITS = {"melee": "Melee Combat", "ranged": "Ranged Attack", "evasion": "Dodge", "fortitude": "Fortitude"}
SHEETS = st.dictionaries(st.sampled_from(list(TRAITS)), st.sampled_from(list(LEVELS)), min_size=1)


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(
    st.dictionaries(st.sampled_from(["Wren Ash", "Tobb", "Guard"]), SHEETS, min_size=1),
    st.sampled_from(["{}", "[b]{}[/b]", "Name: {}"]),
    st.sampled_from(["{word}", "{word} ({number:+})", "{number:+}"]),
    st.sampled_from(["{trait}: {level}", "{trait} {level}", "{level} {trait}", "{level} – {trait}"]),
    st.sampled_from(["\n", "\n- ", ", ", " | ", " "]),
)
def test_any_mix_of_styles(characters, title, level, phrase, joint):
    def said(trait, word):
        return phrase.format(trait=TRAITS[trait], level=level.format(word=word, number=LEVELS[word]))

    blocks = [
        f"{title.format(name)}\n{joint.join(map(said, keys, keys.values()))}" for name, keys in characters.items()
    ]
    assert read("\n\n".join(blocks)) == (characters, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (json.dumps({"name": "Wren", "gear": [{"name": "Mace"}]}, indent=2), "post is JSON"),
        ('```json\n[{"name": "Wren",\n"melee": "Good"', "post is JSON"),
        ("<?xml version='1.0'?>\n<pc>\nWeapon: Mace\n</pc>", "post is XML"),
        ("<sheet>\n<name>Wren</name>\n<weapon>Mace</weapon>\n</sheet>", "post is XML"),
        ("{\\rtf1\\ansi Wren\\\nMelee: Good\\\n}", "post is Rich Text"),
        ('[pc]\nname = "Wren"\nmelee = "Good"', "a program's data"),
        (DUEL, "post is a scenario"),
        ("Name: Wren\nName: Tobb", "No stat block"),
        ("Weather\nMonday: fair\nTuesday: poor", "No stat block"),
        ("Wren\nEvaison: Good", "line 2: 'Evaison: Good' Did you mean 'Evasion'?"),
    ],
    ids=range(10),
)
def test_what_is_no_stat_block(text, cause):
    with pytest.raises(Refusal) as refusal:
        read(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("party.csv", "Name,Close Combat,Ranged Combat,Dodge,Will,Melee Weapon\nWren,Good,Superb,Poor,Great,Mace"),
        (
            "party.yaml",
            "characters: {Wren: {Melee Combat: Good, archery: Superb, dodge: Poor, will: Great, weapon: Mace}}",
        ),
    ],
)
def test_the_other_names_hold_in_rosters_and_scenarios(tmp_path, file, text):
    keys = {"melee": "Good", "ranged": "Superb", "evasion": "Poor", "willpower": "Great", "weapon": "Mace"}
    assert load(written(tmp_path, text, file), needs_sides=False).data["characters"] == {"Wren": keys}
