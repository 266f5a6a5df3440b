"""A file's name as a user types it."""

import os
from pathlib import Path


def user_path(name: str | os.PathLike[str]) -> Path:
    """With `~` for the home folder. `Path.expanduser` would raise on a name such as `~draft.json`."""
    return Path(os.path.expanduser(name))  # noqa: PTH111
