"""The pages of `list` and `show`."""

import re
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import yaml

from worldwalker_sim.report.page import Footer, Listing, Page, PageColumn, PageTable
from worldwalker_sim.rulesets.contract.reference import BuiltIn
from worldwalker_sim.scenario.tree import merged

_WIDTH = 110


def list_page(kind: str, entries: Sequence[BuiltIn], footer: Footer, inputs: Mapping[str, Any]) -> Page:
    rows = [_row(entry) for entry in entries]
    offered = ("name", *(entries[0].facts if rows else ()))
    keys = [key for key in offered if any(row[key] not in (None, "") for row in rows)]
    columns = [
        PageColumn(key, key.upper() if key in ("ddf", "odf") else key.replace("_", " ").capitalize()) for key in keys
    ]
    return Page(
        command=f"list {kind}",
        title=f"{footer.game}: {kind}",
        tables=[PageTable("", columns, rows)],
        notes=["`worldwalker show NAME` prints one as YAML to copy and edit."],
        inputs=inputs,
    )


def show_page(entries: Sequence[BuiltIn], ruleset: str, inputs: Mapping[str, Any]) -> Page:
    """A scenario fragment that loads back."""
    fragment: dict[str, Any] = {"ruleset": ruleset}
    for entry in entries:
        fragment = merged(fragment, entry.fragment)
    comments = [f"# {line}" for entry in entries for line in textwrap.wrap(entry.comment, _WIDTH)]
    text = yaml.dump(fragment, Dumper=_ShowDumper, sort_keys=False, allow_unicode=True, width=_WIDTH)
    return Page(
        command="show",
        title="",
        listings=[Listing("", [*comments, *text.splitlines()])],
        fields={"name": entries[0].name, "definition": fragment},
        inputs=inputs,
        rows=[_row(entries[0])],
    )


def _row(entry: BuiltIn) -> dict[str, Any]:
    return {"name": entry.name, **entry.facts}


class _ShowDumper(yaml.SafeDumper):
    """Writes YAML as a person would: no anchors, yes and no, short lists on one line, and +1 without quotes."""

    def ignore_aliases(self, data: Any) -> bool:
        return True

    def sequence(self, items: Sequence[Any]) -> yaml.Node:
        is_short = all(isinstance(item, str | int) for item in items) and len(str(items)) < 90
        return self.represent_sequence("tag:yaml.org,2002:seq", items, flow_style=is_short)

    def text(self, text: str) -> yaml.Node:
        kind = "int" if re.fullmatch(r"[+-]?(0|[1-9][0-9]*)", text) else "bool" if text in ("yes", "no") else "str"
        return self.represent_scalar(f"tag:yaml.org,2002:{kind}", str(text), "|" if "\n" in text else None)

    def yes_no(self, value: bool) -> yaml.Node:
        return self.text("yes" if value else "no")


_ShowDumper.add_representer(bool, _ShowDumper.yes_no)
_ShowDumper.add_representer(str, _ShowDumper.text)
_ShowDumper.add_representer(list, _ShowDumper.sequence)
_ShowDumper.add_representer(tuple, _ShowDumper.sequence)
_ShowDumper.add_multi_representer(str, _ShowDumper.text)
_ShowDumper.add_multi_representer(list, _ShowDumper.sequence)
_ShowDumper.add_multi_representer(dict, lambda writer, mapping: writer.represent_dict(dict(mapping)))
