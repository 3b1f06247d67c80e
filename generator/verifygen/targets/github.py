"""A GitHub Actions workflow that runs a committed verify.sh, or writes its own copy, a part at a time."""

from __future__ import annotations

from collections.abc import Iterator

from yaml import MappingNode, Node, ScalarNode

from verifygen.spec.document import NULL_TAG, YAML_TAG
from verifygen.targets import ci
from verifygen.targets.action_versions import versions_note, with_typed_comments, with_versions_of
from verifygen.targets.base import Export, OutputFile, header, nested, render
from verifygen.targets.carrying import (
    appending,
    appending_densely,
    carried_script,
    checksum_test,
    cost_of_appending,
    split_lines,
)
from verifygen.targets.ownership import written_by_verifygen
from verifygen.targets.settings import (
    as_yaml,
    items_of,
    list_node,
    mapping_node,
    members_of,
    settings_yaml,
    text_node,
    with_defaults,
    with_member,
)

MAX_WORKFLOW = 512_000  # bytes
_ROOM_FOR_BOTS = 1000  # bytes; pinning an action to a commit makes its line longer
MAX_SHARDS = 256
_MAX_STEP = 20_000  # bytes; GitHub allows a `run:` 21,000 characters

ACTIONS = {
    "checkout": "actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1",
    "upload": "actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0",
    "download": "actions/download-artifact@3e5f45b2cfb9172054b4087a40e8e0b5a5461e7c # v8.0.1",
}
_FOLDER = ".github/workflows"
_SCRIPT = '"$RUNNER_TEMP/verify.sh"'
_CHOSEN_TAGS = '"${VERIFY_CHOSEN_TAGS:-${VERIFY_TAGS-}}"'
_RUNTIME_HEADING = "# ======== 3. "


def files(export: Export) -> list[OutputFile]:
    ci.refuse_too_many_shards(export, MAX_SHARDS, "GitHub")
    path = f"{_FOLDER}/{export.stem}.yml"
    carried = "" if export.thin else carried_script(export, "github", path)
    workflow = _workflow(export, path, carried, is_dense=False)
    if len(workflow.encode()) > MAX_WORKFLOW - _ROOM_FOR_BOTS:
        workflow = _workflow(export, path, carried, is_dense=True)
    if written_by_verifygen(export.folder / path):
        workflow = with_versions_of((export.folder / path).read_text("utf-8", "replace"), workflow)
    content = workflow.encode()
    if len(content) > MAX_WORKFLOW:
        raise ci.too_large(export, "github", path, len(content), f"GitHub's limit of {MAX_WORKFLOW:,}")
    return [OutputFile(path, content)]


def _workflow(export: Export, path: str, carried: str, is_dense: bool) -> str:
    settings = with_defaults("github", export.spec.github)
    changed_only = "changed_only" in settings
    triggers = _with_tags_input(settings["on"])
    steps = [_as_step(item) for item in items_of(settings["steps"])]
    if changed_only:
        steps = [_with_history(step) if _checks_out_the_project(step) else step for step in steps]
    takes_tags = any("tags" in _inputs(event) for event in members_of(triggers).values())
    script = ci.path_word(export, f"{export.stem}.sh") if export.thin else _SCRIPT
    set_up = nested(as_yaml(list_node(steps)), 6) if steps else ""
    return render(
        "github/workflow.yml.j2",
        header=header(export, "github", path),
        export=export,
        actions=ACTIONS,
        expression=lambda text: "${{ " + text + " }}",
        snippet=ci.snippet,
        settings=lambda *keys: settings_yaml(settings, *keys),
        triggers=as_yaml(triggers),
        takes_tags=takes_tags,
        changed_only=changed_only,
        checks_out=any(map(_checks_out_the_project, steps)),
        set_up=with_typed_comments(set_up, export.spec.sources[0].source.text),
        versions_note=versions_note(set_up),
        script=script,
        call=ci.call(export, script, _CHOSEN_TAGS if takes_tags else ci.TAGS, is_last=True),
        home=ci.path_word(export, _FOLDER),
        parts=list(_writing_steps(carried, is_dense)),
        checksum_test=checksum_test(export, "github", path, carried),
    )


def _with_tags_input(triggers: Node) -> MappingNode:
    """The events as a mapping. A manual run, if it is one of them, can choose tags."""
    if isinstance(triggers, MappingNode):
        events = members_of(triggers)
    else:
        events = {str(item.value): ScalarNode(NULL_TAG, "") for item in items_of(triggers)}
    if manual := events.get("workflow_dispatch"):
        description = text_node("Run only checks with one of these tags (commas between)")
        tags = mapping_node({"description": description, "type": text_node("string")})
        inputs = with_member(members_of(manual).get("inputs"), "tags", tags)
        events["workflow_dispatch"] = mapping_node({**members_of(manual), "inputs": inputs})
    return mapping_node(events)


def _inputs(event: Node) -> dict[str, Node]:
    return members_of(members_of(event).get("inputs"))


def _as_step(item: Node) -> Node:
    """Text is a command to run, as it was typed."""
    if not isinstance(item, ScalarNode):
        return item
    return mapping_node({"run": ScalarNode(YAML_TAG + "str", item.value, style=item.style)})


def _checks_out_the_project(step: Node) -> bool:
    members = members_of(step)
    is_checkout = "uses" in members and str(members["uses"].value).startswith("actions/checkout@")
    return is_checkout and not {"repository", "path"} & set(members_of(members.get("with")))


def _with_history(checkout: Node) -> Node:
    members = members_of(checkout)
    whole = ScalarNode(YAML_TAG + "int", "0")
    return mapping_node({**members, "with": with_member(members.get("with"), "fetch-depth", whole)})


def _writing_steps(script: str, is_dense: bool) -> Iterator[str]:
    """The commands of each step. The runtime starts a new one, so that editing a check moves none of its boundaries."""
    lines: list[str] = []
    size, write = 0, appending
    for line in split_lines(script):
        cost = cost_of_appending(line, _SCRIPT)
        if size + cost > _MAX_STEP or line.startswith(_RUNTIME_HEADING):
            yield write(lines, _SCRIPT)
            lines, size = [], 0
        if is_dense and line.startswith(_RUNTIME_HEADING):
            write = appending_densely
        lines.append(line)
        size += cost
    if lines:
        yield write(lines, _SCRIPT)
