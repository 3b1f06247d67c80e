"""The run flags. One table serves verify.py, `verifygen verify` and the help of verify.sh."""

import os
import re
from typing import Any, Mapping, NamedTuple, Optional, Sequence, Tuple

from verifygen.runtime.model import CannotRun, Options
from verifygen.runtime.reports.destinations import clear_reports
from verifygen.runtime.sentences import (
    SAY_A_COUNT,
    SAY_A_FILE,
    SAY_A_FOLDER,
    SAY_A_FORMAT,
    SAY_A_REF,
    SAY_A_SHARD,
    SAY_BAD_VALUE,
    SAY_SOME_SECONDS,
    SAY_TWO_SCOPES,
    SAY_UNKNOWN_ARGUMENT,
    SAY_UNKNOWN_FLAG,
)


class Flag(NamedTuple):
    field: str  # of Options
    names: Tuple[str, ...]
    value: str  # its placeholder, or nothing for a switch
    help: str
    repeats: bool = False


FLAGS = (
    Flag("project", ("-p", "--project-dir"), "DIR", "The project (default: this folder, or the spec's above it)."),
    Flag("tags", ("-t", "--tags"), "TAG", "Run checks with any of these tags (commas split).", repeats=True),
    Flag("skip_tags", ("--skip-tags",), "TAG", "Leave out checks with any of these tags.", repeats=True),
    Flag("only", ("--only",), "ID", "Run this check. Repeatable.", repeats=True),
    Flag("changed", ("--changed",), "REF", "Check what differs from the merge base with REF."),
    Flag("staged", ("--staged",), "", "Check what is staged for the next commit."),
    Flag("shard", ("--shard",), "I/N", "Run part I of N."),
    Flag("list_only", ("--list",), "", "List the selected checks, and run none."),
    Flag("jobs", ("-j", "--jobs"), "N", "Run up to N checks side by side."),
    Flag("timeout", ("--timeout",), "SECONDS", "Time limit of checks that set none themselves."),
    Flag("fail_fast", ("--fail-fast",), "", "Stop once a required check does not pass."),
    Flag("gate", ("--gate",), "", "Exit 0 only if the completion is DONE."),
    Flag("confirm", ("--confirm",), "ID", "Count this manual check as passed. Repeatable.", repeats=True),
    Flag("locked", ("--locked",), "", "Exit 2 if the spec has changed since the export."),
    Flag("baseline", ("--baseline",), "FILE", "Use this baseline in place of the spec's."),
    Flag("update_baseline", ("--update-baseline",), "", "Rewrite the baseline from this run."),
    Flag("live", ("--live",), "", "Show output as it comes (default when CI is set)."),
    Flag("no_live", ("--no-live",), "", "Show only the report."),
    Flag("quiet", ("-q", "--quiet"), "", "Print only what did not pass."),
    Flag("log_dir", ("--log-dir",), "DIR", "Keep each command's whole output there."),
    Flag("format", ("-f", "--format"), "FORMAT", "terminal (default), json or junit."),
    Flag("output", ("-o", "--output"), "FILE", "Send the report to this file."),
    Flag("junit", ("--junit",), "FILE", "Write a JUnit report as well."),
    Flag("json", ("--json",), "FILE", "Write a JSON report as well."),
)

_COUNT = "(?=0*[1-9])[0-9]{1,9}"


def read_options(given: Mapping[str, Any], unknown: Sequence[str] = ()) -> Options:
    """`given` has each flag's value as typed. Old reports are removed first, so that a bad flag leaves none."""
    if not given["list_only"]:
        clear_reports([given[field] for field in ("output", "junit", "json") if given[field]])
    for word in sorted(unknown, key=lambda word: not word.startswith("-")):
        raise CannotRun((SAY_UNKNOWN_FLAG if word.startswith("-") else SAY_UNKNOWN_ARGUMENT).format(word=word))

    def value(field: str, shape: str, wanted: str) -> Optional[str]:
        text: Optional[str] = given[field]
        if text is not None and not re.fullmatch(shape, text, re.DOTALL):
            name = next(flag.names[-1] for flag in FLAGS if flag.field == field)
            raise CannotRun(SAY_BAD_VALUE.format(flag=name, wanted=wanted, value=text))
        return text

    def words(field: str) -> Tuple[str, ...]:
        return tuple(os.fsencode(word).decode("utf-8", "surrogateescape") for word in given[field] or ())

    def tags(field: str) -> Tuple[str, ...]:
        return tuple(filter(None, (tag.strip(" ") for word in words(field) for tag in word.split(","))))

    timeout = value("timeout", r"(?=.*[1-9])[0-9]*\.?[0-9]*", SAY_SOME_SECONDS)
    shard = value("shard", f"{_COUNT}/{_COUNT}", SAY_A_SHARD)
    part, parts = map(int, (shard or "1/1").split("/"))
    if part > parts:
        raise CannotRun(SAY_BAD_VALUE.format(flag="--shard", wanted=SAY_A_SHARD, value=shard))
    if given["staged"] and given["changed"] is not None:
        raise CannotRun(SAY_TWO_SCOPES)
    return Options(
        project=value("project", ".+", SAY_A_FOLDER) or "",
        tags=tags("tags"),
        skip_tags=tags("skip_tags"),
        only=words("only"),
        confirm=words("confirm"),
        list_only=given["list_only"],
        fail_fast=given["fail_fast"],
        gate=given["gate"],
        timeout=float(timeout) if timeout else None,
        jobs=int(value("jobs", _COUNT, SAY_A_COUNT) or 1),
        shard=(part, parts) if shard else None,
        changed=value("changed", "[^-].*", SAY_A_REF),
        format=value("format", "terminal|json|junit", SAY_A_FORMAT) or "terminal",
        output=value("output", ".+", SAY_A_FILE),
        junit=value("junit", ".+", SAY_A_FILE),
        json=value("json", ".+", SAY_A_FILE),
        live=False if given["no_live"] else given["live"] or None,
        log_dir=value("log_dir", ".+", SAY_A_FOLDER),
        staged=given["staged"],
        update_baseline=given["update_baseline"],
        baseline=value("baseline", ".+", SAY_A_FILE),
        locked=given["locked"],
        quiet=given["quiet"],
    )
