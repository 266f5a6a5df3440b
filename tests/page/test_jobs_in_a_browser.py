"""Each user's job, done on the page in Chromium, and checked against what the commands say of the saved file."""

import re
import socket

import psutil
import pytest
import yaml
from playwright.sync_api import expect
from served import Visitor, serving

import worldwalker_sim as ww

QUICK = "rehearse: no  # for speed\n"
PLAIN = f"{QUICK}everyone: {{tactics: plain}}\n"
DUEL = f"""{QUICK}characters:
  Knight: {{melee: Good, weapon: Sword, armor: Light Rigid, tactics: plain}}
  Raider: {{melee: Good, weapon: Great Axe, tactics: plain}}  # the baseline
"""
HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(folder := tmp_path_factory.mktemp("campaign")) as (address, program):
        yield folder, address, program


@pytest.fixture
def visit(served, browser, request):
    """Opens a file of this text, and gives the visitor and the file."""
    visitors = []

    def open_(text, **settings):
        file = served[0] / (re.sub(r"\W", "", request.node.name) + ".yaml")
        file.write_text(text, encoding="utf-8")
        visitors.append(Visitor(browser, served[1], file.name, **settings))
        return visitors[-1], file

    yield open_
    for visitor in visitors:
        visitor.leave()


def commands_rating(file):
    result = ww.encounter(file, what_ifs=False, workers=1)
    return [result.rating, *(row[1] for row in result.page.tables[0].cells()[:4])]


def test_a_gm_brings_a_party_draws_the_ground_and_watches_the_fight(visit):
    gm, file = visit(f"# Friday\n{PLAIN}")
    expect(gm.page.get_by_label("Rating")).to_contain_text("No fight yet")
    gm.click("Paste or upload a party")
    gm.page.get_by_role("textbox", name="Stat blocks").fill("[b]Maren[/b]\nMelee Attack – Great\nWeapon: Sword")
    gm.click("Bring them in", "Pick foes")
    gm.type("Search by name, tag, weapon or ability", "undead sword")
    gm.click("Add Skeleton", "More of Skeleton")
    gm.page.get_by_role("button", name=re.compile("^Maren")).click()
    gm.field("Armor").select_option("Light Rigid")

    gm.go("Map")
    gm.click("Draw a map", "pit")
    board = gm.page.get_by_role("application")
    board.press("ArrowDown")
    for key in [*["ArrowRight"] * 7, "Space", "Shift+ArrowDown"]:
        board.press(key)
    gm.click("Maren")
    width = board.evaluate("board => board.getScreenCTM().a * 10")
    left, top = board.evaluate("board => [board.getScreenCTM().e, board.getScreenCTM().f]")
    gm.page.mouse.click(left + 5.5 * width, top + 3.5 * width)
    gm.save()
    saved = yaml.safe_load(file.read_text())
    assert file.read_text().startswith(f"# Friday\n{PLAIN}")
    assert saved["characters"] == {"Maren": {"melee": "Great", "weapon": "Sword", "armor": "Light Rigid"}}
    assert saved["sides"] == {"Party": [{"Maren": {"at": [5, 3]}}], "Foes": ["Skeleton x2"]}
    assert [row[7] for row in saved["map"].split()[:4]] == list("#__.")
    assert gm.rating() == commands_rating(file)

    gm.go("Replay")
    replay, told = gm.answer("replay"), ww.replay(file, fight="median", steps=True, workers=1)
    maren = replay.locator(".board .token").filter(has_text="Maren")
    expect(maren).to_have_attribute("style", re.compile(r"translate\(50px, 30px\)"))
    gm.click("Next ›", "Next ›")
    expect(replay.locator(".told")).to_contain_text(told["steps"][2]["lines"][0])
    gm.field("Step").press("End")
    assert replay.locator(".conditions small").first.inner_text().startswith(told["characters"][0]["wounds"])


@pytest.mark.parametrize(
    ("game", "rows", "foes"),
    [
        ("terra-incognita", "Name;Melee;Weapon\nAda;Good;Saber\nBo;Good;Saber", "Thug"),
        ("gods-and-monsters", "Name,Archetype,Level,Weapon\nAda,Warrior,2,Long Sword", "Goblin"),
    ],
    ids=["terra", "gods"],
)
def test_a_gm_has_a_fight_built_and_prints_its_handout(visit, game, rows, foes):
    gm, file = visit(f"ruleset: {game}\n{PLAIN}")
    gm.click("Paste or upload a party")
    gm.field("Upload a file…").set_input_files({"name": "party.csv", "mimeType": "text/csv", "buffer": rows.encode()})
    expect(gm.page.get_by_role("region", name="Party", exact=True)).to_contain_text("Ada")
    gm.click("Build foes for me")
    gm.type("Add to Kinds of foe", foes, "Enter")
    gm.type("How many", "lots", "Enter")
    expect(gm.mistake_at("How many")).to_contain_text("'lots' is not a number of foes")
    gm.type("How many", "1..3", "Enter")
    offer = gm.answer("build").locator("tbody tr").first
    promised = offer.locator("td").all_inner_texts()[3]
    offer.get_by_role("button").click()
    gm.save()
    assert gm.rating() == commands_rating(file)
    assert gm.rating()[0] == promised

    gm.go("Handout")
    gm.answer("handout")
    expect(gm.page.frame_locator("iframe").locator("body")).to_contain_text(f"{promised} for Party")
    gm.page.evaluate("() => { frames[0].print = () => { document.title = 'printed'; }; }")
    gm.click("Print")
    expect(gm.page).to_have_title("printed")


def test_a_designer_changes_the_game_and_questions_it(visit):
    designer, file = visit(DUEL + "tournament: [Knight, Ogre]\n")
    designer.go("Rules")
    designer.click("Armor", "Light Rigid")
    designer.type("DDF", "3")
    designer.click("Abilities")
    designer.type("Name a new one…", "Last Stand", "Enter")
    designer.field("Modifies").select_option("attack")
    designer.type("If", "me.wund >= Light", "Tab")
    expect(designer.mistake_at("If")).to_contain_text("Did you mean 'me.wound'?")
    expect(designer.field("If")).to_have_value("me.wund >= Light")
    designer.type("If", "me.wound >= Light")
    designer.click("What is it worth?")
    compared = designer.answer("compare")
    designer.save()
    saved = yaml.safe_load(file.read_text())
    assert saved["changes"] == {"armor": {"Light Rigid": {"ddf": 3}}}
    assert saved["abilities"] == {"Last Stand": {"rules": [{"modifies": "attack", "by": 1, "if": "me.wound >= Light"}]}}
    expect(compared).to_contain_text(ww.compare("abilities", file, only="Last Stand", workers=1).findings[0])

    designer.click("Sweep")
    designer.field("What to vary 1").select_option("Light Rigid.ddf")
    designer.type("Values 1", "1..2", "Enter")
    table = designer.answer("sweep").get_by_role("group", name="This table").first
    swept = ww.sweep(file, "Light Rigid.ddf=1..2", workers=1)
    assert designer.downloaded(table.get_by_role("link")).decode("utf-8-sig") == swept.render("csv")

    designer.click("Tournament", "Remove Ogre", "Remove Knight", "Run the tournament")
    expect(designer.answer("tournament")).to_contain_text("Knight rates highest")
    designer.click("Claims")
    designer.type("Add to Claims", "Knight beats Raider", "Enter")
    designer.type("Add to Claims", "Raider wins at least 90%")
    designer.click("Check the claims")
    expect(designer.answer("check")).to_contain_text("1 passed, 1 failed")

    designer.click("Tune")
    designer.field("What to vary 1").select_option("Light Rigid.ddf")
    designer.type("Target", "50%", "Enter")
    designer.click("Make this change")
    designer.save()
    tuned = ww.tune(file, "Light Rigid.ddf=1..5", target="50%", workers=1)
    assert yaml.safe_load(file.read_text())["changes"]["armor"]["Light Rigid"]["ddf"] == int(tuned.value) != 3

    designer.click("Best builds")
    designer.type("Abilities", "1", "Tab")
    designer.type("Add to From", "Iron Skin", "Enter")
    designer.type("Gear", "no", "Tab")
    designer.click("Find the best builds")
    found = designer.answer("optimize")
    designer.save()
    assert yaml.safe_load(file.read_text())["budget"] == {"abilities": 1, "from": ["Iron Skin"], "gear": False}
    expect(found).to_contain_text(ww.optimize(file, workers=1).findings[0])


def test_a_long_run_shows_progress_holds_nothing_up_and_can_be_cancelled(visit, served):
    designer, _ = visit(DUEL)
    designer.go("Balance")
    designer.click("Sweep")
    designer.field("What to vary 1").select_option("distance")
    designer.field("Fights for each figure").select_option("1000000")
    designer.type("Values 1", "1..60", "Enter")
    expect(designer.page.locator(".question .progress")).to_contain_text(" of ")
    designer.go("Dice")
    designer.answer("odds")
    designer.go("Balance")
    designer.click("Cancel")
    expect(designer.page.locator(".question")).to_contain_text("Cancelled")
    designer.field("Fights for each figure").select_option("1000")
    designer.type("Values 1", "1..2", "Enter")
    expect(designer.answer("sweep").locator("table").first.locator("tbody tr")).to_have_count(2)


def test_a_publisher_takes_away_a_rolls_chart_and_table(visit):
    publisher, _ = visit(DUEL, color_scheme="dark")
    publisher.go("Dice")
    publisher.type("Type a roll", "2dQ")
    expect(publisher.mistake_at("Type a roll")).to_contain_text("Cannot read the roll")
    publisher.type("Type a roll", "2d6")
    odds = publisher.answer("odds")
    # Six of the 36 throws make 7, and 21 make at least that.
    expect(odds.get_by_role("row", name=re.compile(r"^7 16\.7% 58\.3%"))).to_be_visible()
    forum = publisher.copied(odds.get_by_role("group", name="This table").get_by_role("button", name="forum"))
    assert "[tr][td]7[/td][td]16.7%[/td][td]58.3%[/td]" in forum
    odds.get_by_role("group", name="This table").get_by_role("button", name="chat").click()
    expect(odds.page.get_by_text("Copied for chat.")).to_be_visible()
    chat = odds.page.evaluate("navigator.clipboard.readText()")
    assert "```" in chat and "7 16.7% 58.3%" in " ".join(chat.split())
    assert "theme=dark" in odds.get_by_role("img").get_attribute("src")
    assert publisher.downloaded(odds.get_by_role("link", name="Download PNG")).startswith(b"\x89PNG")


def test_an_answer_to_an_older_edit_never_shows_as_current(visit):
    gm, file = visit(DUEL)
    first = gm.rating()
    gm.go("Balance")
    gm.click("Duel", "Play it")
    gm.answer("duel")
    gm.go("Fight")
    gm.page.get_by_role("button", name=re.compile("^Knight")).click()
    # The edit is held up on its way, and the old rating must go at once all the same.
    held = []
    gm.page.route("**/api/edit?*", held.append)
    gm.field("Melee").select_option("Terrible")
    expect(gm.page.get_by_label("Rating", exact=True)).to_have_attribute("data-stage", "none")
    gm.go("Balance")
    expect(gm.page.locator("[data-command=duel]")).to_contain_text("Out of date")
    held[0].continue_()
    gm.page.unroute("**/api/edit?*")
    gm.save()
    assert first != gm.rating() == commands_rating(file)

    file.write_text(DUEL)
    expect(gm.page.locator("[data-command=duel]")).not_to_contain_text("Out of date")
    assert gm.rating() == first


def test_typing_in_the_files_text_does_not_replace_what_another_program_wrote(visit):
    gm, file = visit(DUEL)
    gm.go("File")
    gm.field("The file's text").press("ControlOrMeta+End")
    gm.page.keyboard.type("# one\n")
    gm.page.keyboard.press("ControlOrMeta+s")
    expect(gm.page.locator(".notices")).to_contain_text("Saved")
    file.write_text(theirs := file.read_text() + "# theirs\n")
    expect(gm.field("The file's text")).to_have_value(theirs)
    gm.page.keyboard.type("# two\n")
    file.write_text(theirs := theirs + "# theirs again\n")
    expect(gm.page.get_by_role("alert")).to_contain_text("was changed")
    gm.click("Save")
    gm.page.reload()
    expect(gm.field("The file's text")).to_have_value(re.compile("# two"))
    assert file.read_text() == theirs


def test_names_stay_text_in_a_narrow_window_worked_by_keyboard(visit):
    gm, file = visit(DUEL.replace("Knight", f'"{HOSTILE}"'), viewport={"width": 360, "height": 700})
    gm.rating()
    for _ in range(40):
        gm.page.keyboard.press("Tab")
        if gm.page.evaluate("document.activeElement.ariaLabel") == "More of Raider":
            break
    for keys in ("Enter", "Enter", "ControlOrMeta+z", "ControlOrMeta+s"):
        gm.page.keyboard.press(keys)
    expect(gm.page.locator(".notices")).to_contain_text("Saved")
    assert yaml.safe_load(file.read_text())["sides"] == {HOSTILE: [HOSTILE], "Raider": ["Raider x2"]}
    for view, command in (("Fight", None), ("Map", None), ("Odds", "rating"), ("Replay", "replay"), ("File", None)):
        gm.go(view)
        if command:
            expect(gm.answer(command)).to_contain_text(HOSTILE)
        assert gm.page.evaluate("[document.documentElement.scrollWidth, document.querySelector('[onerror]')]") == [
            360,
            None,
        ]


def test_a_first_visit_works_and_a_reload_or_a_restart_loses_nothing(browser, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(tmp_path, port) as (address, program):
        listening = psutil.Process(program.pid).net_connections()
        assert {each.laddr.ip for each in listening if each.status == "LISTEN"} == {"127.0.0.1"}
        gm = Visitor(browser, address)
        expect(gm.page.locator("[data-stage=rough], [data-stage=final]")).to_be_visible()
        gm.type("Title", "Typed just before")
        gm.page.reload()
        expect(gm.field("Title")).to_have_value("Typed just before")
        workers = psutil.Process(program.pid).children()
    assert [worker for worker in workers if worker.is_running()] == []
    gm.click("More of Zombie")
    expect(gm.page.get_by_role("alert")).to_contain_text("The program is not running")
    with serving(tmp_path, port):
        gm.click("Save")
        gm.type("Its name in the folder " + tmp_path.name, "tonight", "Enter")
        expect(gm.page.locator("header")).to_contain_text("· Saved")
    saved = yaml.safe_load((tmp_path / "tonight.yaml").read_text())
    assert (saved["title"], saved["sides"]["Foes"][1]) == ("Typed just before", "Zombie x2")
    gm.leave()
