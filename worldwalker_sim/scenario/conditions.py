"""The short expressions of a scenario, such as `foe.wound >= Serious and not me.prone`.

Python's parser reads them, but nothing is ever run: only the shapes listed here get through, to be interpreted.
"""

import ast
import re
import warnings

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.names import quoted, tidy

LONGEST = 400
MOST_PARTS = 120
LARGEST_NUMBER = 100_000
_SHAPES = (
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub, ast.UAdd),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
    *(ast.Call, ast.Attribute, ast.Name, ast.Constant, ast.Load),
)
_WORD_IN_BRACKETS = re.compile(r"(?<=\w)(?<!min)(?<!max)(?<!not)(?<!and)(?<!\bor)\(\s*([^\W\d][\w !'/-]*?)\s*\)")
_HINT = "A condition looks like: foe.wound >= Serious and not me.prone"


def parse(text: str) -> ast.expr:
    """The expression in lower case. A name alone in a fact's brackets, as in `foe.kind(hill giant)`, becomes text."""
    if len(text) > LONGEST:
        raise Refusal(f"This is longer than {LONGEST} characters, which is the limit for a condition.")
    source = tidy(text).lower().replace("≥", ">=").replace("≤", "<=").replace("≠", "!=")
    source = re.sub(r"(?<![<>=!])=(?!=)", "==", source).replace("near death", "near_death")
    source = _WORD_IN_BRACKETS.sub(lambda found: f"({found[1]!r})", source)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise Refusal(f"{quoted(text)} cannot be read. {_HINT}") from None
    parts = list(ast.walk(tree))
    if len(parts) > 3 * MOST_PARTS or sum(isinstance(part, ast.expr) for part in parts) > MOST_PARTS:
        raise Refusal(f"{quoted(text)} has more than {MOST_PARTS} parts, which is the limit.")
    for part in parts:
        if not isinstance(part, _SHAPES):
            raise Refusal(f"{quoted(text)} uses something that a condition cannot. {_HINT}")
        given = part.value if isinstance(part, ast.Constant) else ""
        if not isinstance(given, str) and not (isinstance(given, int) and abs(given) <= LARGEST_NUMBER):
            raise Refusal(f"{quoted(text)} may hold only whole numbers, up to {LARGEST_NUMBER:,}.")
    return tree
