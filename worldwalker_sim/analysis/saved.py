"""The version of JSON results, and what the figures of an older one are called now."""

from collections.abc import Mapping
from typing import Any

from worldwalker_sim.errors import Refusal

#: Goes up only when a field is removed or changes its meaning. Add the change to `_RENAMED`.
SCHEMA = 2
#: For each schema, the figures that the next one gives another meaning, with a name for the old meaning.
_RENAMED = {1: {"any_down": "any_down_at_end", "all_down": "all_down_at_end"}}


def current_name(figure: str, schema: int, newest: int) -> str:
    """What a figure of one schema is called in a later one."""
    for step in range(schema, newest):
        figure = _RENAMED[step].get(figure, figure)
    return figure


def schema_of(document: Mapping[str, Any]) -> int:
    schema = document.get("schema", SCHEMA)
    if schema not in range(1, SCHEMA + 1):
        raise Refusal("One of these results was saved by a newer version of this program. Use that version to read it.")
    return int(schema)
