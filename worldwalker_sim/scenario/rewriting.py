"""Giving a YAML text other values, while its comments, spelling and layout stay as they were typed.

Only the stretches that differ are written again, and the result is read back after each. A YAML library's round trip
would reindent the whole file, and lose the comments that follow a key which is removed.
"""

import json
import re
import textwrap
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import yaml

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.problems import Problems
from worldwalker_sim.scenario.tree import plain
from worldwalker_sim.scenario.writing import ScenarioDumper
from worldwalker_sim.scenario.yaml_text import blanked, parse_yaml

_MOST_STRETCHES = 300
#: In letters. A group that needs more gets a line for each key.
_ONE_LINE = 60
_TOO_INTRICATE = "This change cannot be made without disturbing the file. Make it in the file's text."


@dataclass
class _Span:
    """Where a value is written."""

    start: int
    end: int
    #: A list's items, or a group's keys and values in turn. An alias has none, so it is replaced whole.
    parts: list["_Span"] = field(default_factory=list)
    #: A single value's text.
    word: str | None = None
    is_in_brackets: bool = False
    has_brackets: bool = False


class _Splice(NamedTuple):
    start: int
    end: int
    text: str


def data_of(text: str, source: str = "") -> Any:
    """As plain dicts, lists and text, or a refusal."""
    problems = Problems()
    document = parse_yaml(text, source, problems)
    problems.refuse()
    return plain(document)


def as_written(value: Any) -> Any:
    """As it would be read back: every single value is text."""
    if isinstance(value, dict):
        return {" ".join(str(key).split()): as_written(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return list(map(as_written, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return None if value is None else re.sub("[\x00-\x09\x0b-\x1f\x7f-\x9f]", " ", str(value))


def rewritten(text: str, wanted: dict[str, Any]) -> str:
    """The text, changed as little as it takes to hold these values."""
    wanted = as_written(wanted)
    text += "\n" * (text[-1:] not in ("", "\n"))
    for _ in range(_MOST_STRETCHES):
        try:
            present = data_of(text)
            if _is_same(present or {}, wanted):
                return text
            splice = _Rewriter(text).first_change(present, wanted)
        except (Refusal, yaml.YAMLError):
            break
        text = text[: splice.start] + splice.text + _clear_of_a_block(splice.text, text[splice.end :])
    raise Refusal(_TOO_INTRICATE)


def _clear_of_a_block(written: str, rest: str) -> str:
    """Comments that follow the rows of a map must be indented less, or they would be more rows."""
    if not (block := re.search(r"\|\n( +).*(?:\n\1.*)*\n?\Z", written)):
        return rest
    following = re.findall(r"\A(?: *(?:#.*)?\n)*", rest)[0]
    return re.sub(rf"(?m)^{block[1]} *(?=#)", block[1][2:], following) + rest[len(following) :]


def _is_same(one: Any, other: Any) -> bool:
    """The order of keys counts, as the first side is the party."""
    return json.dumps(one) == json.dumps(other)


class _TextDumper(ScenarioDumper):
    """Every value is read as text, so `3` and `yes` need no quotes."""

    yaml_implicit_resolvers: ClassVar = {  # type: ignore[misc]
        first: [(tag, pattern) for tag, pattern in resolvers if tag.endswith((":null", ":merge"))]
        for first, resolvers in ScenarioDumper.yaml_implicit_resolvers.items()
    }


def on_one_line(value: Any) -> str:
    dumped = yaml.dump(
        [value], Dumper=_TextDumper, default_flow_style=True, sort_keys=False, allow_unicode=True, width=10**9
    )
    return dumped[1:-2]


class _Rewriter:
    def __init__(self, text: str) -> None:
        self.text, self.is_json = text, False
        self.bare = blanked(text)
        self.events = yaml.parse(self.bare, Loader=yaml.BaseLoader)
        self.words: list[_Span] = []
        roots = [self._span(event, False) for event in self.events if isinstance(event, yaml.NodeEvent)]
        self.root = next((root for root in roots if root.word is None), None)
        self.is_json = bool(self.root and self.root.has_brackets)

    def first_change(self, present: Any, wanted: dict[str, Any]) -> _Splice:
        if self.root is None:
            return _Splice(len(self.text), len(self.text), self._lines(wanted, 0))
        if splice := self._within(self.root, present, wanted):
            return splice
        if self.is_json:
            return _Splice(self.root.start, self.root.end, json.dumps(wanted, ensure_ascii=False, indent=2))
        return self._replaced_lines(self.root.start, self.root.end, self._lines(wanted, self._column(self.root.start)))

    def _span(self, event: Any, is_in_brackets: bool) -> _Span:
        span = _Span(event.start_mark.index, event.end_mark.index, is_in_brackets=is_in_brackets)
        if isinstance(event, yaml.ScalarEvent):
            span.word = event.value
            span.end = span.start + len(self.bare[span.start : span.end].rstrip())
            self.words.append(span)
        elif isinstance(event, yaml.CollectionStartEvent):
            while not isinstance(inner := next(self.events), yaml.CollectionEndEvent):
                span.parts.append(self._span(inner, bool(event.flow_style)))
            # In `[Orc: 2]` the group has no brackets of its own.
            start, end = (mark.index if mark else 0 for mark in (inner.start_mark, inner.end_mark))
            span.has_brackets = bool(event.flow_style) and end > start
            span.end = end if span.has_brackets else span.parts[-1].end
        return span

    def _within(self, span: _Span, old: Any, new: Any) -> _Splice | None:
        """The first change inside a group or a list, or None if it must be replaced whole."""
        if not (span.parts and new and type(old) is type(new)) or (span.is_in_brackets and not span.has_brackets):
            return None
        return self._in_group(span, old, new) if isinstance(new, dict) else self._in_list(span, old, new)

    def _in_group(self, span: _Span, old: dict[str, Any], new: dict[str, Any]) -> _Splice | None:
        pairs = list(zip(span.parts[::2], span.parts[1::2], strict=True))
        entries = [(key.start, value.end) for key, value in pairs]
        at = {" ".join((key.word or "").split()): number for number, (key, _) in enumerate(pairs)}
        gone, added = [key for key in old if key not in new], [key for key in new if key not in old]
        if "<<" in at and (added or gone):
            return None
        if gone and added and list(old).index(gone[0]) == list(new).index(added[0]):
            key = pairs[at[gone[0]]][0]
            return _Splice(key.start, key.end, self._flat(added[0]))
        if gone:
            return self._removed(span, entries, at[gone[0]])
        for name in old:
            if not _is_same(old[name], new[name]):
                return self._changed(*pairs[at[name]], old[name], new[name]) if name in at else None
        if [key for key in new if key in old] != list(old):
            return None
        place = list(new).index(added[0])
        run = added if list(new)[place:] == added else added[:1]
        return self._inserted(span, entries, place, {key: new[key] for key in run})

    def _in_list(self, span: _Span, old: list[Any], new: list[Any]) -> _Splice | None:
        entries = [(part.start if span.has_brackets else self._dash(part), part.end) for part in span.parts]
        at = next((n for n, pair in enumerate(zip(old, new, strict=False)) if not _is_same(*pair)), None)
        at = min(len(old), len(new)) if at is None else at
        if len(old) > len(new):
            return self._removed(span, entries, at)
        if len(old) < len(new):
            return self._inserted(span, entries, at, new[at : at + len(new) - len(old)])
        item = span.parts[at]
        if splice := self._within(item, old[at], new[at]):
            return splice
        if span.has_brackets:
            return _Splice(item.start, item.end, self._flat(new[at]))
        return self._replaced_lines(*entries[at], self._lines([new[at]], self._column(entries[at][0])))

    def _changed(self, key: _Span, value: _Span, old: Any, new: Any) -> _Splice:
        if splice := self._within(value, old, new):
            return splice
        if value.is_in_brackets:
            return _Splice(key.end, max(key.end, value.end), f": {self._flat(new)}")
        lines = self._lines({"_": new}, self._column(key.start)).lstrip()[1:]
        return self._replaced_lines(key.start, value.end, self.text[key.start : key.end] + lines)

    def _removed(self, span: _Span, entries: list[tuple[int, int]], at: int) -> _Splice | None:
        start, end = entries[at]
        if len(entries) == 1:
            return None
        if span.has_brackets:
            start, end = (start, entries[at + 1][0]) if entries[at + 1 :] else (entries[at - 1][1], end)
            comments = "".join(f" {comment}\n{self._indent(end)}" for comment in self._comments(start, end))
            return _Splice(start, end, comments + "  " * bool(comments))
        line_start, line_end = start - self._column(start), self._line_end(end)
        if self.bare[line_start:start].strip():
            # It shares the line of a list's dash.
            return None
        kept = "".join(f"{self._indent(start)}{comment}\n" for comment in self._comments(start, line_end))
        return _Splice(line_start, line_end + 1, kept)

    def _inserted(self, span: _Span, entries: list[tuple[int, int]], at: int, more: Any) -> _Splice | None:
        if span.has_brackets:
            place, inner = entries[at - 1][1] if at else entries[0][0], self._flat(more)[1:-1]
            return _Splice(place, place, f", {inner}" if at else f"{inner}, ")
        column = self._column(entries[0][0])
        if not at:
            place = entries[0][0] - column
            is_after_a_dash = self.bare[place : place + column].strip()
            return None if is_after_a_dash else _Splice(place, place, self._lines(more, column))
        start, end = entries[at - 1]
        # Comments that are indented further belong to the entry before.
        place = self._line_end(end) + 1
        place += len(re.findall(rf"\A(?: {{{column + 1},}}#.*\n)*", self.text[place:])[0])
        is_spaced = self.text[: start - column].endswith("\n\n")
        return _Splice(place, place, "\n" * is_spaced + self._lines(more, column))

    def _replaced_lines(self, start: int, end: int, lines: str) -> _Splice:
        """A comment at the end of a single line stays there. Others go above."""
        lines, line_end = lines.strip(" \n"), self._line_end(end)
        if "\n" not in lines + self.bare[start:end]:
            return _Splice(start, end, lines)
        kept = "".join(f"{comment}\n{' ' * self._column(start)}" for comment in self._comments(start, line_end))
        return _Splice(start, line_end, kept + lines)

    def _comments(self, start: int, end: int) -> list[str]:
        letters = list(self.text[start:end])
        for word in self.words:
            if start <= word.start < end:
                # A comment may follow the bar that opens a map.
                first = self._line_end(word.start) if self.bare[word.start : word.start + 1] in "|>" else word.start
                letters[first - start : word.end - start] = " " * max(0, word.end - first)
        return [found.rstrip() for found in re.findall(r"(?:#|//).*", "".join(letters))]

    def _flat(self, value: Any) -> str:
        return json.dumps(value, ensure_ascii=False) if self.is_json else on_one_line(value)

    def _lines(self, value: Any, column: int) -> str:
        return textwrap.indent("".join(_block(value, is_top=not column)), " " * column)

    def _dash(self, item: _Span) -> int:
        return [found.start(1) for found in re.finditer(r"(?m)^[ -]*(-)(?=\s|$)", self.bare[: item.start + 1])][-1]

    def _column(self, at: int) -> int:
        return at - self.text.rfind("\n", 0, at) - 1

    def _indent(self, at: int) -> str:
        return " " * self._column(at)

    def _line_end(self, at: int) -> int:
        return self.text.index("\n", at)


def _block(value: dict[str, Any] | list[Any], is_top: bool = False) -> list[str]:
    """The lines of a group or a list, as people write them: what is short goes on one line."""
    lines = []
    heads = [f"{on_one_line(key)}:" for key in value] if isinstance(value, dict) else ["-"] * len(value)
    for head, item in zip(heads, value.values() if isinstance(value, dict) else value, strict=True):
        flat = on_one_line(item)
        if isinstance(item, str) and re.fullmatch(r"(\S(.*\S)?\n)+", item):
            lines += [f"{head} |\n", *(f"  {row}\n" for row in item.split("\n")[:-1])]
        elif not (item and isinstance(item, dict | list)) or _is_names(item) or (_is_short(flat) and not is_top):
            lines.append(f"{head} {flat}\n")
        else:
            inner = [f"  {line}" for line in _block(item)]
            lines += [f"-{inner[0][1:]}", *inner[1:]] if head == "-" else [f"{head}\n", *inner]
    return lines


def _is_short(flat: str) -> bool:
    return len(flat) <= _ONE_LINE and "{" not in flat[1:]


def _is_names(item: Any) -> bool:
    return isinstance(item, list) and all(isinstance(each, str) and len(each) < _ONE_LINE // 2 for each in item)
