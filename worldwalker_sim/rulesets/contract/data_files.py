"""The files in a game's `data` folder, which are written just as a scenario would be."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def data_path(game: str, name: str) -> Path:
    """`game` is as written after `ruleset:`."""
    return Path(__file__).parent.parent / game.replace("-", "_") / "data" / name


@cache
def data_file(game: str, name: str) -> Mapping[str, Any]:
    """Shared by all callers, so never to be altered."""
    loaded: Mapping[str, Any] = yaml.load(data_path(game, f"{name}.yaml").read_text(encoding="utf-8"), _LOADER)
    return loaded
