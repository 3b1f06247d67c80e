"""The protocol: tools and one prompt, over standard input and output."""

from __future__ import annotations

import asyncio
import itertools
import os
import signal
import sys
from pathlib import Path
from typing import Any

import anyio
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server
from pydantic import ValidationError

from verifygen import __version__
from verifygen.errors import CannotRun
from verifygen.mcp_server.specs import Specs
from verifygen.mcp_server.tools import TOOLS, McpTool, Workspace
from verifygen.mcp_server.wording import INSTRUCTIONS, verify_and_fix_text
from verifygen.runtime.host import HOST
from verifygen.runtime.text import one_line

PROGRESS_SECONDS = 2

PROMPT = types.Prompt(
    name="verify_and_fix",
    description="Verify the project against a spec, and fix what fails until the gate says DONE.",
    arguments=[types.PromptArgument(name="spec_name", description="The spec's name.", required=True)],
)

Context = ServerRequestContext[Any]


def serve(specs_folder: Path, project: Path, base: str | None = None, prove: bool = False) -> None:
    """Until the client closes our input, or a signal comes."""
    specs = Specs(specs_folder)
    if not specs.names():
        print(f"verifygen: warning: {specs.hint()}", file=sys.stderr)
    anyio.run(_serve, Workspace(specs, project, base, prove))


async def _serve(workspace: Workspace) -> None:
    handlers = _Handlers(workspace)
    server: Server[Any] = Server(
        "verifygen",
        version=__version__,
        instructions=INSTRUCTIONS,
        on_list_tools=handlers.list_tools,
        on_call_tool=handlers.call_tool,
        on_list_prompts=handlers.list_prompts,
        on_get_prompt=handlers.get_prompt,
    )
    received: list[int] = []
    loop = asyncio.get_running_loop()
    serving = anyio.CancelScope()

    def stop(number: int, _: object) -> None:
        received.append(number)
        loop.call_soon_threadsafe(serving.cancel)

    # Windows has no signal receiver for an event loop.
    for number in HOST.interrupt_signals():
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    async with stdio_server() as (reader, writer):
        with serving:
            await server.run(reader, writer, server.create_initialization_options())
        if received:
            os._exit(128 + received[0])  # the runs have ended, but the thread that reads our input cannot be woken


class _Handlers:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace

    async def list_tools(self, _: Context, __: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_describe(tool) for tool in TOOLS.values()])

    async def call_tool(self, context: Context, request: types.CallToolRequestParams) -> types.CallToolResult:
        if request.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, f"there is no tool {request.name}; the tools are {', '.join(TOOLS)}")
        async with anyio.create_task_group() as group:
            group.start_soon(_report_progress, context)
            result = await self._call(TOOLS[request.name], request.arguments or {})
            group.cancel_scope.cancel()
        return result

    async def _call(self, tool: type[McpTool], arguments: dict[str, Any]) -> types.CallToolResult:
        """A failed check is a result. Only a call that has no answer is an error."""
        try:
            reply = await tool.model_validate(arguments).call(self._workspace)
        except ValidationError as error:
            return types.CallToolResult(content=_content(_bad_arguments(tool, error)), is_error=True)
        except CannotRun as error:
            return types.CallToolResult(content=_content(str(error)), is_error=True)
        return types.CallToolResult(content=_content(reply.text, reply.warnings), structured_content=reply.structured())

    async def list_prompts(self, _: Context, __: object) -> types.ListPromptsResult:
        return types.ListPromptsResult(prompts=[PROMPT])

    async def get_prompt(self, _: Context, request: types.GetPromptRequestParams) -> types.GetPromptResult:
        name = (request.arguments or {}).get("spec_name", "")
        if request.name != PROMPT.name:
            raise MCPError(types.INVALID_PARAMS, f"there is no prompt {request.name}; the only one is {PROMPT.name}")
        if not name or "\0" in name:
            raise MCPError(types.INVALID_PARAMS, f"{PROMPT.name} needs a spec_name; {self._workspace.specs.hint()}")
        try:
            self._workspace.specs.folder(name)
        except CannotRun as error:
            raise MCPError(types.INVALID_PARAMS, str(error)) from None
        message = types.PromptMessage(role="user", content=types.TextContent(text=verify_and_fix_text(name)))
        return types.GetPromptResult(description=PROMPT.description, messages=[message])


def _describe(tool: type[McpTool]) -> types.Tool:
    schema = tool.model_json_schema()
    return types.Tool(
        name=tool.name,
        description=schema.pop("description"),
        input_schema=schema,
        annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
    )


def _content(*texts: str) -> list[types.ContentBlock]:
    return [types.TextContent(text=text) for text in texts if text]


def _bad_arguments(tool: type[McpTool], error: ValidationError) -> str:
    problems = (one_line(f"{'.'.join(map(str, each['loc']))}: {each['msg']}") for each in error.errors())
    return "\n".join([*problems, f"{tool.name} takes {', '.join(tool.model_fields) or 'no arguments'}"])


async def _report_progress(context: Context) -> None:
    """Clients that ask for progress then do not give up on a long run."""
    for seconds in itertools.count(PROGRESS_SECONDS, PROGRESS_SECONDS):
        await anyio.sleep(PROGRESS_SECONDS)
        await context.session.report_progress(seconds, message=f"running for {seconds} s")
