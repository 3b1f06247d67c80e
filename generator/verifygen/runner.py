"""Running a spec here and now, through the runtime that verify.py inlines."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path

from verifygen.errors import CannotRun
from verifygen.locating import locate_for_run
from verifygen.plan.lower import load_plan
from verifygen.runtime.files.project import Scope, find_scope, project_folder
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import Launch
from verifygen.runtime.model import Options, Plan, Report
from verifygen.runtime.reports.destinations import clear_reports, refuse_to_overwrite
from verifygen.runtime.reports.publish import publish, publish_list
from verifygen.runtime.run import run_checks, selected_checks
from verifygen.spec.model import Spec

GRACE_SECONDS = 10  # for a child that is asked to stop


def verify(spec_path: Path | None, options: Options, task: str | None = None, record: bool = True) -> Report:
    """Run the spec, publish its reports as the options say, and record the evidence."""
    clear_reports(options.report_files())
    spec_path, options = locate_for_run(spec_path, options)
    spec, plan = load_plan(spec_path)
    with running(plan, spec, options, task, record=record) as report:
        publish(report, options)
    return report


def run(plan: Plan, spec: Spec, options: Options, task: str | None = None, *, record: bool = True) -> Report:
    """Run and record, and publish nothing."""
    with running(plan, spec, options, task, record=record) as report:
        return report


@contextlib.contextmanager
def running(
    plan: Plan, spec: Spec, options: Options, task: str | None = None, *, record: bool = True
) -> Iterator[Report]:
    """Gives the report. The run is recorded when the block ends, so reports that it writes are not taken for edits."""
    refuse_to_overwrite(plan, options, [str(file.path) for file in spec.sources])
    plan, options, scope = _scoped(plan, spec, options, task)
    if not record:
        yield run_checks(plan, options, scope)
        return
    from verifygen.evidence.recording import Recording

    recording = Recording(plan, spec, options._replace(project=project_folder(options)))
    report = run_checks(plan, options, scope)
    yield report
    recording.finish(report)


def list_selected(spec_path: Path | None, options: Options, task: str | None = None) -> None:
    spec_path, options = locate_for_run(spec_path, options)
    spec, plan = load_plan(spec_path)
    publish_list(plan.name, selected_checks(*_scoped(plan, spec, options, task)), options)


def as_a_child(*words: str) -> Launch:
    """How to start a verifygen command in a process of its own. A run needs the main thread and the signals."""
    # Without -P, a project's own yaml.py or click.py would be imported in place of the library.
    return Launch([sys.executable, "-P", "-m", "verifygen", *words], HOST.callers_environment())


def refuse_two_scopes(options: Options) -> None:
    """For a run of one task."""
    if options.staged or options.changed is not None:
        raise CannotRun(f"--task and {'--staged' if options.staged else '--changed'} are two scopes; choose one")


def _scoped(plan: Plan, spec: Spec, options: Options, task: str | None) -> tuple[Plan, Options, Scope]:
    HOST.prepare_process()
    if task is not None:
        refuse_two_scopes(options)
        from verifygen.changes.scopes import task_plan

        plan, inside = task_plan(plan, spec, task)
        return plan, options, Scope("task", set(range(len(plan.checks))) - inside)
    scope = find_scope(plan, options)
    if scope.changes and any(check.targeted for check in plan.checks):
        from verifygen.changes.scopes import targeted_plan

        plan = targeted_plan(plan, Path(options.project), scope.changes)
    return plan, options, scope
