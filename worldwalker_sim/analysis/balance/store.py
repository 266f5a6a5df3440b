"""Finished work, kept on disk so that a stopped run resumes.

An entry is one small file that starts with a checksum of its key and contents, and is renamed into place. So runs
can share a store without locks, and whatever a kill or a full disk leaves behind reads as missing.
"""

import hashlib
import json
import os
import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from worldwalker_sim.errors import reason

VARIABLE = "WORLDWALKER_STORE"
OFF = "none"
#: Everything that stands between a scenario and what is stored of it.
_DECIDING = ("dice", "engine", "scenario", "rulesets", "analysis/balance/cells.py")
_STALE_SECONDS = 30 * 24 * 3600


def fingerprint(root: Path) -> str:
    """A digest of the rules and data of the program that is installed at `root`."""
    digest = hashlib.sha256()
    files = [file for part in _DECIDING for file in (root / part, *(root / part).rglob("*"))]
    for name in sorted(file.relative_to(root).as_posix() for file in files if file.is_file()):
        if "__pycache__" not in name and "/." not in name:
            digest.update(name.encode() + b"\0" + (root / name).read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()


@cache
def program() -> str:
    """The fingerprint of this copy of the program."""
    return fingerprint(Path(__file__).parents[2])


def _default_folder() -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("worldwalker", appauthor=False) / "store"


class Store:
    """Small JSON values by key. A store that cannot be written costs only time: `trouble` then says why."""

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.root: Path | None = None
        self.trouble = ""
        try:
            chosen = os.fspath(folder or os.environ.get(VARIABLE) or _default_folder())
            self.root = None if chosen.lower() == OFF else Path(chosen).expanduser()
        except RuntimeError:
            self.trouble = "Finished work could not be kept, as there is no such home folder. Give --store a full path."
        self._edition = f"cells-{program()[:16]}-numpy{np.__version__}"
        self._has_dropped_stale = False

    def get(self, key: str) -> dict[str, Any] | None:
        if self.root is None:
            return None
        try:
            checksum, _, body = self._file(self.root, key).read_bytes().partition(b"\n")
        except OSError:
            return None
        return json.loads(body) if checksum == _checksum(key, body) else None

    def put(self, key: str, value: Mapping[str, Any]) -> None:
        if self.root is None:
            return
        file, body = self._file(self.root, key), json.dumps(value).encode()
        draft = file.with_name(f"{uuid.uuid4().hex}.part")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            draft.write_bytes(_checksum(key, body) + b"\n" + body)
            draft.replace(file)
        except OSError as error:
            self.trouble = f"Finished work could not be kept in {self.root}: {reason(error)}."
        finally:
            with suppress(OSError):
                draft.unlink(missing_ok=True)
        if not self._has_dropped_stale:
            self._has_dropped_stale = True
            self._drop_stale(self.root)

    def _file(self, root: Path, key: str) -> Path:
        return root / self._edition / f"{hashlib.sha256(key.encode()).hexdigest()[:40]}.cell"

    def _drop_stale(self, root: Path) -> None:
        """Drop the entries of other versions of the program, once none has been added for a month."""
        with suppress(OSError):
            for edition in root.glob("cells-*-numpy*"):
                if edition.name != self._edition and time.time() - edition.stat().st_mtime > _STALE_SECONDS:
                    for file in (*edition.glob("*.cell"), *edition.glob("*.part")):
                        file.unlink()
                    edition.rmdir()


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()
