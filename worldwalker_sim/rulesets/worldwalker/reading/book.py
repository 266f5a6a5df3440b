"""The data files, which are written just as a scenario would be."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import yaml

FOLDER = Path(__file__).parent.parent / "data"
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


@cache
def data_file(name: str) -> Mapping[str, Any]:
    """Shared by all callers, so never to be altered."""
    loaded: Mapping[str, Any] = yaml.load((FOLDER / f"{name}.yaml").read_text(encoding="utf-8"), _LOADER)
    return loaded


@cache
def characters() -> Mapping[str, Mapping[str, Any]]:
    return {**data_file("samples"), **data_file("bestiary")}
