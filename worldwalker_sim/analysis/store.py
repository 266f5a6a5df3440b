"""Finished work, kept on disk so that a stopped run resumes."""

import hashlib
import json
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from worldwalker_sim.engine.entries import OFF, file_name, program, read_entry, user_folder, write_entry
from worldwalker_sim.errors import reason
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.outline import SECTIONS

VARIABLE = "WORLDWALKER_STORE"
#: The keys of a scenario that no fight reads.
UNPLAYED = ("title", "notes", *SECTIONS)
_STALE_SECONDS = 30 * 24 * 3600


def digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value, default=repr).encode()).hexdigest()


def scenario_key(scenario: Scenario) -> str:
    """Equal for scenarios in which everything that decides a fight is."""
    return digest({key: value for key, value in scenario.stated.items() if key not in UNPLAYED})


class Store:
    """Small JSON values by key. A store that cannot be written costs only time: `trouble` then says why."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.root: Path | None = None
        self.trouble = ""
        try:
            chosen = os.fspath(folder or os.environ.get(VARIABLE) or user_folder("store"))
            self.root = None if chosen.lower() == OFF else Path(chosen).expanduser()
        except RuntimeError:
            self.trouble = "Finished work could not be kept, as there is no such home folder. Give --store a full path."
        self._edition = f"cells-{program()[:16]}-numpy{np.__version__}"
        self._has_dropped_stale = False

    def get(self, key: str) -> dict[str, Any] | None:
        body = self.root and read_entry(self._file(self.root, key), key)
        return json.loads(body) if body else None

    def put(self, key: str, value: Mapping[str, Any]) -> None:
        if self.root is None:
            return
        try:
            write_entry(self._file(self.root, key), key, json.dumps(value).encode())
        except OSError as error:
            self.trouble = f"Finished work could not be kept in {self.root}: {reason(error)}."
        if not self._has_dropped_stale:
            self._has_dropped_stale = True
            self._drop_stale(self.root)

    def _file(self, root: Path, key: str) -> Path:
        return root / self._edition / f"{file_name(key)}.cell"

    def _drop_stale(self, root: Path) -> None:
        """Drop the entries of other versions of the program, once none has been added for a month."""
        with suppress(OSError):
            for edition in root.glob("cells-*-numpy*"):
                if edition.name != self._edition and time.time() - edition.stat().st_mtime > _STALE_SECONDS:
                    for file in (*edition.glob("*.cell"), *edition.glob("*.part")):
                        file.unlink()
                    edition.rmdir()
