"""From a trace to a program's text, and the layout of its memory."""

from collections.abc import Callable
from typing import NamedTuple

from worldwalker_sim.engine.compiled.layout import MOST_FIGHTS, Layout, Region, Source
from worldwalker_sim.engine.compiled.llvm_text import Module, Writer, llvm_text
from worldwalker_sim.engine.compiled.side_by_side import SideBySide
from worldwalker_sim.engine.compiled.trace import Array
from worldwalker_sim.engine.compiled.tracing import GameTrace, aligned


class Lowered(NamedTuple):
    text: str
    layout: Layout
    sources: list[Source]
    functions: list[Callable[..., int]]
    """Those that answer its questions."""


class _Block:
    """An array gets its place when it is first asked for, so one that nothing reads has none."""

    def __init__(self) -> None:
        # The first word is for the callback.
        self.size = 8

    def offset(self, array: Array) -> int:
        if array.offset < 0:
            array.offset, self.size = self.size, self.size + aligned(array.size)
        return array.offset

    def place(self, array: Array, *shape: int, moved: int = 0) -> Region:
        return Region(self.offset(array) + moved, array.dtype.str, shape or (array.length,))


def lowered(trace: GameTrace) -> Lowered:
    block, fight, tables = _Block(), trace.fight, trace.tables
    for array in (*trace.start.targets, *trace.dice.targets):
        block.offset(array)
    sums_from = block.size
    totals = [(block.place(array), *where) for array, *where in trace.totals]
    counts = [(block.place(array), what) for what, array in fight.counts.items()]
    sums = Region(sums_from, "i8", ((block.size - sums_from) // 8,))
    module = Module(block.offset, tables.constants, is_optimised=tables.is_tailored)
    text = llvm_text(trace.functions[-1], module, Writer if trace.width == 1 else SideBySide)

    numbers: dict[Source, int] = {}

    def number(source: Source) -> int:
        return numbers.setdefault(source, len(numbers))

    to_start = block.offset(trace.start.source) - trace.start.targets[0].offset
    layout = {
        "callback": Region(0, "u8", (1,)),
        "header": block.place(trace.header),
        "arguments": block.place(trace.questions.arguments),
        "keys": Region(block.offset(trace.keys), "u4", (MOST_FIGHTS,)),
        "given_up": block.place(trace.given_up),
        "kept": block.place(trace.kept, MOST_FIGHTS, trace.kept_lines),
        "constants": [(block.place(array), values) for array, values in tables.constants.items() if array.offset > 0],
        "inputs": [
            (number(each), block.place(at, *room)) for each, (at, room) in tables.inputs.items() if at.offset > 0
        ],
        "assumptions": [(number(table), index, value) for (table, index), value in tables.assumptions.items()],
        "tailored_to": [(number(source), source.array) for source in tables.tailored_to],
        "starts": [
            (number(fight.declared[name].starts), block.place(array, array.length, array.width, moved=to_start))
            for name, array in fight.columns.items()
        ],
        "purposes": list(fight.chance.salts),
        "salts": Region(block.offset(trace.dice.source), "u4", (trace.last_round + 1, trace.dice.row // 4)),
        "sums": sums,
        "totals": totals,
        "counts": counts,
    }
    return Lowered(text, Layout(block.size, **layout), list(numbers), trace.questions.functions)  # type: ignore[arg-type]
