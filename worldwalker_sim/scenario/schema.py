"""A JSON Schema of scenario files, made from the forms, so that an editor can complete keys and names.

It accepts whatever the program does. So a key in capitals or with spaces passes unchecked, and `validate` has the
last word.
"""

from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BeforeValidator, WrapValidator
from pydantic.fields import FieldInfo

from worldwalker_sim.scenario.based_on import REMARKS
from worldwalker_sim.scenario.forms import Form, ReadBy, suggesting
from worldwalker_sim.scenario.game_format import GameFormat
from worldwalker_sim.scenario.names import BRITISH
from worldwalker_sim.scenario.outline import SCHEMA_KEY, EncounterFrame, Frame
from worldwalker_sim.scenario.sides import Group

Schema = dict[str, Any]
_SINGLE: Schema = {"type": ["string", "number", "boolean", "null"]}
_FILES: Schema = {"type": ["string", "array", "null"], "items": {"type": "string"}}


def json_schema(games: Sequence[GameFormat], sections: Mapping[str, Any]) -> Schema:
    """For any of these games, told apart by `ruleset`; a file that names none is of the first."""
    writer, names = _SchemaWriter(), [game.name for game in games]
    first, *others = games
    choice = writer.game(first, sections)
    for game in others:
        is_named = {"properties": {"ruleset": {"pattern": _name_pattern(game.name, names)}}, "required": ["ruleset"]}
        choice = {"if": is_named, "then": writer.game(game, sections), "else": choice}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "A worldwalker scenario",
        "type": "object",
        "properties": {SCHEMA_KEY: {"type": "string"}, "ruleset": suggesting(names)},
        "allOf": [choice],
        "definitions": writer.definitions,
    }


def _name_pattern(name: str, names: Sequence[str]) -> str:
    """Matches a game's name in any case and spacing. The first letter will do where no other game has it."""
    if [other[0] for other in names].count(name[0]) == 1:
        return f"^[{name[0].upper()}{name[0]}]"
    letters = "".join(f"[{letter.upper()}{letter}]" if letter.isalpha() else letter for letter in name)
    return f"^{letters}$".replace("-", "[ _-]*").replace("[Aa][Nn][Dd]", "([Aa][Nn][Dd]|&)")


class _SchemaWriter:
    def __init__(self) -> None:
        self.definitions: dict[str, Schema] = {}
        self._names: dict[type[Form], str] = {}

    def game(self, game: GameFormat, sections: Mapping[str, Any]) -> Schema:
        built_in = suggesting(list(game.built_in_characters()))
        sheet = {"based_on": built_in, **{key: {} for key in REMARKS}, **self._keys(game.character_form)}
        for kind, names in game.changeable.items():
            for key in {kind, kind.removesuffix("s")} & set(sheet):
                offered = {"enum": list(names)}
                sheet[key] = {"anyOf": [offered, {"type": "array", "items": offered}, sheet[key]]}
        character = {"anyOf": [_object(sheet, game.character_form), built_in]}
        side = {"anyOf": [built_in, {"type": "array"}, {"type": "object", "additionalProperties": self.of(Group)}]}
        keys = self._keys(Frame) | self._keys(game.settings_form)
        keys |= {key: self.of(form | None) for key, form in sections.items()}
        keys |= {"include": _FILES, "roster": _FILES, "characters": _named(character), "sides": _named(side)}
        keys["everyone"] = _object(sheet, game.character_form)
        if game.encounter_form:
            encounter = self._keys(EncounterFrame) | self._keys(game.encounter_form) | {"foes": side}
            encounter = _object(encounter, EncounterFrame, game.encounter_form)
            keys["day"] = {"type": "array", "items": {"anyOf": [encounter, {"type": ["string", "array"]}]}}
        else:
            del keys["day"]
        return _object(keys, Frame, game.settings_form)

    def of(self, shape: Any, marks: Sequence[Any] = ()) -> Schema:
        origin, inside = get_origin(shape), get_args(shape)
        if origin is Annotated:
            return self.of(inside[0], [*inside[1:], *marks])
        if readers := [mark for mark in marks if isinstance(mark, ReadBy)]:
            return dict(readers[-1].schema or {})
        if any(isinstance(mark, BeforeValidator | WrapValidator) for mark in marks):
            # It is put into shape before it is read, so a single item may stand for a list.
            item = [self.of(inside[0])] if origin in (tuple, list) else []
            return {"anyOf": [self.of(shape), *item, _SINGLE, *([] if item else [{"type": "array"}])]}
        if origin in (Union, UnionType):
            return {"anyOf": [{"type": "null"} if member is NoneType else self.of(member) for member in inside]}
        if isinstance(origin, type) and issubclass(origin, Mapping):
            return {"type": ["object", "null"], "additionalProperties": self.of(inside[-1])}
        if isinstance(origin, type) and issubclass(origin, Sequence):
            return {"type": ["array", "null"], "items": self.of(inside[0])}
        if isinstance(shape, type) and issubclass(shape, Form):
            return self._form(shape)
        return _SINGLE if shape in (str, int, float, bool) else {}

    def _form(self, form: type[Form]) -> Schema:
        if form not in self._names:
            name = self._names[form] = f"{form.__name__.strip('_')}{len(self._names) + 1}"
            keys = self._keys(form)
            whole = _object(keys, form)
            short = [{"allOf": [keys[form.shorthand], {"not": {"type": "object"}}]}] if form.shorthand else []
            has_own_reading = len(form.__pydantic_decorators__.model_validators) > 1
            self.definitions[name] = {"anyOf": [whole, *short, *([_SINGLE] if has_own_reading else [])]}
        return {"$ref": f"#/definitions/{self._names[form]}"}

    def _keys(self, form: type[Form]) -> dict[str, Schema]:
        return {key: self._field(field) for key, field in form.valid_keys().items()}

    def _field(self, field: FieldInfo) -> Schema:
        schema = self.of(field.annotation, field.metadata)
        return {"description": field.description, "allOf": [schema]} if field.description else schema


def _object(keys: dict[str, Schema], *forms: type[Form]) -> Schema:
    others = [alias.lower().replace(" ", "_") for form in forms for alias in form.all_aliases()]
    others += [key.replace(ours, theirs) for key in keys for theirs, ours in BRITISH.items() if ours in key]
    others += [key.replace("_", "") for key in keys if "_" in key]
    passed = ["[^a-z_]", *([f"^({'|'.join(sorted({*filter(str.isidentifier, others)}))})$"] if others else [])]
    return {
        "type": ["object", "null"],
        "properties": keys,
        "patternProperties": {pattern: {} for pattern in passed},
        "additionalProperties": any(form.model_config.get("extra") == "allow" for form in forms),
    }


def _named(schema: Schema) -> Schema:
    return {"type": ["object", "array", "null"], "additionalProperties": {"anyOf": [schema, {"type": "null"}]}}
