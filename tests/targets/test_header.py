"""The spec's `header`, the runtime's licence, and replacing a generated file after a merge conflict."""

import sys

import pytest

from support.tools import tool, verifygen
from targets import actions, pipelines
from targets.sites import REPOSITORY, Site

FORMATS = ["-f", "sh", "-f", "python", "-f", "make", "-f", "github", "-f", "gitlab"]
FILES = ["verify.sh", "verify.py", "verify.mk", ".github/workflows/verify.yml", "verify.gitlab-ci.yml"]
CHECKS = [{"id": "a", "command": "true"}]
AWKWARD_LINES = [
    "-*- coding: no-such -*-",
    "${{ secrets.X }} $(touch ran) `touch ran` © '''",
    "| touch ran",
    "#|touch ran",
    "",
    "CHECKSUM = 0",
    "ends in a backslash \\",
]


def export(site, *flags):
    done = verifygen("export", site.spec, *FORMATS, *flags, cwd=site.project)
    assert done.returncode == 0, done.stderr


def opening(site, name):
    return (site.project / name).read_text(encoding="utf-8").removeprefix("#!/bin/sh\n").split("python3\n", 1)[-1]


@pytest.mark.parametrize("thin", [[], ["--thin"]])
def test_a_header_opens_every_file_and_stays_text(tmp_path, thin):
    site = Site(tmp_path, CHECKS, header="\n".join([*AWKWARD_LINES, "one\rtouch ran\u2028touch ran", "last \\"]))
    export(site, *thin)
    comments = "".join(f"# {line}".rstrip() + "\n" for line in ["", *AWKWARD_LINES])
    assert [name for name in FILES if not opening(site, name).startswith(comments)] == []
    for argv in (
        ["sh", "verify.sh"],
        [sys.executable, "verify.py"],
        *([tool(m), "-f", "verify.mk"] for m in ("make", "bmake")),
    ):
        assert site.call(*argv).returncode == 0, argv
    assert actions.run_job(site, actions.load(site.project / FILES[3])).passed
    assert pipelines.run_job(site, pipelines.load(site.project / FILES[4])["verify"])[0].returncode == 0
    assert not (site.project / "ran").exists()
    export(site, *thin, "--check")


def test_a_header_that_was_typed_as_comments_gets_no_second_mark(tmp_path):
    site = Site(tmp_path, CHECKS, header="# Copyright Us\r\n#\r\n#   Indented\r\n")
    site.generate("sh")
    assert opening(site, "verify.sh").startswith("# Copyright Us\n#\n#   Indented\n\n")


def test_every_verifier_holds_the_runtimes_licence(tmp_path):
    site = Site(tmp_path, CHECKS)
    export(site)
    lines = (REPOSITORY / "LICENSE").read_text().splitlines()
    assert [name for name in FILES if not all(line in opening(site, name) for line in lines)] == []


def test_an_export_replaces_files_that_open_with_a_merge_conflict(tmp_path):
    site = Site(tmp_path, CHECKS, header="Copyright Us\n" * 30)
    export(site, "-f", "generic")
    for path in (site.project / name for name in [*FILES, "SPEC.md"]):
        ours = path.read_text(encoding="utf-8")
        path.write_text(f"<<<<<<< HEAD\n# Copyright\n||||||| base\n=======\n{ours}>>>>>>> other\n", encoding="utf-8")
    export(site, "-f", "generic")
    export(site, "-f", "generic", "--check")
