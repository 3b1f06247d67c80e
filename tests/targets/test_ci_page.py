"""The examples and tables of docs/ci.md hold."""

import re
import sys

import pytest
import yaml

from support.tools import tool, write_files
from targets.actions import load
from targets.sites import EVERY_TYPE, IDS, REPOSITORY, Site, assert_valid, junit_statuses
from verifygen.spec import load_spec
from verifygen.spec.ci_settings import CI_SETTINGS

PAGE = (REPOSITORY / "docs/ci.md").read_text(encoding="utf-8")
SPEC = yaml.safe_dump({"checks": [{**check, "tags": "ci"} for check in EVERY_TYPE]})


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


@pytest.mark.parametrize(("target", "schema"), [("github", "github-workflows"), ("gitlab", "gitlab-ci")])
def test_the_settings(site, target, schema):
    site.write_spec(example(target))
    assert load_spec(site.spec).warnings == ()
    assert_valid(schema, site.generate(target))
    assert first_column(f"`{target}` key") == set(CI_SETTINGS[target])


def test_the_makefile(site):
    site.generate("make")
    write_files(site.project, {"Makefile": blocks("make")[0]})
    assert site.call("make").stdout == "built\n"
    assert site.call("make", "release").stdout.endswith("released\n")


@pytest.mark.parametrize("language", ["groovy", "console"])
def test_the_command_for_jenkins_and_a_container(tmp_path, language):
    site = Site(tmp_path, engine="busybox")
    site.generate("sh")
    assert site.call(*re.search(r"sh verify\.sh[^'\n]*", blocks(language)[0])[0].split()).returncode == 0
    assert junit_statuses(site.project / "verify-report.xml") == dict.fromkeys(IDS, "pass")


def test_the_actions_inputs():
    inputs = set(load(REPOSITORY / "action/action.yml")["inputs"])
    assert first_column("Input") == inputs >= set(yaml.safe_load(example("- uses"))[0]["with"])


def test_the_hook(site):
    (hook,) = yaml.safe_load(example("repos"))["repos"][0]["hooks"]
    (entry,) = (each["entry"] for each in load(REPOSITORY / ".pre-commit-hooks.yaml") if each["id"] == hook["id"])
    done = site.call(*entry.split(), *hook["args"])
    assert done.returncode == 1
    assert "stale: verify.sh, .github/workflows/verify.yml" in done.stderr
