"""Rows that were played in different settings, in groups, since only those of one setting can be ranked."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from worldwalker_sim.analysis.balance.cells import Cell
from worldwalker_sim.report.chart_specs import Estimate
from worldwalker_sim.scenario.names import capitalized, listed

T = TypeVar("T")

AS_IT_STANDS = "In the fight as it stands"
IN_OTHERS = "In other settings (not ranked)"


@dataclass(frozen=True)
class SettingGroup(Generic[T]):
    #: "" is the fight as it stands. With None the rows have various ones, and are in alphabetical order.
    setting: str | None
    rows: Sequence[T]

    @property
    def heading(self) -> str:
        return IN_OTHERS if self.setting is None else capitalized(self.setting) or AS_IT_STANDS


def setting_groups(
    rows: Sequence[T],
    name: Callable[[T], str],
    setting: Callable[[T], str],
    fights: Callable[[T], Hashable] | None = None,
    least: int = 2,
) -> list[SettingGroup[T]]:
    """The fight as it stands, then each setting that at `least` so many share, from the commonest, then the rest.

    `fights` tells apart settings that have one name.
    """
    alike: dict[Hashable, list[T]] = {}
    for row in rows:
        alike.setdefault((fights or setting)(row), []).append(row)
    groups, rest = list[SettingGroup[T]](), list[T]()
    for each in sorted(alike.values(), key=lambda each: (bool(setting(each[0])), -len(each))):
        if len(each) >= least or not (groups or setting(each[0])):
            groups.append(SettingGroup(setting(each[0]), each))
        else:
            rest += each
    return groups + [SettingGroup(None, sorted(rest, key=lambda row: name(row).casefold()))] * bool(rest)


def only_against(fights: Sequence[Cell], panel: Sequence[str]) -> str:
    """For an option that applies against only some of the panel."""
    if not 0 < len(fights) < len(panel):
        return ""
    names = [name for name in panel if any(name in cell.scenario.sides for cell in fights)]
    return f"against only {listed(names) if len(names) == len(fights) else f'{len(fights)} of the {len(panel)}'}"


def with_opponents(setting: str, fights: Sequence[Cell], panel: Sequence[str]) -> str:
    return ", ".join(filter(None, [setting, only_against(fights, panel)]))


def by_setting(rows: Sequence[Estimate], settings: Sequence[str]) -> list[Estimate]:
    if not any(settings):
        return list(rows)
    groups = setting_groups(list(zip(rows, settings, strict=True)), lambda row: row[0].label, lambda row: row[1])
    return [
        replace(row, heading=group.heading * (len(rows) > 1), note=setting if group.setting is None else row.note)
        for group in groups
        for row, setting in group.rows
    ]
