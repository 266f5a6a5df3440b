"""What errata change, and so which figures they were aimed at."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import NamedTuple

from worldwalker_sim.analysis.balance.audit.chapters import key_of
from worldwalker_sim.analysis.balance.audit.figures import BUILDS, PACE, AuditFigure
from worldwalker_sim.analysis.balance.baseline import Baseline
from worldwalker_sim.analysis.balance.compare import RULES, kind_named
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import fold


class NamedOption(NamedTuple):
    kind: str
    name: str

    def is_in(self, figure: AuditFigure) -> bool:
        """`Flak Vest + Steel Helmet` is two pieces."""
        parts = (_without_its_tier(part) for name in figure.names for part in (name, *name.split(" + ")))
        is_of_its_kind = figure.chapter in (self.kind, BUILDS) or (
            figure.chapter == PACE and figure.names[0] == key_of(self.kind)
        )
        return is_of_its_kind and _without_its_tier(self.name) in parts


def _without_its_tier(option: str) -> str:
    return fold(option.partition(" (")[0])


def changed_paths(before: Baseline, after: Baseline) -> dict[tuple[str, ...], object]:
    """Each value that differs, by its path."""
    return dict(_differences(_stated(before), _stated(after), ()))


def _stated(baseline: Baseline) -> dict[str, object]:
    """A built-in member of the panel is written only in its own fight."""
    sheets = {name: sheet for fight in baseline.fights for name, sheet in fight.stated["characters"].items()}
    return baseline.scenario.stated | {"characters": baseline.scenario.stated["characters"] | sheets}


def _differences(old: object, new: object, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], object]]:
    if isinstance(new, Mapping) and new and isinstance(old, Mapping | None):
        for key, value in new.items():
            yield from _differences((old or {}).get(key), value, (*path, str(key)))
    elif old != new:
        yield path, new


def named_by(before: Baseline, after: Baseline) -> list[NamedOption]:
    """The options that the errata change or add, by their proper names."""
    found = []
    for what, name, *_ in ((*path[path[0] == "changes" :], "", "") for path in changed_paths(before, after)):
        if name and (kind := kind_named(after.scenario, what)) and kind != RULES:
            with suppress(Refusal):
                name = after.options.of_kind(kind, after.fights[0], after.character, [name])[0].name
            found.append(NamedOption(kind, name))
    return list(dict.fromkeys(found))
