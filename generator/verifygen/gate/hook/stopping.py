"""Decides whether an agent may stop."""

from __future__ import annotations

import contextlib
from pathlib import Path
from typing import NamedTuple

from verifygen import __version__
from verifygen.errors import CannotRun
from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.hook.agents import AGENTS, Answer, Request, read_request, refusal, stop_with_warning
from verifygen.gate.hook.locating import Work, locate_for_stop
from verifygen.gate.hook.verdicts import Verdicts, locked_verdicts
from verifygen.project.snapshot import Snapshot, digest_of
from verifygen.runtime.model import Options

MAX_LINES = 40
_DONE = ""  # as a reason to refuse


class HookOptions(NamedTuple):
    spec: Path | None
    project: Path | None
    base: str
    prove: bool


def answer_stop(agent_name: str, given: bytes, options: HookOptions) -> Answer:
    """Never raises: an agent takes a hook that crashes for one that has no objection."""
    request, reason = Request(AGENTS[agent_name]), None
    try:
        request = read_request(agent_name, given)
    except CannotRun as error:
        reason = _explain(error)
    if request.is_cancelled:
        return Answer()
    try:
        work = locate_for_stop(request.folders, options.spec, options.project)
        with locked_verdicts(work.top) as verdicts:
            reason, is_repeat = _decide(work, options, verdicts, reason)
        if reason and request.folders and request.folders[0].resolve() != work.project:
            reason += f"\nPaths and commands start from {work.project}"
    except Exception as error:
        # Without its cache, the hook has only the agent's word on whether it refused before.
        reason, is_repeat = reason or _explain(error), request.is_repeat
    if reason == _DONE:
        return Answer()
    if is_repeat:
        return stop_with_warning(
            request.agent, f"verifygen: the agent stopped, but the work is not done. {reason.splitlines()[0]}"
        )
    return refusal(request.agent, reason)


def _decide(work: Work, options: HookOptions, verdicts: Verdicts, input_error: str | None) -> tuple[str, bool]:
    """The reason to refuse, and whether the last refusal was of these very files, for the same reason."""
    hook = repr((__version__, work.project, work.spec, options.base, options.prove))
    files = Snapshot(work.top)
    try:
        reason, files = (input_error, files) if input_error else _judge(work, options, verdicts, hook, files)
    except Exception as error:
        reason, files = _explain(error), Snapshot(work.top, files)
    files.save_cache()
    state = f"{digest_of(files.digests)} {reason}"
    is_repeat = verdicts.get(hook) == state
    verdicts.put(hook, state)
    return reason, is_repeat


def _judge(work: Work, options: HookOptions, verdicts: Verdicts, hook: str, before: Snapshot) -> tuple[str, Snapshot]:
    """The reason to refuse, and the files as the checks left them."""
    base = BaseCommit(work.top, options.base)

    def key(files: Snapshot) -> str:
        return f"{hook} {base.commit} {digest_of(files.digests)}"

    if (known := verdicts.get(key(before))) is not None:
        return known, before
    # An agent that commits to the base branch leaves no difference, but it does leave unpushed commits.
    is_unchanged = not base.differences() and not base.unshared_commits()[0]
    reason = _DONE if is_unchanged else _run_gate(work, options)
    after = Snapshot(work.top, before)
    verdicts.put(key(before), reason)
    verdicts.put(key(after), reason)  # What the checks wrote is no change by the agent.
    return reason, after


def _run_gate(work: Work, options: HookOptions) -> str:
    # Imported late, since most stops need no run.
    from verifygen.gate.terminal import brief_text
    from verifygen.gate.verdict import rerun_gate

    spec = work.spec.relative_to(work.project) if work.spec.is_relative_to(work.project) else work.spec
    with contextlib.chdir(work.project):
        gate = rerun_gate(spec, Path(), options.base, Options(live=False), prove=options.prove)
    if gate["exit_code"] > 1:
        raise CannotRun("the checks were interrupted")
    return _DONE if gate["exit_code"] == 0 else brief_text(gate, MAX_LINES - 1).rstrip("\n")


def _explain(error: Exception) -> str:
    cause = str(error) if isinstance(error, CannotRun) else f"{type(error).__name__}: {error}"
    lines = f"verifygen cannot judge the work: {cause}".splitlines()[: MAX_LINES - 2]
    return "\n".join([*lines, "Next: if your change caused this, fix it. Otherwise stop, and ask a person."])
