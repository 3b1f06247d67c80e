"""verify.sh, which the make, GitHub and GitLab targets carry too."""

from __future__ import annotations

from verifygen import __version__
from verifygen.plan.features import features_of
from verifygen.runtime.flags import FLAGS
from verifygen.runtime.model import Origin, Plan
from verifygen.targets.base import Export, OutputFile, header, origin, render, shell_source
from verifygen.targets.sh import rows, summaries
from verifygen.targets.sh.linker import link

_UTILITIES = {"awk", "cat", "dd", "grep", "ls", "mkfifo", "mktemp", "rm", "sleep", "tail", "tr", "wc"}


def files(export: Export) -> list[OutputFile]:
    path = f"{export.stem}.sh"
    text = script(export.plan, header(export, "sh", path), path, origin(export, "sh", path))
    return [OutputFile(path, text.encode(), executable=True)]


def script(plan: Plan, opening: str, file_name: str, *sources: Origin | None) -> str:
    """`file_name` is that of the file that holds the script: under --changed, a change to it runs everything.

    The script looks for `sources` from its own folder, or from the one that its carrier puts in `vg_home`.
    """
    plan = plan._replace(rule_files=(*plan.rule_files, file_name))
    return render(
        "sh/verify.sh.j2",
        header=opening,
        version=__version__,
        guard=shell_source("sh/guard.sh"),
        utilities=" ".join(sorted(_utilities(plan))),
        settings=rows.settings(plan),
        checks="\n\n".join(map(rows.check_as_typed, plan.checks)),
        compiled_settings=rows.compiled_settings(plan, filter(None, sources)),
        compiled_checks="\n\n".join(map(rows.compiled_check, plan.checks)),
        usage=_usage(),
        **link(features_of(plan), summaries.tables())._asdict(),
    )


def _usage() -> str:
    lines = [
        "Usage: verify.sh [FLAG]... [PROJECT_DIR]",
        "Run the acceptance checks. Exit 0: they hold. 1: a required one does not. 2: could not run.",
        "",
        *(f"  {', '.join(flag.names) + ' ' + flag.value:24}{flag.help}" for flag in FLAGS),
        "",
        "Example: ./verify.sh --tags ci --junit report.xml",
    ]
    return "\n".join(lines)


def _utilities(plan: Plan) -> set[str]:
    """Some small images lack find or touch, so each is asked for only where it is used."""
    walks = any(check.globs or check.results for check in plan.checks)
    keeps_dates = any(check.results for check in plan.checks)
    return _UTILITIES | ({"find"} if walks else set()) | ({"touch"} if keeps_dates else set())
