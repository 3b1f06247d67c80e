"""The JSON and JUnit reports. Neither holds text that a GitHub runner would take for a workflow command."""

import json
import os
import re
from typing import Dict, Sequence, Tuple

from verifygen.runtime.model import Check, Report
from verifygen.runtime.reports.details import check_lines, is_left_out
from verifygen.runtime.reports.results import with_results
from verifygen.runtime.text import one_line, printable

_JUNIT_ELEMENTS = {"fail": "failure", "blocked": "error", "skip": "skipped"}


def json_report(report: object) -> str:
    return json.dumps(report, indent=2, ensure_ascii=False).replace("##[", "#\\u0023[") + "\n"


def json_list(plan_name: str, checks: Sequence[Check]) -> str:
    fields = ("id", "name", "type", "kind", "required", "tags")
    return json_report({"spec_name": plan_name, "checks": [{f: getattr(c, f) for f in fields} for c in checks]})


def xml_text(text: str) -> str:
    text = printable(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")
    return re.sub(r"(?m)^([^!-~\n]*)::", r"\1&#58;:", text.replace("##[", "#&#35;["))


def _xml_attributes(**values: object) -> str:
    return "".join(f' {name}="{xml_text(one_line(str(value)))}"' for name, value in values.items())


def _xml_seconds(milliseconds: int) -> str:
    return f"{milliseconds // 1000}.{milliseconds % 1000:03}"


def junit_report(report: Report) -> str:
    cases = []
    uses: Dict[Tuple[str, str], int] = {}
    # GitLab adds up the files of all shards, so there each lists only its own checks.
    own_only = report["shard"] and os.environ.get("GITLAB_CI") == "true"
    rows = [row for row in with_results(report["checks"], report["results"]) if not (own_only and is_left_out(row[0]))]
    for entry, result in rows:
        # Readers collapse cases of one name and class, which could hide a failure.
        classname, name = one_line(entry["id"]), one_line(entry["name"])
        while (classname, name) in uses:
            uses[classname, name] += 1
            name += f" ({uses[classname, name]})"
        uses[classname, name] = 1
        time = _xml_seconds(result["duration_ms"] if result else 0)
        cases.append(f"    <testcase{_xml_attributes(name=name, classname=classname, time=time)}>")
        text = xml_text("\n".join(check_lines(entry, result)))
        if element := _JUNIT_ELEMENTS.get(entry["status"]):
            optional = ' type="optional"' if result and not entry["required"] else ""
            cases.append(f"      <{element}{_xml_attributes(message=entry['error'])}{optional}>{text}</{element}>")
        elif text:
            cases.append(f"      <system-out>{text}</system-out>")
        cases.append("    </testcase>")
    if report["warnings"]:
        warnings = "\n".join(map(one_line, report["warnings"]))
        cases.append(f"    <system-err>{xml_text(warnings)}</system-err>")
    skipped = sum(result is None for _, result in rows)
    blocked = sum(entry["status"] == "blocked" for entry in report["checks"])
    totals = _xml_attributes(
        name=report["spec_name"],
        tests=len(rows),
        failures=report["failed"] - blocked,
        errors=blocked,
        time=_xml_seconds(sum(result["duration_ms"] for result in report["results"])),
    )
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', f"<testsuites{totals}>"]
    lines += [f'  <testsuite{totals} skipped="{skipped}">', *cases, "  </testsuite>", "</testsuites>", ""]
    return "\n".join(lines)
