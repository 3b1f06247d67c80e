"""A file for GitLab CI's `include`, with a job that runs a committed verify.sh, or writes its own copy."""

from __future__ import annotations

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from verifygen.repository import place_in_repository
from verifygen.spec.document import YAML_TAG
from verifygen.targets import ci
from verifygen.targets.base import Export, OutputFile, header, render
from verifygen.targets.carrying import appending, carried_script, checksum_test, split_lines
from verifygen.targets.quoting import comment_text
from verifygen.targets.settings import (
    items_of,
    mapping_node,
    members_of,
    settings_yaml,
    text_node,
    with_defaults,
    with_member,
)

# GitLab allows a file 2 MiB of memory once it is parsed. The script is one string, which takes less than its text.
MAX_FILE = 2 * 1024 * 1024  # bytes
MAX_SHARDS = 200
_SCRIPT = '"$vg_script"'
_MAX_NEEDS = 50
# At the top level of a pipeline these are not job names, or, for pages, not an ordinary one.
_KEYWORDS = "after_script before_script cache default false image include nil pages services spec stages true types"
_KEYWORDS += " variables workflow"
_LISTS = ("services", "before_script", "tags", "needs")


def files(export: Export) -> list[OutputFile]:
    ci.refuse_too_many_shards(export, MAX_SHARDS, "GitLab")
    path = f"{export.stem}.gitlab-ci.yml"
    content = _jobs(export, path, "" if export.thin else carried_script(export, "gitlab", path)).encode()
    if len(content) > MAX_FILE:
        raise ci.too_large(export, "gitlab", path, len(content), f"GitLab's limit of {MAX_FILE:,}")
    return [OutputFile(path, content)]


def _jobs(export: Export, path: str, carried: str) -> str:
    given = with_defaults("gitlab", export.spec.gitlab)
    changed_only = given.pop("changed_only", None) is not None
    settings = {key: _as_list(node) if key in _LISTS else node for key, node in given.items()}
    final = {**settings, "rules": _also_after_failure(settings["rules"])}
    if changed_only:
        settings["variables"] = with_member(settings.get("variables"), "GIT_DEPTH", text_node("0"))
    return render(
        "gitlab/job.yml.j2",
        header=header(export, "gitlab", path),
        export=export,
        include=comment_text(place_in_repository(export.folder, path)),
        job=f"{export.stem}-checks" if export.stem in _KEYWORDS.split() else export.stem,
        snippet=ci.snippet,
        settings=settings_yaml(settings, *settings),
        final_settings=lambda *keys: settings_yaml(final, *keys),
        can_use_needs=export.shards <= _MAX_NEEDS,
        changed_only=changed_only,
        call=ci.call(export, ci.path_word(export, f"{export.stem}.sh") if export.thin else _SCRIPT),
        home=ci.path_word(export, "."),
        write=appending(split_lines(carried), _SCRIPT),
        checksum_test=checksum_test(export, "gitlab", path, carried),
    )


def _as_list(node: Node) -> Node:
    """GitLab takes only lists of strings here, while a spec may give one item, or `true` for a command."""
    if not node.tag.startswith(YAML_TAG):  # !reference
        return node
    items = [
        ScalarNode(YAML_TAG + "str", item.value, style=item.style) if isinstance(item, ScalarNode) else item
        for item in items_of(node)
    ]
    return SequenceNode(YAML_TAG + "seq", items, flow_style=isinstance(node, SequenceNode) and node.flow_style)


def _also_after_failure(rules: Node) -> Node:
    """A rule's own `when` would override the `when: always` of the final job."""

    def widened(rule: Node) -> Node:
        members = members_of(rule)
        if isinstance(rule, MappingNode) and "when" in members and members["when"].value == "on_success":
            return mapping_node({**members, "when": text_node("always")})
        return rule

    return SequenceNode(rules.tag, list(map(widened, items_of(rules))))
