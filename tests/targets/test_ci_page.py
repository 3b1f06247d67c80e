"""The examples and tables of docs/ci.md hold."""

import re
import sys

import pytest
import yaml

from support.tools import git, tool, write_files
from targets.actions import load, run_job
from targets.sites import EVERY_TYPE, IDS, REPOSITORY, Site, assert_valid, junit_statuses
from verifygen.spec import load_spec
from verifygen.spec.ci_settings import CI_SETTINGS

PAGE = (REPOSITORY / "docs/ci.md").read_text(encoding="utf-8")
RUNTIME = "runtime: .verify/runtime.sh\n"
SPEC = RUNTIME + yaml.safe_dump({"checks": [{**check, "tags": "ci"} for check in EVERY_TYPE]})


def blocks(language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", PAGE)


def example(start):
    (block,) = (text for text in blocks("yaml") if text.startswith(start))
    return block


def first_column(heading):
    (table,) = re.findall(rf"(?m)^\| {heading} \|.*\n.*\n((?:\|.*\n)+)", PAGE)
    return {name for row in table.splitlines() for name in re.findall("`(.*?)`", row.split("|")[1])}


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path)
    write_files(site.project, {f"{folder}/acceptance.yaml": SPEC for folder in (".", "specs/api", "specs/web")})
    write_files(site.bin, {"verifygen": f'#!/bin/sh\nexec "{sys.executable}" -m verifygen "$@"\n'})
    (site.bin / "verifygen").chmod(0o755)
    (site.bin / "make").symlink_to(tool("make"))
    return site


@pytest.mark.parametrize("script", blocks("sh"))
def test_the_commands(site, script):
    done = site.call("sh", "-ec", script)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("target", "first_key", "schema"),
    [("github", "changed_only", "github-workflows"), ("gitlab", "image", "gitlab-ci")],
)
def test_the_settings(site, target, first_key, schema):
    site.write_spec(example(f"{target}:\n  {first_key}"))
    assert load_spec(site.spec).warnings == ()
    assert_valid(schema, site.generate(target, thin=True))
    assert first_column(f"`{target}` key") == set(CI_SETTINGS[target]) - {"changed-only"}


def test_the_makefile(site):
    site.generate("make", thin=True)
    write_files(site.project, {"Makefile": blocks("make")[0]})
    assert site.call("make").stdout == "built\n"
    assert site.call("make", "release").stdout.endswith("released\n")


def test_the_command_for_jenkins(tmp_path):
    site = Site(tmp_path, engine="busybox")
    site.generate("sh")
    assert site.call(*re.search(r"sh verify\.sh[^'\n]*", blocks("groovy")[0])[0].split()).returncode == 0
    assert junit_statuses(site.project / "verify-report.xml") == dict.fromkeys(IDS, "pass")


def test_the_attributes_keep_the_script_runnable_where_git_writes_crlf(site):
    site.write_spec(SPEC)
    site.generate("sh")
    scripts = [site.project / "verify.sh", site.project / ".verify/runtime.sh"]
    write_files(site.project, {".gitattributes": blocks("gitattributes")[0]})
    for step in (["init", "-q"], ["add", "-A"]):
        git(site.project, *step)
    for script in scripts:
        script.unlink()
    git(site.project, "-c", "core.autocrlf=true", "checkout", ".")
    assert site.call(scripts[0]).returncode == 0


@pytest.mark.parametrize("has_baseline", [True, False])
def test_the_recipe_holds_a_pull_request_to_its_base(tmp_path, has_baseline):
    def export(pattern):
        check = {"id": "clean", "type": "pattern_absent", "glob": "*.py", "patterns": [pattern]}
        site.write_spec(
            example(RUNTIME)
            + example("github:\n  steps")
            + yaml.safe_dump({"baseline": "verify.baseline", "checks": [check]})
        )
        return load(site.generate("github", thin=True))

    def verdicts(workflow):
        request = {"github.event_name": "pull_request", "github.event.pull_request.base.sha": base}
        return run_job(site, workflow).passed, run_job(site, workflow, context=request).passed

    site = Site(tmp_path, files={"old.py": "eval(x)\n" if has_baseline else ""})
    site.spec = site.project
    workflow = export("eval")
    if has_baseline:
        site.call("./verify.sh", "--update-baseline")
    for step in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "base"]):
        git(site.project, *step)
    base = git(site.project, "rev-parse", "HEAD").strip()
    assert verdicts(workflow) == (True, True)

    write_files(site.project, {"new.py": "eval(y)\n"})
    assert verdicts(workflow) == (False, False)
    site.call("./verify.sh", "--update-baseline")
    assert verdicts(workflow) == (True, False)
    assert verdicts(export("nothing")) == (True, False)


def test_the_actions_inputs():
    inputs = set(load(REPOSITORY / "action/action.yml")["inputs"])
    assert first_column("Input") == inputs >= set(yaml.safe_load(example("- uses"))[0]["with"])


def test_the_hook(site):
    (hook,) = yaml.safe_load(example("repos"))["repos"][0]["hooks"]
    (entry,) = (each["entry"] for each in load(REPOSITORY / ".pre-commit-hooks.yaml") if each["id"] == hook["id"])
    done = site.call(*entry.split(), *hook["args"])
    assert done.returncode == 1
    assert re.search("stale: .*verify.sh, .*.github/workflows/verify.yml", done.stderr)
