"""The tools. Each is a model of its arguments, whose docstring is what the agent is told."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Annotated, Any, ClassVar, NamedTuple

import anyio
from pydantic import BaseModel, ConfigDict, Field

from verifygen.gate.terminal import gate_text
from verifygen.mcp_server.commands import Answer, ask
from verifygen.mcp_server.compact import compact_gate, compact_report, compact_summary
from verifygen.mcp_server.specs import Specs
from verifygen.mcp_server.wording import verification_text

COLUMNS = 120

Word = Annotated[str, Field(pattern=r"^[^\x00]+$")]
SpecName = Annotated[Word, Field(description="The spec's folder, below the specs folder. See verifygen_specs.")]


class Workspace:
    def __init__(self, specs: Specs, project: Path, base: str | None, prove: bool) -> None:
        self.specs = specs
        self.base = base  # that every call of the gate is held to
        self.prove = prove  # whether every call of the gate asks for proof
        self.project = project.absolute()
        self.running = anyio.Lock()  # two runs in one project would disturb each other's files

    async def ask(self, command: str, spec_name: str | None, **flags: str | list[str] | bool | None) -> Answer:
        """Each value is joined to its flag in one word, so none can be taken for another flag."""
        words = [f"--project-dir={self.project}"]
        for flag, given in flags.items():
            if given is True:
                words.append(f"--{flag.replace('_', '-')}")
            elif given:
                words += [
                    f"--{flag.replace('_', '-')}={value}" for value in ([given] if isinstance(given, str) else given)
                ]
        if spec_name is not None:
            # The base still has a spec that the work has removed.
            words += ["--", str(self.specs.folder(spec_name, must_exist=not flags.get("base")))]
        return await ask(command, words)


class Reply(NamedTuple):
    text: str
    data: dict[str, Any]
    warnings: str = ""

    def structured(self) -> dict[str, Any]:
        """A spec's warning goes on over indented lines."""
        return {**self.data, "warnings": re.split(r"\n(?=\S)", self.warnings) if self.warnings else []}


class McpTool(BaseModel):
    # An argument that is passed over in silence, such as `confirm`, would seem to have worked.
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)

    name: ClassVar[str]
    read_only: ClassVar[bool] = True

    async def call(self, workspace: Workspace) -> Reply:
        raise NotImplementedError


class VerifyTool(McpTool):
    """Run a spec's checks on the project, and record the evidence. Says which passed, and why the others failed."""

    name = "intake_verify"
    read_only = False

    spec_name: SpecName
    tags: list[Word] | None = Field(None, description="Run only checks with any of these tags.")
    skip_tags: list[Word] | None = Field(None, description="Leave out checks with any of these tags.")
    only: list[Word] | None = Field(None, description="Run only the checks with these ids.")
    changed: Word | None = Field(None, description="A git ref: check only what differs from it.")
    task: Word | None = Field(None, description="Run one task of the spec's tasks.md.")
    fail_fast: bool = Field(False, description="Stop once a required check does not pass.")

    async def call(self, workspace: Workspace) -> Reply:
        async with workspace.running:
            report, warnings = await workspace.ask("verify", **dict(self), no_live=True)
        return Reply(verification_text(report), compact_report(report), warnings)


class PlanTool(McpTool):
    """Say which tests and checks a change calls for, and why. Runs nothing."""

    name = "verifygen_plan"

    spec_name: SpecName | None = Field(None, description="Without one, the project's own spec or commands are used.")
    changed: Word = Field("HEAD", description="The git ref to compare with.")

    async def call(self, workspace: Workspace) -> Reply:
        return _as_json(await workspace.ask("plan", **dict(self)))


class GateTool(McpTool):
    """Judge from the evidence whether the work is complete, and say what to do next. Only DONE means done."""

    name = "verifygen_gate"
    read_only = False

    spec_name: SpecName
    rerun: bool = Field(False, description="Run every check again first. A person's confirmations still count.")
    base: Word | None = Field(
        None,
        description="The git ref that the work started from. Reruns, and also applies the rules there.",
    )
    prove: bool = Field(False, description="For a fix, with base: some test must fail without the change.")

    async def call(self, workspace: Workspace) -> Reply:
        base = workspace.base or self.base
        flags = {"rerun": self.rerun, "base": base, "prove": workspace.prove or self.prove}
        async with workspace.running:
            gate, warnings = await workspace.ask("gate", self.spec_name, **flags, no_live=True)
        for step in gate["next"]:
            if step["for_person"]:
                step["command"] = None
        return Reply(gate_text(gate, False, COLUMNS).rstrip(), compact_gate(gate), warnings)


class EvidenceTool(McpTool):
    """Show what was last recorded for each check, and whether it is stale. Runs nothing."""

    name = "verifygen_evidence"

    spec_name: SpecName
    history: bool = Field(False, description="Show every record that is kept, the newest first.")
    only: list[Word] | None = Field(None, description="Show only the checks with these ids.")
    changed: Word | None = Field(None, description="Suggest a plan for what differs from this git ref (default HEAD).")

    async def call(self, workspace: Workspace) -> Reply:
        summary, warnings = await workspace.ask("evidence", **dict(self))
        return _as_json(Answer(compact_summary(summary), warnings))


class ListSpecsTool(McpTool):
    """List the names that the other tools take as spec_name."""

    name = "verifygen_specs"

    async def call(self, workspace: Workspace) -> Reply:
        names = workspace.specs.names()
        return Reply("\n".join(names) or workspace.specs.hint(), {"specs": names})


TOOLS: dict[str, type[McpTool]] = {
    tool.name: tool for tool in (VerifyTool, PlanTool, GateTool, EvidenceTool, ListSpecsTool)
}


def _as_json(answer: Answer) -> Reply:
    reply = Reply("", answer.data, answer.warnings)
    return reply._replace(text=json.dumps(reply.structured(), ensure_ascii=False))
