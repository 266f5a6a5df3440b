"""A scenario as text, for the commands that make one."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

from worldwalker_sim.scenario.tree import from_python, plain


class ScenarioDumper(yaml.SafeDumper):
    """Puts each list on one line, as people write them."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> yaml.SequenceNode:
        return super().represent_sequence(tag, sequence, flow_style=True)

    def represent_str(self, data: str) -> yaml.ScalarNode:
        """A map keeps its rows."""
        return self.represent_scalar("tag:yaml.org,2002:str", data, "|" if "\n" in data else None)

    def ignore_aliases(self, data: Any) -> bool:
        return True


ScenarioDumper.add_representer(str, ScenarioDumper.represent_str)


def with_numbers(value: Any) -> Any:
    """A file's values are all read as text. Whole numbers are made numbers again, to be written without quotes."""
    if isinstance(value, Mapping):
        return {key: with_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(with_numbers, value))
    return int(value) if isinstance(value, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,8}", value) else value


def as_yaml(document: Mapping[str, Any]) -> str:
    return yaml.dump(document, Dumper=ScenarioDumper, sort_keys=False, allow_unicode=True, width=1000)


def on_one_line(value: Any) -> str:
    """As `--set` takes it."""
    if isinstance(value, Mapping | list | tuple):
        listed = with_numbers(plain(from_python({"value": value})))["value"]
        return yaml.safe_dump(listed, default_flow_style=True, sort_keys=False, allow_unicode=True, width=2**30).strip()
    return {True: "yes", False: "no", None: "none"}[value] if isinstance(value, bool | None) else str(value)
