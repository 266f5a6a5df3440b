"""The forms of a scenario's balance questions. Each section holds one, or a list of them."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import Field

from worldwalker_sim.analysis.balance.measures import LENGTHS
from worldwalker_sim.engine.tally import MEASURES
from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import Form, ReadBy, Text, Texts, YesNo, suggesting
from worldwalker_sim.scenario.model import Scenario
from worldwalker_sim.scenario.names import quoted
from worldwalker_sim.scenario.scalars import read_text
from worldwalker_sim.scenario.tree import KeyPath, plain

F = TypeVar("F", bound=Form)


def read_paths(value: object) -> dict[str, Any]:
    """Paths and their values, from a mapping or from text such as `Knight.melee=Fair..Superb`."""
    paths: dict[str, Any] = {}
    for item in value if isinstance(value, list | tuple) else [value]:
        if isinstance(item, Mapping):
            pairs = [(str(path), plain(values)) for path, values in item.items()]
        else:
            path, _, values = read_text(item).partition("=")
            pairs = [(path.strip(), values.strip() or None)]
        for path, values in pairs:
            if path in paths:
                raise Refusal(f"{quoted(path)} is given twice. Keep one.")
            paths[path] = values
    return paths


_Measure = Annotated[str, ReadBy(read_text, suggesting([*MEASURES, *LENGTHS]))]
_Paths = Annotated[dict[str, Any], ReadBy(read_paths, {"type": ["object", "array", "string"]})]


class CompareForm(Form):
    aliases: ClassVar = {"kind": "what", "options": "only", "character": "for"}
    shorthand = "what"

    what: Text
    for_: Text | None = Field(None, alias="for")
    only: Texts = ()
    pairs: YesNo = False


class SweepForm(Form):
    shorthand = "vary"

    vary: _Paths = Field(default_factory=dict)
    measure: _Measure = "win"


class TournamentForm(Form):
    aliases: ClassVar = {"characters": "only", "roster": "only", "entrants": "only"}
    shorthand = "only"

    only: Texts = ()


class TuneForm(Form):
    aliases: ClassVar = {"ability": "option", "character": "for"}

    vary: _Paths = Field(default_factory=dict)
    target: Text = "50%"
    measure: _Measure = "win"
    option: Text | None = None
    for_: Text | None = Field(None, alias="for")


class ClaimForm(Form):
    aliases: ClassVar = {"character": "for"}
    shorthand = "claim"

    claim: Text
    for_: Text | None = Field(None, alias="for")
    set: _Paths = Field(default_factory=dict)


FORMS: Mapping[str, type[Form]] = {
    "compare": CompareForm,
    "sweep": SweepForm,
    "tournament": TournamentForm,
    "tune": TuneForm,
    "claims": ClaimForm,
}


def entries(scenario: Scenario, key: str, form: type[F]) -> Sequence[tuple[KeyPath, F]]:
    """The questions of one section, each with its path. The mistakes of all of them are refused together."""
    written = scenario.draft.written.get(key)
    if written is None:
        return []
    # A plain list of names is one tournament, and a plain list of paths is one sweep.
    is_several = isinstance(written, list) and (
        key in ("compare", "claims")
        or all(isinstance(item, Mapping) and any(map(form.key_for, item)) for item in written)
    )
    items: list[tuple[KeyPath, Any]] = [((key,), written)]
    if is_several:
        items = [((key, at), item) for at, item in enumerate(written)]
    problems = scenario.problems()
    read = [(path, problems.read(form, _unabridged(item, key, form), *path)) for path, item in items]
    problems.refuse()
    return read


def _unabridged(item: Any, key: str, form: type[Form]) -> Any:
    """A sweep may give its paths without the word `vary`."""
    if key != "sweep" or not isinstance(item, Mapping) or any(form.key_for(word) == "vary" for word in item):
        return item
    own = {word: value for word, value in item.items() if form.key_for(word)}
    return {**own, "vary": {word: value for word, value in item.items() if word not in own}}
