"""A `Form` as the fields that a page shows: what each is called, what it takes, and what may be chosen."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from worldwalker_sim.errors import Refusal
from worldwalker_sim.scenario.forms import Form, ReadBy, as_list
from worldwalker_sim.scenario.names import fold

FieldKind = Literal["text", "number", "choice", "yaml", "list", "named", "group"]
_YES_NO = ("yes", "no")
_INITIALS = ("ddf", "odf", "npc")
#: A share of the samples, and their mean length in letters.
_COMMON, _LONG = 0.3, 20


@dataclass(frozen=True)
class FormField:
    key: str
    kind: FieldKind
    label: str = ""
    about: str = ""
    choices: Sequence[str] = ()
    #: The catalogue's list from which it takes a name, such as "weapons".
    names: str = ""
    #: What holds when it is left out, if a word can say so.
    default: str = ""
    #: A group's.
    fields: Sequence["FormField"] = ()
    forms: Sequence[type[Form]] = ()
    shorthand: str = ""
    #: Of a list, or of things by name.
    item: "FormField | None" = None
    #: Whether it is shown at once, and whether it gets a whole line.
    is_common: bool = False
    is_wide: bool = False

    def spelled(self, written: str) -> str:
        """The proper spelling of one of its keys."""
        known = next((each.key for each in self.fields if fold(each.key) == fold(written)), None)
        return known or next(filter(None, (form.key_for(written) for form in self.forms)), written)

    def inner(self, key: str | int) -> "FormField":
        return self.item or next((each for each in self.fields if each.key == key), FormField(str(key), "yaml"))

    def opened(self, value: Any) -> Any:
        """A short way of writing it as the group or list that it stands for."""
        if self.kind == "list":
            return list(as_list(value))
        return {self.shorthand: value} if self.shorthand and not isinstance(value, Mapping | None) else value

    def in_full(self, value: Any) -> Any:
        """Opened and properly spelled at every depth."""
        value = None if value is None else self.opened(value)
        if self.kind == "list" and value:
            return [self.inner(0).in_full(item) for item in value]
        if self.kind in ("group", "named") and isinstance(value, Mapping):
            return {(key := self.spelled(written)): self.inner(key).in_full(item) for written, item in value.items()}
        return value

    def closed(self, value: Any) -> Any:
        """The short way of writing it, if it has one."""
        if isinstance(value, Mapping) and list(value) == [self.shorthand] and not is_nested(value[self.shorthand]):
            return value[self.shorthand]
        is_gear = self.kind == "list" and self.inner(0).names and self.inner(0).kind == "group"
        is_one_name = isinstance(value, list) and len(value) == 1 and as_list(value[0]) == value
        return value[0] if is_gear and is_one_name else value

    def with_fields(self, *fields: "FormField") -> "FormField":
        """With these in place of those of the same keys, or else at the end."""
        return replace(self, fields=[*({each.key: each for each in (*self.fields, *fields)}.values())])

    def learned_from(self, samples: Sequence[Any]) -> "FormField":
        """With its keys marked, at every depth, by whether these values often have them, and at length."""
        if self.item:
            held = (each.values() if isinstance(each, Mapping) else each for each in samples if is_nested(each))
            return replace(self, item=self.item.learned_from([item for items in held for item in items]))
        fields = []
        for each in self.fields:
            found = [sample[each.key] for sample in samples if isinstance(sample, Mapping) and each.key in sample]
            is_common = each.is_common or bool(each.about) or len(found) > _COMMON * len(samples)
            is_wide = each.kind == "text" and sum(len(str(value)) for value in found) > _LONG * len(found)
            fields.append(replace(each.learned_from(found), is_common=is_common, is_wide=is_wide))
        return replace(self, fields=fields)

    def as_json(self) -> dict[str, Any]:
        inner = {"fields": [each.as_json() for each in self.fields], "item": self.item and self.item.as_json()}
        return {key: value for key, value in (vars(self) | inner).items() if value and key != "forms"}


def is_nested(value: Any) -> bool:
    return isinstance(value, Mapping | list)


def field_of(key: str, shape: Any, marks: Sequence[Any] = ()) -> FormField:
    """For a value of any type that a form may hold."""
    origin, inside = get_origin(shape), get_args(shape)
    if origin is Annotated:
        return field_of(key, inside[0], [*inside[1:], *marks])
    label = key.upper() if key in _INITIALS else key.replace("_", " ").capitalize()
    if readers := [mark for mark in marks if isinstance(mark, ReadBy)]:
        return replace(_by_schema(key, readers[-1].schema or {}), label=label)
    if origin in (Union, UnionType):
        return field_of(key, next(member for member in inside if member is not NoneType))
    if isinstance(origin, type) and issubclass(origin, Mapping | Sequence):
        is_named = issubclass(origin, Mapping)
        return FormField(key, "named" if is_named else "list", label, item=field_of("", inside[-1 if is_named else 0]))
    if isinstance(shape, type) and issubclass(shape, Form):
        if shape.shorthand and len(shape.__pydantic_decorators__.model_validators) > 1:
            # It reads a whole sentence, which is more than its shorthand's key takes.
            return FormField(key, "yaml", label)
        # What is based on something has that thing's values, not the form's.
        has_defaults = "based_on" not in shape.valid_keys()
        fields = [_keyed(inner, info, has_defaults) for inner, info in shape.valid_keys().items()]
        return FormField(key, "group", label, fields=fields, forms=[shape], shorthand=shape.shorthand or "")
    return FormField(key, "text" if shape in (str, int, float) else "yaml", label)


def _keyed(key: str, info: FieldInfo, has_default: bool) -> FormField:
    found = field_of(key, info.annotation, info.metadata)
    extra = info.json_schema_extra if isinstance(info.json_schema_extra, dict) else {}
    return replace(
        found,
        label=info.title or found.label,
        about=info.description or "",
        names=str(extra.get("names", "")),
        default=_default(found, info) if has_default else "",
    )


def _default(found: FormField, info: FieldInfo) -> str:
    reader = next((mark for mark in info.metadata[::-1] if isinstance(mark, ReadBy)), None)
    for word in [*found.choices, str(info.default)] if reader and found.kind in ("choice", "number") else ():
        with suppress(Refusal):
            if reader and reader.read(word) == info.default:
                return word
    return ""


def _by_schema(key: str, schema: Mapping[str, Any]) -> FormField:
    types = as_list(schema.get("type"))
    if choices := list(_offered(schema)):
        return FormField(key, "choice", choices=choices)
    if "items" in schema:
        return FormField(key, "list", item=_by_schema("", schema["items"]))
    if types == ["boolean", "string"]:
        return FormField(key, "choice", choices=_YES_NO)
    if "minimum" in schema:
        return FormField(key, "number")
    return FormField(key, "yaml" if not types or {"array", "object"} & {*types} else "text")


def _offered(schema: Mapping[str, Any]) -> Iterator[str]:
    yield from map(str, schema.get("enum", ()))
    for member in schema.get("anyOf", ()):
        yield from _offered(member)
