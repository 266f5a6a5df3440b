"""What a forum or a chat makes of our text."""

import html
import re
import unicodedata
from dataclasses import replace

import pytest
import sample_pages
from markdown_it import MarkdownIt

import worldwalker_sim as ww
from worldwalker_sim.report.page import Listing, Page, PageColumn, PageTable

_TYPED = "8) 8-) B) :) :-) :( :D :P :p :o :O ;) ;D :? :x :| :/ :* :'( (y) (n) :lol: :+1: =) <3 ??? o_O ^-^"
SMILEYS = _TYPED.split()
COMMAND = 'worldwalker compare abilities "my_fight (8).yaml" --set "Knight.abilities=[Power Attack]" # *x*'


def smileys_in(post):
    """As the least careful forum finds them: anywhere outside code, before or after it has escaped the HTML."""
    prose = re.sub(r"\[code\].*?\[/code\]|```.*?```", "", post, flags=re.DOTALL).replace("\u200b", "")
    return [smiley for smiley in SMILEYS if smiley in prose or smiley in html.escape(prose)]


def cells_wide(line):
    seen = (letter for letter in line if unicodedata.category(letter) not in ("Mn", "Cf"))
    return sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in seen)


def blocks(post):
    return [token.content for token in MarkdownIt().parse(post) if token.type == "fence"]


@pytest.mark.parametrize("format", ["bbcode", "bbcode-code", "code"])
def test_no_name_is_a_smiley_and_each_reads_as_typed(format):
    names = [*SMILEYS, '("Bob")', "see https://example.com/a"]
    post = ww.Result(replace(sample_pages.page(names), findings=names)).render(format)
    assert smileys_in(post.replace("https://example.com/a", "")) == []
    assert all(f"\n{name}\n" in post.replace("\u2060", "").replace("\\", "") for name in names)
    assert "see https://example.com/a" in post


def test_our_own_words_make_no_smiley():
    plain = {"fights": 200, "workers": 1, "set": {"everyone.tactics": "plain"}}
    results = [ww.duel("duel", **plain), ww.compare("armor", "duel", store="none", **plain), ww.built_in("rules")]
    results += [ww.odds("4dF"), ww.table("wounds"), ww.replay("duel", set=plain["set"])]
    assert "8)" in "".join(result.render("markdown") for result in results)
    for format in ("bbcode", "bbcode-code", "code"):
        assert smileys_in("".join(result.render(format) for result in results)) == []


def test_columns_line_up_in_a_code_block():
    names = ["Sword", "不屈の狂戦士", "Re\u0301ne\u0301e", "דוד"]
    heading, rule, *rows = blocks(ww.Result(sample_pages.page(names)).render("chat"))[0].splitlines()
    assert {cells_wide(line) for line in (heading, rule, *rows)} == {len(rule)}
    assert rows[0].split() == ["Sword", "9.0%", "(8.7", "to", "9.3)", "12.0"]


@pytest.mark.parametrize("format", ["code", "bbcode-code"])
def test_a_wide_table_is_split_and_loses_nothing(tmp_path, format):
    columns = [PageColumn(f"c{n}", f"C{n}", "percent", interval=True, optional=True) for n in range(10, 19)]
    row = {f"c{n}{end}": n / 100 + by for n in range(10, 19) for end, by in (("", 0), ("_low", -0.02), ("_high", 0.02))}
    table = PageTable("", [PageColumn("name", "Name"), *columns], [row | {"name": "Knight"}] * 5, limit=2, detail=True)
    ww.Result(Page("table", "Grid", tables=[table])).save(tmp_path / "post.txt", format)
    post = (tmp_path / "post.txt").read_text(encoding="utf-8")
    assert max(map(len, post.splitlines())) <= 72 and "[table]" not in post
    assert [post.count(f"{n}% ({n - 2} to {n + 2})") for n in range(10, 19)] == [5] * 9


def test_long_lines_wrap_unless_they_are_to_be_copied():
    words, sheet = (
        "Knight: " + "Power Attack, " * 9,
        ["characters:", "  Knight: {abilities: [" + "Cleave, " * 12 + "]}"],
    )
    page = Page("show", "", listings=[Listing("", [words]), Listing("", sheet), Listing("", [COMMAND])])
    wrapped, *whole = (block.splitlines() for block in blocks(ww.Result(page).render("code")))
    assert max(map(len, wrapped)) <= 72 and " ".join(wrapped).split() == words.split()
    assert whole == [sheet, [COMMAND]]


def test_a_name_ends_no_block_and_calls_nobody():
    result = ww.Result(sample_pages.page(["````", "@everyone", "<@123>", "[/code]"]))
    outside_and_in = result.render("code").split("```")
    assert len(outside_and_in) == 5
    assert not re.search(r"@\w", "".join(outside_and_in[::2]))
    assert result.render("bbcode-code").count("[/code]") == 2


@pytest.mark.parametrize("format", ["table", "markdown", "bbcode", "code", "bbcode-code", "html"])
def test_a_findings_command_is_fit_to_copy(format):
    page = Page("audit", "Audit", findings=["Too strong.", "Fine."], commands={"Too strong.": COMMAND})
    shown = ww.Result(replace(page, sections=[page])).render(format, width=40)
    lines = re.sub("<[^>]*>", "\n", shown).splitlines()
    assert [html.unescape(line.strip()) for line in lines].count(COMMAND) == (1 if format == "table" else 2)
