"""larger_than, path_patterns and for_each."""

import json
import shutil

import pytest

from files.repositories import ODD_NAMES, add_submodule, committed, on_runtimes, on_scripts
from support.engines import Bench
from support.tools import git, verifygen, write_files

LARGE = {"id": "large", "type": "files_absent", "glob": "**/*", "larger_than": "0.5 kB"}
NAMES = {"id": "names", "type": "files_absent", "glob": "**/*", "path_patterns": [r"\s", "^[^/]{9,}$"]}
TESTED = {"id": "tested", "type": "files_exist", "for_each": "src/**/*.py", "paths": ["tests/test_{stem}.py"]}
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize {{}}\n"


def said(run, check_id):
    return run.result(check_id)["output"].split("\n")


@on_scripts
def test_sizes_count_bytes_through_links_and_lfs_pointers(tmp_path, engine):
    files = {"at": "x" * 500, "d/l\nb": "é" * 251, "link": {"link": "d/l\nb"}, "big": "x" * 300_000}
    files |= {"lfs-large": POINTER.format(501), "lfs-small": POINTER.format(9)}
    checks = [LARGE, {**LARGE, "id": "huge", "larger_than": 299_999}, {**LARGE, "id": "any", "larger_than": 0}]
    run = Bench(tmp_path, engine, checks, {**files, "empty": ""}).run()
    assert run.places("large") == ["big", "d/l\nb", "lfs-large", "link"]
    assert said(run, "huge") == ["big is larger than 299999 bytes"]
    assert run.places("any") == sorted(files)


def test_sizes_and_companions_take_no_process_for_each_file(tmp_path):
    bench = Bench(tmp_path, "dash-mawk", [LARGE, TESTED], {f"src/{n}/a{n}.py": "x" * 501 for n in range(150)})
    for utility in ("find", "ls", "wc", "cat"):
        bench.replace_utility(utility, f'echo >>"{tmp_path}/calls"; exec $real "$@"')
    run = bench.run()
    assert [run.result(check)["findings_total"] for check in ("large", "tested")] == [150, 150]
    assert len((tmp_path / "calls").read_text()) < 20


@on_scripts
def test_path_patterns_see_the_whole_path_of_files_and_folders(tmp_path, engine):
    odd = {**NAMES, "id": "odd", "path_patterns": [r"\r\Z", "\\A\ufeff", "AÑO", "caf.[.]"]}
    files = dict.fromkeys([*ODD_NAMES, "a b/c", "123456789", "ok/123456789", "ééééé", "\ufeffa"], "")
    run = Bench(tmp_path, engine, [NAMES, odd], files).run()
    assert run.places("names") == ["123456789", "a b", "a b/c", "l\nb.py", "r\r", "t\t b.py"]
    assert said(run, "names")[0] == "123456789 has a path that matches '^[^/]{9,}$'"
    assert run.places("odd") == ["año.py", "caf\ufffd.py", "r\r", "\ufeffa"]


@on_scripts
@pytest.mark.parametrize("flags", [[], ["--staged"]], ids=" ".join)
def test_placeholders_are_filled_once_and_names_stay_text(tmp_path, engine, flags):
    files = dict.fromkeys([".env", "a.tar.gz", "d/{name} &.x", "d/l\nb.", "out/a.tar/a.tar.gz", "out/.env"], "")
    paths = ["out/{dir}/{stem}/{name}", "{dir}/../via/"]
    checks = [{**TESTED, "for_each": "**/*", "exclude": ["out", "via"], "paths": paths[:1]}]
    checks += [{**TESTED, "id": "folder", "for_each": "d/*", "paths": [paths[1], "{dir}"]}]
    bench = committed(tmp_path, engine, checks, {**files, "via": {"link": "out"}})
    run = bench.run(*flags)
    assert [(finding["path"], finding["text"]) for finding in run.result("tested")["findings"]] == [
        (".env", "needs out/.env/.env"),
        ("d/l\nb.", "needs out/d/l\nb./l\nb."),
        ("d/{name} &.x", "needs out/d/{name} &/{name} &.x"),
    ]
    assert run.result("folder")["output"] == "2 files checked"


@on_runtimes
def test_no_file_for_each_is_no_pass(tmp_path, engine):
    run = Bench(tmp_path, engine, [TESTED, {**TESTED, "id": "may", "allow_empty": True}]).run()
    assert (run.result("tested")["error"], run.statuses["may"]) == ("No file matches 'src/**/*.py'", "pass")


@on_runtimes
def test_the_baseline_knows_old_findings_and_no_new_one(tmp_path, engine):
    checks = [LARGE, NAMES, {**TESTED, "paths": [*TESTED["paths"], "docs/{stem}.md"]}]
    bench = Bench(tmp_path, engine, checks, {"src/o d.py": "x" * 501, "docs/o d.md": ""}, baseline="known")
    assert bench.run("--update-baseline").status == 0
    assert [result["known_findings"] for result in bench.run().report["results"]] == [1, 2, 1]
    (bench.project / "docs/o d.md").rename(bench.project / "docs/new.md")
    write_files(bench.project, {"src/new.py": "x" * 501})
    run = bench.run()
    assert run.places("large") == ["src/new.py"]
    assert said(run, "tested") == ["src/new.py needs tests/test_new.py", "src/o d.py needs docs/o d.md"]


@on_runtimes
def test_staged_sizes_and_companions_are_those_of_the_commit(tmp_path, engine):
    checks = [{**check, "when": "docs"} for check in (LARGE, TESTED)]
    bench = committed(tmp_path, engine, checks, {"src/a.py": "", "tests/test_a.py": "a"}, subfolder="api")
    git(write_files(bench.project, {"data": "x" * 501}), "add", "data")
    git(write_files(bench.project, {"data": "", "unstaged": "x" * 501}), "rm", "-q", "--cached", "tests/test_a.py")
    git(bench.project, "add", "-N", "tests/test_a.py")
    run = bench.run("--staged")
    assert (run.places("large"), run.places("tested")) == (["data"], ["src/a.py"])
    run = bench.run("--changed", "HEAD")
    assert (run.places("large"), run.statuses["tested"]) == (["unstaged"], "pass")


@on_runtimes
def test_a_companion_that_only_this_checkout_lacks_blocks(tmp_path, engine):
    checks = [TESTED, {**TESTED, "id": "inside", "paths": ["lib/{name}"]}]
    checks += [{"id": "literal", "type": "files_exist", "paths": ["tests"]}]
    bench = committed(tmp_path, engine, checks, {"src/a.py": "", "tests/test_a.py": ""}, baseline="known")
    add_submodule(bench.project, "lib", {"b.py": ""})
    bench.run("--update-baseline")
    known = (bench.project / "known").read_text()
    git(bench.project, "submodule", "--quiet", "deinit", "-f", "lib")
    git(bench.project, "sparse-checkout", "set", "src")
    assert set(bench.run("--update-baseline").statuses.values()) == {"blocked"}
    assert "inside\tfinding\tsrc/a.py" in known == (bench.project / "known").read_text()


@on_runtimes
def test_findings_reach_annotations_and_sarif(tmp_path, engine):
    bench = Bench(tmp_path, engine, [TESTED], {"src/a.py": ""})
    run = bench.run(env={"GITHUB_ACTIONS": "true", "GITHUB_WORKSPACE": str(bench.project)})
    (annotation,) = (line for line in (run.stdout + run.stderr).split("\n") if line.startswith("::error file=src/a.py"))
    assert annotation.endswith("src/a.py needs tests/test_a.py")
    shutil.copy(bench.spec / "acceptance.yaml", bench.project)
    sarif = verifygen("report", bench.report_file, "-f", "sarif", cwd=bench.project).stdout
    (result,) = json.loads(sarif)["runs"][0]["results"]
    place = result["locations"][0]["physicalLocation"]
    assert (place["artifactLocation"]["uri"], place["region"]) == ("src/a.py", {"startLine": 1})
    assert "needs tests/test_a.py" in result["message"]["text"]
