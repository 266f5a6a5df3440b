"""A file is read as the text that was typed, whichever encoding it was saved in."""

import io
import zipfile

import pytest
from writing import DUEL, refusal, written

from worldwalker_sim.rulesets.loading import load

LAYOUTS = {
    "short.csv": lambda names: "Name;Melee\r\n" + "".join(f"{name};Great\r\n" for name in names),
    "wide.csv": lambda names: "Name;Melee;Evasion;Weapon\r\n" + "".join(f"{n};Good;Fair;Mace\r\n" for n in names),
    "party.yaml": lambda names: "characters:\n" + "".join(f"  {name}: {{melee: Good}}\n" for name in names),
}
WESTERN = ["Zoë", "Raúl Begoña", "Hélène Anaïs Cœur", "Søren Åsa", "Jürgen Weiß", "Þór Guðrún", "Túrin Éowyn", "O’Neil"]


def names_in(folder, content, file):
    return list(load(written(folder, content, file), needs_sides=False).characters)


@pytest.mark.parametrize("file", LAYOUTS)
@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        *((names, "cp1252") for names in WESTERN),
        ("Добрыня Светлана Ярослав", "cp1251"),
        ("Łukasz Małgorzata Paweł", "cp1250"),
        ("Jürgen Zoë Hélène", "mac-roman"),
        ("太郎 花子 ゴブリン", "cp932"),
        *((names, "utf-8") for names in ["Zoë", "Bo🐉", "Łukasz Νίκος 李娜"]),
        *(("Ann Łukasz", code) for code in ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]),
    ],
)
def test_names_come_through(tmp_path, file, names, encoding):
    assert names_in(tmp_path, LAYOUTS[file](names.split()).encode(encoding), file) == names.split()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_the_only_accent_is_the_last_letter_of_a_large_file(tmp_path, encoding):
    text = "# a line of notes on last week's game\n" * 20_000 + DUEL + "title: Café"
    assert load(written(tmp_path, text.encode(encoding))).data["title"] == "Café"


@pytest.mark.parametrize("name", ["OTTO", "BMX", "MZ"])
def test_text_that_opens_like_a_binary_format(tmp_path, name):
    assert names_in(tmp_path, f"{name}'s party\nName,Melee\nZoë,Good\n\x1a".encode(), "party.csv") == ["Zoë"]


def zipped():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("word/document.xml", DUEL)
    return content.getvalue()


@pytest.mark.parametrize(
    "content", [zipped(), bytes(range(256)), b"\xff\xd8\xff\xe0\0\x10JFIF", bytes(64)], ids=range(4)
)
def test_binary_files_are_refused(tmp_path, content):
    assert "is not plain text" in refusal(written(tmp_path, content))
