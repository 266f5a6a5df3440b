"""What each edit in a form does to a file, and what the forms are told of it."""

import io

import openpyxl
import pytest
import yaml

import worldwalker_sim as ww
from worldwalker_sim.api.editor import catalogue, edits, parties, view
from worldwalker_sim.api.hosting import Access, limited_to
from worldwalker_sim.rulesets import NAMES
from worldwalker_sim.rulesets.contract.ruleset import find_ruleset
from worldwalker_sim.rulesets.loading import examples, load
from worldwalker_sim.scenario.form_fields import field_of
from worldwalker_sim.scenario.forms import Form, YesNo
from worldwalker_sim.scenario.rewriting import as_written


class File:
    def __init__(self, folder):
        self.path = folder / "fight.yaml"

    def holds(self, text, **others):
        for name, content in {"fight": text, **others}.items():
            self.path.with_stem(name).write_text(content, encoding="utf-8")

    def edit(self, action, **details):
        self.holds(text := edits.edited(self.path, action, details))
        return text

    def set(self, *path_and_value, **more):
        return self.edit("set", path=path_and_value[:-1], value=path_and_value[-1], **more)

    def bring(self, content, name="", replaces=True):
        brought = parties.with_party(
            self.path, name, content.encode() if isinstance(content, str) else content, 0, replaces
        )
        self.holds(brought.text)
        return brought.notes

    def sheet(self, name):
        return as_written(load(self.path, needs_sides=False).stated["characters"][name])

    def members(self):
        return [(member.side, member.name) for member in load(self.path).members]

    def view(self):
        return view.view(self.path)


@pytest.fixture
def file(tmp_path):
    with limited_to(Access(tmp_path.resolve(), {})):
        yield File(tmp_path.resolve())


def test_a_key_is_found_however_the_file_spells_it(file):
    file.holds("Characters:\n  ann: {Melee Attack: Good, armour: Light Rigid}\nteams: {Us: [Ann], Them: [Orc]}\n")
    file.set("characters", "Ann", "melee", "Great")
    file.set("characters", "Ann", "armor", "based_on", "Heavy Rigid")
    assert file.edit("join", side=1, name="Orc") == (
        "Characters:\n  ann: {Melee Attack: Great, armour: Heavy Rigid}\nteams: {Us: [Ann], Them: [Orc x2]}\n"
    )


def test_a_short_form_is_opened_only_when_it_must_be(file):
    file.holds("characters:\n  Ann: Orc\n  Bo:\n    weapon: Sword\n    tactics: plain\n")
    file.set("characters", "Ann", "melee", "Poor")
    file.set("characters", "Bo", "tactics", "block", "always")
    assert yaml.safe_load(file.set("characters", "Bo", "weapon", 0, "based_on", "Mace"))["characters"] == {
        "Ann": {"based_on": "Orc", "melee": "Poor"},
        "Bo": {"weapon": "Mace", "tactics": {"based_on": "plain", "block": "always"}},
    }


def test_a_built_in_keeps_the_rest_of_its_sheet_when_given_a_weapon_and_a_skill(file):
    file.holds("sides: {A: [Guard], B: [Goblin]}\n")
    file.set("characters", "Goblin", "melee", "Superb")
    file.set("characters", "Goblin", "weapon", 0, "based_on", "Mace")
    assert [file.sheet("Goblin")[key] for key in ("melee", "weapon", "durability")] == ["Superb", "Mace", "Frail"]


def test_a_change_within_an_inherited_group_keeps_the_rest_of_the_group(file):
    file.holds("characters:\n  Ann: {start: {hero_points: 2}}\n  Bo: {based_on: Ann}\nsides: {A: [Bo], B: [Orc]}\n")
    file.set("characters", "Bo", "start", "prone", "yes")
    assert file.sheet("Bo")["start"] == {"hero_points": "2", "prone": "yes"}


def test_a_change_to_an_included_character_leaves_its_own_file_in_charge_of_the_rest(file):
    file.holds("include: party.yaml\n", party="characters: {Ann: {weapon: Mace}, Bo: {melee: Good}}")
    written = yaml.safe_load(file.set("characters", "Ann", "start", "wounds", ["Light"]))
    assert written["characters"] == {"Ann": {"start": {"wounds": ["Light"]}}}
    assert file.members() == [(0, "Ann"), (1, "Bo")]


def test_a_third_character_does_not_undo_a_duel_that_had_no_sides(file):
    file.holds("characters: {Ann: {melee: Good}, Bo: {melee: Fair}}\n")
    file.edit("new character", side=1, name="Cy, the 3rd x2")
    assert file.members() == [(0, "Ann"), (1, "Bo"), (1, "Cy, the 3rd x2")]


@pytest.mark.parametrize("game", NAMES)
def test_a_party_file_becomes_a_fight_with_its_first_foe(file, game):
    file.holds(find_ruleset(game).starter(party=True))
    assert [len(side["rows"]) for side in file.view()["sides"]] == [3, 0]
    file.edit("join", side=1, name=find_ruleset(game).stand_ins[0])
    assert [side for side, _ in file.members()] == [0, 0, 0, 1]


def test_waves_stay_apart_and_squares_follow_the_count(file):
    file.holds("sides:\n  A: [Guard]\n  B: [Orc x2, {Orc: {arrives: 3}}]\n")
    file.edit("place", side=1, row=0, name="Orc", copy=1, square=[4, 2])
    file.edit("change row", side=1, row=0, name="Orc", key="count", value="3")
    orcs = [(member.square, member.arrives) for member in load(file.path).members[1:]]
    assert orcs == [(None, 1), ((4, 2), 1), (None, 1), (None, 3)]
    assert [each["square"] for each in file.view()["figures"][1:]] == [None, [4, 2], None, None]


def test_a_new_name_reaches_whatever_named_the_old(file):
    file.holds("sides: {Us: [Guard], Them: [Ogre, Orc]}\nobjective: {defeat: Ogre}\nmorale: {Them: half down}\n")
    file.edit("rename character", name="Ogre", to="Grug")
    assert yaml.safe_load(file.edit("rename side", side=1, to="Band")) == {
        "sides": {"Us": ["Guard"], "Band": ["Grug", "Orc"]},
        "objective": {"defeat": "Grug"},
        "morale": {"Band": "half down"},
        "characters": {"Grug": "Ogre"},
    }
    with pytest.raises(ww.Refusal, match="'Orc' is taken"):
        file.edit("rename character", name="Grug", to="orc")


def test_taking_back_the_last_change_leaves_no_trace(file):
    file.holds(text := "sides: {A: [Guard], B: [Orc]}  # even\n")
    for path in (("changes", "armor", "Light Rigid", "ddf"), ("characters", "Orc", "scale"), ("rules", "room")):
        assert file.set(*path, "3") != text
        assert file.set(*path, None) == text


def test_what_tune_finds_is_written_as_set_would_have_it(file):
    file.holds("sides:\n  A: [Guard]\n  B: [Orc x2, Goblin]  # tonight\n")
    text = file.edit("apply", changes={"Orc.count": 3, "Guard.melee": "Superb", "Goblin.count": 0})
    assert "B: [Orc x3]  # tonight" in text
    assert file.sheet("Guard")["melee"] == "Superb"


@pytest.mark.parametrize(
    ("edit", "path", "words"),
    [
        (("set", {"path": ["characters", "Ann", "melee"], "value": "Grate"}), ("characters", "Ann", "melee"), "Grate"),
        (
            ("change row", {"side": 1, "row": 1, "name": "Orc", "key": "count", "value": "some"}),
            ("sides", "B", 1),
            "some",
        ),
        (("set", {"path": ["distance"], "value": "far"}), ("distance",), "far"),
        (("set", {"path": ["include"], "value": ["lost.yaml"]}), ("include",), "lost.yaml"),
    ],
)
def test_a_mistake_is_kept_and_has_the_path_of_its_field(file, edit, path, words):
    file.holds("characters: {Ann: {melee: Good}}\nsides: {A: [Ann], B: [Goblin, Orc]}\n")
    assert words in file.edit(edit[0], **edit[1])
    shown = file.view()
    assert [(tuple(each["path"]), words in each["message"]) for each in shown["mistakes"]] == [(path, True)]
    assert [row["character"] for row in shown["sides"][1]["rows"]] == ["Goblin", "Orc"]


def test_only_what_can_change_an_answer_changes_its_revision(file):
    text = "include: party.yaml\nsides: {A: [Ann], B: [Orc]}\n"

    def revisions(more="", melee="Good"):
        file.holds(text + more, party=f"characters: {{Ann: {{melee: {melee}}}}}")
        return [file.view()["revisions"][key] for key in ("fight", "whole")]

    first = revisions()
    changed = [revisions("# a remark\n"), revisions("claims: [A beats B]"), revisions(melee="Poor"), revisions("x: 1")]
    assert [[new != old for new, old in zip(each, first, strict=True)] for each in changed] == [
        [False, False],
        [False, True],
        [True, True],
        [True, True],
    ]


@pytest.mark.parametrize("name", examples())
def test_every_example_is_shown_whole(file, name):
    file.holds(examples()[name].read_text(encoding="utf-8"))
    shown = file.view()
    assert shown["mistakes"] == []
    if members := load(file.path, needs_sides=False).members:
        assert sorted(each["name"] for each in shown["figures"]) == sorted(member.name for member in members)


def test_homebrew_and_libraries_are_offered_though_another_entry_has_a_mistake(file):
    text = "include: lib.yaml\nweapons: {Rake: {based_on: Club}, Hoe: {reach: far}}\n"
    text += "abilities: {Grit: {rules: [{modifies: ddf, by: 1}]}}"
    file.holds(text, lib="characters: {Scarecrow: {tags: [farm], weapon: Rake}}")
    lists = catalogue.catalogue(file.path)["lists"]
    for kind, name in (("weapons", "Rake"), ("abilities", "Grit"), ("characters", "Scarecrow")):
        assert name in [entry["name"] for entry in lists[kind]]


@pytest.mark.parametrize("game", NAMES)
def test_every_key_of_the_schema_has_a_field(file, game):
    from worldwalker_sim.api.files import schema

    file.holds(f"ruleset: {game}")
    fields = {each["key"]: each for each in catalogue.catalogue(file.path)["fields"]["fields"]}
    keys = schema(game)["allOf"][0]["properties"]
    assert fields.keys() == keys.keys()
    remarks = {"note", "description", "player", "comment", "comments", "remarks"}
    on_a_sheet = {each["key"] for each in fields["characters"]["item"]["fields"]}
    assert on_a_sheet == keys["everyone"]["properties"].keys() - remarks


def test_a_new_key_needs_nothing_but_its_form():
    class Mount(Form):
        can_fly: YesNo = False

    assert field_of("", Mount).as_json()["fields"] == [
        {"key": "can_fly", "kind": "choice", "label": "Can fly", "choices": ("yes", "no"), "default": "no"}
    ]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("include: party.yaml\ncharacters: {Borin: {start: {prone: yes}}}\nsides: {A: [Borin], B: [Orc]}", "Borin"),
        ("characters: {Guard: {weapon: Great Axe}}\nsides: {A: [Guard], B: [Orc]}", "Guard"),
        ("characters: {Ogre: {start: {wounds: [Light]}}, Boss: Ogre}\nsides: {A: [Ogre], B: [Boss]}", "Ogre"),
    ],
)
def test_a_new_name_changes_nobodys_sheet(file, text, name):
    file.holds(text, party="characters: {Borin: {melee: Good, weapon: Sword, start: {wounds: [Light]}}}")
    before = load(file.path)
    file.edit("rename character", name=name, to="Grug")
    after = load(file.path)
    sheets = [[each.characters[member.character] for member in each.members] for each in (before, after)]
    assert (sheets[0], after.members[0].name) == (sheets[1], "Grug")


def test_a_new_name_reaches_copies_paths_and_claims(file):
    file.holds(
        "sides: {A: [Guard], B: [Orc x2]}\nobjective: defeat Orc 2\nsweep: {Orc.melee: all}\nclaims: [Guard beats Orc]"
    )
    written = yaml.safe_load(file.edit("rename character", name="Orc", to="Thug"))
    assert [written[key] for key in ("objective", "sweep", "claims")] == [
        "defeat Thug 2",
        {"Thug.melee": "all"},
        ["Guard beats Thug"],
    ]


def test_a_list_of_characters_stays_a_list_and_one_that_cannot_be_read_is_left_alone(file):
    file.holds(text := "characters:\n  - name: Ann  # the hero\n    melee: Good\n  - Orc  # weak\n")
    assert file.set("characters", "Ann", "melee", "Poor") == text.replace("Good", "Poor")
    file.holds(text + "  - {nmae: Bo}\n")
    with pytest.raises(ww.Refusal, match="Mend them in its text"):
        file.set("characters", "Ann", "melee", "Poor")


def test_what_an_included_file_lists_can_be_changed_and_emptied(file):
    day = "sides: {A: [Guard]}\nday: [Orc, {foes: Ogre}]\nobjective: {protect: [Guard]}"
    file.holds("include: day.yaml\n", day=day)
    file.set("day", 1, "distance", "3")
    file.set("objective", "protect", [])
    scenario = load(file.path)
    assert [member.name for member in scenario.members] == ["Guard", "Orc", "Ogre"]
    assert ([each.stated_distance for each in scenario.day], scenario.written("objective.protect")) == ([None, 3], [])


def test_a_foe_never_becomes_the_party(file):
    file.holds("")
    assert yaml.safe_load(file.edit("join", side=1, name="Wolf"))["sides"] == {"Party": [], "Foes": ["Wolf"]}
    file.holds("include: missing.yaml\n")
    with pytest.raises(ww.Refusal, match="a file that cannot be read"):
        file.edit("join", side=1, name="Wolf")


def test_two_quick_removals_take_out_those_that_were_meant(file):
    file.holds("sides: {A: [Guard], B: [Goblin, Wolf, Orc]}\n")
    file.edit("leave", side=1, row=0, name="Goblin")
    assert "B: [Orc]" in file.edit("leave", side=1, row=1, name="Wolf")


@pytest.mark.parametrize(
    ("pasted", "party"),
    [
        ("Name,Side,Melee\nAl,Party,Good\nZed,Foes,Good", ["Al"]),
        ("Name,Side,Count,Melee\nAl,Party,1,Good\nHand,Party,2,Poor", ["Al", "Hand 1", "Hand 2"]),
        ("Name\tMelee\nAl\tGood", ["Al"]),
        ("Name,Count,Melee\nAl,1,Good\nHand,2,Poor", ["Al", "Hand 1", "Hand 2"]),
        ("characters:\n  Al: {melee: Good}\n  Orc: {scale: 3}\nsides: {A: [Al], B: [Orc]}\neveryone: {ddf: 9}", ["Al"]),
    ],
)
def test_a_party_comes_in_its_numbers_and_without_its_foes(file, pasted, party):
    file.holds("sides: {Party: [Guard], Foes: [Orc]}\n")
    file.bring(pasted)
    assert file.members() == [*((0, name) for name in party), (1, "Orc")]
    assert (file.sheet("Al"), "scale" in file.sheet("Orc")) == ({"melee": "Good"}, False)


@pytest.mark.parametrize(
    ("game", "base", "keys", "left"),
    [
        ("worldwalker", "Guard", ["armor", "based_on"], {"armor": "none"}),
        ("worldwalker", "Orc", ["melee"], {"melee": "Fair"}),
        ("terra-incognita", "Thug", ["weapon", "based_on"], {"weapon": "none"}),
        ("gods-and-monsters", "Sellsword", ["shield"], {"shield": "none"}),
        ("gods-and-monsters", "Sellsword", ["weapon"], {"weapon": "none"}),
        ("gods-and-monsters", "Sellsword", ["strength"], {"strength": None}),
    ],
)
def test_a_sheet_can_do_without_what_it_inherits(file, game, base, keys, left):
    file.holds(f"ruleset: {game}\ncharacters: {{Ann: {base}}}\nsides: {{A: [Ann], B: [{base}]}}\n")
    before = file.sheet("Ann")
    file.edit("clear", path=["characters", "Ann", *keys])
    assert {key: value for key, value in file.sheet("Ann").items() if key != "based_on"} == {
        key: value for key, value in (before | left).items() if value is not None
    }


def test_a_fight_becomes_a_day_and_built_foes_replace_one_encounters(file):
    file.holds("sides:\n  Party: [Guard]\n  Foes: [Orc x2]\n")
    file.edit("add encounter")
    written = yaml.safe_load(file.edit("replace foes", side=2, foes=["Wolf x3"]))
    assert written == {"sides": {"Party": ["Guard"]}, "day": [{"foes": ["Orc x2"]}, {"foes": ["Wolf x3"]}]}


def test_a_newcomer_cannot_take_the_name_of_a_foe(file):
    file.holds("sides: {Party: [Guard], Foes: [Orc]}\n")
    with pytest.raises(ww.Refusal, match="Orc is on another side"):
        file.bring("Name,Melee,Weapon\nOrc,Superb,Sword")


def workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Melee", "Weapon"], ["Maren", "Great", "Mace"]):
        book.active.append(row)
    book.save(content)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "name"),
    [
        ("[b]Maren[/b]\nMelee Attack – Great\nWeapon: Mace\n", ""),
        ("Name\tMelee\tWeapon\nMaren\tGreat\tMace\n", ""),
        ("Our party\n\nName;Melee;Weapon\r\nMaren;Great;Mace\r\n".encode("utf-16"), "party.csv"),
        (workbook(), "party.xlsx"),
        ("characters:\n  Maren: {melee: Great, weapon: Mace}\n", ""),
        ("characters: {Maren: {melee: Great, weapon: Mace}, Rat: {}}\nsides: {Us: [Maren], Them: [Rat]}", "old.yaml"),
    ],
    ids=["post", "pasted rows", "csv", "xlsx", "pasted file", "scenario"],
)
def test_a_party_comes_in_from_whatever_holds_it(file, content, name):
    file.holds("# mine\nsides: {Party: [Guard], Foes: [Orc]}\n")
    assert file.bring(content, name)[0] == "Brought in Maren."
    assert (file.members(), file.sheet("Maren")) == ([(0, "Maren"), (1, "Orc")], {"melee": "Great", "weapon": "Mace"})
    assert file.path.read_text().startswith("# mine\n")


def test_a_party_can_join_the_present_one_and_is_told_what_was_left_out(file):
    file.holds("weapons: {Rake: {based_on: Club}}\nsides: {Party: [Guard], Foes: [Orc]}\n")
    notes = file.bring("Maren\nMelee: Great\nEquipment: Rake, a lucky eel", replaces=False)
    assert (file.members()[:2], file.sheet("Maren")["weapon"]) == ([(0, "Guard"), (0, "Maren")], "Rake")
    assert "lucky eel" in notes[-1]
