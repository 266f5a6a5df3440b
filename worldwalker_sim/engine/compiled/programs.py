"""Getting a program for a game: one that is kept if any will serve, and otherwise a new one."""

from __future__ import annotations

import hashlib
import logging
import pickle
from collections import OrderedDict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from worldwalker_sim.engine import memory
from worldwalker_sim.engine.compiled import cache
from worldwalker_sim.engine.compiled.layout import Layout, Source
from worldwalker_sim.engine.compiled.machine_code import Assembly, MachineCode
from worldwalker_sim.engine.compiled.shapes import Request, Shape, Unknown
from worldwalker_sim.engine.compiled.tiers import QUICK, TAILORED, CompileTier
from worldwalker_sim.engine.game import Game
from worldwalker_sim.engine.symbols import Uncompilable

MOST_OPERATIONS = 150_000
"""In one trace. It takes a few seconds to compile so many."""
_MOST_RECIPES, _MOST_LOADED = 6, 24
_log = logging.getLogger(__name__)


class Program(NamedTuple):
    """Machine code with one game's tables."""

    code: MachineCode
    tier: CompileTier
    operations: int
    layout: Layout
    sources: Sequence[Source]
    functions: Sequence[Callable[..., int]] = ()


@dataclass(frozen=True)
class _Recipe:
    """How to make a program from any game of one shape."""

    code: str
    tier: CompileTier
    operations: int
    layout: Layout
    requests: Sequence[Request]
    sources: Sequence[int | Source]
    """Places among the objects of the shape. A table that is none of them depends on the shape alone."""


class _Recent(OrderedDict[str, Any]):
    def keep(self, key: str, value: Any) -> None:
        self[key] = value
        with suppress(KeyError):
            self.move_to_end(key)
            while len(self) > _MOST_LOADED:
                self.popitem(last=False)


_codes, _recipes = _Recent(), _Recent()


class Programs:
    """Those for one game."""

    def __init__(self, game: Game) -> None:
        self._game, self._shape = game, None
        with suppress(Unknown):
            self._shape = Shape(root) if (root := game.shape()) is not None else None

    def kept(self, tier: CompileTier | None = None) -> Program | None:
        """The fastest that serves for it without tracing, or one of this tier."""
        if not (shape := self._shape):
            return None
        return self._serving(shape, _recipes.get(shape.digest, ()), tier) or self._serving(
            shape, _stored_recipes(shape), tier
        )

    def _serving(self, shape: Shape, recipes: Sequence[_Recipe], tier: CompileTier | None) -> Program | None:
        for recipe in sorted(recipes, key=lambda recipe: (recipe.tier is QUICK, recipe.operations)):
            if tier in (None, recipe.tier) and shape.answers(recipe.requests):
                sources = [shape.objects[each] if isinstance(each, int) else each for each in recipe.sources]
                if recipe.layout.serves(sources) and (code := _kept_code(recipe.code)):
                    return Program(code, recipe.tier, recipe.operations, recipe.layout, sources)
        return None

    @contextmanager
    def making(self, tier: CompileTier, most_operations: int = MOST_OPERATIONS) -> Iterator[Callable[[], Program]]:
        """Trace it now. LLVM then works beside this process, until the function that is given is called."""
        from worldwalker_sim.engine.compiled.lowering import lowered
        from worldwalker_sim.engine.compiled.tracing import traced

        with ExitStack() as working:
            with _left_to_numpy_on_failure():
                trace = traced(self._game, tier is TAILORED, most_operations)
                text, layout, sources, functions = lowered(trace)
                operations, requests = trace.clock, list(trace.tables.requests.values())
                del trace
                key = hashlib.sha256(f"{tier.value} {text}".encode()).hexdigest()
                kept = _kept_code(key)
                assembly = working.enter_context(Assembly("" if kept else text, tier))

            def finished() -> Program:
                code = kept or _new_code(key, assembly.finished())
                program = Program(code, tier, operations, layout, sources, functions)
                if self._shape and not functions:
                    with suppress(Unknown):
                        _keep_recipe(self._shape, key, program, requests)
                return program

            yield finished


@contextmanager
def _left_to_numpy_on_failure() -> Iterator[None]:
    """A trace follows every branch of every rule, so it can fail where no fight would."""
    try:
        with memory.collecting_later():
            yield
    except Exception as error:
        _log.debug("Left to numpy.", exc_info=True)
        raise Uncompilable(error) from error


def _kept_code(key: str) -> MachineCode | None:
    if not (code := _codes.get(key)) and (stored := cache.read(f"code {key}")):
        code = MachineCode(stored)
    if code:
        _codes.keep(key, code)
    return code


def _new_code(key: str, assembled: bytes) -> MachineCode:
    cache.write(f"code {key}", assembled)
    _codes.keep(key, code := MachineCode(assembled))
    return code


def _stored_recipes(shape: Shape) -> list[_Recipe]:
    if stored := cache.read(f"recipes {shape.digest}"):
        _recipes.keep(shape.digest, pickle.loads(stored))
    return list(_recipes.get(shape.digest, ()))


def _keep_recipe(shape: Shape, code: str, program: Program, made: Sequence[Any]) -> None:
    requests = shape.requests(made)
    sources = [each if (place := shape.place_of(each)) is None else place for each in program.sources]
    recipes = [
        _Recipe(code, program.tier, program.operations, program.layout, requests, sources),
        *_stored_recipes(shape),
    ]
    # Tailored ones serve once each, and must not crowd out the rest.
    kinds = ([recipe for recipe in recipes if recipe.tier is tier] for tier in CompileTier)
    _recipes.keep(shape.digest, recipes := [recipe for kind in kinds for recipe in kind[:_MOST_RECIPES]])
    cache.write(f"recipes {shape.digest}", pickle.dumps(recipes))
