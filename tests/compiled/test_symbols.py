"""An index is safe because its range is known. So a range must hold, and machine code must reckon as Python does."""

import operator
import random

import numpy as np
import pytest

from worldwalker_sim.engine import symbols
from worldwalker_sim.engine.compiled.llvm_text import Module, Writer, llvm_text
from worldwalker_sim.engine.compiled.machine_code import Assembly, MachineCode
from worldwalker_sim.engine.compiled.packed_tables import packed
from worldwalker_sim.engine.compiled.tiers import TAILORED
from worldwalker_sim.engine.compiled.trace import Array, Trace

#: Each for symbols, and for Python's numbers.
OPERATIONS = [
    *((op, op) for op in (operator.add, operator.sub, operator.and_, operator.or_, operator.xor)),
    *((op, op) for op in (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)),
    (lambda a, b: a * (b & 1023) >> 8,) * 2,
    (lambda a, b: abs(a) - -b,) * 2,
    (lambda a, b: (a & 255) << (b & 7),) * 2,
    (lambda a, b: (a - b) >> 3,) * 2,
    (symbols.divide, lambda a, b: a // (b or 1)),
    (symbols.larger, max),
    (symbols.smaller, min),
    (lambda a, b: symbols.select(a > 3, a, b), lambda a, b: a if a > 3 else b),
]
INPUTS = 4


class Program:
    """Its block has the inputs first, and then each array as it is first used."""

    def __init__(self):
        self.trace, self.given, self.size = Trace(100_000), Array(np.int8, INPUTS), 8
        self.given.offset = 0

    def write(self, body):
        token = symbols.TRACE.set(self.trace)
        try:
            with self.trace.in_function("play") as function:
                body(function.body, [self.trace.load(function.body, self.given, at) for at in range(INPUTS)])
                self.trace.effect(function.body, "return")
        finally:
            symbols.TRACE.reset(token)
        # Not in this process, where LLVM may have been given the options for quick programs.
        with Assembly(llvm_text(function, Module(self.offset, {}, False), Writer), TAILORED) as assembly:
            self.code = MachineCode(assembly.finished())

    def offset(self, array):
        if array.offset < 0:
            array.offset, self.size = self.size, self.size + array.size + 64
        return array.offset

    def run(self, inputs):
        block = np.zeros(self.size, np.int8)
        block[:INPUTS] = inputs
        self.code.play(block.ctypes.data)
        return block


def edgy(rng):
    return rng.choice([-128, -1, 0, 1, 127, rng.randint(-128, 127), rng.randint(-4, 4)])


@pytest.mark.parametrize("seed", range(8))
def test_random_sums_keep_to_their_ranges_and_match_python(seed):
    rng, program, out, steps, values = random.Random(seed), Program(), Array(np.int64, 256), [], []
    constants = [0, 1, -1, 2, 3, 8, -7, 127]

    def body(guard, inputs):
        values.extend([*inputs, *constants])
        while len(values) < out.length:
            traced, plain = rng.choice(OPERATIONS)
            first, second = rng.randrange(len(values)), rng.randrange(len(values))
            value = symbols.as_number(traced(values[first], values[second]))
            if max(map(abs, symbols.ranged(value)[1:])) < 2**40:
                steps.append((plain, first, second))
                values.append(value)
        for at, value in enumerate(values):
            program.trace.store(guard, out, at, value)

    program.write(body)
    ranges = [(each.low, each.high) if type(each) is symbols.Symbol else (each, each) for each in values]
    for _ in range(200):
        expected = [*(edgy(rng) for _ in range(INPUTS)), *constants]
        for plain, first, second in steps:
            expected.append(int(plain(expected[first], expected[second])))
        assert program.run(expected[:INPUTS])[out.offset :][: out.size].view(np.int64).tolist() == expected
        assert all(low <= value <= high for value, (low, high) in zip(expected, ranges, strict=True))


def test_no_index_reaches_outside_its_array():
    program, array = Program(), Array(np.int8, 5)

    def body(guard, inputs):
        for index in (inputs[0], inputs[1] * inputs[2], inputs[3] << 40, -1, 1000):
            program.trace.store(guard, array, index, 1)

    program.write(body)
    rng = random.Random(0)
    for _ in range(500):
        written = np.flatnonzero(program.run([edgy(rng) for _ in range(INPUTS)])[INPUTS:]) + INPUTS
        assert array.offset <= written.min() and written.max() < array.offset + array.size


@pytest.mark.parametrize("spread", [1, 3, 9, 200, 70_000, 2**31 - 1])
def test_a_packed_table_holds_what_it_was_given(spread):
    table = np.random.default_rng(0).integers(-spread, spread, 700, np.int32)
    table[200:600] = 0
    least, bits, vectors = packed(table, 37, 650, 8)
    for index in range(37, 651):
        words = [words for first, words in vectors if first <= index][-1]
        assert (words[index * bits // 32 % 8] >> index * bits % 32 & (1 << bits) - 1) + least == table[index]
