"""verify.sh, which the make, GitHub and GitLab targets carry too."""

from __future__ import annotations

import posixpath
from collections.abc import Iterable

from verifygen import __version__
from verifygen.plan.features import features_of
from verifygen.runtime.model import Origin, Plan
from verifygen.targets.base import Export, OutputFile, header, licence_notice, origin, render, shell_source
from verifygen.targets.quoting import sh_printable_word
from verifygen.targets.sh import rows, summaries
from verifygen.targets.sh.checksum import checksum, sealed
from verifygen.targets.sh.linker import link
from verifygen.targets.sh.runtime_file import runtime_file

_UTILITIES = {"awk", "cat", "dd", "grep", "ls", "mkfifo", "mktemp", "rm", "sleep", "tail", "tr", "wc"}


def files(export: Export) -> list[OutputFile]:
    path = f"{export.stem}.sh"
    opening, source = header(export, "sh", path), origin(export, "sh", path)
    if not export.spec.runtime:
        return [OutputFile(path, sealed(script(export.plan, opening, path, source)).encode(), executable=True)]
    runtime = runtime_file(export, path)
    text = _render(
        export.plan,
        opening,
        path,
        [source],
        runtime_path=export.spec.runtime,
        runtime_checksum=checksum(runtime.content.decode()),
        loader=shell_source("sh/loader.sh"),
    )
    return [OutputFile(path, sealed(text).encode(), executable=True), runtime]


def script(plan: Plan, opening: str, file_name: str, *sources: Origin | None) -> str:
    """A script that holds the parts of the runtime that it needs. It has no checksum until it is `sealed`.

    `file_name` is that of the file that holds the script: under --changed, a change to it runs everything.
    The script looks for `sources` from its own folder, or from the one that its carrier puts in `vg_home`.
    """
    runtime = link(features_of(plan), summaries.tables(plan.summary_rules))
    return _render(plan, opening, file_name, sources, runtime_path="", notice=licence_notice(), **runtime._asdict())


def _render(plan: Plan, opening: str, file_name: str, sources: Iterable[Origin | None], **runtime: object) -> str:
    plan = plan._replace(rule_files=(*plan.rule_files, file_name))
    origins = [source for source in sources if source]
    return render(
        "sh/verify.sh.j2",
        header=opening,
        version=__version__,
        guard=shell_source("sh/guard.sh"),
        remedy=sh_printable_word(f"in its folder, run: {origins[0].regenerate}" if origins else "export it again"),
        spec_folder=sh_printable_word(posixpath.dirname(origins[0].path) or ".") if origins else ".",
        own_path=shell_source("sh/own_path.sh"),
        checksum_function=shell_source("sh/checksum.sh"),
        utilities=" ".join(sorted(_utilities(plan))),
        settings=rows.settings(plan),
        checks="\n\n".join(map(rows.check_as_typed, plan.checks)),
        compiled_settings=rows.compiled_settings(plan, origins),
        compiled_checks="\n\n".join(map(rows.compiled_check, plan.checks)),
        **runtime,
    )


def _utilities(plan: Plan) -> set[str]:
    """Some small images lack find or touch, so each is asked for only where it is used."""
    walks = any(check.globs or check.results for check in plan.checks)
    keeps_dates = any(check.results for check in plan.checks)
    return _UTILITIES | ({"find"} if walks else set()) | ({"touch"} if keeps_dates else set())
