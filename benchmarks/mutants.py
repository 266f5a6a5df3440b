"""Do the tests notice a broken rule? Make one small change at a time to the games' `rules/` folders, and see.

    python mutants.py --seed 1 worldwalker=160 terra_incognita=70 gods_and_monsters=70
    python mutants.py --only 'rules/defence.py:4[5-7] ' worldwalker=100

It works on a temporary copy of the checkout. One traced run finds which tests execute each line. Each mutant then
meets only those tests, quickest first, in a forked process, so this needs Linux or macOS. What a rule tells the replay
is not mutated. A survivor is either a hole in the tests or a change that alters no result; only reading it says which.
"""

import argparse
import ast
import copy
import gc
import importlib
import multiprocessing
import os
import random
import re
import resource
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from types import FrameType
from typing import Any, cast

import pytest
from _pytest.runner import runtestprotocol

CHECKOUT = Path(__file__).resolve().parent.parent
GAMES = Path("worldwalker_sim", "rulesets")
TESTS = [f"tests/{name}" for name in ("rules", "abilities", "sheets", "terra_incognita", "gods_and_monsters")]
TESTS += ["tests/exact/test_enumeration.py", "tests/exact/test_exact_duels.py"]
"""Those that go by the books or by arithmetic. A comparison with earlier output would flatter the rate."""
LIBRARIES = ("numpy", "pandas", "pydantic.main", "yaml", "hypothesis.strategies", "icepool", "typer", "rich.console")
SPARE_SECONDS = 10
"""Processor time that a mutant may take beyond that of its tests, before it counts as an endless loop."""
MOST_MEMORY = 4 * 2**30

Lines = set[tuple[str, int]]
"""Each a file and a line number."""

_PAIRS = [(ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.In, ast.NotIn), (ast.Add, ast.Sub)]
OPERATORS: dict[type, type] = {a: b for pair in [*_PAIRS, (ast.And, ast.Or)] for a, b in (pair, pair[::-1])}
CALLS = {a: b for pair in [("both", "either"), ("most", "least"), ("max", "min")] for a, b in (pair, pair[::-1])}


@dataclass(frozen=True)
class Mutant:
    file: Path
    node: ast.expr | ast.stmt
    becomes: str
    lines: range | None
    """A test that executes one of these meets the change. None for what is worked out on import."""

    def __str__(self) -> str:
        return f"{self.file.relative_to(GAMES)}:{self.node.lineno} {ast.unparse(self.node)}  ->  {self.becomes}"

    def applied_to(self, source: bytes) -> bytes:
        node, lines = self.node, source.splitlines(keepends=True)
        assert node.end_lineno and node.end_col_offset
        before = b"".join(lines[: node.lineno - 1]) + lines[node.lineno - 1][: node.col_offset]
        after = lines[node.end_lineno - 1][node.end_col_offset :] + b"".join(lines[node.end_lineno :])
        return before + (f"({self.becomes})" if isinstance(node, ast.expr) else self.becomes).encode() + after


def changes(node: ast.AST) -> Iterator[str]:
    """Each thing that this expression or statement might wrongly have been."""

    def but(**fields: object) -> str:
        changed = copy.copy(node)
        vars(changed).update(fields)
        return ast.unparse(changed)

    match node:
        case ast.Constant(value=bool(value)):
            yield str(not value)
        case ast.Constant(value=int(value)):
            yield from (str(value + 1), str(value - 1))
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                if type(op) in OPERATORS:
                    yield but(ops=[*ops[:at], OPERATORS[type(op)](), *ops[at + 1 :]])
        case ast.BinOp(op=sign) | ast.BoolOp(op=sign) if type(sign) in OPERATORS:
            yield but(op=OPERATORS[type(sign)]())
        case ast.UnaryOp(op=ast.USub() | ast.Not(), operand=operand) | ast.Call(func=ast.Name("no"), args=[operand]):
            yield ast.unparse(operand)
        case ast.Call(func=ast.Name(name), args=args):
            if name in CALLS:
                yield but(func=ast.Name(CALLS[name]))
            if name in ("both", "either", "plus") and len(args) > 1:
                yield from (but(args=args[:at] + args[at + 1 :]) for at in range(len(args)))
        # Deleting the first assignment to a name would only raise a NameError, which any test notices.
        case ast.Expr(value=ast.Call()) | ast.AugAssign() | ast.Assign(targets=[ast.Attribute() | ast.Subscript()]):
            yield "pass"


def is_no_rule(node: ast.AST) -> bool:
    """Words for the replay, or a guard against mistakes in the code."""
    match node:
        case ast.keyword(arg="strict" | "frozen"):
            return True
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="tell"))) | ast.Assert():
            return True
        case ast.If(test=test, orelse=[]):
            return bool(re.match(r"[\w.]+\.told($| and )", ast.unparse(test)))
    return False


def mutants_in(file: Path, node: ast.AST, lines: range | None = None, in_function: bool = False) -> Iterator[Mutant]:
    if is_no_rule(node):
        return
    in_function = in_function or isinstance(node, ast.FunctionDef)
    if isinstance(node, ast.stmt):
        lines = range(node.lineno, (node.end_lineno or node.lineno) + 1) if in_function else None
    if isinstance(node, ast.expr | ast.stmt):
        yield from (Mutant(file, node, becomes, lines) for becomes in changes(node))
    skips_work = isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot)
    for child in ast.iter_child_nodes(node):
        if not (skips_work and isinstance(child, ast.Constant)):
            yield from mutants_in(file, child, lines, in_function)


def mutants_of(game: str) -> list[Mutant]:
    files = sorted((GAMES / game / "rules").glob("*.py"))
    return [mutant for file in files for mutant in mutants_in(file, ast.parse(file.read_bytes()))]


@dataclass(frozen=True)
class Trace:
    test: str
    seconds: float
    lines: Lines


@dataclass(frozen=True)
class Coverage:
    traces: list[Trace]
    cached: Lines
    """Executed by the first test that needs them, though any test of the game may use the result."""

    def meeting(self, mutant: Mutant, slowest: float) -> list[Trace]:
        """The tests that might notice it, quickest first."""
        lines = {(str(mutant.file), line) for line in mutant.lines or ()}
        met = [trace for trace in self.traces if lines & trace.lines]
        # A line that no test executes may still be executed on import.
        if not met or lines & self.cached:
            folder = str(mutant.file.parent)
            met = [trace for trace in self.traces if any(file.startswith(folder) for file, _ in trace.lines)]
        return sorted((trace for trace in met if trace.seconds <= slowest), key=lambda trace: trace.seconds)


def passes(item: pytest.Item) -> bool:
    """Naming the session as what comes next keeps its fixtures, which would be set up again for each test."""
    return not any(report.failed for report in runtestprotocol(item, False, cast(pytest.Item, item.session)))


@cache
def rule_files() -> dict[str, str]:
    """By full path."""
    return {str(file.resolve()): str(file) for file in GAMES.glob("*/rules/*.py")}


def traced(item: pytest.Item) -> Trace:
    lines: dict[str, set[int]] = {file: set() for file in rule_files()}

    def note(frame: FrameType, event: str, argument: object) -> Any:
        if (seen := lines.get(frame.f_code.co_filename)) is None:
            return None
        seen.add(frame.f_lineno)
        return note

    start = time.process_time()
    sys.settrace(note)
    passed = passes(item)
    sys.settrace(None)
    if not passed:
        pytest.exit(f"{item.nodeid} fails with no mutant")
    seconds = time.process_time() - start
    return Trace(item.nodeid, seconds, {(rule_files()[file], line) for file, seen in lines.items() for line in seen})


class Tracing:
    """A pytest plugin that answers with the coverage of every test."""

    def __init__(self, answer: Connection) -> None:
        self.answer = answer

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        coverage, known = Coverage([], set()), Lines()
        for item in session.items:
            coverage.traces.append(trace := traced(item))
            if new := trace.lines - known:
                known |= new
                coverage.cached.update(new - traced(item).lines)
        self.answer.send(None if session.testsfailed else coverage)
        return True


class FirstFailure:
    """A pytest plugin that answers with the first test to fail, or "". It collects a file only when it gets there."""

    def __init__(self, answer: Connection, traces: list[Trace]) -> None:
        self.answer, self.traces = answer, traces
        self.items: dict[str, pytest.Item] = {}

    def pytest_collection(self) -> bool:
        return True

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        sys.dont_write_bytecode = True
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))
        signal.setitimer(signal.ITIMER_PROF, SPARE_SECONDS + 2 * sum(trace.seconds for trace in self.traces))
        self.answer.send(next((trace.test for trace in self.traces if not self.passes(session, trace.test)), ""))
        return True

    def passes(self, session: pytest.Session, test: str) -> bool:
        if test not in self.items:
            session.perform_collect([test.partition("::")[0]])
            self.items |= {item.nodeid: item for item in session.items}
        return test in self.items and passes(self.items[test])


def forked(plugin: Callable[[Connection], object], quiet: bool = True) -> Any:
    """The plugin's answer from a run of pytest in a child process, or None if the child died."""

    def run() -> None:
        if quiet:
            sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
        options = ["-qq", "--assert=plain", "--tb=no", "-p", "no:cacheprovider", *TESTS]
        pytest.main(options, [plugin(sending)])

    receiving, sending = multiprocessing.Pipe(duplex=False)
    child = multiprocessing.get_context("fork").Process(target=run)
    child.start()
    sending.close()
    try:
        return receiving.recv()
    except EOFError:
        return None
    finally:
        child.kill()
        child.join()


def killer(mutant: Mutant, meeting: list[Trace]) -> str:
    """The test that fails with the mutant in place, or "" if it survives."""
    source, written = mutant.file.read_bytes(), mutant.file.stat().st_mtime
    mutant.file.write_bytes(mutant.applied_to(source))
    os.utime(mutant.file, (0, 0))  # Python trusts its compiled copy of a file of the same size and date.
    found = forked(lambda answer: FirstFailure(answer, meeting))
    mutant.file.write_bytes(source)
    os.utime(mutant.file, (written, written))
    return "out of time or memory" if found is None else str(found)


def enter_copy(folder: Path) -> None:
    """Copy the checkout and work there, with the libraries loaded and the package itself not."""
    leaving_out = shutil.ignore_patterns(".*", "__pycache__")
    os.chdir(shutil.copytree(CHECKOUT, folder / "checkout", ignore=leaving_out))
    sys.path.insert(0, str(Path.cwd()))
    os.environ.update(PYTHONPATH=str(Path.cwd()), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1", OPENBLAS_NUM_THREADS="1")
    for library in LIBRARIES:
        importlib.import_module(library)
    gc.freeze()  # Or each child's collector would walk, and so copy, all of their memory.


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("samples", nargs="+", metavar="GAME=MUTANTS", help="a game's folder, and how many to draw")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", default="", metavar="PATTERN", help="draw from mutants whose description matches")
    parser.add_argument("--slowest", type=float, default=1, metavar="SECONDS", help="leave out slower tests")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        enter_copy(Path(folder))
        coverage = forked(Tracing, quiet=False) or sys.exit("The tests must pass before any mutant is tried.")
        for game, _, wanted in (sample.partition("=") for sample in asked.samples):
            possible = [mutant for mutant in mutants_of(game) if re.search(asked.only, str(mutant))]
            drawn = random.Random(f"{asked.seed} {game}").sample(possible, min(int(wanted), len(possible)))
            killed = 0
            for mutant in drawn:
                if killer(mutant, coverage.meeting(mutant, asked.slowest)):
                    killed += 1
                else:
                    print(f"survived: {mutant}", flush=True)
            rate = killed / max(len(drawn), 1)
            print(f"{game}: {killed} of {len(drawn)} killed ({rate:.0%}), drawn from {len(possible)}", flush=True)


if __name__ == "__main__":
    main()
