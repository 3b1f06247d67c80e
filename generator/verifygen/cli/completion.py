"""What the shell offers when Tab is pressed: the ids and tags of the spec, and files."""

from __future__ import annotations

import os
import shlex
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import click
from click.shell_completion import CompletionItem

from verifygen.errors import CannotRun
from verifygen.locating import locate_spec
from verifygen.spec.loader import read_spec
from verifygen.spec.model import CheckSpec

Completer = Callable[[click.Context, click.Parameter, str], list[CompletionItem]]


def check_ids(context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _ids(_checks(context), typed)


def manual_check_ids(context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _ids((check for check in _checks(context) if check.type == "manual"), typed)


def spec_or_manual_check_ids(context: click.Context, parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """For `confirm [SPEC] ID`, whose first word may be either."""
    return manual_check_ids(context, parameter, typed) or files(context, parameter, typed)


def tags(context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    """Of a list with commas, the last one is completed."""
    *earlier, _ = typed.split(",")
    unused = (tag for check in _checks(context) for tag in check.tags if tag not in earlier)
    return _offer({",".join([*earlier, tag]): "" for tag in unused}, typed)


def formats(_context: click.Context, _parameter: click.Parameter, typed: str) -> list[CompletionItem]:
    return _offer(dict.fromkeys(("terminal", "json", "junit"), ""), typed)


files: Completer = click.Path().shell_complete
folders: Completer = click.Path(file_okay=False).shell_complete


def _checks(context: click.Context) -> Sequence[CheckSpec]:
    """As many as can be read. A fault in the spec is for the command to tell."""
    given = context.params
    # After a flag that still lacks its value, click leaves SPEC among the words that it did not parse.
    # `confirm` takes a lone word for its ID.
    words = [given.get("spec_path"), *context.args, *(given.get("spec_paths") or ()), given.get("check_id")]
    spec, project = (_path(word) for word in (next(filter(None, words), None), given.get("project")))
    try:
        file = locate_spec(spec, project)
        return read_spec(file).spec.checks if file.is_file() else ()  # Reading a pipe would block the terminal.
    except CannotRun:
        return ()


def _path(word: str | Path | None) -> Path | None:
    """The shell has not expanded it yet."""
    return Path(os.path.expanduser(word)) if word else None


def _ids(checks: Iterable[CheckSpec], typed: str) -> list[CompletionItem]:
    return _offer({check.id: "" if check.name == check.id else check.name for check in checks}, typed)


def _offer(descriptions: dict[str, str], typed: str) -> list[CompletionItem]:
    """The shell reads the answer line by line, so text with a control character is left out."""
    return [
        CompletionItem(_as_inserted(word), help=description if description.isprintable() else None)
        for word, description in descriptions.items()
        if word.startswith(typed) and word.isprintable()
    ]


def _as_inserted(word: str) -> str:
    """bash puts a word on the command line as it is, where zsh and fish quote it."""
    is_bash = os.environ.get("_VERIFYGEN_COMPLETE", "").startswith("bash")
    return shlex.quote(word) if is_bash else word
