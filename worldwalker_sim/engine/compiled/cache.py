"""Compiled programs on disk. A cache that cannot be read or written costs only time."""

import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from worldwalker_sim.engine import entries
from worldwalker_sim.engine.compiled.machine_code import processor
from worldwalker_sim.user_paths import user_path

VARIABLE = "WORLDWALKER_CACHE"
MOST_BYTES = 300_000_000
_OURS = re.compile(r"[0-9a-f]{40}\.program|[0-9a-f]{32}\.part")


def _folder() -> Path | None:
    chosen = os.environ.get(VARIABLE, "")
    return None if chosen.lower() == entries.OFF else user_path(chosen) if chosen else entries.user_folder("compiled")


def _entry(folder: Path, key: str) -> tuple[Path, str]:
    key = f"{entries.program()} {processor()} {key}"
    return folder / f"{entries.file_name(key)}.program", key


def read(key: str) -> bytes | None:
    with suppress(OSError):
        if (folder := _folder()) and _is_ones_own((entry := _entry(folder, key))[0]):
            with suppress(OSError):
                entry[0].touch()
            return entries.read_entry(*entry)
    return None


def _is_ones_own(file: Path) -> bool:
    """An entry is code, so one that another user could have written is never run."""
    found = file.stat()
    return os.name != "posix" or (found.st_uid == os.geteuid() and not found.st_mode & stat.S_IWOTH)


def write(key: str, body: bytes) -> None:
    with suppress(OSError):
        if folder := _folder():
            entry = _entry(folder, key)
            entries.write_entry(*entry, body)
            entry[0].chmod(stat.S_IRUSR | stat.S_IWUSR)
            _drop_the_least_used(folder)


def _drop_the_least_used(folder: Path) -> None:
    files = [(file.stat(), file) for file in folder.iterdir() if _OURS.fullmatch(file.name)]
    room = MOST_BYTES
    for found, file in sorted(files, key=lambda each: -each[0].st_mtime):
        if (room := room - found.st_size) < 0:
            file.unlink()
