"""Forms: what a part of a scenario may hold.

Every single value of a file arrives as text (from Python it may be a number too), so fields use the types here:

    class Weapon(Form):
        aliases = {"damage": "odf"}
        shorthand = "based_on"                          # `weapon: Sword` means {based_on: Sword}

        based_on: Text | None = None
        odf: Annotated[int, whole(-9, 20)] = 0
        two_handed: YesNo = False
        kind: Annotated[str, one_of("kind", ["sharp", "blunt"])] = "sharp"
        tags: Texts = ()                                # a list, or `a, b` on one line
        level: Annotated[int, ReadBy(read_level)] = 0   # your own function, which raises Refusal

A validator of your own raises `Refusal`; the file and line are added for you.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, model_validator
from pydantic.fields import FieldInfo
from pydantic_core import core_schema

from worldwalker_sim.scenario.names import find, fold, quoted, unknown
from worldwalker_sim.scenario.scalars import read_number, read_text, read_whole, read_yes_no, split_list


@dataclass(frozen=True)
class RefusedKey:
    """Stands in for the value of a key that a form refuses, so that it is reported along with every other mistake."""

    message: str
    is_unknown: bool = True


class Form(BaseModel):
    """A group of keys, written in any case or spacing. An unknown key is refused with the nearest valid one."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    #: Other spellings of keys: {"melee attack": "melee"}. Those of base classes still hold.
    aliases: ClassVar[Mapping[str, str]] = {}
    #: The key that a single value or a list stands for, when it is given in place of the whole form.
    shorthand: ClassVar[str | None] = None
    #: The keys that say which thing this is. A group that has one replaces an earlier group, rather than changing it.
    naming_keys: ClassVar[tuple[str, ...]] = ()
    #: What a key is called in a refusal: "Unknown house rule 'x'".
    key_noun: ClassVar[str] = "key"

    @classmethod
    def key_for(cls, written: str) -> str | None:
        """The proper spelling of a key, or None if this form has no such key."""
        return _spellings(cls).get(fold(written))

    @classmethod
    def valid_keys(cls) -> dict[str, FieldInfo]:
        """Every key, properly spelled, with its field."""
        return {field.alias or name: field for name, field in cls.model_fields.items()}

    @classmethod
    def all_aliases(cls) -> dict[str, str]:
        """`aliases`, with those of base classes."""
        return {alias: key for base in cls.__mro__[::-1] for alias, key in vars(base).get("aliases", {}).items()}

    @model_validator(mode="before")
    @classmethod
    def _read_keys(cls, given: Any) -> Any:
        if given is None:
            return {}
        if not isinstance(given, Mapping):
            return {cls.shorthand: given} if cls.shorthand and not isinstance(given, BaseModel) else given
        read: dict[str, Any] = {}
        for written, value in given.items():
            key = cls.key_for(str(written))
            if key is None and cls.model_config.get("extra") == "allow":
                read[str(written)] = value
            elif key is None:
                read[str(written)] = RefusedKey(_unknown_key(cls, str(written)))
            elif key in read:
                read[f"{written} "] = RefusedKey(f"{quoted(key)} is given twice. Keep one.", is_unknown=False)
            elif value is not None or key not in _groups(cls):
                read[key] = value
        return read


def _unknown_key(form: type[Form], written: str) -> str:
    for name, field in form.model_fields.items():
        inner = field.annotation
        if isinstance(inner, type) and issubclass(inner, Form) and (key := inner.key_for(written)):
            return f"{quoted(written)} belongs under `{name}`. Its path is {name}.{key}."
    return unknown(written, form.valid_keys(), form.key_noun, form.all_aliases())


@cache
def _spellings(form: type[Form]) -> dict[str, str]:
    aliases = {fold(alias): key for alias, key in form.all_aliases().items()}
    return aliases | {fold(key): key for key in form.valid_keys()}


@cache
def _groups(form: type[Form]) -> set[str]:
    """The keys that may be left empty, as `rules:` is when every line under it is commented out."""
    return {
        key
        for key, field in form.valid_keys().items()
        if field.default_factory or type(field.default) in (tuple, list, dict) or isinstance(field.default, BaseModel)
    }


@dataclass(frozen=True, eq=False)
class ReadBy:
    """Marks a field as read by a function, whose result is taken as it is. `schema` is what editors are told."""

    read: Callable[[Any], Any]
    schema: Mapping[str, Any] | None = None

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(lambda value: self.read(value))


def whole(low: int, high: int) -> ReadBy:
    """For `Annotated[int, whole(0, 9)]`. Choose bounds that the engine's small integers can hold."""
    schema = {"type": ["integer", "string"], "minimum": low, "maximum": high}
    return ReadBy(lambda value: read_whole(value, low, high), schema)


def number(low: float, high: float) -> ReadBy:
    """For `Annotated[float, number(0, 1)]`. `20%` is 0.2."""
    schema = {"type": ["number", "string"], "minimum": low, "maximum": high}
    return ReadBy(lambda value: read_number(value, low, high), schema)


def one_of(what: str, names: Iterable[str], aliases: Mapping[str, str] | None = None) -> ReadBy:
    """For `Annotated[str, one_of("archetype", ["Warrior", "Thief"])]`: gives the name properly spelled."""
    choices = list(names)
    return ReadBy(lambda value: find(read_text(value), choices, what, aliases), suggesting(choices))


def suggesting(names: Sequence[str]) -> dict[str, Any]:
    """A schema that offers these names without forbidding their other spellings."""
    return {"anyOf": [{"enum": list(names)}, {"type": ["string", "number", "boolean"]}]}


def as_list(value: Any) -> Any:
    """A list from a list, from `a, b` on one line, from a single item, or from `none`."""
    if isinstance(value, str):
        return [] if fold(value) in ("none", "-") else split_list(value)
    if value is None:
        return []
    return value if isinstance(value, list | tuple) else [value]


#: For `Annotated[tuple[Item, ...], Listed]`: also takes a single item, or several on one line.
Listed = BeforeValidator(as_list)
Text = Annotated[str, ReadBy(read_text, {"type": ["string", "number", "boolean"]})]
Texts = Annotated[tuple[Text, ...], Listed]
YesNo = Annotated[bool, ReadBy(read_yes_no, {"type": ["boolean", "string"]})]
