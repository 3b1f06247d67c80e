"""Projects in real git repositories."""

import pytest
import yaml

from support.engines import RUNTIMES, SCRIPTS, Bench
from support.tools import git, write_files

FIXME = {"id": "fixme", "type": "pattern_absent", "glob": "**/*", "patterns": ["FIXME"]}
ODD_NAMES = ["\x01.py", "%41.py", "-n.py", "año.py", "b\\c.py", "caf\udce9.py", "l\nb.py", 'q"u.py', "r\r", "t\t b.py"]

on_runtimes = pytest.mark.parametrize("engine", RUNTIMES)
on_scripts = pytest.mark.parametrize("engine", SCRIPTS)


def commit(folder):
    git(folder, "add", ".")
    git(folder, "commit", "-qm", "work", "--allow-empty")


def new_repository(folder, files):
    git(write_files(folder, files), "init", "-qb", "main")
    commit(folder)
    return folder


def committed(folder, engine, checks, contents, subfolder="", **top_level):
    """The repository is at `bench.top`, and the project at `subfolder` in it."""
    bench = Bench(folder, engine)
    give_spec(bench, checks, **top_level)
    bench.top, bench.project = bench.project, bench.project / subfolder
    write_files(bench.project, contents)
    new_repository(bench.top, {})
    return bench


def give_spec(bench, checks, **top_level):
    (bench.spec / "acceptance.yaml").write_text(yaml.safe_dump({"checks": checks, **top_level}))
    bench.export()


def add_submodule(folder, path, files, sources=None):
    source = new_repository((sources or folder.parent) / f"source-of-{path.replace('/', '-')}", files)
    git(folder, "-c", "protocol.file.allow=always", "submodule", "add", "-q", str(source), path)
    commit(folder)


def first_lines(names):
    """The places of findings on line 1 of these files, as a report lists them."""
    ordered = sorted(name.encode("utf-8", "surrogateescape") for name in names)
    return [name.decode("utf-8", "replace") + ":1" for name in ordered]
