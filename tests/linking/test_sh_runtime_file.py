"""`runtime:`: a short verify.sh beside a runtime that is the same for every spec."""

import sys

import pytest

from support.engines import MORE_SHELLS, SHELLS, Bench
from support.tools import call, tool, write_files

RUNTIME = ".verify/runtime.sh"
COMMAND = {"id": "ok", "command": "touch ran"}
PATTERN = {"id": "no-todo", "type": "pattern_absent", "glob": "*.py", "patterns": [r"\btodo\s*\d"]}
REMEDY = "in its folder, run: verifygen export demo-spec/acceptance.yaml -f sh -o ."


def export(folder, runtime, *flags, checks="[{id: a, command: 'true'}]"):
    write_files(folder, {"acceptance.yaml": f"runtime: {runtime}\nchecks: {checks}\n"})
    return call([sys.executable, "-m", "verifygen", "export", ".", *flags], cwd=folder)


@pytest.mark.parametrize("engine", [*SHELLS, *MORE_SHELLS])
def test_it_runs_through_links_and_refuses_another_runtime(tmp_path, engine):
    bench = Bench(tmp_path, engine, [COMMAND, PATTERN], {"a.py": "# TODO 1\n"}, runtime=RUNTIME)
    write_files(tmp_path, {"far away/-a": {"link": "../near/b"}, "near/b": {"link": str(bench.script)}})
    bench.script = tmp_path / "far away/-a"
    assert bench.run().statuses == {"ok": "pass", "no-todo": "fail"}

    (bench.project / "ran").unlink()
    runtime = tmp_path / RUNTIME
    runtime.write_text(runtime.read_text().replace("Permission", "Permision"))
    run = bench.run()
    assert (run.status, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert f"{RUNTIME} was edited, or is from another export; {REMEDY}" in run.stderr
    runtime.unlink()
    run = bench.run()
    assert (run.status, f"{RUNTIME}, which is missing; {REMEDY}" in run.stderr) == (2, True)
    assert not (bench.project / "ran").exists()


def test_the_spec_and_the_project_are_found_from_the_script_and_not_from_its_runtime(tmp_path):
    export(tmp_path, RUNTIME, checks="[{id: a, type: files_exist, paths: acceptance.yaml}]")
    write_files(tmp_path, {"src/a.py": ""})
    call(["git", "init", "-q"], cwd=tmp_path)
    assert call([tool("dash"), "../verify.sh"], cwd=tmp_path / "src").returncode == 0

    with (tmp_path / "acceptance.yaml").open("a") as spec:
        spec.write("timeout: 5\n")
    stale = call([tool("dash"), "verify.sh"], cwd=tmp_path)
    assert (stale.returncode, "acceptance.yaml has changed since" in stale.stderr) == (1, True)
    assert call([tool("dash"), "verify.sh", "--locked"], cwd=tmp_path).returncode == 2


def test_the_runtime_is_whole_and_the_same_for_every_spec(tmp_path):
    Bench(tmp_path / "a", "dash-mawk", [COMMAND], runtime=RUNTIME)
    Bench(tmp_path / "b", "dash-mawk", [PATTERN], runtime="tools/rt.sh", name="other")
    text = (tmp_path / "a" / RUNTIME).read_text()
    assert text == (tmp_path / "b/tools/rt.sh").read_text()
    assert "MIT License" in text and "How a run goes" in text and "this spec does not need" not in text.lower()
    assert call([tool("dash"), tmp_path / "a" / RUNTIME]).returncode == 2


def test_the_sample_is_short_and_passes_shfmt_and_shellcheck(tmp_path, pytestconfig):
    spec = (pytestconfig.rootpath / "output-samples/users-api/acceptance.yaml").read_text()
    write_files(tmp_path, {"acceptance.yaml": spec})
    assert call([sys.executable, "-m", "verifygen", "export", "."], cwd=tmp_path).returncode == 0
    lines = (tmp_path / "verify.sh").read_text().splitlines()
    assert len(lines) <= 150 and max(map(len, lines)) <= 300
    for linter in ([tool("shfmt"), "--diff"], [tool("shellcheck")]):
        done = call([*linter, "verify.sh"], cwd=tmp_path)
        assert (done.returncode, done.stdout) == (0, "")


def test_check_covers_the_runtime_and_an_export_mends_it(tmp_path):
    assert export(tmp_path, RUNTIME).stdout == f"verify.sh\n{RUNTIME}\n"
    with (tmp_path / RUNTIME).open("a") as file:
        file.write("# edited\n")
    stale = export(tmp_path, RUNTIME, "--check")
    assert (stale.returncode, f"stale: {RUNTIME};" in stale.stderr) == (1, True)
    assert export(tmp_path, RUNTIME).returncode == 0
    assert call([tool("dash"), "verify.sh"], cwd=tmp_path).returncode == 0


@pytest.mark.parametrize("target", ["make", "github", "gitlab", "generic"])
def test_other_targets_stay_self_contained(tmp_path, target):
    done = export(tmp_path, RUNTIME, "-f", target, "-o", "out")
    assert done.returncode == 0 and not (tmp_path / "out/.verify").exists()
    assert any("vg_main()" in (tmp_path / path).read_text() for path in done.stdout.splitlines())


@pytest.mark.parametrize(
    ("runtime", "complaint"),
    [
        ("/tmp/runtime.sh", "is an absolute path"),
        ("~/runtime.sh", "is an absolute path"),
        (".verify/", "takes the path of a file"),
        ("true", "takes the path of a file"),
        (".git/runtime.sh", "is inside .git"),
        ("tools\\runtime.sh", "holds a backslash"),
        ("verify.sh", "is the place of a verifier"),
        ("verify.mk/runtime.sh", "is the place of a verifier"),
        ("../acceptance.yaml", "is the spec itself"),
        ("../build.sh", "neither verifygen nor intake wrote"),
        ("../src", "is in the way"),
    ],
)
def test_a_faulty_path_is_refused(tmp_path, runtime, complaint):
    write_files(tmp_path, {"build.sh": "mine\n", "src/a.py": ""})
    done = export(tmp_path, runtime, "-o", "out")
    assert (done.returncode, complaint in done.stderr) == (2, True), done.stderr
    assert (tmp_path / "build.sh").read_text() == "mine\n" and not (tmp_path / "out").exists()


def test_an_export_through_a_link_puts_the_runtime_beside_the_real_file(tmp_path):
    export(tmp_path, RUNTIME, "-o", "tools")
    (tmp_path / "tools" / RUNTIME).unlink()
    (tmp_path / "verify.sh").symlink_to("tools/verify.sh")
    assert export(tmp_path, RUNTIME).stdout == f"verify.sh\ntools/{RUNTIME}\n"
    assert call([tool("dash"), "verify.sh"], cwd=tmp_path).returncode == 0


def test_specs_share_a_runtime_inside_their_repository_only(tmp_path):
    (tmp_path / "repository/.git").mkdir(parents=True)
    for name in ("api", "web"):
        assert (
            export(tmp_path / "repository" / name, f"../{RUNTIME}", checks=f"[{{id: {name}, command: ls}}]").returncode
            == 0
        )
    for name in ("api", "web"):
        assert call([tool("dash"), f"{name}/verify.sh", "--locked"], cwd=tmp_path / "repository").returncode == 0
    done = export(tmp_path / "repository", f"../{RUNTIME}")
    assert (done.returncode, "is outside the repository" in done.stderr) == (2, True)
    assert not (tmp_path / ".verify").exists()


def test_a_thin_makefile_finds_it(tmp_path):
    assert export(tmp_path / "ci", RUNTIME, "-f", "make", "--thin").returncode == 0
    make = [tool("make"), "-f", "ci/verify.mk", "verify"]
    assert call(make, cwd=tmp_path).returncode == 0
    (tmp_path / "ci" / RUNTIME).unlink()
    assert f"needs its runtime {RUNTIME}" in call(make, cwd=tmp_path).stderr
