import zipfile

import openpyxl
import pytest
from writing import line_up, refusal, written

from worldwalker_sim.rulesets.loading import load

ROWS = [
    ["Name", "Melee Attack", "Armour", "Wounds", "Notes"],
    ["Zoë", "Great", "Medium, Flexible", "Light", "owes; money"],
    ["007", "+1", "", "", ""],
]
CHARACTERS = {
    "Zoë": {"melee": "Great", "armor": "Medium, Flexible", "start": {"wounds": "Light"}},
    "007": {"melee": "+1"},
}


def roster(folder, text):
    return load(written(folder, text, "party.csv"), needs_sides=False)


def workbook(folder, rows, finish=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    finish(book.active)
    book.save(folder / "party.xlsx")
    return folder / "party.xlsx"


@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_separators_a_title_and_empty_rows(tmp_path, separator, encoding):
    lines = [separator.join(f'"{cell}"' for cell in row) for row in ROWS]
    text = "\r\n".join(["The party, tonight; level 2", "", lines[0], lines[1], separator * 4, lines[2], ""])
    scenario = roster(tmp_path, text.encode(encoding))
    assert scenario.data["characters"] == CHARACTERS
    assert [warning.partition(": ")[2] for warning in scenario.warnings] == ["These columns were not used: 'Notes'."]


def test_a_workbook(tmp_path):
    def as_excel_keeps_it(sheet):
        sheet["A5"], sheet["A5"].number_format, sheet["B5"] = 7, "000", 1
        sheet.parent.create_sheet("Loot").append(["gold", 3])

    scenario = load(workbook(tmp_path, [["Party"], [], *ROWS], as_excel_keeps_it))
    assert scenario.data["characters"] == CHARACTERS | {"007": {"melee": "1"}}
    assert "sheet Loot was not used" in scenario.warnings[1]


def test_a_merged_cell_holds_for_each_of_its_rows(tmp_path):
    rows = [["Side", "Name", "Melee"], ["Us", "A", "Good"], [None, "B", "Fair"], ["Them", "Orc"]]
    scenario = load(workbook(tmp_path, rows, lambda sheet: sheet.merge_cells("A2:A3")))
    assert line_up(scenario) == [("A", 0), ("B", 0), ("Orc", 1)]


def test_a_formula_without_a_value(tmp_path):
    assert "row 2: The formula in B2" in refusal(workbook(tmp_path, [["Name", "Melee"], ["A", "=1+1"]]))


def test_broken_and_swollen_workbooks(tmp_path):
    path = workbook(tmp_path, ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("padding", bytes(21_000_000))
    assert "unpacks to more than 20 MB" in refusal(path)
    path.write_bytes(path.read_bytes()[:500])
    assert "is damaged" in refusal(path)


def test_sides_counts_and_built_in_characters(tmp_path):
    scenario = roster(tmp_path, "Name,Side,Count,Based on,Armor\nAnn,Us,,Guard,-\nGoblin,Them,2,,\n")
    assert line_up(scenario) == [("Ann", 0), ("Goblin 1", 1), ("Goblin 2", 1)]
    assert scenario.characters["Ann"].armor is None
    assert scenario.characters["Goblin"] == load(["Goblin", "Orc"]).characters["Goblin"]


def test_numbered_and_dotted_headings(tmp_path):
    scenario = roster(
        tmp_path, "Character,Species 1,Species 2,support.Healing,Tactics,Block\nA,elf,imp,Good,plain,cheap"
    )
    assert scenario.characters["A"].species == ("elf", "imp")
    assert scenario.written("A.support") == {"Healing": "Good"}
    assert scenario.written("A.tactics") == {"based_on": "plain", "block": "cheap"}


def test_a_scenario_uses_a_roster(tmp_path):
    written(tmp_path, "Name;Melee\nAnn;Good\nBo;Fair\nLast saved on Tuesday\nTotal;1", "party.csv")
    scenario = load(written(tmp_path, "roster: party.csv\nsides: {Party: [Ann, Bo], Foes: Ogre}"))
    assert line_up(scenario) == [("Ann", 0), ("Bo", 0), ("Ogre", 1)]
    assert "line 4: 'Last saved on Tuesday' was taken for a remark" in scenario.warnings[0]
    assert "line 5: 'Total' was taken for a sum" in scenario.warnings[1]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Melee\n\nA,Grate\n", "party.csv, line 3: characters.A.melee"),
        ("Name,Melee,Evasoin\nA,Good,Good\n", "Did you mean 'evasion'"),
        ("Name,Melee,Melee Attack\nA,Good,Good\n", "mean the same"),
        ("Name,Armor\nA,Medium, Flexible\n", "line 2: This row has more cells"),
        ("Name,Melee\nA,Good\na,Fair\n", "line 3: 'a' is given twice"),
        ("Name,Melee\nA,Good\n,Fair\n", "line 3: This row has no name"),
        ('Name,Melee\nA,"Good\nB,Fair\n', "line 2: A quotation mark"),
        ("Name,Ann,Bo\nMelee,Good,Fair\n", "one character a row"),
        ("Name,Melee\n" + "".join(f"A{n},Good\n" for n in range(3000)), "more than 2,000 characters"),
    ],
    ids=range(9),
)
def test_a_doubtful_roster(tmp_path, text, cause):
    assert cause in refusal(written(tmp_path, text, "party.csv"), needs_sides=False)
