"""Writing a file whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterable
from pathlib import Path

from worldwalker_sim.errors import Refusal, reason
from worldwalker_sim.scenario import overwriting
from worldwalker_sim.user_paths import user_path


def check_writable(path: str | os.PathLike[str]) -> None:
    """Refuse a path that cannot be written, before a long run rather than after it."""
    target = user_path(path)
    if os.path.isdir(target):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        raise Refusal(f"Cannot write {path}: it is a folder. Give the name of a file.")
    if not os.path.isdir(target.parent):  # noqa: PTH112
        raise Refusal(f"Cannot write {path}: there is no folder {target.parent}.")
    if not os.access(target if os.access(target, os.F_OK) else target.parent, os.W_OK):
        raise Refusal(f"Cannot write {path}: permission denied.")


def check_new(path: str | os.PathLike[str]) -> None:
    """Refuse, besides, the name of a file that exists."""
    check_writable(path)
    if os.path.isfile(user_path(path)):  # noqa: PTH113
        raise Refusal(f"{path} already exists. Choose another name, or delete it first.")


def check_yaml_path(path: str | os.PathLike[str], inputs: Iterable[Path]) -> None:
    """For `--save`, which must not name a file that the command reads."""
    if user_path(path).suffix.lower() not in (".yaml", ".yml"):
        raise Refusal(f"This is saved as YAML. Give --save a name that ends in .yaml, not {path}.")
    check_writable(path)
    overwriting.check(path, inputs)


def write_whole(path: str | os.PathLike[str], content: str | bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves what was there before."""
    check_writable(path)
    data = content.encode() if isinstance(content, str) else content
    target = user_path(path)
    try:
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # a pipe or a device must not be swapped for a file
        else:
            _swap_in(target.resolve(), data)
    except OSError as error:
        raise Refusal(f"Cannot write {path}: {reason(error)}.") from error


def _swap_in(target: Path, data: bytes) -> None:
    draft = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
