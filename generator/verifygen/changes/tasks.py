"""The tasks of a tasks.md, as intake writes it and as people edit it."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from verifygen.errors import CannotRun

_HEADING = re.compile(r" {0,3}(#{1,6})[ \t]+(.*)")
_TASK = re.compile(r"\**task[ \t]+#?([^\s:*]+)[\s:*–—-]*(.*?)[\s*]*", re.IGNORECASE)
_LIST_NAME = re.compile(r"(files?)|verification(?: checks?)?", re.IGNORECASE)
_LABEL = re.compile(
    r"(?P<bullet>[ \t]*[-*+][ \t]+)?"
    r"(?:[ \t]*\*\*(?P<bold>[^*`]+?)(?::\*\*|\*\*:|\*\*$)|#{1,6}[ \t]+(?P<heading>[^:]*):?|(?P<plain>\w[\w ]*):$|---+$)"
    r"[ \t]*(?P<rest>.*)"
)
_ITEM = re.compile(r"[ \t]*(?:[-*+]|\d+[.)])[ \t]+(?:\[[ xX]\][ \t]+)?(.*)", re.DOTALL)
_BARE_ITEM = re.compile(r"[ \t]*(`.*)")
_FENCE = re.compile(r"[ \t]*(`{3,}(?=[^`\n]*$)|~{3,})", re.MULTILINE)
_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)", re.DOTALL)
_NOTHING = re.compile(r"[_*(]*(?:none|n/a|-)?[_*).]*", re.IGNORECASE)


@dataclass(frozen=True)
class Task:
    id: str
    title: str
    files: tuple[str, ...]
    checks: tuple[str, ...]  # ids of checks, or commands


def read_task(path: Path, task_id: str) -> Task:
    try:
        text = path.read_text("utf-8-sig")
    except FileNotFoundError:
        raise CannotRun(f"--task reads {path}, which does not exist") from None
    except OSError as error:
        raise CannotRun(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise CannotRun(f"{path} is not UTF-8; save it as UTF-8") from None
    if "\0" in text:
        raise CannotRun(f"{path} holds NUL bytes; save it as UTF-8")
    sections = list(_sections(list(_blocks(text))))
    found = [section for section in sections if _plain_id(section[0]) == _plain_id(task_id)]
    if not found:
        known = ", ".join(section[0] for section in sections)
        hint = f"its tasks are {known}" if known else "a task starts with a heading such as `## Task 1: title`"
        raise CannotRun(f"there is no task {task_id} in {path}; {hint}")
    if len(found) > 1:
        raise CannotRun(f"{path} has {len(found)} tasks with the id {task_id}; give each its own")
    return _task(*found[0])


def _plain_id(text: str) -> str:
    return text.strip().rstrip(".").casefold().lstrip("0")


def _blocks(text: str) -> Iterator[str]:
    """Lines, except that a fenced block is one piece, and so is an item whose back-quotes span several."""
    lines = text.split("\n")
    start = 0
    while start < len(lines):
        end = start
        later = range(start + 1, len(lines))
        if fence := _FENCE.match(lines[start]):
            end = next((index for index in later if lines[index].strip().startswith(fence[1])), start)
        elif (item := _ITEM.match(lines[start])) and item[1].startswith("`") and item[1].count("`") == 1:
            closing = next((index for index in later if "`" in lines[index]), start)
            end = closing if lines[closing].count("`") == 1 else start
        yield "\n".join(lines[start : end + 1]).rstrip()
        start = end + 1


def _sections(blocks: Sequence[str]) -> Iterator[tuple[str, str, Sequence[str]]]:
    """Each task's id, title and body, which ends at the next task or at a heading as high as its own."""
    headings = [(index, heading) for index, block in enumerate(blocks) if (heading := _HEADING.match(block))]
    for place, (index, heading) in enumerate(headings):
        if task := _TASK.fullmatch(heading[2]):
            ends = (at for at, other in headings[place + 1 :] if len(other[1]) <= len(heading[1]) or _is_task(other))
            yield task[1].rstrip("."), task[2], blocks[index + 1 : next(ends, len(blocks))]


def _is_task(heading: re.Match[str]) -> bool:
    return re.match(r"\**task[ \t]+#?\S*(?:\d|:)", heading[2], re.IGNORECASE) is not None


def _task(task_id: str, title: str, body: Sequence[str]) -> Task:
    files: list[str] = []
    checks: list[str] = []
    current: list[str] | None = None
    depth = 0  # of the current list's label, where that is itself an item
    for block in body:
        label = _LABEL.fullmatch(block)
        name = label and _LIST_NAME.fullmatch((label["bold"] or label["heading"] or label["plain"] or "").strip())
        if label and name:
            current, depth = files if name[1] else checks, len(label["bullet"] or "")
            current += _values(label["rest"], is_file=current is files)
        elif label and len(label["bullet"] or "") <= depth:
            current = None
        elif current is not None and _FENCE.match(block):
            current += _fenced_values(block, is_file=current is files)
        elif current is not None and (item := _ITEM.fullmatch(block) or _BARE_ITEM.fullmatch(block)):
            current += _values(item[1], is_file=current is files)
    return Task(task_id, title, tuple(dict.fromkeys(files)), tuple(dict.fromkeys(checks)))


def _fenced_values(block: str, *, is_file: bool) -> list[str]:
    """A file on each line; or one script, in which any line may fail."""
    lines = textwrap.dedent("\n".join(block.split("\n")[1:-1])).strip().split("\n")
    filled = [line.strip() for line in lines if line.strip() and not line.lstrip().startswith("#")]
    return filled if is_file or len(filled) < 2 else ["\n".join(lines)]


def _values(item: str, *, is_file: bool) -> list[str]:
    """What an item puts in back-quotes: "`a`, `b`" is two, and "`a` (calls `b`)" is one."""
    spans = [span[2].strip() for span in _SPAN.finditer(item)]
    between = _SPAN.sub("\0", item).split("\0")
    if not spans:
        values = item.split(",") if is_file else [item]
        return [value.strip() for value in values if not _NOTHING.fullmatch(value.strip())]
    # intake puts back-quotes around a command without minding those inside it.
    inside_out = len(spans) > 1 and not between[-1] and (item.endswith("``") or not _follows_space(between[1:-1]))
    if not is_file and item[0] == "`" != item[1] and (inside_out or item.endswith("``")):
        return [item[1:-1].strip()]
    listed = next(
        (n for n, gap in enumerate(between[1:-1], 1) if not re.fullmatch(r"[\s,;&+]*(?:(?:and|then) )*", gap)),
        len(spans),
    )
    return [span for span in spans[:listed] if span]


def _follows_space(gaps: Sequence[str]) -> bool:
    return all(gap[:1] in " ,;:" for gap in gaps)
