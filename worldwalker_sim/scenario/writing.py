"""A scenario as text, for the commands that make one."""

from collections.abc import Mapping
from typing import Any

import yaml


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


def as_yaml(document: Mapping[str, Any]) -> str:
    return yaml.dump(document, Dumper=ScenarioDumper, sort_keys=False, allow_unicode=True, width=1000)
