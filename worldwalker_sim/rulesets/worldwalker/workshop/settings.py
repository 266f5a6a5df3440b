"""Altering a fight until it suits an option, as `data/settings.yaml` describes."""

from collections.abc import Mapping, Sequence
from typing import Any

from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.workshop import Setting
from worldwalker_sim.rulesets.worldwalker.reading.book import data_file
from worldwalker_sim.rulesets.worldwalker.reading.library import POWERS
from worldwalker_sim.rulesets.worldwalker.workshop.bench import Bench, Edits, fitted
from worldwalker_sim.rulesets.worldwalker.workshop.facts import facts
from worldwalker_sim.rulesets.worldwalker.workshop.steps import rated, stepped
from worldwalker_sim.scenario.names import match


class Stage:
    """A fight with some settings applied. Options with the same needs share one, and so share its fights."""

    def __init__(self, bench: Bench, phrases: tuple[str, ...] = ()) -> None:
        self.bench, self.phrases = bench, phrases
        self._facts = facts(bench)
        self._next: dict[str, Stage] = {}

    @property
    def name(self) -> str:
        return ", ".join(dict.fromkeys(self.phrases))

    @property
    def setting(self) -> Setting | None:
        """None if the fight is as it was."""
        return Setting(self.name, self.bench.scenario) if self.phrases else None

    def suited(self, needs: Sequence[str]) -> "Stage":
        """Raises `Refusal` where the fight cannot be altered so, as when it has three sides."""
        stage = self
        # In the file's order, so that the order of the needs changes nothing. A day copies all that came before it.
        for need in sorted(set(needs), key=lambda need: ("day" in _settings()[need], list(_settings()).index(need))):
            stage = stage._with(need)
        return stage

    def _with(self, need: str) -> "Stage":
        setting = _settings()[need]
        if self._facts & set(setting["unless"]):
            return self
        if need not in self._next:
            edits, note = fitted(self.bench.scenario, _edits(self.bench, setting))
            phrase = f"{setting['says']} ({note})" if note else setting["says"]
            self._next[need] = Stage(self.bench.changed(edits), (*self.phrases, phrase))
        return self._next[need]


def _settings() -> Mapping[str, Mapping[str, Any]]:
    found: Mapping[str, Mapping[str, Any]] = data_file("settings")["settings"]
    return found


def _edits(bench: Bench, setting: Mapping[str, Any]) -> Edits:
    scenario = bench.scenario
    edits: Edits = {(key,): value for key, value in setting.get("scenario", {}).items()}
    edits |= bench.edits(setting.get("me", {}))
    if "shield" in setting.get("me", {}) and bench.me.weapons[0].two_handed and setting["me"]["shield"] != "none":
        edits |= bench.edits({"weapon": "Sword"})
    edits |= bench.edits({trait: str(rated(bench.me, other)) for trait, other in setting.get("equal", {}).items()})
    if "lend" in setting:
        lent = [name for name in setting["lend"] if name not in [own.entry.name for own in bench.me.abilities]]
        edits |= bench.edits({"abilities": [*scenario.characters[bench.name].abilities, *lent]})
    for foe in bench.foes:
        edits |= bench.edits(setting.get("foes", {}), foe.name)
    if "surprised" in setting:
        mine = scenario.sides[bench.side]
        caught = [side for side in scenario.sides if (side == mine) == (setting["surprised"] == "me")]
        edits |= {("surprised",): caught, ("surprise_roll",): None}
    if "ally" in setting:
        edits |= _with_ally(bench, setting["ally"])
    if "hunted" in setting:
        for foe in bench.foes:
            edits |= bench.edits({"tactics.target": bench.allies[0].name}, foe.name)
    if "day" in setting:
        edits |= _as_day(bench, **setting["day"])
    return edits


def _groups(bench: Bench) -> list[tuple[tuple[str | int, ...], int, dict[str, int]]]:
    """Each list of combatants: its path, its side, and how many there are of each character."""
    found = {path: (side, group) for path, side, _, group in bench.scenario.draft.line_up()[1]}
    return [(path, side, {name: group[name]["count"] for name in group}) for path, (side, group) in found.items()]


def with_allies(bench: Bench, changed: Mapping[str, int]) -> Edits:
    """Its side with so many of each of these characters."""
    groups = ((path, counts | {**changed}) for path, side, counts in _groups(bench) if side == bench.side)
    return {path: {name: count for name, count in counts.items() if count} for path, counts in groups}


def _with_ally(bench: Bench, sheet: Mapping[str, Any]) -> Edits:
    """A comrade like the character, but without its abilities, and twice the foes for one who stood alone."""
    name = "Comrade"
    while match(name, bench.scenario.characters):
        name += " Too"
    own = bench.scenario.data["characters"][bench.name]
    edits: Edits = {("characters", name): {key: own[key] for key in own if key not in (*POWERS, "tactics")} | {**sheet}}
    for path, side, counts in _groups(bench):
        times = 1 if bench.allies else 2
        edits[path] = counts | {name: 1} if side == bench.side else {foe: times * n for foe, n in counts.items()}
    return edits


def _as_day(bench: Bench, fights: int, rest: str, weaker: int) -> Edits:
    scenario = bench.scenario
    if len(scenario.sides) > 2:
        raise Refusal("a day has only two sides")
    groups = {side: counts for _, side, counts in _groups(bench)}
    edits: Edits = {}
    for foe in bench.foes:
        edits |= stepped(Bench(scenario, foe.name), -weaker, to_the_end=True) or {}
    # A day's party is its first side.
    edits[("sides",)] = {scenario.sides[side]: groups[side] for side in (bench.side, 1 - bench.side)}
    edits[("day",)] = [{"rest": rest if number else "none"} for number in range(fights)]
    return edits
