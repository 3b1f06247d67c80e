"""`verifygen hook`"""

from __future__ import annotations

import shutil
import sys
from pathlib import Path

import click

from verifygen.gate.hook.agents import AGENTS
from verifygen.gate.hook.locating import locate_for_install
from verifygen.gate.hook.stopping import HookOptions, answer_stop
from verifygen.runtime.files.changed import merge_base
from verifygen.runtime.files.git import git_output
from verifygen.runtime.host import relative_path


@click.command("hook")
@click.argument("agent", metavar="AGENT", type=click.Choice(list(AGENTS)))
@click.argument("spec", metavar="[SPEC]", required=False, type=click.Path(path_type=Path))
@click.option("-p", "--project-dir", "project", type=click.Path(path_type=Path), help="The project's folder.")
@click.option("--base", metavar="REF", required=True, help="Hold the work to the rules and tests at REF.")
@click.option("--prove", is_flag=True, help="Also ask for a test that fails without the change.")
@click.option("--install", is_flag=True, help="Add this hook to the agent's settings in the project.")
@click.pass_context
def command(
    context: click.Context, agent: str, spec: Path | None, project: Path | None, base: str, prove: bool, install: bool
) -> None:
    """Keep a coding agent working until the gate says DONE.

    AGENT is claude, codex, gemini, copilot or cursor. The agent calls this when it wants to stop, with JSON on
    standard input; SPEC and -p then start from the top of the repository.

    \b
    Example:
      verifygen hook claude --base origin/main --install
    """
    options = HookOptions(spec, project, base, prove)
    if install:
        _install(agent, options)
        return
    if sys.stdin and sys.stdin.isatty():
        raise click.UsageError("an agent runs this command; add --install to set that up")
    try:
        answer = answer_stop(agent, sys.stdin.buffer.read() if sys.stdin else b"", options)
    except KeyboardInterrupt:
        context.exit(130)
    click.echo(answer.stdout, nl=False)
    click.echo(answer.stderr.encode(errors="replace"), nl=False, err=True)
    context.exit(answer.exit_code)


def _install(agent: str, options: HookOptions) -> None:
    # Imported late: a stop that was judged before needs neither the spec's loader nor the compiler.
    from verifygen.evidence.recording import warn
    from verifygen.gate.hook.installing import install
    from verifygen.reports.output import send

    work = locate_for_install(options.spec, options.project)
    merge_base(work.top, options.base)  # A missing base is better reported now than to the agent.
    hook = install(agent, work, options.base, options.prove)
    file = relative_path(str(hook.file), str(Path.cwd()))
    send(f"{'Added the hook to' if hook.is_changed else 'The hook is already in'} {file}\n")
    send(f"  {hook.command}  # for up to {hook.seconds} s\n")
    if hook.command.startswith("verifygen ") and not shutil.which("verifygen"):
        warn("verifygen is not on PATH, and an agent that cannot start its hook stops unjudged")
    if git_output(work.top, "branch", "--show-current") == f"{options.base}\n":
        warn(f"commits on {options.base} move the base itself; have the agent work on a branch, or use a remote's")
