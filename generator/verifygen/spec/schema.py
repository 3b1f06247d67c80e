"""The spec's JSON Schema, from the tables that the loader reads by.

An editor validates what YAML has made of the text, so `0777` and `no` arrive as a number and a boolean, and a
blank field as null. The schema takes them, as the loader does.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from verifygen.runtime.check_types import CHECK_TYPES
from verifygen.spec.checks import REQUIREMENT, glob_keys, needed_keys
from verifygen.spec.ci_settings import CI_SETTINGS
from verifygen.spec.fields import (
    ABSOLUTE,
    BOOLEANS,
    DEFAULT_TYPE,
    MAX_CHECKS,
    MAX_COUNT,
    MAX_PATTERN,
    MAX_SIZE,
    PATTERN_TYPES,
    TYPES,
    VARIABLE,
    Field,
    Shape,
    Table,
    required_keys,
)
from verifygen.spec.file_rules import RIVAL_KEYS
from verifygen.spec.model import CHECK, EXAMPLES, HINTED, TOP
from verifygen.spec.rules import RULES, SHELLCHECK_CODE
from verifygen.spec.values import BYTES_IN, COUNT, DECIMAL, NUMBER

Schema = dict[str, Any]

_SCALAR = ["string", "number", "boolean"]
_FORMS = {"text": _SCALAR, "list": ["array"], "mapping": ["object"]}
_RELATIVE = f"^(?!{ABSOLUTE})"
_BLANK: Schema = {"enum": [None, "", []]}


def json_schema() -> Schema:
    checks = {
        "type": ["array", "null"],
        "maxItems": MAX_CHECKS,
        "items": {"anyOf": [_ref("check"), {"allOf": [_ref("checks"), {"not": _BLANK}]}]},
    }
    definitions = {
        "checks": checks,
        "check": {**_mapping(CHECK), "allOf": [_rules_of(check_type) for check_type in TYPES]},
        **{key: {"anyOf": [_mapping(table), _BLANK]} for key, table in {**CI_SETTINGS, "examples": EXAMPLES}.items()},
        **_lists(),
        "hinted_patterns": _hinted_patterns(),
    }
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "acceptance.yaml",
        **_mapping(TOP),
        "anyOf": [_filled("checks"), _filled("include")],
        "definitions": definitions,
    }


def _ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def _mapping(table: Table) -> Schema:
    return {
        "type": "object",
        "properties": {key: {"description": field.summary, **_value(field)} for key, field in table.items()},
        "patternProperties": {"^[xX]-": {}},
        "additionalProperties": False,
    }


def _value(field: Field) -> Schema:
    match field.shape:
        case Shape.LABEL | Shape.TEXT:
            return {"type": [*_SCALAR, "null"]}
        case Shape.PATH | Shape.OUTPUT_FILE:
            return {"type": ["string", "number", "null"], "pattern": _RELATIVE}
        case Shape.COUNT:
            text = {"type": "string", "pattern": rf"^\s*{COUNT}\s*$"}
            return {"anyOf": [{"type": "integer", "minimum": 0, "maximum": MAX_COUNT}, text, _BLANK]}
        case Shape.SIZE:
            text = {"type": "string", "pattern": rf"^\s*{DECIMAL}\s*(?:{'|'.join(map(_either_case, BYTES_IN))})?\s*$"}
            return {"anyOf": [{"type": "number", "minimum": 0, "maximum": MAX_SIZE}, text, _BLANK]}
        case Shape.ENVIRONMENT:
            names, values = {"pattern": f"^{VARIABLE}$"}, {"type": [*_SCALAR, "null"]}
            return {"anyOf": [{"type": "object", "propertyNames": names, "additionalProperties": values}, _BLANK]}
        case Shape.BOOLEAN:
            return {"anyOf": [{"type": "boolean"}, {"enum": [0, 1]}, _any_case(BOOLEANS), _BLANK]}
        case Shape.SECONDS:
            text = {"type": "string", "pattern": rf"^\s*(?=[^eE]*[1-9]){NUMBER}\s*$"}
            return {"anyOf": [{"type": "number", "exclusiveMinimum": 0}, text, _BLANK]}
        case Shape.CHOICE:
            return {"anyOf": [{"enum": list(field.choices)}, _any_case(field.choices), _BLANK]}
        case Shape.VERBATIM:
            return {"type": [*(name for form in field.forms for name in _FORMS[form]), "null"]}
        case Shape.SECTION:
            return {"allOf": [_ref(field.key)]}
    if field.takes_hints:
        return {"anyOf": [_ref("hinted_patterns"), _BLANK]}
    return {"anyOf": [_ref(field.key if field.key in _lists() else field.shape.name.lower()), _BLANK]}


def _hinted_patterns() -> Schema:
    """As a list of patterns, but an item may be {pattern, hint}."""
    hinted = {**_mapping(HINTED), "allOf": [_filled("pattern")]}
    return {"anyOf": [{**_lists()["patterns"], "items": _ref("hinted_patterns")}, hinted]}


def _lists() -> dict[str, Schema]:
    """For each shape of list, and each key whose items are special: one item, or lists of them."""
    rule = "|".join([*map(_either_case, RULES), SHELLCHECK_CODE])
    items: dict[str, Schema] = {
        "tags": {},
        "names": {},
        "paths": {},
        "globs": {"pattern": _RELATIVE},
        "include": {"pattern": _RELATIVE},
        "variables": {
            "type": ["string", "boolean", "array"],
            "pattern": rf"^[\s,]*{VARIABLE}(?:[\s,]+{VARIABLE})*[\s,]*$",
        },
        "samples": {"minLength": 0},
        "patterns": {"maxLength": MAX_PATTERN, "pattern": r"^[^\x08]*$"},
        "requires": {"pattern": f"^(?:{REQUIREMENT})$"},
        "lint_ignore": {"pattern": rf"^\s*(?:(?:{rule})[\s,]*)+$", "examples": list(RULES)},
    }
    return {
        name: {"type": [*_SCALAR, "array"], "minLength": 1, **item, "items": _ref(name)} for name, item in items.items()
    }


def _either_case(word: str) -> str:
    return "".join(f"[{char}{char.upper()}]" if char.isalpha() else char for char in word)


def _any_case(words: Iterable[str]) -> Schema:
    return {"type": "string", "pattern": rf"^\s*(?:{'|'.join(map(_either_case, words))})\s*$"}


def _filled(key: str, value: Schema | None = None) -> Schema:
    return {"required": [key], "properties": {key: value or {"not": _BLANK}}}


def _rules_of(check_type: str) -> Schema:
    """The fields that a check of this type must fill, and those that it must not."""
    is_type = _filled("type", _any_case([check_type]))
    untyped = {"not": _filled("type")}
    manual_by_kind = {"allOf": [untyped, _filled("kind", _any_case(["manual"])), {"not": _filled("command")}]}
    if check_type == "manual":
        is_type = {"anyOf": [is_type, manual_by_kind]}
    elif check_type == DEFAULT_TYPE:
        is_type = {"anyOf": [is_type, {"allOf": [untyped, {"not": manual_by_kind}]}]}
    then: Schema = {"properties": {key: _BLANK for key, field in CHECK.items() if check_type not in field.types}}
    if check_type in PATTERN_TYPES:
        then["properties"]["paths"] = _value(CHECK["glob"])
    if rules := [*map(_any_filled, required_keys(check_type)), *_rules_between_keys(check_type)]:
        then["allOf"] = rules
    return {"if": is_type, "then": then}


def _any_filled(keys: Iterable[str]) -> Schema:
    return {"anyOf": [_filled(key) for key in keys]}


def _rules_between_keys(check_type: str) -> Iterator[Schema]:
    for key in CHECK_TYPES[check_type].fields.split():
        if needed := glob_keys(check_type) if key == "exclude" else needed_keys(check_type, key):
            yield {"if": _filled(key), "then": _any_filled(needed)}
        if key in RIVAL_KEYS:
            yield {"if": _filled(key), "then": {"not": _filled(RIVAL_KEYS[key][0])}}
