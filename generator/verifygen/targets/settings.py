"""The spec's `github` and `gitlab` settings, as YAML nodes that are written back as they were typed."""

from __future__ import annotations

import re
import sys
from collections.abc import Mapping

import yaml
from yaml import CollectionNode, MappingNode, Node, ScalarNode, SequenceNode

from verifygen.spec.document import YAML_TAG, is_null
from verifygen.targets.base import source


def with_defaults(target: str, given: Mapping[str, Node]) -> dict[str, Node]:
    return {**members_of(yaml.compose(source(f"{target}/defaults.yml"))), **given}


def with_member(node: Node | None, key: str, default: Node) -> Node:
    """The mapping with this key in it. Any other node, such as a reference to a mapping, is returned unchanged."""
    if node is not None and not isinstance(node, MappingNode) and not is_null(node):
        return node
    members = members_of(node)
    members.setdefault(key, default)
    return mapping_node(members)


def text_node(text: str) -> ScalarNode:
    return ScalarNode(YAML_TAG + "str", text)


def mapping_node(members: Mapping[str, Node]) -> MappingNode:
    return MappingNode(YAML_TAG + "map", [(text_node(key), value) for key, value in members.items()])


def list_node(items: list[Node]) -> SequenceNode:
    return SequenceNode(YAML_TAG + "seq", items)


def members_of(node: Node | None) -> dict[str, Node]:
    """The members of a mapping. Any other node has none."""
    pairs = node.value if isinstance(node, MappingNode) else []
    return {key.value: value for key, value in pairs if isinstance(key, ScalarNode)}


def items_of(node: Node) -> list[Node]:
    """A list's items, or the one item that stands for a list."""
    return list(node.value) if isinstance(node, SequenceNode) else [node]


def settings_yaml(settings: Mapping[str, Node], *keys: str) -> str:
    """Those of the keys that are set, as lines of a mapping."""
    chosen = {key: settings[key] for key in keys if key in settings}
    return as_yaml(mapping_node(chosen)) if chosen else ""


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)


def as_yaml(node: Node) -> str:
    text: str = yaml.serialize(_writable(node), Dumper=_Dumper, allow_unicode=True, width=sys.maxsize)
    return text


def _writable(node: Node) -> Node:
    """In the style that was typed, unless PyYAML would then add a tag, or indenting would change the value."""
    if isinstance(node, ScalarNode):
        is_fragile = re.search(r"[\x85\u2028\u2029]|(\A|\n)\n\Z", node.value)
        return ScalarNode(node.tag, node.value, style='"' if is_fragile else node.style)
    if isinstance(node, MappingNode):
        pairs = [(_writable(key), _writable(value)) for key, value in node.value]
        return MappingNode(node.tag, pairs, flow_style=_stays_on_one_line(node))
    return SequenceNode(node.tag, list(map(_writable, items_of(node))), flow_style=_stays_on_one_line(node))


def _stays_on_one_line(node: Node) -> bool:
    """Whether it is a word, or was typed in brackets or braces and holds only such things."""
    if isinstance(node, ScalarNode):
        return not is_null(node) and bool(re.fullmatch(r"[\w./*-]+", node.value))
    parts = [part for pair in node.value for part in pair] if isinstance(node, MappingNode) else items_of(node)
    return isinstance(node, CollectionNode) and bool(node.flow_style) and all(map(_stays_on_one_line, parts))
