"""Sending a command's text to a file, or to standard output."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from verifygen.runtime.reports.actions import as_plain_log, in_actions
from verifygen.runtime.reports.destinations import RUN_REPORT
from verifygen.runtime.reports.publish import send_text, terminal_columns, wants_colour
from verifygen.runtime.text import shown

# How the formats of `verifygen report` and `verifygen gate` start.
OLD_REPORT = RUN_REPORT + (
    rb'|# Verification Report: |## Gate: |TAP version |\{\s*"\$schema": "[^"]*/sarif-schema-'
    rb"|<!DOCTYPE html>(\n<.*)*\n<title>(DONE|PARTIAL|IMPLEMENTED_UNVERIFIED|BLOCKED|FAILED)"
)


def send(text: str, path: Path | None = None) -> None:
    text = shown(text.encode(errors="surrogateescape"))  # a file's name need not be UTF-8
    send_text(text, None if path is None else str(path))


def send_for_people(render: Callable[[bool, int], str], path: Path | None = None) -> None:
    """`render` is told whether to use colour, and how many columns there are."""
    colour = path is None and wants_colour()
    text = render(colour, terminal_columns())
    send(as_plain_log(text) if path is None and in_actions() else text, path)
