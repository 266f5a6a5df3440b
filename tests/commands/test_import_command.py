import pytest
from program import refusal, run
from writing import written

from worldwalker_sim.cli.commands import files

POST = "Maren\nMelee: Good\n"


@pytest.mark.parametrize("name", ["tonight.yaml", "link.yaml"])
def test_no_file_is_overwritten(tmp_path, name):
    kept = written(tmp_path, "# a week of edits", "tonight.yaml")
    (tmp_path / "link.yaml").hardlink_to(kept)
    message = refusal("import", written(tmp_path, POST, "post.txt"), "--out", tmp_path / name)
    assert f"{name} already exists" in message
    assert (tmp_path / name).read_text() == "# a week of edits"


def test_nor_one_that_was_saved_during_the_pasting(tmp_path, monkeypatch):
    def paste(file):
        written(tmp_path, "# saved meanwhile")
        return "pasted text", POST

    monkeypatch.setattr(files, "_post", paste)
    assert run("import", "-", "--out", tmp_path / "fight.yaml").exit_code == 2
    assert (tmp_path / "fight.yaml").read_text() == "# saved meanwhile"
