"""Altering a fight until it suits an option, as `data/settings.yaml` describes."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

from worldwalker_sim.engine.batch import Batch, Chance
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.data_files import data_file
from worldwalker_sim.rulesets.contract.options import Setting
from worldwalker_sim.scenario.names import match
from worldwalker_sim.scenario.sides import Group
from worldwalker_sim.scenario.tree import value_at
from ..game import WorldwalkerGame
from ..reading.battle import read_battle
from ..reading.library import POWERS
from ..rules.context import Context
from .facts import facts
from .steps import rated, stepped
from .view import Edits, View, fitted


class Variant:
    """A fight with some settings applied. Options with the same needs share one, and so share its fights."""

    def __init__(self, view: View, phrases: Mapping[str, Edits] | None = None) -> None:
        self.view = view
        #: What was altered, in words, each with its edits.
        self.phrases = phrases or {}
        self._next: dict[str, Variant] = {}

    @property
    def name(self) -> str:
        return ", ".join(self.phrases)

    @property
    def setting(self) -> Setting | None:
        """None if the fight is as it was."""
        return Setting(self.name, self.view.scenario) if self.phrases else None

    @cached_property
    def opening(self) -> Context:
        """One fight before any dice are rolled, of which a condition can be asked."""
        fight = WorldwalkerGame(read_battle(self.view.scenario))
        return fight.context(Batch(fight.columns, 1, Chance(len(fight.members))).rows())

    @cached_property
    def _facts(self) -> set[str]:
        return facts(self.view)

    def has(self, need: str) -> bool:
        return bool(self._facts & set(_settings()[need]["unless"]))

    def suited(self, needs: Sequence[str]) -> "Variant":
        """Raises `Refusal` where the fight cannot be altered so, as when it has three sides."""
        variant = self
        # In the file's order, so that the order of the needs changes nothing. A day copies all that came before it.
        for need in sorted(set(needs), key=lambda need: (is_day(need), list(_settings()).index(need))):
            variant = variant._with(need)
        return variant

    def altered(self, phrase: str, edits: Edits) -> "Variant":
        key = repr((phrase, edits))
        if key not in self._next:
            standing = {said: old for said, old in self.phrases.items() if not _is_undone(old, edits)}
            self._next[key] = Variant(self.view.changed(edits), standing | {phrase: edits})
        return self._next[key]

    def _with(self, need: str) -> "Variant":
        if self.has(need):
            return self
        if need not in self._next:
            setting = _settings()[need]
            edits, note = fitted(self.view.scenario, _edits(self.view, setting))
            self._next[need] = self.altered(f"{setting['says']} ({note})" if note else setting["says"], edits)
        return self._next[need]


def _is_undone(old: Edits, new: Edits) -> bool:
    """A list, as of abilities, is only ever added to."""
    return all(path in new and not isinstance(value, list) for path, value in old.items())


def is_setting(need: str) -> bool:
    return need in _settings()


def is_day(need: str) -> bool:
    return "day" in _settings()[need]


def compatible(needs: Iterable[str]) -> list[str]:
    """Without any that would undo an earlier one, as a foe who stuns would undo a foe who topples."""
    kept, written = [], set[tuple[str, str]]()
    for need in needs:
        setting = _settings()[need]
        keys = {(part, key) for part in ("me", "foes", "scenario") for key in setting.get(part, ()) if key != "tactics"}
        keys |= {(part, "") for part in ("day", "surprised") if part in setting}
        if written.isdisjoint(keys):
            kept.append(need)
            written |= keys
    return kept


def _settings() -> Mapping[str, Mapping[str, Any]]:
    found: Mapping[str, Mapping[str, Any]] = data_file("worldwalker", "settings")["settings"]
    return found


def _edits(view: View, setting: Mapping[str, Any]) -> Edits:
    scenario = view.scenario
    edits: Edits = {(key,): value for key, value in setting.get("scenario", {}).items()}
    edits |= view.edits(setting.get("me", {}))
    if "shield" in setting.get("me", {}) and view.me.weapons[0].two_handed and setting["me"]["shield"] != "none":
        edits |= view.edits({"weapon": "Sword"})
    edits |= view.edits({trait: str(rated(view.me, other)) for trait, other in setting.get("equal", {}).items()})
    if "lend" in setting:
        lent = [name for name in setting["lend"] if name not in [own.entry.name for own in view.me.abilities]]
        edits |= view.edits({"abilities": [*scenario.characters[view.name].abilities, *lent]})
    for foe in view.foes:
        edits |= view.edits(setting.get("foes", {}), foe.name)
        if "hunted" in setting:
            edits |= view.edits({"tactics.target": view.allies[0].name}, foe.name)
    if "surprised" in setting:
        mine = scenario.sides[view.side]
        caught = [side for side in scenario.sides if (side == mine) == (setting["surprised"] == "me")]
        edits |= {("surprised",): caught, ("surprise_roll",): setting.get("rolled")}
    if "ally" in setting:
        edits |= with_comrades(view, setting["ally"])
    if "day" in setting:
        edits |= _as_day(view, **setting["day"])
    return edits


def _groups(view: View) -> list[tuple[tuple[str | int, ...], int, dict[str, int]]]:
    """Each list of combatants: its path, its side, and how many there are of each character."""
    found = {path: (side, group) for path, side, _, group in view.scenario.draft.line_up()[1]}
    return [(path, side, {name: group[name]["count"] for name in group}) for path, (side, group) in found.items()]


def _recounted(view: View, path: tuple[str | int, ...], counts: Mapping[str, int]) -> dict[str, Any]:
    """A list of combatants with other numbers of them, who arrive when they did."""
    before = value_at(view.scenario.draft.written, path) or {}
    rounds = {
        name: {key: each for key, each in group.items() if Group.key_for(key) in ("arrives", "leaves")}
        for name, group in before.items()
    }
    return {name: {"count": n, **rounds.get(name, {})} for name, n in counts.items() if n}


def with_allies(view: View, changed: Mapping[str, int]) -> Edits:
    """Its side with so many of each of these characters."""
    groups = ((path, counts | {**changed}) for path, side, counts in _groups(view) if side == view.side)
    return {path: _recounted(view, path, counts) for path, counts in groups}


def with_comrades(view: View, sheet: Mapping[str, Any], count: int = 1, times: int = 0) -> Edits:
    """Comrades like the character, but without its abilities. One who stood alone gets as many `times` the foes."""
    name = "Comrade"
    while match(name, view.scenario.characters):
        name += " Too"
    own = view.scenario.stated["characters"][view.name]
    comrade = {key: own[key] for key in own if key not in (*POWERS, "tactics")} | {**sheet}
    edits: Edits = {("characters", name): comrade} if count else {}
    times = times or (1 if view.allies else 1 + count)
    for path, side, counts in _groups(view):
        if side != view.side:
            edits[path] = _recounted(view, path, {foe: times * n for foe, n in counts.items()})
        elif count:
            edits[path] = _recounted(view, path, counts | {name: count})
    return edits


def _as_day(view: View, fights: int, rest: str, weaker: int) -> Edits:
    scenario = view.scenario
    if len(scenario.sides) > 2:
        raise Refusal("a day has only two sides")
    groups = {side: _recounted(view, path, counts) for path, side, counts in _groups(view)}
    edits: Edits = {}
    for foe in view.foes:
        edits |= stepped(view.of(foe.name), -weaker, to_the_end=True) or {}
    # A day's party is its first side.
    edits[("sides",)] = {scenario.sides[side]: groups[side] for side in (view.side, 1 - view.side)}
    edits[("day",)] = [{"rest": rest if number else "none"} for number in range(fights)]
    return edits
