"""House rules. A game declares each once, as a field of its `HouseRules` record:

    grazing: bool = switch(False, "Fudge's cap on a melee hit won by only 1")

The form, `list rules`, what a result prints and the options of `compare rules` all follow from that.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Annotated, Any, Generic, TypeVar, get_args

from pydantic import Field, create_model

from worldwalker_sim.scenario.forms import Form, ReadBy, YesNo, one_of
from worldwalker_sim.scenario.scalars import read_text

Value = TypeVar("Value")
Record = TypeVar("Record")


@dataclass(frozen=True)
class HouseRule:
    description: str
    reader: ReadBy
    #: The other readings of the book, as written. A rule without any is a table or a setting, and is not compared.
    alternatives: Sequence[Any] = ()
    #: From the record's value to what a scenario would write.
    write: Callable[[Any], Any] = lambda value: value


def house_rule(default: Value, description: str, reader: ReadBy, *alternatives: Value) -> Value:
    return field(default=default, metadata={"rule": HouseRule(description, reader, alternatives)})


def switch(default: bool, description: str) -> bool:
    return house_rule(default, description, get_args(YesNo)[1], not default)


def choice(
    readings: Sequence[str], description: str, noun: str = "reading", aliases: Mapping[str, str] | None = None
) -> str:
    """The first reading is the default. `noun` is what a refusal calls one."""
    return house_rule(readings[0], description, one_of(noun, readings, aliases), *readings[1:])


class RulesFormBase(Form):
    key_noun = "house rule"


class RuleTable(Generic[Record]):
    """A game's house rules by name. One that needs the game's own readers is declared in `more`, not in the record."""

    def __init__(self, record: type[Record], **more: HouseRule) -> None:
        self._record, self.defaults = record, record()
        declared: Any = record
        self.rules: dict[str, HouseRule] = {f.name: more.get(f.name) or f.metadata["rule"] for f in fields(declared)}

    def form(self, module: str, base: type[Form] = RulesFormBase) -> type[Form]:
        """What `rules:` may hold. `module` must keep it as `RulesForm`, which is where pickle looks for it."""
        keys: dict[str, Any] = {
            name: (Annotated[Any, rule.reader], Field(None, description=rule.description))
            for name, rule in self.rules.items()
        }
        return create_model("RulesForm", __base__=base, __module__=module, **keys)

    def read(self, form: Form) -> Record:
        return self._record(**{name: vars(form)[name] for name in form.model_fields_set})

    def written(self, rules: Record, name: str) -> Any:
        """As a scenario would write it."""
        return self.rules[name].write(vars(rules)[name])

    def readings(self, name: str) -> list[Any]:
        """The default and its alternatives, as written; none for a rule that has no alternative."""
        alternatives = self.rules[name].alternatives if name in self.rules else ()
        return [self.written(self.defaults, name), *alternatives] if alternatives else []

    def differences(self, rules: Record) -> dict[str, str]:
        """For a result to print: the rules that are not the default, and of a table only the rows that are not."""
        found = {}
        for name, value in vars(rules).items():
            if value != vars(self.defaults)[name]:
                now, before = self.written(rules, name), self.written(self.defaults, name)
                found[name] = said({r: now[r] for r in now if now[r] != before[r]} if type(now) is dict else now)
        return found


def said(value: Any) -> str:
    """A written value on one line."""
    if isinstance(value, Mapping):
        return ", ".join(f"{row} {said(cell)}" for row, cell in value.items())
    return "/".join(map(said, value)) if isinstance(value, list) else read_text("none" if value is None else value)
