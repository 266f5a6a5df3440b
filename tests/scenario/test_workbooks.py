"""Workbooks as spreadsheet programs, and the libraries that imitate them, save them."""

import re
import zipfile

import openpyxl
import pytest
from writing import refusal

from worldwalker_sim.rulesets.loading import load

PARTY = [["Name", "Melee", "Ranged"], ["Ida", "Great", "Poor"], ["Jon", "Good", "Fair"]]
IDA, JON = {"melee": "Great", "ranged": "Poor"}, {"melee": "Good", "ranged": "Fair"}
#: What openpyxl writes is turned into what other programs do.
ZERO_FOR_A_RESULT = (r"</f><v ?/>|</f><v></v>", "</f><v>0</v>")
CALCULATED = (r' fullCalcOnLoad="1"', "")


def workbook(folder, rows, *changes, merged=(), finish=lambda sheet: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    finish(book.active)
    book.save(folder / "plain.xlsx")
    with zipfile.ZipFile(folder / "plain.xlsx") as plain:
        parts = {name: plain.read(name).decode() for name in plain.namelist()}
    for old, new in changes:
        assert any(re.search(old, part) for part in parts.values()), old
        parts = {name: re.sub(old, new, part) for name, part in parts.items()}
    with zipfile.ZipFile(folder / "party.xlsx", "w") as changed:
        for name, part in parts.items():
            changed.writestr(name, part)
    return folder / "party.xlsx"


def read(path):
    scenario = load(path, needs_sides=False)
    return scenario.data["characters"], " ".join(scenario.warnings)


def hide(*rows):
    def finish(sheet):
        for row in rows:
            sheet.row_dimensions[row].hidden = True

    return finish


@pytest.mark.parametrize("changes", [[], [ZERO_FOR_A_RESULT]], ids=["no result", "a result of 0"])
def test_a_formula_that_was_never_calculated(tmp_path, changes):
    message = refusal(workbook(tmp_path, [*PARTY, ["Kit", 2, "=B4+1"]], *changes))
    assert "row 4: The formula in C4 was never calculated. Open the file in a spreadsheet" in message


def test_headings_that_were_never_calculated(tmp_path):
    assert "A1 was never calculated" in refusal(workbook(tmp_path, [["=Z1", "=Z2"], ["Ida", 2]], ZERO_FOR_A_RESULT))


def test_a_formula_that_came_to_zero(tmp_path):
    path = workbook(tmp_path, [PARTY[0], ["Kit", 1, "=B2-1"]], ZERO_FOR_A_RESULT, CALCULATED)
    assert read(path)[0] == {"Kit": {"melee": "1", "ranged": "0"}}


def test_formulas_that_are_not_used_need_no_result(tmp_path):
    def finish(sheet):
        sheet["D1"], sheet["D2"] = "Gold", "=2*3"
        sheet.parent.create_sheet("Loot").append(["gold", "=1+1"])

    path = workbook(tmp_path, [*PARTY, ["Total", "=SUM(B2:B3)"]], ZERO_FOR_A_RESULT, finish=finish)
    assert read(path)[0] == {"Ida": IDA, "Jon": JON}


@pytest.mark.parametrize("spelling", ['hidden="1"', 'hidden="true"', 'ht="0"'])
def test_hidden_rows_are_left_out_and_named(tmp_path, spelling):
    rows = [*PARTY, ["Old Tom", "=1+1"]]
    characters, warnings = read(workbook(tmp_path, rows, ('hidden="1"', spelling), finish=hide(2, 4)))
    assert characters == {"Jon": JON}
    assert "were not used: 'Ida' and 'Old Tom'." in warnings


def test_hidden_headings_still_hold(tmp_path):
    assert read(workbook(tmp_path, PARTY, finish=hide(1))) == ({"Ida": IDA, "Jon": JON}, "")


def test_every_row_is_hidden(tmp_path):
    assert "hidden or filtered out" in refusal(workbook(tmp_path, PARTY, finish=hide(2, 3)))


@pytest.mark.parametrize("state", ["hidden", "veryHidden"])
def test_a_hidden_sheet_is_left_out_and_named(tmp_path, state):
    def finish(sheet):
        retired = sheet.parent.create_sheet("Retired")
        retired.sheet_state = state
        retired.append(["Name", "Melee"])
        retired.append(["Old Tom", "Superb"])

    characters, warnings = read(workbook(tmp_path, PARTY, finish=finish))
    assert (list(characters), "sheet Retired was not used: it is hidden" in warnings) == (["Ida", "Jon"], True)


def test_a_hidden_column_is_used_and_named(tmp_path):
    path = workbook(tmp_path, PARTY, finish=lambda sheet: sheet.column_dimensions.group("B", "C", hidden=True))
    characters, warnings = read(path)
    assert characters == {"Ida": IDA, "Jon": JON}
    assert "hidden, but were used: 'Melee' and 'Ranged'." in warnings


def test_a_cell_merged_across_and_down(tmp_path):
    rows = [*PARTY, ["Kit"]]
    both = {"melee": "Great", "ranged": "Great"}
    assert read(workbook(tmp_path, rows, merged=["B2:C4"], finish=hide(2)))[0] == {"Jon": both, "Kit": both}


def test_what_a_merged_cell_covers_is_not_read(tmp_path):
    merge = ("</sheetData>", '</sheetData><mergeCells count="1"><mergeCell ref="B2:C2"/></mergeCells>')
    assert read(workbook(tmp_path, PARTY, merge))[0]["Ida"] == {"melee": "Great", "ranged": "Great"}


def test_merged_titles_and_remarks_are_no_values(tmp_path):
    rows = [["Characters"], *PARTY[:2], ["Reserves"], PARTY[2]]
    characters, warnings = read(workbook(tmp_path, rows, merged=["A1:C1", "A4:C4"]))
    assert (characters, "'Reserves' was taken for a remark" in warnings) == ({"Ida": IDA, "Jon": JON}, True)


def test_cells_that_are_merged_only_to_be_wider(tmp_path):
    rows = [["Name", None, "Melee", None, "Weapon"], ["Ida", None, "Great", None, "Mace"]]
    path = workbook(tmp_path, rows, merged=["A1:B1", "A2:B2", "C1:D1", "C2:D2", "E1:F1", "E2:F2"])
    assert read(path) == ({"Ida": {"melee": "Great", "weapon": "Mace"}}, "")


def test_a_heading_merged_over_a_list(tmp_path):
    path = workbook(tmp_path, [["Name", "Abilities"], ["Ida", "Cleave", "Backstab"]], merged=["B1:C1"])
    assert load(path, needs_sides=False).characters["Ida"].abilities == ("Cleave", "Backstab")


def test_escaped_characters(tmp_path):
    rows = [["Name", "Abilities"], ["Zo_x00EB__x001B__xD83D__xDC09_", "Cleave_x000D_\nBackstab_x000B_Archer"]]
    characters = load(workbook(tmp_path, rows), needs_sides=False).characters
    assert {name: sheet.abilities for name, sheet in characters.items()} == {"Zoë 🐉": ("Cleave", "Backstab", "Archer")}


def test_strict_open_xml(tmp_path):
    strict = (r"schemas.openxmlformats.org/(spreadsheetml|officeDocument|drawingml)/2006/", r"purl.oclc.org/ooxml/\1/")
    path = workbook(tmp_path, PARTY, strict, ("<workbook ", '<workbook conformance="strict" '))
    assert read(path) == ({"Ida": IDA, "Jon": JON}, "")
