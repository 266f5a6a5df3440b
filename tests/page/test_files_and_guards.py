"""The page's server, without a browser: whom it answers, which files it touches, and what it keeps."""

import io
import json
import socket

import pytest
from program import run

from worldwalker_sim.web.app import make_app

PORT = 8123
TEXT = "# tonight\nsides:\n  Party: [Guard]\n  Foes: [Orc]  # at the gate\n"


class Window:
    """As the page talks to a program that has just started."""

    def __init__(self, folder, name="fight.yaml"):
        self.client, self.name, self.file = make_app(folder, PORT, workers=None).test_client(), name, {}
        self.look()

    def send(self, address, method="POST", query=(), **content):
        query = {"name": self.name, "version": self.file.get("version"), **dict(query)}
        reply = self.client.open(f"http://127.0.0.1:{PORT}/api/{address}", query_string=query, method=method, **content)
        if "version" in reply.json:
            self.file, self.name = reply.json, reply.json["name"]
        return reply

    def look(self):
        return self.send("file", "GET").json

    def edit(self, action, **details):
        return self.send("edit", json={"action": action, "details": details})

    def more_orcs(self):
        return self.edit("join", side=1, name="Orc")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.fixture
def folder(tmp_path):
    (own := tmp_path.resolve() / "campaign").mkdir()
    (own / "fight.yaml").write_text(TEXT)
    (tmp_path / "diary.yaml").write_text("characters: {Secret: {secret: 1}}")
    return own


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": f"localhost:{PORT}", "Origin": f"http://localhost:{PORT}"}, 200),
        ({"Host": f"example.test:{PORT}"}, 403),
        ({"Host": "127.0.0.1:1"}, 403),
        ({"Origin": "http://example.test"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
    ],
)
def test_only_its_own_page_is_answered(folder, headers, status):
    window = Window(folder)
    assert window.send("file", "GET", headers=headers).status_code == status
    assert window.send("edit", json={"action": "save"}, headers=headers).status_code == status


@pytest.mark.parametrize("name", ["../diary.yaml", "link.yaml", "up/diary.yaml", "{outside}", ".worldwalker/a.json"])
def test_no_name_leads_out_of_the_folder(folder, name):
    (folder / "link.yaml").symlink_to(outside := folder.parent / "diary.yaml")
    (folder / "up").symlink_to(folder.parent)
    name, window = name.format(outside=outside), Window(folder)
    assert window.send("file", "GET", {"name": name}).status_code == 400
    assert window.edit("save as", name=name.replace("diary", "new")).status_code == 400
    assert window.send("files", "GET").json["saved"] == ["fight.yaml"]
    for key in ("include", "roster"):
        shown = window.edit("text", text=f"{TEXT}{key}: {name}\n")
        assert shown.json["mistakes"] and "secret" not in shown.text.lower()
    assert names_in(folder.parent) == ["campaign", "diary.yaml"]


def test_an_included_file_cannot_include_one_outside(folder):
    (folder / "lib.yaml").write_text("include: ../diary.yaml")
    [mistake] = Window(folder).edit("text", text=f"{TEXT}include: lib.yaml").json["mistakes"]
    assert "outside this page's folder" in mistake["message"]


def test_edits_are_not_kept_through_a_link_that_leads_out(folder):
    (outside := folder.parent / "elsewhere").mkdir()
    (folder / ".worldwalker").symlink_to(outside)
    shown = Window(folder).more_orcs().json
    assert ("Orc x2" in shown["text"], bool(shown["trouble"]), names_in(outside)) == (True, True, [])


@pytest.mark.parametrize("address", ["upload", "party"])
def test_an_upload_has_the_limit_of_a_file(folder, address):
    reply = Window(folder).send(address, query={"upload": "big.yaml", "side": 0}, data=io.BytesIO(b"#" * 2_000_001))
    assert (reply.status_code, reply.json["error"]) == (400, "big.yaml is larger than 2 MB, which is the limit.")


def test_a_first_visit_shows_an_example_and_writes_nothing(tmp_path):
    window = Window(tmp_path.resolve())
    window.name = window.send("start", "GET").json["name"]
    assert (window.look()["has_fight"], window.file["is_new"], names_in(tmp_path)) == (True, True, [])


def test_the_file_changes_only_when_it_is_saved_and_keeps_its_line_ends(folder):
    (file := folder / "fight.yaml").write_bytes(before := TEXT.replace("\n", "\r\n").encode())
    window = Window(folder)
    assert (window.more_orcs().json["is_saved"], file.read_bytes()) == (False, before)
    assert (window.edit("save").json["is_saved"], file.read_bytes()) == (True, before.replace(b"Orc", b"Orc x2"))


def test_a_restart_loses_neither_the_edits_nor_the_way_back(folder):
    window = Window(folder)
    window.more_orcs(), window.more_orcs(), window.edit("undo")
    window = Window(folder)
    texts = [window.file["text"], *(window.edit(step).json["text"] for step in ("redo", "undo", "undo"))]
    assert texts == [TEXT.replace("Orc", foes) for foes in ("Orc x2", "Orc x3", "Orc x2", "Orc")]


def test_edits_that_an_earlier_version_kept_still_open(folder):
    kept = {"name": "fight.yaml", "text": TEXT + "distance: 9\n", "saved": TEXT, "undo": [TEXT], "redo": []}
    (folder / ".worldwalker").mkdir()
    (folder / ".worldwalker" / "500432c2bc56925d.json").write_text(json.dumps(kept))
    window = Window(folder)
    assert [window.file["text"], window.edit("undo").json["text"]] == [kept["text"], TEXT]


def test_a_file_that_changed_on_disk_is_not_saved_over(folder):
    window = Window(folder)
    window.more_orcs()
    (folder / "fight.yaml").write_text(theirs := TEXT + "distance: 9\n")
    assert (window.look()["has_changed_on_disk"], window.edit("save").status_code) == (True, 409)
    assert window.edit("save as", name="fight").status_code == 400
    assert window.edit("save as", name="mine").json["is_saved"]
    assert [(folder / name).read_text() for name in ("fight.yaml", "mine.yaml")] == [
        theirs,
        TEXT.replace("Orc", "Orc x2"),
    ]


def test_taking_the_file_on_disk_can_be_undone(folder):
    window = Window(folder)
    mine = window.more_orcs().json["text"]
    (folder / "fight.yaml").write_text(theirs := TEXT + "distance: 9\n")
    assert [window.edit(step).json["text"] for step in ("revert", "undo")] == [theirs, mine]


def test_without_edits_of_its_own_the_page_follows_the_disk(folder):
    window = Window(folder)
    window.more_orcs(), window.edit("save")
    (folder / "fight.yaml").write_text(TEXT + "distance: 9\n")
    assert (window.look()["written"]["distance"], window.file["is_saved"]) == ("9", True)


def test_an_edit_from_a_window_that_is_behind_is_turned_down(folder):
    first, second = Window(folder), Window(folder)
    first.more_orcs()
    assert second.edit("leave", side=1, row=0, name="Orc").status_code == 409
    assert second.look()["text"] == first.file["text"]


def test_a_port_in_use_gets_a_clear_message(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        result = run("serve", folder, "--port", port, "--no-browser")
    assert (result.exit_code, f"Port {port} is in use" in result.stderr) == (2, True)


@pytest.mark.parametrize(("words", "cause"), [(["fight.yaml"], "not a folder"), ([".", "--port", "x"], "--port")])
def test_what_cannot_be_served_is_refused(folder, monkeypatch, words, cause):
    monkeypatch.chdir(folder)
    result = run("serve", *words, "--no-browser")
    assert (result.exit_code, cause in result.stderr) == (2, True)
