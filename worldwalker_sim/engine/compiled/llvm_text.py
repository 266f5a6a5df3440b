"""A traced program in LLVM's assembly language. All its memory is one block, whose address each function is given."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from numpy import ndarray

from worldwalker_sim.engine.chance import MIXERS, STRIDE
from worldwalker_sim.engine.compiled.layout import ENTRY
from worldwalker_sim.engine.compiled.schedule import scheduled
from worldwalker_sim.engine.compiled.trace import Array, Function, Guard
from worldwalker_sim.engine.symbols import Symbol, Uncompilable
from worldwalker_sim.engine.values import Values

_ARITHMETIC = {"add", "sub", "mul", "sdiv", "and", "or", "xor"}
_LOGIC = {"both": "and", "either": "or"}
_MIRRORED = {"eq": "eq", "ne": "ne", "slt": "sgt", "sle": "sge"}
"""The comparisons. Unoptimised code is shorter with a constant on the right."""
_EXTREMES = {"min": "slt", "max": "sgt"}


def llvm_text(entry: Function, module: Module, writer: Callable[[Module, Function], Writer]) -> str:
    """Functions that the entry never calls are left out."""
    module.name_of(entry)
    texts: list[str] = []
    while len(texts) < len(module.functions):
        texts.append(writer(module, module.functions[len(texts)]).text())
    kinds = [f'!{n} = !{{!{n + 1}, !{n + 1}, i64 0}}\n!{n + 1} = !{{!"{n}", !0}}' for n in module.kinds.values()]
    return "\n".join([*texts, *sorted(module.declared), '!0 = !{!"memory"}', *kinds])


class Module:
    def __init__(
        self, offset_of: Callable[[Array], int], constants: Mapping[Array, ndarray], is_optimised: bool
    ) -> None:
        self.offset_of, self.constants, self._is_optimised = offset_of, constants, is_optimised
        self.functions: list[Function] = []
        self._names: dict[Function, str] = {}
        self.kinds: dict[Array, int] = {}
        """Tells the optimiser that no two arrays overlap."""
        self.declared: set[str] = set()

    def name_of(self, function: Function) -> str:
        if function not in self._names:
            self._names[function] = f"@f{len(self.functions)}" if self.functions else f"@{ENTRY}"
            self.functions.append(function)
        return self._names[function]

    def kind_of(self, array: Array) -> str:
        if array.is_local or not self._is_optimised:
            return ""
        return f", !tbaa !{self.kinds.setdefault(array, 2 * len(self.kinds) + 1)}"


class Writer:
    def __init__(self, module: Module, function: Function) -> None:
        self._module, self._function = module, function
        self._lines: list[str] = []
        self._locals: dict[object, str] = {}
        self._allocations: list[str] = []
        self._open: list[Guard] = [function.body]
        self._branches: dict[Guard, int] = {}
        self._count = 0

    def text(self) -> str:
        function = self._function
        for item in scheduled(function):
            if item.guard is not self._open[-1]:
                self._enter(item.guard)
            item.name = self._written(item)
            item.opening, item.line = item.guard.opening, len(self._lines)
            self._lines.append("")
        name = self._module.name_of(function)
        given = "".join(f", i64 %p{number}" for number in range(len(function.parameters)))
        start = f"{'' if name == '@' + ENTRY else 'internal '}{_returns(function)} {name}"
        head = f"define {start}(ptr %m{', ptr noalias %out' * (function.results > 1)}{given}) nounwind {{"
        return "\n".join([head, *self._allocations, *filter(None, self._lines), "}"])

    def _new(self, text: str) -> str:
        self._count += 1
        self._lines.append(f"%v{self._count} = {text}")
        return f"%v{self._count}"

    def _local(self, owner: object, kind: str) -> str:
        if owner not in self._locals:
            self._locals[owner] = name = f"%l{len(self._locals)}"
            self._allocations.append(f"{name} = alloca {kind}")
        return self._locals[owner]

    def _enter(self, guard: Guard) -> None:
        label = ""
        while not self._open[-1].holds(guard):
            left = self._open.pop()
            if left.condition is not None:
                # All that end here go to one place.
                label = label or f"end{left.opening}"
                self._lines[self._branches[left]] += f"%{label}\nin{left.opening}:"
        if label:
            self._lines.append(f"br label %{label}\n{label}:")
        for narrower in guard.chain[len(self._open) :]:
            self._count += 1
            number = self._count
            if narrower.condition is None:
                if narrower.opening:
                    raise Uncompilable("A loop is broken in two.")
                self._begin_loop(narrower, number)
            else:
                test = self._test(narrower)
                self._branches[narrower] = len(self._lines)
                self._lines.append(f"br i1 {test}, label %in{number}, label ")
            narrower.opening = number
            self._open.append(narrower)

    def _test(self, guard: Guard) -> str:
        return self._value(guard.condition)

    def _begin_loop(self, guard: Guard, number: int) -> None:
        self._lines.append(f"br label %in{number}\nin{number}:")

    def _goes_again(self, guard: Guard, mask: Values) -> str:
        return self._value(mask)

    def _value(self, value: Values) -> str:
        if type(value) is not Symbol:
            return str(value).lower()
        if value.opening == value.guard.opening:
            return value.name
        # Its guard has been left and entered again, so it must come through memory.
        kind = kind_of(value)
        if value not in self._locals:
            self._lines[value.line] = f"store {kind} {value.name}, ptr {self._local(value, kind)}"
        return self._new(f"load {kind}, ptr {self._locals[value]}")

    def _operands(self, item: Symbol, args: Sequence[Values]) -> list[str]:
        """If any has a line for each combatant, so have they all."""
        for each in args:
            if type(each) is Symbol and each.lanes:
                item.lanes = each.lanes
                return [self._spread(each, item.lanes) for each in args]
        return [self._value(each) for each in args]

    def _spread(self, value: Values, lanes: int) -> str:
        name = self._value(value)
        if type(value) is not Symbol:
            return f"splat (i32 {_cut(value, 32)})"
        if value.lanes:
            return name
        one, name = ("i1", name) if value.is_mask else ("i32", self._new(f"trunc i64 {name} to i32"))
        return self._splat(name, one, lanes)

    def _splat(self, name: str, one: str, lanes: int) -> str:
        kind = f"<{lanes} x {one}>"
        first = self._new(f"insertelement {kind} poison, {one} {name}, i32 0")
        return self._new(f"shufflevector {kind} {first}, {kind} poison, <{lanes} x i32> zeroinitializer")

    def _written(self, item: Symbol) -> str:
        op = item.op
        if op in _ARITHMETIC or op in _LOGIC:
            first, second = self._operands(item, item.args)
            if op == "sdiv" and item.lanes:
                # Lines are cut to 32 bits, so what is known of their range cannot rule out a trap.
                return self._divided(first, second, item.lanes)
            return self._new(f"{_LOGIC.get(op, op)} {kind_of(item)} {first}, {second}")
        if op in _MIRRORED:
            first, second = self._operands(item, item.args)
            if type(item.args[0]) is not Symbol:
                op, first, second = _MIRRORED[op], second, first
            return self._new(f"icmp {op} {numbers(item.lanes)} {first}, {second}")
        if op in _EXTREMES:
            first, second = self._operands(item, item.args)
            return self._selected(
                item, self._new(f"icmp {_EXTREMES[op]} {kind_of(item)} {first}, {second}"), first, second
            )
        return getattr(self, "_" + op.replace(" ", "_"))(item, *item.args) or ""

    def _divided(self, first: str, second: str, lanes: int) -> str:
        real = f"<{lanes} x double>"
        top, bottom = (self._new(f"sitofp {numbers(lanes)} {each} to {real}") for each in (first, second))
        whole = self._new(f"fptosi {real} {self._new(f'fdiv {real} {top}, {bottom}')} to {numbers(lanes)}")
        return self._new(f"freeze {numbers(lanes)} {whole}")

    def _selected(self, item: Symbol, mask: str, yes: str, otherwise: str) -> str:
        return self._new(f"select {masks(item.lanes)} {mask}, {kind_of(item)} {yes}, {kind_of(item)} {otherwise}")

    def _select(self, item: Symbol, *args: Values) -> str:
        return self._selected(item, *self._operands(item, args))

    def _shl(self, item: Symbol, *args: Values) -> str:
        value, by = self._operands(item, args)
        by = self._new(f"and {kind_of(item)} {by}, splat (i32 31)") if item.lanes else by
        return self._new(f"{item.op} {kind_of(item)} {value}, {by}")

    _ashr = _shl

    def _abs(self, item: Symbol, value: Symbol) -> str:
        [name] = self._operands(item, [value])
        negated = self._new(f"sub {kind_of(item)} zeroinitializer, {name}")
        return self._selected(item, self._new(f"icmp slt {kind_of(item)} {name}, zeroinitializer"), negated, name)

    def _not(self, item: Symbol, mask: Symbol) -> str:
        [name] = self._operands(item, [mask])
        return self._new(f"xor {kind_of(item)} {name}, {'splat (i1 true)' if item.lanes else 'true'}")

    def _number(self, item: Symbol, mask: Symbol) -> str:
        [name] = self._operands(item, [mask])
        return self._new(f"zext {kind_of(mask)} {name} to {kind_of(item)}")

    def _scrambled(self, item: Symbol, *args: Values) -> str:
        """The top bits of what `KeyedDice` makes of a key, a salt and the number of earlier rolls."""
        operands = self._operands(item, args)
        kind = numbers(item.lanes) if item.lanes else "i32"
        key, salt, rolled = (self._converted(each, 32 if item.lanes else 64, 32) for each in operands)

        def step(op: str, first: str, second: str | int) -> str:
            if isinstance(second, int):
                second = self._spread(second, item.lanes) if item.lanes else str(_cut(second, 32))
            return self._new(f"{op} {kind} {first}, {second}")

        bits = step("mul", step("add", step("xor", key, salt), step("mul", rolled, STRIDE)), MIXERS[0])
        bits = step("lshr", step("mul", step("xor", bits, step("lshr", bits, 15)), MIXERS[1]), 32 - item.detail)
        return bits if item.lanes else self._new(f"zext i32 {bits} to i64")

    def _share(self, item: Symbol, *args: Values) -> str:
        """24 random bits as a number below a count of up to 255. The product fits 32 bits only without a sign."""
        bits, count = self._operands(item, args)
        product = self._new(f"mul {kind_of(item)} {bits}, {count}")
        return self._new(f"lshr {kind_of(item)} {product}, {'splat (i32 24)' if item.lanes else 24}")

    def _lowest_bit(self, item: Symbol, word: Symbol) -> str:
        self._module.declared.add("declare i64 @llvm.cttz.i64(i64, i1)")
        return self._new(f"call i64 @llvm.cttz.i64(i64 {self._value(word)}, i1 false)")

    def _reduce(self, item: Symbol, lines: Symbol) -> str:
        if not lines.lanes:
            return self._value(lines)
        function = f"i32 @llvm.vector.reduce.{item.detail}.v{lines.lanes}i32"
        self._module.declared.add(f"declare {function}({kind_of(lines)})")
        return self._new(f"sext i32 {self._new(f'call {function}({kind_of(lines)} {self._value(lines)})')} to i64")

    def _line(self, item: Symbol, lines: Symbol) -> str:
        if not lines.lanes:
            return self._value(lines)
        one = self._new(f"extractelement {kind_of(lines)} {self._value(lines)}, i32 {item.detail}")
        return self._new(f"sext i32 {one} to i64")

    def _address(self, array: Array, index: Values = 0) -> str:
        one = f"i{array.bits}"
        if array.is_local:
            base = self._local(array, f"{one}, i32 {array.length}")
        else:
            plain = array.dtype.itemsize * index if type(index) is int else 0
            base = self._new(f"getelementptr inbounds i8, ptr %m, i64 {self._module.offset_of(array) + plain}")
        if type(index) is int and not (array.is_local and index):
            return base
        return self._new(f"getelementptr inbounds {one}, ptr {base}, i64 {self._value(index)}")

    def _converted(self, name: str, bits: int, wanted: int, lanes: int = 0) -> str:
        if bits == wanted:
            return name
        old, new = (f"<{lanes} x i{each}>" if lanes else f"i{each}" for each in (bits, wanted))
        return self._new(f"{'sext' if wanted > bits else 'trunc'} {old} {name} to {new}")

    def _load(self, item: Symbol, index: Values = 0) -> str:
        array = item.detail
        value = self._new(f"load i{array.bits}, ptr {self._address(array, index)}{self._module.kind_of(array)}")
        return self._converted(value, array.bits, 1 if item.is_mask else 64)

    def _pasted(self, item: Symbol, _: Symbol) -> str:
        return self._load(item)

    def _load_lines(self, item: Symbol) -> str:
        array = item.detail
        item.lanes, address = array.length, self._address(array)
        lines = self._new(f"load <{array.length} x i{array.bits}>, ptr {address}, align 1{self._module.kind_of(array)}")
        return self._converted(lines, array.bits, 1 if item.is_mask else 32, array.length)

    def _put(self, item: Symbol, array: Array, index: Values, value: Values) -> None:
        name, address = self._value(value), self._address(array, index)
        if type(value) is not Symbol:
            name = str(_cut(int(value), array.bits))
        else:
            name = self._converted(self._new(f"zext i1 {name} to i64") if value.is_mask else name, 64, array.bits)
        self._lines.append(f"store i{array.bits} {name}, ptr {address}{self._module.kind_of(array)}")

    def _store(self, item: Symbol, index: Values, value: Values) -> None:
        self._put(item, item.detail, index, value)

    def _assign(self, item: Symbol, value: Values) -> None:
        self._put(item, item.detail.variable, 0, value)

    def _store_lines(self, item: Symbol, lines: Values) -> None:
        array = item.detail
        name = self._converted(self._spread(lines, array.length), 32, array.bits, array.length)
        kind, address = f"<{array.length} x i{array.bits}>", self._address(array)
        self._lines.append(f"store {kind} {name}, ptr {address}, align 1{self._module.kind_of(array)}")

    def _increase(self, item: Symbol, index: Values, amount: Values) -> None:
        self._add_to(item.detail, self._address(item.detail, index), self._value(amount))

    def _add_to(self, array: Array, address: str, amount: str) -> None:
        kind = self._module.kind_of(array)
        total = self._new(f"add i64 {self._new(f'load i64, ptr {address}{kind}')}, {amount}")
        self._lines.append(f"store i64 {total}, ptr {address}{kind}")

    def _copy(self, item: Symbol, row: Values) -> None:
        copy = item.detail
        if copy.targets:
            self._module.declared.add("declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)")
            start = self._new(f"mul i64 {self._value(row)}, {copy.row}")
            source = self._new(f"getelementptr inbounds i8, ptr {self._address(copy.source)}, i64 {start}")
            target = self._address(copy.targets[0])
            self._lines.append(
                f"call void @llvm.memcpy.p0.p0.i64(ptr {target}, ptr {source}, i64 {copy.row}, i1 false)"
            )

    def _ask(self, item: Symbol, number: int, count: int) -> str:
        return self._new(f"call i64 {self._new('load ptr, ptr %m')}(i64 {number}, i64 {count}) cold")

    def _given(self, item: Symbol) -> str:
        return self._converted(f"%p{item.detail[0]}", 64, 1 if item.is_mask else 64)

    def _call(self, item: Symbol, *args: Values) -> str:
        function: Any = item.detail
        out = f", ptr {self._local((item, 'out'), f'i64, i32 {function.results}')}" if function.results > 1 else ""
        given = "".join(f", i64 {self._value(each)}" for each in args)
        call = f"call {_returns(function)} {self._module.name_of(function)}(ptr %m{out}{given})"
        if function.results == 1:
            return self._new(call)
        self._lines.append(call)
        return ""

    def _result(self, item: Symbol, call: Symbol) -> str:
        if call.detail.results == 1:
            value = self._value(call)
        else:
            address = self._new(f"getelementptr inbounds i64, ptr {self._locals[call, 'out']}, i64 {item.detail}")
            value = self._new(f"load i64, ptr {address}")
        return self._converted(value, 64, 1 if item.is_mask else 64)

    def _return(self, item: Symbol, *results: Values) -> None:
        for place, value in enumerate(results) if results[1:] else ():
            address = self._new(f"getelementptr inbounds i64, ptr %out, i64 {place}")
            self._lines.append(f"store i64 {self._value(value)}, ptr {address}")
        self._lines.append(f"ret i64 {self._value(results[0])}" if len(results) == 1 else "ret void")

    def _again(self, item: Symbol, mask: Values) -> None:
        number, test = item.guard.opening, self._goes_again(item.guard, mask)
        self._lines.append(f"br i1 {test}, label %in{number}, label %end{number}\nend{number}:")


def _cut(number: int, bits: int) -> int:
    half = 1 << bits - 1
    return (number + half) % (2 * half) - half


def _returns(function: Function) -> str:
    return "i64" if function.results == 1 else "void"


def kind_of(value: Symbol) -> str:
    return masks(value.lanes) if value.is_mask else numbers(value.lanes)


def numbers(lanes: int) -> str:
    return f"<{lanes} x i32>" if lanes else "i64"


def masks(lanes: int) -> str:
    return f"<{lanes} x i1>" if lanes else "i1"
