"""As much of GitHub's runner as the generated workflow uses."""

import re
import shutil
import tempfile
from pathlib import Path
from typing import NamedTuple

import yaml

ON_A_PUSH = {"github.event_name": "push", "github.event.pull_request.base.sha": "", "inputs.tags": ""}


class Job(NamedTuple):
    passed: bool
    log: str
    summary: str


def load(path):
    """With every scalar as text, so that the key `on` is no boolean."""
    return yaml.load(path.read_bytes(), yaml.BaseLoader)


def expand(text, context):
    return re.sub(r"\$\{\{ (.*?) \}\}", lambda match: str(context[match[1]]), text)


def is_due(step, has_passed, event):
    condition = step.get("if")
    return condition == "always()" or (has_passed and condition in (None, f"github.event_name == '{event}'"))


def run_job(site, workflow, name="verify", context=None):
    """Artifacts are folders in the site's `artifacts`."""
    job = workflow["jobs"][name]
    temp = Path(tempfile.mkdtemp(prefix="runner temp ", dir=site.folder))
    context = {"runner.temp": temp, **ON_A_PUSH, **(context or {})}
    summary, artifacts = temp / "summary", site.folder / "artifacts"
    summary.touch()
    runner = {"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": site.project, "GITHUB_STEP_SUMMARY": summary}
    runner |= {"CI": "true", "HOME": site.folder, "GITHUB_EVENT_NAME": context["github.event_name"]}
    passed, log = True, ""
    for step in job["steps"]:
        if not is_due(step, passed, context["github.event_name"]):
            continue
        inputs = {key: expand(value, context) for key, value in step.get("with", {}).items()}
        if "run" in step:
            assert "${{" not in step["run"]
            assert len(step["run"]) <= 21_000
            (temp / "step").write_bytes(step["run"].encode())
            variables = {key: expand(text, context) for key, text in (job.get("env", {}) | step.get("env", {})).items()}
            done = site.call("sh", "-e", temp / "step", RUNNER_TEMP=temp, **runner, **variables)
            passed, log = passed and done.returncode == 0, log + done.stdout + done.stderr
        elif step["uses"].startswith("actions/upload-artifact@") and any(Path(inputs["path"]).glob("*")):
            shutil.copytree(inputs["path"], artifacts / inputs["name"], dirs_exist_ok=True)
        elif step["uses"].startswith("actions/download-artifact@"):
            matches = list(artifacts.glob(inputs["pattern"]))
            for artifact in matches:
                shutil.copytree(artifact, Path(inputs["path"], artifact.name if len(matches) > 1 else ""))
    return Job(passed, log, summary.read_text(encoding="utf-8"))


def commands_in(log):
    """The lines that the runner would act on, apart from those that suspend and resume commands."""
    commands, resume = [], None
    for line in map(str.strip, re.split("[\r\n]", log)):
        if resume:
            resume = None if line == resume else resume
        elif line.startswith("::stop-commands::"):
            resume = f"::{line.removeprefix('::stop-commands::')}::"
        elif line.startswith("::") or "##[" in line:
            commands.append(line)
    assert resume is None
    return commands
