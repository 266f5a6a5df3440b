"""Whose play is to be improved, and the ways to measure some tactics for them."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import product
from typing import Any

from worldwalker_sim.analysis import intervals
from worldwalker_sim.analysis.effort import Effort
from worldwalker_sim.analysis.rehearsal import rehearsed
from worldwalker_sim.engine.batch import Rows
from worldwalker_sim.engine.game import EFFECTS, Game, Step
from worldwalker_sim.engine.plans import only
from worldwalker_sim.engine.play import play
from worldwalker_sim.engine.pool import GameFactory, Pool
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.best_play import Changes
from worldwalker_sim.rulesets.contract.ruleset import ruleset_of
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import find, listed

MOST_FIGHTS = 10_000_000
_FIGHTS_TO_SEE_WHAT_IS_BOUGHT = 2_000


class SolveQuestion:
    def __init__(
        self, scenario: Scenario, name: str | None, effects: Sequence[str], both: bool, effort: Effort, pool: Pool
    ) -> None:
        best_play = ruleset_of(scenario).best_play
        if best_play is None:
            raise Refusal(
                f"{scenario.ruleset.title} has no Effect Points to spend, so there is nothing to solve. "
                "`worldwalker compare strategies` ranks its tactics."
            )
        self.best_play, self.both, self.effort, self.pool = best_play, both, effort, pool
        self.name, self.members = _members_named(scenario, name)
        self.characters = list(dict.fromkeys(scenario.members[index].character for index in self.members))
        self.side = scenario.members[self.members[0]].side
        self.foes = [index for index, member in enumerate(scenario.members) if member.side != self.side]
        self.is_duel = len(scenario.members) == 2 and not scenario.day
        self.menu = best_play.menu(scenario, effects)
        #: None unless the user chose the menu. A search is then free to buy anything.
        self.chosen_menu = self.menu if effects else None
        if self.fights(1) > MOST_FIGHTS:
            raise Refusal(f"`solve` plays at most {MOST_FIGHTS:,} fights for each of its figures. Ask for fewer.")
        [self.scenario] = rehearsed([scenario], effort.engine, effort.workers)

    @property
    def foe(self) -> str:
        if len(self.foes) == 1:
            return self.scenario.members[self.foes[0]].name
        return " and ".join(side for place, side in enumerate(self.scenario.sides) if place != self.side)

    @property
    def foes_answer_a_card(self) -> bool:
        return not (self.both or self.also_reached()) and any(knob.side != self.side for knob in self.scenario.knobs)

    def fights(self, usual: int) -> int:
        """For each simulated figure."""
        if self.effort.precision is not None:
            return intervals.fights_for(self.effort.precision / 100)
        return self.effort.fights or usual

    def widen_menu(self) -> bool:
        """Add whatever the stated tactics buy. Says whether there was anything to add."""
        counts = play(self.scenario.game(), 0, 0, _FIGHTS_TO_SEE_WHAT_IS_BOUGHT).counts
        bought = {key[1] for key, points in counts.items() if key[0] == EFFECTS and points[self.members].any()}
        before, every = self.menu, self.best_play.menu(self.scenario, ["all"])
        self.menu = tuple(effect for effect in every if effect in bought or effect in before)
        return self.menu != before

    def factory(self, own: Changes, foes: Changes | None = None) -> GameFactory:
        """Those with no changes play as they rehearsed, and do not answer the others' changes."""
        changes = dict.fromkeys(self.members, own) | dict.fromkeys(self.foes, foes or {})
        changes = {index: change for index, change in changes.items() if change}
        return partial(self.best_play.game, self.making_room(changes), changes)

    def making_room(self, changes: Mapping[int, Changes]) -> Scenario:
        """The scenario in which a side with changes keeps to its likeliest plan, less what they override."""
        if not ((found := self.scenario.rehearsal) and found.mixtures):
            return self.scenario
        mixtures = list(found.mixtures)
        for index, change in changes.items():
            member, overridden = self.scenario.members[index], partial(self.best_play.overrides, change)
            plan = mixtures[member.side][0][0]
            mixtures[member.side] = only(plan - {e for e in plan if e[0] == member.character and overridden(e[1])})
        return self.scenario.following(found._replace(mixtures=tuple(mixtures)))

    def as_saved(self, own: Changes) -> GameFactory:
        """The fight that a saved card gives, in which the foes have rehearsed against it."""
        if not (own and self.scenario.knobs) or self.also_reached():
            return self.factory(own)
        return rehearsed([self._with_card(own)], self.effort.engine, self.effort.workers)[0].game

    def kept_from_rehearsal(self, changes: Changes) -> dict[str, dict[str, Any]]:
        """By character, the keys that a card needs besides these changes, since it does not rehearse."""
        plans = self.making_room(dict.fromkeys(self.members, changes)).game().plans
        found = plans.as_tactics(self.side, plans.mixtures[self.side][0][0]) if plans.mixtures and changes else {}
        return {name: keys for name, keys in found.items() if name in self.characters}

    def _with_card(self, changes: Changes) -> Scenario:
        kept, rehearsing = self.kept_from_rehearsal(changes), {knob.character for knob in self.scenario.knobs}
        edits: dict[Any, Any] = {}
        for name in self.characters if changes else ():
            keys = {**kept.get(name, {}), **changes, **({"rehearse": False} if name in rehearsing else {})}
            for key, value in keys.items():
                inner = value.items() if isinstance(value, dict) else [(None, value)]
                edits |= {("characters", name, "tactics", key, *filter(None, [at])): each for at, each in inner}
        return self.scenario.changed(edits)

    def wounded_openings(self, game: Game) -> list[Step]:
        """A way to start a duel for each pair of wounds: its own, and then the foe's."""

        def opening(own: int, foes: int, rows: Rows) -> None:
            self.best_play.wound(game, rows.who(self.members[0]), own)
            self.best_play.wound(game, rows.who(self.foes[0]), foes)

        levels = range(len(self.best_play.wounds))
        return [partial(opening, own, foes) for own, foes in product(levels, levels)]

    def written(self, changes: Changes) -> Mapping[str, Mapping[str, Any]]:
        """What `--with` needs under `characters` to make these changes."""
        sheets = self._with_card(changes).stated["characters"]
        return {name: {"tactics": sheets[name].get("tactics") or "sensible"} for name in self.characters}

    def also_reached(self) -> list[str]:
        """Other combatants whose tactics such a file would change too: copies, and those who inherit them."""
        draft = self.scenario.draft
        resolver = draft.resolver(self.scenario.problems())
        descendants = [descendant for name in self.characters for descendant in resolver.descendants(name)]
        sharing = self.characters + [
            h for h in descendants if not isinstance(own := draft.own[h], Mapping) or "tactics" not in own
        ]
        members = enumerate(self.scenario.members)
        return [member.name for index, member in members if index not in self.members and member.character in sharing]


def _members_named(scenario: Scenario, name: str | None) -> tuple[str, list[int]]:
    """A combatant, a character or a side, under its proper name. By default it is the first character."""
    groups: dict[str, list[int]] = {}
    for kind in ("name", "character", "side"):
        found: dict[str, list[int]] = {}
        for index, member in enumerate(scenario.members):
            key = scenario.sides[member.side] if kind == "side" else getattr(member, kind)
            found.setdefault(key, []).append(index)
        groups = found | groups
    name = scenario.members[0].character if name is None else find(name, groups, "character or side in this fight")
    if len({scenario.members[index].side for index in groups[name]}) > 1:
        choices = listed([scenario.members[index].name for index in groups[name]])
        raise Refusal(f"{name} fights on more than one side. Give --for a side, or one of {choices}.")
    return name, groups[name]
