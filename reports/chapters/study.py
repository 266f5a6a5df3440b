"""What the chapters share."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from worldwalker_sim.report import numbers

SCENARIOS = Path(__file__).parents[2] / "scenarios" / "balance-report"
Row = Mapping[str, Any]


@dataclass(frozen=True)
class Study:
    quick: bool = False
    workers: int | None = None

    def flags(self, fights: int) -> dict[str, Any]:
        return {"fights": max(200, fights // 25) if self.quick else fights, "workers": self.workers}


def scenario(name: str) -> Path:
    return SCENARIOS / f"{name}.yaml"


def figure(row: Row, key: str = "win") -> tuple[float, float, float]:
    return row[key], row[f"{key}_low"], row[f"{key}_high"]


def copied(row: Row, key: str, name: str) -> dict[str, float]:
    """A figure with its interval, under another name."""
    return dict(zip((name, f"{name}_low", f"{name}_high"), figure(row, key), strict=True))


def wins(row: Row) -> str:
    """Whole points are all that a sentence needs."""
    return numbers.percent(*figure(row), digits=0)
