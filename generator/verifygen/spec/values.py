"""Reads one field's node as its shape says. Text is taken as it was typed, never as YAML would convert it."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from decimal import Decimal

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from verifygen.spec.diagnostics import Reporter, alternatives, quoted, single_quoted
from verifygen.spec.document import YAML_TAG, is_null
from verifygen.spec.fields import ABSOLUTE, BOOLEANS, MAX_COUNT, MAX_SIZE, VARIABLE, Field, Shape
from verifygen.spec.source import Span, span_of

NUMBER = r"\+?(?:[0-9]+(?:_[0-9]+)*(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
COUNT = r"\+?[0-9]+(?:_[0-9]+)*(?:\.0*)?"
BYTES_IN = {"b": 1, "kb": 10**3, "mb": 10**6, "gb": 10**9, "kib": 2**10, "mib": 2**20, "gib": 2**30}
DECIMAL = r"[0-9]+(?:_[0-9]+)*(?:\.[0-9]+)?"
BLOCK_STYLES = ("|", ">")

_WHOLE_TEXTS = (Shape.PATTERNS, Shape.SAMPLES)  # white space and NUL are as good as any text
_WRAPPED_AT = 60  # a line this long was more likely broken by a formatter than meant as a whole item
_SECONDS_IN = {"ms": 0.001, "s": 1, "m": 60, "h": 3600}
_UNWRITABLE = "[\0\ud800-\udfff]"
_SURROGATE = "[\ud800-\udfff]"
_INVISIBLE = "[\xa0\xad\u2000-\u200b\u202f\u2060\ufeff]"
_ACCENT = "[\u0300-\u036f]"
_COMPARED = (Shape.TEXT, Shape.PATH, Shape.OUTPUT_FILE, Shape.TAGS, Shape.PATHS, Shape.GLOBS, Shape.PATTERNS)
_FALSE_QUOTES = re.compile(r"""[“”„‘’«](.*)[“”‘’»]|r"(.*)"|r'(.*)'""", re.DOTALL)


def form_of(node: Node) -> str:
    return "mapping" if isinstance(node, MappingNode) else "list" if isinstance(node, SequenceNode) else "text"


def described(form: str) -> str:
    return form if form == "text" else f"a {form}"


def is_blank(node: Node, shape: Shape) -> bool:
    """Whether a field counts as absent."""
    if not node.tag.startswith(YAML_TAG):
        return False
    if not isinstance(node, ScalarNode):
        return not node.value and shape is not Shape.VERBATIM  # `permissions: {}` has a meaning
    return is_null(node) or not (node.value if shape in _WHOLE_TEXTS else node.value.strip())


def members(node: Node, reporter: Reporter) -> Iterator[Node]:
    """A list's items, or a lone value. An aliased list inside a list is spliced in: `[*common, more]`."""
    if not isinstance(node, SequenceNode):
        yield node
        return
    for item in node.value:
        if isinstance(item, SequenceNode) and reporter.source.text.startswith("&", span_of(item).start):
            yield from members(item, reporter)
        else:
            yield item


def read_text(node: Node, field: Field, reporter: Reporter) -> str | None:
    """A scalar's text, or None once the reason that it is unusable has been reported."""
    if not node.tag.startswith(YAML_TAG) or node.tag == YAML_TAG + "binary":
        # `command: ! grep x` would otherwise run `grep x`, and give the opposite verdict.
        problem = f"YAML reads a leading ! as a tag, and drops it from {quoted(field.key)}"
        reporter.error(node, problem, _quote_hint(node, reporter))
        return None
    if not isinstance(node, ScalarNode):
        problem = f"YAML reads this as {described(form_of(node))}, but {quoted(field.key)} takes text here"
        reporter.error(node, problem, _collection_hint(node, field, reporter))
        return None
    text: str = node.value
    forbidden = _SURROGATE if field.shape in _WHOLE_TEXTS else _UNWRITABLE
    if not text.isprintable() and (bad := re.search(forbidden, text)):
        what = "a NUL character" if bad[0] == "\0" else "half of a surrogate pair"
        hint = "remove it; to keep a backslash as it is, use single quotes"
        reporter.error(reporter.source.inside(node, bad.start()), f"{quoted(field.key)} holds {what}", hint)
        return None
    if field.shape is not Shape.LABEL and not node.style and (wrapped := _FALSE_QUOTES.fullmatch(text)):
        hint = f"write {single_quoted(wrapped[wrapped.lastindex or 0])}; if they are meant, put quotes around them"
        reporter.error(node, "YAML does not read these as quotes, so they would be part of the text", hint)
        return None
    if field.shape in _COMPARED and not text.isascii():
        _warn_of_look_alikes(node, field, reporter)
    if node.style in BLOCK_STYLES and field.shape not in (Shape.TEXT, Shape.ENVIRONMENT, *_WHOLE_TEXTS):
        return text.rstrip("\n")
    return text


def _warn_of_look_alikes(node: ScalarNode, field: Field, reporter: Reporter) -> None:
    """Text pasted from a web page or a word processor. What was written as an escape is meant."""
    start, typed = span_of(node).start, reporter.source.typed(node)
    hint = "type it again, or write it as an escape in double quotes if it is meant"
    if (odd := re.search(_INVISIBLE, typed)) and odd[0] in node.value:
        problem = f"{quoted(field.key)} holds a {unicodedata.name(odd[0]).lower()}"
        reporter.warn("look-alike", Span(start + odd.start(), start + odd.end()), problem, hint)
    elif re.search(_ACCENT, typed) and not unicodedata.is_normalized("NFC", node.value):
        problem = f"{quoted(field.key)} holds a letter and its accent as two characters, where most text has one"
        reporter.warn("look-alike", node, problem, hint)


def read_boolean(node: Node, field: Field, reporter: Reporter) -> bool | None:
    text = read_text(node, field, reporter)
    if text is None:
        return None
    value = BOOLEANS.get(text.strip().lower())
    if value is None:
        reporter.error(node, f"{quoted(field.key)} cannot be {quoted(text)}", "write true or false")
    return value


def read_choice(node: Node, field: Field, reporter: Reporter) -> str | None:
    text = read_text(node, field, reporter)
    if text is None:
        return None
    word = text.strip().lower()
    if word in field.choices:
        return word
    from verifygen.spec.spelling import choice_hint

    reporter.error(node, f"unknown {field.key} {quoted(text)}", choice_hint(word, field.choices))
    return None


def read_seconds(node: Node, field: Field, reporter: Reporter) -> float | None:
    text = read_text(node, field, reporter)
    if text is None:
        return None
    word = text.strip().lower()
    if re.fullmatch(NUMBER, word) and 0 < float(word) < math.inf:
        return float(word)
    hint = "write a number such as 30 or 0.5"
    if with_unit := re.fullmatch(r"([0-9]+(?:\.[0-9]+)?) *(ms|s|m|h)[a-z]*", word):
        hint = f"write {float(with_unit[1]) * _SECONDS_IN[with_unit[2]]:g}"
    reporter.error(node, f"{quoted(field.key)} must be a positive number of seconds, not {quoted(text)}", hint)
    return None


def read_count(node: Node, field: Field, reporter: Reporter) -> int | None:
    text = read_text(node, field, reporter)
    if text is None:
        return None
    if re.fullmatch(COUNT, text.strip()) and float(text) <= MAX_COUNT:
        return int(float(text))
    reporter.error(node, f"{quoted(field.key)} cannot be {quoted(text)}", "write a whole number, such as 1 or 250")
    return None


def read_size(node: Node, field: Field, reporter: Reporter) -> int | None:
    """In bytes."""
    text = read_text(node, field, reporter)
    if text is None:
        return None
    parts = re.fullmatch(rf"\s*({DECIMAL})\s*({'|'.join(BYTES_IN)})?\s*", text.lower())
    if parts and (size := Decimal(parts[1]) * BYTES_IN[parts[2] or "b"]) <= MAX_SIZE:
        return int(size)
    hint = "write bytes, or a number with kB, MB, KiB or MiB, such as 500 kB"
    reporter.error(node, f"{quoted(field.key)} cannot be {quoted(text)}", hint)
    return None


def read_path(node: Node, field: Field, reporter: Reporter) -> str | None:
    text = read_text(node, field, reporter)
    if text is None:
        return None
    if re.match(ABSOLUTE, text):
        reporter.error(node, f"{quoted(field.key)} is an absolute path", "write it relative to the project's folder")
        return None
    if text.lower() in ("true", "false"):
        reporter.error(node, f"{quoted(field.key)} takes a path, not {text}", f"write the path, or remove {field.key}")
        return None
    # Not normpath: what `link/..` means depends on the disk.
    return "/".join(part for part in text.split("/") if part not in ("", "."))


def read_output_file(node: Node, field: Field, reporter: Reporter) -> str | None:
    text = read_text(node, field, reporter)
    if text is None:
        return None
    parts = text.split("/")
    if re.match(f"{ABSOLUTE}|~", text):
        problem = "is an absolute path"
    elif parts[-1] in ("", ".", "..") or text.lower() in ("true", "false"):
        problem = f"takes the path of a file, not {quoted(text)}"
    elif ".git" in parts:
        problem = "is inside .git, where it cannot be committed"
    elif re.search(r"[\\\0-\x1f]", text):
        problem = "holds a backslash or a control character"
    else:
        return "/".join(part for part in parts if part not in ("", "."))
    example = "write a path from the folder of verify.sh, such as .verify/runtime.sh"
    reporter.error(node, f"{quoted(field.key)} {problem}", example)
    return None


def read_environment(node: Node, field: Field, reporter: Reporter) -> tuple[tuple[str, str], ...] | None:
    if not isinstance(node, MappingNode):
        problem = f"{quoted(field.key)} must be a mapping, not {described(form_of(node))}"
        reporter.error(node, problem, f"write {field.key}: {{NAME: value}}")
        return None
    variables = []
    for key, value in node.value:
        name = read_text(key, field, reporter)
        if name is not None and _is_variable(name, key, reporter):
            text = read_text(value, field._replace(key=name), reporter)
            if text is not None:
                variables.append((name, text))
    return tuple(variables)


def _is_variable(name: str, node: Node, reporter: Reporter) -> bool:
    if re.fullmatch(VARIABLE, name):
        return True
    hint = "write letters, digits and _, and do not start with a digit"
    if with_dollar := re.fullmatch(rf"\$\{{?({VARIABLE})\}}?", name):
        hint = f"write {with_dollar[1]}"
    elif "=" in name:
        hint = "a name holds no =; in a mapping, write NAME: value"
    reporter.error(node, f"{quoted(name)} is not the name of a variable", hint)
    return False


def _is_empty_sample(item: ScalarNode, field: Field) -> bool:
    """`''` stands for an empty file."""
    return field.shape is Shape.SAMPLES and bool(item.style)


def read_items(items: Iterable[Node], field: Field, reporter: Reporter) -> Iterator[tuple[str, ScalarNode]]:
    """The usable items of a list of text, each with its node."""
    for item in items:
        if isinstance(item, ScalarNode) and is_blank(item, field.shape) and not _is_empty_sample(item, field):
            _report_empty_item(item, field, reporter)
            continue
        text = read_text(item, field, reporter)
        if text is None:
            continue
        assert isinstance(item, ScalarNode)
        if not item.style and item.start_mark.line != item.end_mark.line:
            _report_joined_lines(item, field, reporter)
        if item.style in BLOCK_STYLES and "\n" in text and field.shape not in _WHOLE_TEXTS:
            hint = f"remove the {item.style}, and start each line with -"
            reporter.error(item, f"these lines would be one item of {quoted(field.key)}", hint)
        elif field.shape is Shape.VARIABLES:
            yield from ((name, item) for name in re.findall(r"[^\s,]+", text) if _is_variable(name, item, reporter))
        elif field.shape is Shape.TAGS:
            # Commas split on the command line, so a tag that held one could never be selected.
            yield from ((tag.strip(), item) for tag in text.split(",") if tag.strip())
        else:
            yield text, item


def read_verbatim(node: Node, field: Field, reporter: Reporter) -> Node | None:
    if form_of(node) not in field.forms and node.tag.startswith(YAML_TAG):
        expected = alternatives(map(described, field.forms))
        hint = "write it as you would in the CI system's own file"
        reporter.error(node, f"{quoted(field.key)} must be {expected}, not {described(form_of(node))}", hint)
        return None
    pending = [node]
    while pending:
        inner = pending.pop()
        if isinstance(inner, MappingNode):
            pending.extend(part for pair in inner.value for part in pair)
        elif isinstance(inner, SequenceNode):
            pending.extend(inner.value)
        elif re.search(_UNWRITABLE, inner.value):
            reporter.error(inner, f"{quoted(field.key)} holds a NUL character or half of a surrogate pair", "remove it")
    return node


def _report_joined_lines(item: ScalarNode, field: Field, reporter: Reporter) -> None:
    first, second = re.split(r"[\r\n\x85\u2028\u2029]\s*", reporter.source.typed(item), maxsplit=1)
    if item.start_mark.column + len(first) >= _WRAPPED_AT:
        return
    problem = f"YAML joins these lines into one item of {quoted(field.key)}: {quoted(item.value)}"
    if second.startswith("-") and second[1:2].isspace():
        reporter.error(item, problem, "line up the - of each item")
    else:
        reporter.warn("joined-lines", item, problem, "start each item with - and a space")


def _report_empty_item(item: ScalarNode, field: Field, reporter: Reporter) -> None:
    start, end = span_of(item)
    rest = reporter.source.around(start)[1].strip()
    hint = "fill it in, or remove it"
    if is_null(item) and item.value:
        hint = f"YAML reads {item.value} as nothing; write {single_quoted(item.value)} if you mean the text"
    elif rest.startswith(("#", "&")):
        hint = f"text that starts with {rest[0]} needs quotes: {single_quoted(rest)}"
    reporter.error(Span(start - (start == end), end), f"an item of {quoted(field.key)} is empty", hint)


def _quote_hint(node: Node, reporter: Reporter) -> str:
    start, end = span_of(node)
    typed = reporter.source.around(start)[1][: end - start]
    return f"put the whole value in single quotes: {single_quoted(typed.strip())}"


def _collection_hint(node: Node, field: Field, reporter: Reporter) -> str:
    is_test_command = reporter.source.text.startswith(("[ ", "[["), span_of(node).start)
    if field.choices:
        return f"write {alternatives(field.choices)}" + ("; to name files, use paths or glob" * (field.key == "files"))
    if isinstance(node, SequenceNode) and field.shape is Shape.TEXT and not is_test_command:
        return "write one string; join several commands with &&"
    if isinstance(node, SequenceNode) and not node.flow_style:
        return "remove the extra -"
    return _quote_hint(node, reporter)
