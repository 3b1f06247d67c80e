"""A report as one HTML page, which loads nothing and runs nothing."""

from __future__ import annotations

from collections import Counter
from importlib import resources

import jinja2
from markupsafe import Markup

from verifygen import __version__
from verifygen.reports.rows import rows_of, tally_by_kind
from verifygen.runtime.model import Report
from verifygen.runtime.reports.details import findings_by_pattern, log_hint, scoped_completion
from verifygen.runtime.reports.formats import xml_text
from verifygen.runtime.reports.results import place_of

STATE_LABELS = {"pass": "passed", "doubted": "doubted", "fail": "failed", "blocked": "blocked", "skip": "skipped"}
MEANINGS = {
    "DONE": "Every required check passed.",
    "PARTIAL": "Some of the evidence is missing.",
    "IMPLEMENTED_UNVERIFIED": "Nothing failed, but the work is not shown to be right.",
    "BLOCKED": "A required check could not run.",
    "FAILED": "A required check failed.",
}


def html_report(report: Report) -> str:
    folder = resources.files("verifygen_templates") / "report"
    environment = jinja2.Environment(
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else Markup(xml_text(str(value))),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    rows = rows_of(report)
    states = Counter(row.state for row in rows)
    return environment.from_string((folder / "report.html.j2").read_text("utf-8")).render(
        report=report,
        meaning=MEANINGS[report["completion"]],
        counts=[(state, states[state], label) for state, label in STATE_LABELS.items() if states[state]],
        kinds=tally_by_kind((row.result["kind"], row.state) for row in rows if row.result),
        problems=sorted((row for row in rows if row.needs_attention), key=lambda row: not row.entry["required"]),
        others=[row for row in rows if not row.needs_attention],
        completion=scoped_completion(report["completion"], report["scope"]),
        place_of=place_of,
        findings_by_pattern=findings_by_pattern,
        log_hint=log_hint,
        style=(folder / "report.css").read_text("utf-8"),
        version=__version__,
    )
