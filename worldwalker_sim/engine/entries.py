"""Work that is kept on disk, by this edition of the program alone.

An entry is one file that starts with a checksum of its key and contents, and is renamed into place. So programs can
share a folder without locks, and whatever a kill or a full disk leaves behind reads as missing.
"""

import hashlib
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path

#: Everything that stands between a scenario and what is kept of it.
_DECIDING = (
    "dice",
    "engine",
    "scenario",
    "rulesets",
    "analysis/balance/cells.py",
    "analysis/racing.py",
    "analysis/rehearsal",
)
OFF = "none"
"""In place of a folder."""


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
    return fingerprint(Path(__file__).parents[1])


def user_folder(name: str) -> Path:
    from platformdirs import user_cache_path

    return user_cache_path("worldwalker", appauthor=False) / name


def file_name(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()[:40]


def read_entry(file: Path, key: str) -> bytes | None:
    try:
        checksum, _, body = file.read_bytes().partition(b"\n")
    except OSError:
        return None
    return body if checksum == _checksum(key, body) else None


def write_entry(file: Path, key: str, body: bytes) -> None:
    draft = file.with_name(f"{uuid.uuid4().hex}.part")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(_checksum(key, body) + b"\n" + body)
        draft.replace(file)
    finally:
        with suppress(OSError):
            draft.unlink(missing_ok=True)


def _checksum(key: str, body: bytes) -> bytes:
    return hashlib.sha256(key.encode() + body).hexdigest().encode()
