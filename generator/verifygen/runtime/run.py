"""A whole run: from a plan and options to a report. The caller decides where the report goes."""

import contextlib
import os
import shutil
import sys
from typing import Dict, Iterator, List, Optional, Tuple

from verifygen.runtime.commands.schedule import carry_out
from verifygen.runtime.commands.secrets import secrets_of
from verifygen.runtime.commands.surroundings import SCRATCH_VARIABLE
from verifygen.runtime.files.project import Scope, close_project, open_project, project_folder
from verifygen.runtime.files.walk import TEMPORARY_PREFIX
from verifygen.runtime.host import HOST
from verifygen.runtime.model import CannotRun, Check, Options, Outcome, Plan, Report
from verifygen.runtime.reports.results import entry_and_result, warnings_of
from verifygen.runtime.reports.verdict import build_report
from verifygen.runtime.selection import leave_out
from verifygen.runtime.text import one_line


def selected_checks(plan: Plan, options: Options, scope: Scope) -> List[Check]:
    left_out = leave_out(plan, options, scope.outside)
    return [check for index, check in enumerate(plan.checks) if index not in left_out]


def run_checks(plan: Plan, options: Options, scope: Scope, staleness: Optional[str] = None) -> Report:
    """`staleness` is the warning of a verifier that is older than its spec."""
    return run_with_outcomes(plan, options, scope, staleness)[0]


def run_with_outcomes(
    plan: Plan, options: Options, scope: Scope, staleness: Optional[str] = None
) -> Tuple[Report, Dict[int, Outcome]]:
    """The outcomes, by each check's index, hold more than the report, such as every test. They are not masked."""
    _refuse_newer_regexes(plan)
    outcomes = leave_out(plan, options, scope.outside)
    project_folder(options)
    warnings = [staleness] if staleness else []
    with _scratch_folder() as scratch:
        project = open_project(plan, options, scope, scratch, warnings)
        signal_number = carry_out(plan, options, project, scratch, outcomes)
        if not signal_number:
            close_project(project, plan, outcomes, warnings)
    mask = secrets_of(plan).masked
    described = [entry_and_result(check, outcomes[index], mask) for index, check in enumerate(plan.checks)]
    warnings = list(map(one_line, warnings))
    for index, (_, result) in enumerate(described):
        warnings += warnings_of(outcomes[index], result, mask)
    report = build_report(
        plan.name,
        plan.digest,
        [entry for entry, _ in described],
        [result for entry, result in described if entry["status"] != "skip"],
        scope=scope.name,
        shard="{}/{}".format(*options.shard) if options.shard else None,
        gate=options.gate,
        signal_number=signal_number,
        warnings=warnings,
        stale=bool(staleness),
        commit=project.commit,
    )
    return report, outcomes


def _refuse_newer_regexes(plan: Plan) -> None:
    for check in plan.checks if sys.version_info[:2] < (3, 11) else ():
        if any(p.atomic for p in (*check.patterns, *check.allow, *check.output_present, *check.output_absent)):
            raise CannotRun(
                f"{check.id} has an atomic group or a possessive repeat, which need Python 3.11; "
                "use a newer Python, or verify.sh"
            )


@contextlib.contextmanager
def _scratch_folder() -> Iterator[str]:
    temporary = os.path.abspath(HOST.temporary_folder())
    # A nested run may be killed by the outer one. So it works in the outer run's folder, which that run removes.
    if os.access(os.environ.get(SCRATCH_VARIABLE, ""), os.W_OK):
        temporary = os.environ[SCRATCH_VARIABLE]
    scratch = os.path.join(temporary, TEMPORARY_PREFIX + os.urandom(8).hex())
    try:
        os.mkdir(scratch, 0o700)
        yield scratch
    except OSError as error:
        raise CannotRun(f"cannot run checks in the temporary folder {temporary}: {error.strerror}") from None
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
