"""A small duel's program, written to play several fights at once in the processor's vectors.

One such duel is a single chain of look-ups, each waiting for the last, which leaves most of a core idle. Here a guard
is a mask of fights, and is skipped only when it holds in none. What is the same in them all stays a single number.
"""

from collections.abc import Iterable, Sequence

from worldwalker_sim.engine.compiled.assembler import host
from worldwalker_sim.engine.compiled.llvm_text import Module, Writer, masks, numbers
from worldwalker_sim.engine.compiled.packed_tables import packed
from worldwalker_sim.engine.compiled.schedule import scheduled
from worldwalker_sim.engine.compiled.trace import Array, Function, Guard
from worldwalker_sim.engine.symbols import Symbol
from worldwalker_sim.engine.values import Values

#: For each kind of processor, the words in a vector, and the instruction that picks among them.
_PICKING = {"+avx512bw": (16, "avx512.permvar.si.512"), "+avx2": (8, "avx2.permd")}
_WORDS, _PICK = next((each for feature, each in _PICKING.items() if feature in host()[1].split(",")), (1, ""))
WIDTH = 2 * _WORDS if _PICK else 1
"""Two vectors, so that the processor works on one while it waits for the other."""
_NUMBERS, _MASKS = numbers(WIDTH), masks(WIDTH)
_MOST_VECTORS = 24
"""A table that takes more is quicker to read from memory."""
_ONE_FIGHT_ONLY = {"call", "load lines", "store lines", "lowest bit"}
_MOST_COMPARED = 8
"""Up to so many places, it is quicker to try each than to go through the fights."""


def can_be_side_by_side(function: Function) -> bool:
    """A fight's values have 32 bits there. It schedules the function, which can be done only once."""
    varying: set[float] = set()
    for item in scheduled(function):
        given = [each for each in item.args if type(each) is Symbol and each.op != "assign"]
        is_read = item.op in ("load", "pasted")
        if (
            item.op == "lane"
            or (is_read and _is_each_fights(item.detail))
            or any(each.key in varying for each in given)
        ):
            varying.add(item.key)
            checked = given if item.first is item else [item, *given]
            if item.op == "ask" or any(each.low < -(2**31) or each.high >= 2**31 for each in checked):
                return False
        if item.op in _ONE_FIGHT_ONLY:
            return False
    return True


def _is_each_fights(array: Array) -> bool:
    return array.width > 1 or (array.is_local and not array.is_counter)


def _constant(words: Iterable[int]) -> str:
    return f"<{', '.join(f'i32 {word}' for word in words)}>"


class SideBySide(Writer):
    def __init__(self, module: Module, function: Function) -> None:
        super().__init__(module, function)
        self._masks = {function.body: "splat (i1 true)"}

    def _test(self, guard: Guard) -> str:
        assert guard.parent
        self._masks[guard] = self._new(f"and {_MASKS} {self._masks[guard.parent]}, {self._all(guard.condition)}")
        return self._any(self._masks[guard])

    def _begin_loop(self, guard: Guard, number: int) -> None:
        assert guard.parent
        self._lines.append(f"store {_MASKS} {self._masks[guard.parent]}, ptr {self._local(guard, _MASKS)}")
        super()._begin_loop(guard, number)
        self._masks[guard] = self._new(f"load {_MASKS}, ptr {self._locals[guard]}")

    def _goes_again(self, guard: Guard, mask: Values) -> str:
        going = self._new(f"and {_MASKS} {self._masks[guard]}, {self._all(mask)}")
        self._lines.append(f"store {_MASKS} {going}, ptr {self._locals[guard]}")
        return self._any(going)

    def _all(self, value: Values) -> str:
        return f"splat (i1 {self._value(value)})" if type(value) is bool else self._spread(value, WIDTH)

    def _bits(self, mask: str) -> str:
        return self._new(f"bitcast {_MASKS} {mask} to i{WIDTH}")

    def _any(self, mask: str) -> str:
        return self._new(f"icmp ne i{WIDTH} {self._bits(mask)}, 0")

    def _lane(self, item: Symbol) -> str:
        item.lanes = WIDTH
        return _constant(range(WIDTH))

    def _reduce(self, item: Symbol, lines: Symbol) -> str:
        """A duel has a single line."""
        item.lanes = lines.lanes
        return self._value(lines)

    _line = _reduce

    def _held(self, array: Array, index: Symbol) -> str:
        """A fight outside the guard may have any index at all."""
        return self._with("and", self._value(index), array.length - 1)

    def _is_at(self, index: str, place: int) -> str:
        return self._with("icmp eq", index, place)

    def _vector(self, array: Array, index: Values) -> tuple[str, str, int]:
        """The type and the address of one place, for all the fights, and its bits."""
        bits = min(array.bits, 32)
        kind = f"<{WIDTH} x i{bits}>"
        base = self._local(array, f"{kind}, i32 {array.length}") if array.is_local else self._address(array)
        return kind, self._new(f"getelementptr {kind}, ptr {base}, i64 {self._value(index)}"), bits

    def _addresses(self, array: Array, index: Symbol) -> str:
        return self._new(
            f"getelementptr i{array.bits}, ptr {self._address(array)}, {_NUMBERS} {self._held(array, index)}"
        )

    def _load(self, item: Symbol, index: Values = 0) -> str:
        array, is_varying = item.detail, type(index) is Symbol and index.lanes
        if not (is_varying or _is_each_fights(array)):
            return super()._load(item, index)
        item.lanes, bits = WIDTH, min(array.bits, 32)
        kind = f"<{WIDTH} x i{bits}>"
        if not is_varying:
            value = self._one_place(array, index)
        elif _is_each_fights(array) or array.length <= 2:
            value, held = self._one_place(array, 0), self._held(array, index)
            for place in range(1, array.length):
                there = self._one_place(array, place)
                value = self._new(f"select {_MASKS} {self._is_at(held, place)}, {kind} {there}, {kind} {value}")
        else:
            value, bits = self._picked(array, index) or self._gathered(array, index), 32
        return self._converted(value, bits, 1 if item.is_mask else 32, WIDTH)

    def _picked(self, array: Array, index: Symbol) -> str:
        if (table := self._module.constants.get(array)) is None:
            return ""
        least, bits, vectors = packed(table, index.low, index.high, _WORDS)
        if len(vectors) > _MOST_VECTORS:
            return ""
        at = self._value(index)
        place = self._with("lshr", at, (32 // bits).bit_length() - 1)
        places = [self._part(place, first) for first in range(0, WIDTH, _WORDS)]

        def among(vectors: Sequence[tuple[int, list[int]]]) -> str:
            if len(vectors) == 1:
                return self._words(vectors[0][1], places)
            half = len(vectors) // 2
            is_later, later, earlier = self._with("icmp sge", at, vectors[half][0]), vectors[half:], vectors[:half]
            return self._new(f"select {_MASKS} {is_later}, {_NUMBERS} {among(later)}, {_NUMBERS} {among(earlier)}")

        word = among(vectors)
        if bits < 32:
            shift = self._with("and", self._with("mul", at, bits), 31)
            word = self._with("and", self._new(f"lshr {_NUMBERS} {word}, {shift}"), (1 << bits) - 1)
        return self._with("add", word, least)

    def _part(self, whole: str, first: int) -> str:
        lanes = f"{numbers(_WORDS)} {_constant(range(first, first + _WORDS))}"
        return self._new(f"shufflevector {_NUMBERS} {whole}, {_NUMBERS} poison, {lanes}")

    def _words(self, vector: list[int], places: Sequence[str]) -> str:
        if len(set(vector)) == 1:
            return self._spread(vector[0], WIDTH)
        one = numbers(size := _WORDS)
        self._module.declared.add(f"declare {one} @llvm.x86.{_PICK}({one}, {one})")
        parts = [self._new(f"call {one} @llvm.x86.{_PICK}({one} {_constant(vector)}, {one} {at})") for at in places]
        while parts[1:]:
            half, lanes = numbers(size), f"{numbers(size := 2 * size)} {_constant(range(size))}"
            pairs = zip(parts[::2], parts[1::2], strict=True)
            parts = [self._new(f"shufflevector {half} {first}, {half} {second}, {lanes}") for first, second in pairs]
        return parts[0]

    def _gathered(self, array: Array, index: Symbol) -> str:
        held, base, value = self._held(array, index), self._address(array), "poison"
        for lane in range(WIDTH):
            at = self._widened(self._new(f"extractelement {_NUMBERS} {held}, i32 {lane}"))
            address = self._new(f"getelementptr i{array.bits}, ptr {base}, i64 {at}")
            one = self._converted(self._new(f"load i{array.bits}, ptr {address}"), array.bits, 32)
            value = self._new(f"insertelement {_NUMBERS} {value}, i32 {one}, i32 {lane}")
        return value

    def _with(self, op: str, name: str, number: int) -> str:
        return self._new(f"{op} {_NUMBERS} {name}, {self._spread(number, WIDTH)}")

    def _one_place(self, array: Array, index: Values) -> str:
        if _is_each_fights(array):
            kind, address, _ = self._vector(array, index)
            return self._new(f"load {kind}, ptr {address}, align 1{self._module.kind_of(array)}")
        value = self._new(f"load i{array.bits}, ptr {self._address(array, index)}{self._module.kind_of(array)}")
        return self._splat(value, f"i{array.bits}", WIDTH)

    def _put(self, item: Symbol, array: Array, index: Values, value: Values) -> None:
        mask, is_varying = self._masks[item.guard], type(index) is Symbol and index.lanes
        if not (is_varying or _is_each_fights(array)):
            super()._put(item, array, index, value)
            return
        new = self._all(value if type(value) is Symbol else int(value))
        if type(value) is Symbol and value.is_mask:
            new = self._new(f"zext {_MASKS} {new} to {_NUMBERS}")
        new = self._converted(new, 32, bits := min(array.bits, 32), WIDTH)
        if not _is_each_fights(array):
            name, kind = f"@llvm.masked.scatter.v{WIDTH}i{bits}.v{WIDTH}p0", f"<{WIDTH} x i{bits}>"
            self._module.declared.add(f"declare void {name}({kind}, <{WIDTH} x ptr>, i32, {_MASKS})")
            addresses = f"<{WIDTH} x ptr> {self._addresses(array, index)}"
            self._lines.append(f"call void {name}({kind} {new}, {addresses}, i32 1, {_MASKS} {mask})")
            return
        for place, where in self._places(array, index, mask) if is_varying else [(index, mask)]:
            old, (kind, address, _) = self._one_place(array, place), self._vector(array, place)
            both = self._new(f"select {_MASKS} {where}, {kind} {new}, {kind} {old}")
            # LLVM would otherwise make it a masked store, which is slow on some processors.
            how = "store" if array.is_local else "store volatile"
            self._lines.append(f"{how} {kind} {both}, ptr {address}, align 1{self._module.kind_of(array)}")

    def _places(self, array: Array, index: Symbol, mask: str) -> list[tuple[Values, str]]:
        held = self._held(array, index)
        return [(at, self._new(f"and {_MASKS} {mask}, {self._is_at(held, at)}")) for at in range(array.length)]

    def _increase(self, item: Symbol, index: Values, amount: Values) -> None:
        array, mask, is_varying = item.detail, self._masks[item.guard], type(index) is Symbol and index.lanes
        if is_varying and array.length > _MOST_COMPARED:
            held, amounts = self._held(array, index), self._where(mask, amount)
            for lane in range(WIDTH):
                at, more = (
                    self._widened(self._new(f"extractelement {_NUMBERS} {each}, i32 {lane}"))
                    for each in (held, amounts)
                )
                self._add_to(array, self._new(f"getelementptr i64, ptr {self._address(array)}, i64 {at}"), more)
            return
        for place, where in self._places(array, index, mask) if is_varying else [(index, mask)]:
            self._add_to(array, self._address(array, place), self._sum(where, amount))

    def _where(self, mask: str, amount: Values) -> str:
        return self._new(f"select {_MASKS} {mask}, {_NUMBERS} {self._all(amount)}, {_NUMBERS} zeroinitializer")

    def _widened(self, name: str) -> str:
        return self._converted(name, 32, 64)

    def _sum(self, mask: str, amount: Values) -> str:
        if type(amount) is not Symbol and amount == 1:
            self._module.declared.add(f"declare i{WIDTH} @llvm.ctpop.i{WIDTH}(i{WIDTH})")
            return self._converted(
                self._new(f"call i{WIDTH} @llvm.ctpop.i{WIDTH}(i{WIDTH} {self._bits(mask)})"), WIDTH, 64
            )
        function = f"i32 @llvm.vector.reduce.add.v{WIDTH}i32"
        self._module.declared.add(f"declare {function}({_NUMBERS})")
        return self._widened(self._new(f"call {function}({_NUMBERS} {self._where(mask, amount)})"))
