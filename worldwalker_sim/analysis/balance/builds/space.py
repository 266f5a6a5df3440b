"""The builds that a budget allows, and which of them are one change apart."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, combinations, compress, islice, permutations, product
from operator import contains
from typing import Any, NamedTuple

from worldwalker_sim.analysis.balance.builds.budget import BuildBudget, own_gear, stray_abilities, stray_spares
from worldwalker_sim.errors import Refusal
from worldwalker_sim.rulesets.contract.builds import NONE, Makeup, Piece
from worldwalker_sim.scenario.based_on import NO_BASE
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import listed
from worldwalker_sim.scenario.shapes import is_list, shape_at
from worldwalker_sim.scenario.writing import with_numbers

#: One ability, or some that go together.
Package = tuple[str, ...]


class Build(NamedTuple):
    """In the order of the budget's traits and gear. Abilities are sorted."""

    levels: tuple[int, ...]
    gear: tuple[str, ...]
    abilities: tuple[str, ...] = ()

    def having(self, abilities: Iterable[str]) -> "Build":
        return self._replace(abilities=tuple(sorted(set(abilities))))


class BuildSpace:
    def __init__(self, scenario: Scenario, character: str, budget: BuildBudget) -> None:
        self.scenario, self.character, self.budget = scenario, character, budget
        self.traits = [each.key for each in budget.traits]
        self.most = budget.most_abilities or 0
        self.own_gear = own_gear(budget.builder)
        self._pieces = {key: {each.name: each for each in (own, *every)} for key, own, every in self._slots()}
        self.gear = {key: _unlike(pieces, self.own_gear[key]) for key, pieces in budget.gear.items()}
        #: The keys at which a build may have another piece than the sheet's.
        self.free_gear = [key for key, names in self.gear.items() if names != [self.own_gear[key].name]]
        #: It keeps the weapons that it has besides the one in hand, unless the budget forbids any of them.
        self.spares = () if stray_spares(budget) else budget.builder.makeup((), ()).spares
        self._requires = {talent.name: talent.requires for talent in budget.talents}
        self._lows, self._highs = ([bound(each.words) for each in budget.traits] for bound in (min, max))
        #: Those of the budget's points that can be spent.
        self.points = min(budget.points, sum(self._highs))
        self._sheets: dict[Build, dict[str, Any] | None] = {}
        self._unusable: dict[Build, Sequence[str]] = {}

    def _slots(self) -> Iterator[tuple[str, Piece, Sequence[Piece]]]:
        every = self.budget.builder.gear()
        return ((key, own, every[key]) for key, own in self.own_gear.items())

    @cached_property
    def packages(self) -> list[Package]:
        """Each ability that the budget has room for, with all that it requires."""
        found = (self.with_required([name]) for name in self._requires)
        return [each for each in found if len(each) <= self.most and set(each) <= self._requires.keys()]

    def with_required(self, abilities: Iterable[str]) -> Package:
        names = list(dict.fromkeys(abilities))
        for name in names:
            names += [other for other in self._requires.get(name, ()) if other not in names]
        return tuple(names)

    def without(self, build: Build, ability: str) -> Build:
        """Those that require it go too."""
        return build.having(name for name in build.abilities if ability not in self.with_required([name]))

    def piece(self, build: Build, key: str) -> Piece:
        return self._pieces[key][build.gear[list(self.gear).index(key)]]

    def weapon(self, build: Build) -> Piece:
        return self.piece(build, next(iter(self.gear)))

    def sheet(self, build: Build) -> dict[str, Any] | None:
        """As `characters` takes it; or None if the rules refuse it. It need not keep to the budget."""
        if build not in self._sheets:
            self._sheets[build] = None
            builder, home = self.budget.builder, ("characters", self.character)
            keys = self.scenario.written(home) | builder.keys(self._makeup(build), self.budget.among)
            sheet = {key: value for key, value in keys.items() if value is not None}
            try:
                self._unusable[build] = builder.unusable(self.scenario.changed({home: sheet}))
                self._sheets[build] = sheet
            except Refusal:
                pass
        return self._sheets[build]

    def sheet_alone(self, build: Build) -> dict[str, Any]:
        """One that means the same in the scenario, even if a built-in, a roster or another file has that name."""
        home, form = ("characters", self.character), self.scenario.ruleset.character_form
        sheet: dict[str, Any] = with_numbers(
            self.scenario.changed({home: self.sheet(build)}).stated["characters"][self.character]
        )
        # An entry is laid over a roster's row key by key, so a list that is now empty must say so.
        emptied: dict[str, Any] = {
            key: [] for key in self.scenario.written(home) if key not in sheet and is_list(shape_at(form, key))
        }
        return ({"based_on": NO_BASE} if self.character in self.scenario.draft.library else {}) | sheet | emptied

    def in_words(self, build: Build) -> tuple[list[str], list[str]]:
        """Its free traits, the highest first, and its free gear."""
        ranked = sorted(zip(self.budget.traits, build.levels, strict=True), key=lambda each: -each[1])
        gear = (piece_in_words(key, name) for key, name in zip(self.gear, build.gear, strict=True))
        is_told = (key in self.free_gear and name != NONE for key, name in zip(self.gear, build.gear, strict=True))
        return [f"{key.capitalize()} {words[level]}" for (key, words), level in ranked], list(compress(gear, is_told))

    def described(self, build: Build) -> str:
        traits, gear = self.in_words(build)
        lacks = ["no abilities"] * bool(self.most) + [f"no {key}" for key in self.free_gear]
        said = "; ".join(", ".join(words) for words in (build.abilities, gear, traits) if words)
        return said or ", ".join(lacks) or "the sheet as it is"

    def _makeup(self, build: Build) -> Makeup:
        gear = {key: piece for key in self.gear if (piece := self.piece(build, key)) != self.own_gear[key]}
        abilities = None if self.budget.most_abilities is None else build.abilities
        return Makeup(dict(zip(self.traits, build.levels, strict=True)), gear, abilities, self.spares)

    def fits(self, build: Build) -> bool:
        """Whether it keeps to the budget and the rules, and can use all its abilities."""
        if len(build.levels) != len(self.traits) or not all(map(contains, self.gear.values(), build.gear)):
            return False
        levels = zip(self._lows, build.levels, self._highs, strict=True)
        if sum(build.levels) > self.points or not all(low <= level <= high for low, level, high in levels):
            return False
        if len(build.abilities) > self.most or not set(build.abilities) <= self._requires.keys():
            return False
        if sum(self.piece(build, key).hands for key in self.gear) > 2 or self.sheet(build) is None:
            return False
        return set(build.abilities).isdisjoint(self._unusable[build])

    def start(self) -> Build:
        """The sheet's own traits and gear, as near as the budget allows."""
        if empty := [key for key, names in self.gear.items() if not names]:
            raise Refusal(f"No build fits this budget: its `without` leaves no {empty[0]} to choose.")
        if (
            self.budget.most_abilities is None
            and "from_" not in self.budget.form.model_fields_set
            and (banned := stray_abilities(self.budget))
        ):
            cause = f"{self.character} has {listed(banned)}, which its `without` names, and no abilities are free"
            raise Refusal(f"No build fits this budget: {cause}. Give it `abilities`, or change the sheet.")
        own = self.budget.builder.makeup(self.traits, ()).traits
        levels = self._spending([own[key] for key in self.traits])
        choices = (sorted(names, key=self.own_gear[key].name.__ne__) for key, names in self.gear.items())
        if not (found := next(filter(self.fits, (Build(levels, gear) for gear in product(*choices))), None)):
            raise Refusal(f"No build fits this budget: the rules allow {self.character} none of its gear together.")
        return found

    def _spending(self, wanted: Sequence[int], held: int = -1) -> tuple[int, ...]:
        """The nearest levels that spend all the points. The trait that is `held` is never raised, and lowered last."""
        levels = [min(max(level, low), high) for low, level, high in zip(self._lows, wanted, self._highs, strict=True)]
        places = range(len(levels))
        while sum(levels) > self.points:
            spare = (at for at in places if levels[at] > self._lows[at])
            levels[max(spare, key=lambda at: (at != held, levels[at], at))] -= 1
        while sum(levels) < self.points and (
            room := [at for at in places if at != held and levels[at] < self._highs[at]]
        ):
            levels[min(room, key=levels.__getitem__)] += 1
        return tuple(levels)

    def whole(self, most: int, spends_all: bool = False) -> list[Build]:
        """Every build, or every one that spends all its points; but none if there are more than so many."""
        counts = range(self.most + 1)
        sets = chain.from_iterable(combinations(sorted(each[0] for each in self.packages), count) for count in counts)
        totals = range(self.points, self.points - 1 if spends_all else sum(self._lows) - 1, -1)
        levels = chain.from_iterable(self._allotments(0, total) for total in totals)
        parts: list[Iterable[Any]] = [levels, product(*self.gear.values()), sets]
        builds = list(islice(product(*(islice(each, most + 1) for each in parts)), most + 1))
        return [] if builds[most:] else list(filter(self.fits, map(Build._make, builds)))

    def _allotments(self, first: int, points: int) -> Iterator[tuple[int, ...]]:
        if first == len(self.traits):
            yield ()
            return
        least, most = sum(self._lows[first + 1 :]), sum(self._highs[first + 1 :])
        for level in range(max(self._lows[first], points - most), min(self._highs[first], points - least) + 1):
            yield from ((level, *rest) for rest in self._allotments(first + 1, points - level))

    def plainer(self, build: Build) -> Iterator[Build]:
        """Without one of its abilities, or with a point spent that it has left."""
        yield from (self.without(build, name) for name in build.abilities)
        yield from (_moved(build, {at: 1}) for at in range(len(self.traits)) if sum(build.levels) < self.points)

    def other_levels(self, build: Build, is_thorough: bool = False) -> Iterator[Build]:
        """Points moved from one trait to another. A score may have to rise by several before it changes anything."""
        for up, down in permutations(range(len(self.traits)), 2):
            room = min(self._highs[up] - build.levels[up], build.levels[down] - self._lows[down])
            is_few = len(self.traits) <= 3
            for points in range(1, room + 1) if is_thorough or is_few else sorted({1, room} - {0}) * bool(room):
                yield _moved(build, {up: points, down: -points})
        for at in range(len(self.traits)):
            # Homebrew may reward a low trait, so that a point is better left unspent.
            yield from (_moved(build, {at: points}) for points in (1, -1)[: 1 + is_thorough])

    def with_most_of(self, build: Build, at: int) -> Build:
        return self._with_level(build, at, self._highs[at])

    def with_least_of(self, build: Build, at: int) -> Build:
        return self._with_level(build, at, self._lows[at])

    def _with_level(self, build: Build, at: int, level: int) -> Build:
        return build._replace(levels=self._spending([*build.levels[:at], level, *build.levels[at + 1 :]], at))

    def with_piece(self, build: Build, key: str, name: str) -> list[Build]:
        """With the rest made to suit it: a hand freed, and the skill of the old weapon moved to the new."""
        keys, piece = list(self.gear), self._pieces[key][name]
        gear = {**dict(zip(keys, build.gear, strict=True)), key: name}
        if sum(self._pieces[each][gear[each]].hands for each in keys) > 2 and key == keys[0]:
            gear |= {each: NONE for each in keys[1:] if self._pieces[each][gear[each]].hands}
        changed = build._replace(gear=tuple(gear.values()))
        old = self.weapon(build).trait
        if piece.trait == old or piece.trait not in self.traits:
            return [changed]
        to = self.traits.index(piece.trait)
        if old not in self.traits:
            return [self.with_most_of(changed, to), changed]
        gap = build.levels[self.traits.index(old)] - build.levels[to]
        return [_moved(changed, {to: gap, self.traits.index(old): -gap})] if gap > 0 else [changed]

    def other_gear(self, build: Build, among: Mapping[str, Sequence[str]]) -> Iterator[Build]:
        """A weapon that frees a hand is also tried with each thing that could go in it."""
        weapon, *rest = self.gear
        for key, names in among.items():
            for changed in (each for name in names for each in self.with_piece(build, key, name)):
                yield changed
                if self.weapon(changed).hands < self.weapon(build).hands and key == weapon:
                    held = ((at, name) for at in rest for name in self.gear[at] if self._pieces[at][name].hands)
                    yield from (self.with_piece(changed, *each)[0] for each in held)

    def other_abilities(self, build: Build, packages: Iterable[Package]) -> Iterator[Build]:
        """Each one dropped; and each package added, in place of as few as will make room for it."""
        yield from (self.without(build, name) for name in build.abilities)
        for package in packages:
            others = [name for name in build.abilities if name not in package]
            room = self.most - len(package)
            kept = list(combinations(others, min(room, len(others)))) if room >= 0 else []
            yield from (build.having([*each, *package]) for each in kept[: self.most])

    def differs(self, build: Build, better: Build) -> bool:
        """Whether it is another idea, and not the better one with a small change."""
        if better.abilities:
            return len(set(build.abilities) & set(better.abilities)) <= len(better.abilities) // 2
        weapon, armor = (build.gear[at] != better.gear[at] for at in range(2))
        weapons, armors = (names[1:] for names in list(self.gear.values())[:2])
        if not (weapons or armors):
            return build.levels != better.levels or build.gear != better.gear
        styles = {(self.weapon(each).trait, self.weapon(each).hands) for each in (build, better)}
        return len(styles) > 1 or ((weapon or not weapons) and (armor or not armors))


def _moved(build: Build, points: Mapping[int, int]) -> Build:
    return build._replace(levels=tuple(level + points.get(at, 0) for at, level in enumerate(build.levels)))


def _unlike(pieces: Sequence[Piece], own: Piece) -> list[str]:
    """One name for each set of figures: the sheet's own, or else the first."""
    names = {piece.figures: piece.name for piece in [*reversed(pieces), *[own] * (own in pieces)]}
    return [piece.name for piece in pieces if names[piece.figures] == piece.name]


def piece_in_words(key: str, name: str) -> str:
    """By a sheet's key for it. `Heavy` says too little of a shield."""
    if name.lower() == NONE:
        return f"no {key}"
    return name if key == "weapon" or key in name.lower() else f"{name} {key}"
