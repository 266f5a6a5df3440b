import os

import platformdirs
import pytest
from balance_cases import GODS
from platformdirs import windows
from program import ROOT

from worldwalker_sim.analysis import store
from worldwalker_sim.api.balance import sweep


def test_the_guide_names_the_folder_used_on_windows(tmp_path, monkeypatch):
    monkeypatch.delenv(store.VARIABLE)
    monkeypatch.setattr(platformdirs, "PlatformDirs", windows.Windows)
    monkeypatch.setattr(windows, "get_win_folder", lambda name: str(tmp_path / name))
    inside = store.Store().root.relative_to(tmp_path / "CSIDL_LOCAL_APPDATA")
    folder = "\\".join(["%LOCALAPPDATA%", *inside.parts])
    assert f"`{folder}`" in (ROOT / "docs" / "designer.md").read_text(encoding="utf-8")


@pytest.mark.skipif(os.name == "nt", reason="Windows guesses any user's home folder.")
def test_a_missing_home_folder_costs_only_the_store():
    result = sweep(GODS, "Orc.attack=1", fights=10, workers=1, store="~nobody-of-this-name/store")
    assert len(result["rows"]) == 1
    assert any("no such home folder" in warning for warning in result["warnings"])
