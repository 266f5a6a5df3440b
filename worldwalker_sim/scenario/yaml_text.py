"""YAML read into trees that know their lines, with every single value left as text.

The tree is built from the parser's events. So no tag can run code, `No` and `007` stay as they were written, and the
limits are met before any memory is spent.
"""

import re
from collections.abc import Iterator
from typing import Any

import yaml

from worldwalker_sim.scenario import limits
from worldwalker_sim.scenario.names import fold, quoted
from worldwalker_sim.scenario.problems import Mistakes, Problem, Problems
from worldwalker_sim.scenario.tree import Items, Place, Tree

_NOTHING = ("", "~", "null")
_FENCE = re.compile(r"(?i)^(```\w*|\[/?code\])\s*$")
#: Editors allow these in JSON. The first group is what comes before the slashes, with its quoted text whole.
_JSON_COMMENT = re.compile(r'^((?:[^"/\']|"(?:[^"\\]|\\.)*+")*+)(?<![^\s,])//.*')
_FAST_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MENDS = 20
_LEADING_APOSTROPHE = re.compile(r"(?:^|(?<=[\[{,])|(?<=[:-] ))(?P<gap> *)'(?P<name>\w[^,\]}#:]*?) *(?=[,\]}#:]|$)")


def parse_yaml(text: str, source: str, problems: Problems, *, with_lines: bool = True) -> Any:
    """The one document of a text. Mistakes that reading can get past go to `problems`; any other is raised."""
    # A scenario copied from a web page or a chat often keeps the fence around it.
    lines = [_FENCE.sub("", line) for line in text.split("\n")]
    uncommented = [_JSON_COMMENT.sub(r"\1", line) if "//" in line else line for line in lines]
    lines = _without_tabs(uncommented if _is_json(uncommented) else lines, source, problems)
    for attempt in range(_MENDS):
        # The compiled parser is ten times as fast; Python's own says more about a mistake, and reads all of JSON.
        builder = _Builder("\n".join(lines), source, with_lines, yaml.BaseLoader if attempt else _FAST_LOADER)
        try:
            document = builder.document()
        except Mistakes as mistakes:
            problems.found += mistakes.problems
            break
        except (yaml.YAMLError, ValueError, OverflowError) as error:
            if not attempt:
                continue
            line, problem, mended = _diagnose(error, lines)
            problems.add((), problem, builder.place(line))
            if mended is None:
                break
            lines[line] = mended
        else:
            problems.found += builder.repeats
            return document
    raise Mistakes(problems.found)


def blanked(text: str) -> str:
    """With spaces in place of what `parse_yaml` passes over, so that everything else keeps its position."""
    lines = [" " * len(line) if _FENCE.match(line) else line.replace("\t", " ") for line in text.split("\n")]
    uncommented = [_JSON_COMMENT.sub(r"\1", line).ljust(len(line)) if "//" in line else line for line in lines]
    return "\n".join(uncommented if _is_json(uncommented) else lines)


def _is_json(lines: list[str]) -> bool:
    return next(filter(str.strip, lines), "").lstrip().startswith("{")


def _without_tabs(lines: list[str], source: str, problems: Problems) -> list[str]:
    tabbed = [number for number, line in enumerate(lines, 1) if re.match(r" *\t\s*[^\s#]", line)]
    if tabbed and not _is_json(lines):
        more = f" The same goes for {len(tabbed) - 1} more." if tabbed[1:] else ""
        cure = f"This line is indented with a tab. Use two spaces for each level instead.{more}"
        problems.add((), cure, Place(source, tabbed[0]))
        # Among lines indented with spaces, there is no telling how deep a tab was meant to be.
        if any(re.match(r" +[^\s#]", line) for line in lines):
            mended = {number: _indented_as_due(lines, number - 1) for number in tabbed[:_MENDS]}
            lines = [mended.get(number, line) for number, line in enumerate(lines, 1)]
    return [line.replace("\t", "  ") for line in lines]


def _indented_as_due(lines: list[str], number: int) -> str:
    """As deep as the last line without a tab, or if that one opens a group, as deep as the next."""
    sides = (lines[:number][::-1], lines[number:])
    above, below = (next((line for line in side if re.match(r" *[^\s#]", line)), "") for side in sides)
    depth, depth_below = (len(line) - len(line.lstrip()) for line in (above, below))
    opens = above.partition("#")[0].rstrip().endswith(":")
    return " " * (max(depth + 1, depth_below) if opens else depth) + lines[number].lstrip()


class _Builder:
    def __init__(self, text: str, source: str, with_lines: bool, loader: Any) -> None:
        self.source, self.with_lines = source, with_lines
        self.events: Iterator[Any] = yaml.parse(text, Loader=loader)
        self.anchors: dict[str, tuple[Any, int, int]] = {}
        self.repeats: list[Problem] = []
        self.count = self.deepest = 0

    def place(self, line: int) -> Place:
        return Place(self.source, line + 1 if self.with_lines else 0)

    def document(self) -> Any:
        document = None
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                value = self._value(event, 0)
                if value is not None and document is not None:
                    raise self._stop(event, "A second scenario starts here. Remove the `---` line, or use two files.")
                document = document if value is None else value
        return document

    def _stop(self, event: Any, message: str) -> Mistakes:
        return Mistakes([Problem(message, self.place(event.start_mark.line))])

    def _value(self, event: Any, depth: int) -> Any:
        before, deepest = self.count, self.deepest
        value, size, height = None, 1, 0
        if is_alias := isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._stop(event, f"Nothing above is marked &{event.anchor}. If the * is text, put it in quotes.")
            value, size, height = self.anchors[event.anchor]
        # Long text counts for more, as an alias repeats it in every copy of the inputs.
        self.count += size + len(getattr(event, "value", "")) // 100
        if self.count > limits.VALUES:
            raise self._stop(event, f"The file holds more than {limits.VALUES:,} values, counting what aliases repeat.")
        if depth + height > limits.NESTING:
            raise self._stop(event, f"This is nested more than {limits.NESTING} levels deep, which is the limit.")
        if is_alias:
            self.deepest = max(deepest, depth + height)
            return value
        if event.tag and event.tag != "tag:yaml.org,2002:str":
            raise self._stop(event, 'A value cannot start with "!". If that is part of a name, put it in quotes.')
        self.deepest = depth
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in _NOTHING else self._text(event)
        elif isinstance(event, yaml.SequenceStartEvent):
            value = Items()
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                value.add(self._named(item, depth + 1), self.place(item.start_mark.line))
        else:
            value = self._group(depth)
        if event.anchor:
            self.anchors[event.anchor] = value, self.count - before, self.deepest - depth
        self.deepest = max(deepest, self.deepest)
        return value

    def _named(self, event: Any, depth: int) -> Any:
        """A key or an item of a list, where even `null` is somebody's name."""
        value = self._value(event, depth)
        return value if value is not None else getattr(event, "value", None) or None

    def _text(self, event: Any) -> str:
        text: str = event.value
        if not event.style and event.end_mark.line > event.start_mark.line and re.search(r"\w:\w", text):
            raise self._stop(event, "A colon needs a space after it, as in `melee: Great`.")
        if event.style == '"':
            # JSON writes an emoji as two escapes; and an escape can spell what a terminal would obey.
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            text = re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f]", " ", text)
        return text

    def _group(self, depth: int) -> Tree:
        tree, shared, seen = Tree(), Tree(), dict[str, int]()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            key, line = self._named(event, depth + 1), event.start_mark.line
            if not isinstance(key, str):
                raise self._stop(event, "A key must be plain text. If brackets are part of a name, put it in quotes.")
            value = self._value(next(self.events), depth + 1)
            key = " ".join(key.split())
            if key == "<<":
                for other in value[::-1] if isinstance(value, list) else [value]:
                    if not isinstance(other, Tree):
                        raise self._stop(event, "`<<` copies a group of keys, as in `<<: *bandit`.")
                    shared.take(other)
            elif (identity := _identity(key)) in seen:
                cure = f"{quoted(key)} is given twice, first on line {seen[identity] + 1}. Remove or rename one."
                self.repeats.append(Problem(cure, self.place(line)))
            else:
                seen[identity] = line
                tree.put(key, value, self.place(line))
        tree.take(shared, [key for key in shared if _identity(key) not in seen])
        return tree


def _identity(key: str) -> str:
    """What makes two keys the same. Numbers and paths are told apart by their punctuation."""
    return key if re.fullmatch(r"[\d\W]*", key) else fold(key)


def _diagnose(error: Exception, lines: list[str]) -> tuple[int, str, str | None]:
    """The line at fault, the cure, and if the cure is certain the mended line."""
    marks = [getattr(error, name, None) for name in ("context_mark", "problem_mark")]
    numbers = [min(mark.line, len(lines) - 1) for mark in marks if mark] or [0]
    start, end = numbers[0], numbers[-1]
    problem, context = str(getattr(error, "problem", "") or error), str(getattr(error, "context", ""))
    for number in range(end, -1, -1):
        line = lines[number]
        found = _LEADING_APOSTROPHE.search(line) if line.count("'") < 20 and len(line) < 2000 else None
        if found and not found["name"].endswith("'") and "'" not in found["name"][-2:] and _is_open(line, found):
            name = "\"'" + found["name"].replace('"', "") + '"'
            mended = line[: found.start()] + found["gap"] + name + line[found.end() :]
            return number, f"A name that starts with an apostrophe needs double quotes around it: {name}.", mended
    for number in dict.fromkeys([end, start, max(end - 1, 0)]):
        if found := re.match(r"(\s*[\w ]+):(?=[^\s:/])(?!.*: )", lines[number]):
            mended = f"{found[0]} {lines[number][found.end() :]}"
            return number, f"A colon needs a space after it: `{mended.strip()[:60]}`.", mended
    if "quoted scalar" in context and "escape" in problem:
        return end, "Inside double quotes a backslash is special. Use / or single quotes.", None
    if "quoted scalar" in context:
        return start, "A quotation mark is opened here and never closed.", None
    if "flow" in context:
        return start, "A bracket is opened here and not closed, or a comma is missing inside it.", None
    if "could not find expected ':'" in problem:
        return start, "This line needs a colon, as in `melee: Great`.", None
    if "mapping values are not allowed" in problem:
        if lines[end].count(": ") > 1:
            return end, "There are two colons on this line. Start a new line, or put the text in quotes.", None
        return end, "This line is indented further than the one above it, or that one lacks its colon.", None
    if "block" in context:
        return end, "This line does not line up with those above it. Check the spaces at its start.", None
    return end, f"This cannot be read as YAML ({problem.splitlines()[0]}). If it is text, put it in quotes.", None


def _is_open(line: str, found: re.Match[str]) -> bool:
    """Whether an apostrophe is not simply the start of 'a name, quoted'."""
    before = line[: found.start()]
    is_closed = re.search(r"\S'\s*([,\]}#:]|$)", line[found.start("name") :])
    return not is_closed and before.count('"') % 2 == 0 and "#" not in before
