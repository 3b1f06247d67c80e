"""What a finding shows, which of a run's own files are hidden from it, and `paths` on a disk that ignores case."""

import pytest

from files.repositories import FIXME, committed, on_runtimes, on_scripts
from support.engines import Bench
from verifygen.runtime.files import paths
from verifygen.runtime.files.project import Project


@on_scripts
def test_a_shown_line_is_masked_and_then_cut(tmp_path, engine):
    token = "made-up-token-12345"
    lines = {
        "\tFIXME \r": "\tFIXME ",
        "FIXME \0 \udcff.": "FIXME \ufffd .",
        "FIXME" + "é" * 195: "FIXME" + "é" * 195,
        "FIXME" + "😀" * 196: "FIXME" + "😀" * 195 + "...",
        "FIXME" + "x" * 190 + token + "y" * 9000: "FIXME" + "x" * 190 + "***yy...",
    }
    checks = [{**FIXME, "show_lines": True}, {**FIXME, "id": "plain"}]
    bench = Bench(tmp_path, engine, checks, {"a": "\n".join(lines).encode("utf-8", "surrogateescape")})
    run = bench.run(env={"API_TOKEN": token})
    assert [finding["text"] for finding in run.result("fixme")["findings"]] == list(lines.values())
    assert {finding["text"] for finding in run.result("plain")["findings"]} == {None}


@on_runtimes
@pytest.mark.parametrize("files", ["all", "git"])
def test_a_runs_logs_are_no_part_of_the_project_but_their_neighbours_are(tmp_path, engine, files):
    checks = [
        {"id": "say", "command": "echo FIXME"},
        {**FIXME, "files": files},
        {"id": "tidy", "type": "files_absent", "glob": "out/*", "files": files},
    ]
    bench = committed(tmp_path, engine, checks, {"src/a.py": "FIXME", "src/debug.log": "FIXME"})
    for _ in range(2):
        run = bench.run("--log-dir", "my project/out/logs/")
        assert (run.places("fixme"), run.statuses["tidy"]) == (["src/a.py:1", "src/debug.log:1"], "pass")
    assert "no change since HEAD" in bench.run("--log-dir", bench.project / "out/logs", "--changed", "HEAD").stderr
    (log,) = (bench.project / "out/logs").iterdir()
    log.unlink()
    assert bench.run("--log-dir", bench.project / "src").places("fixme") == ["src/a.py:1", "src/debug.log:1"]


NAMED = {"README.md": True, "readme.md": False, "./Docs//a*/": True, "docs/a*": False, "Docs/../Docs/A*": False}
LAID_OUT = {"README.md": "", "Docs/a*/x": ""}


def test_paths_mind_letter_case_in_verify_py(tmp_path, monkeypatch):
    project = Project(str(Bench(tmp_path, "verify", files=LAID_OUT).project))
    monkeypatch.setattr(paths, "kind_of", lambda path: "file")  # as where the disk finds every spelling
    assert {path: paths.presence_of(path.encode(), project) == "present" for path in NAMED} == NAMED


@pytest.mark.parametrize("engine", ["dash-mawk", "busybox", "bash-bwk"])
def test_paths_mind_letter_case_in_verify_sh(tmp_path, engine):
    bench = Bench(tmp_path, engine, [{"id": "a", "type": "files_exist", "paths": list(NAMED)}], LAID_OUT)
    bench.edit_script(r'if \[ -f "\$1" ]; then\s+kind=', "if true; then kind=")  # The disk finds every spelling.
    assert bench.run().places("a") == sorted(path for path, is_right in NAMED.items() if not is_right)


STAND_INS_FOR_LS = {
    "BSD": '[ ! -h "$2" ] || { echo "$2"; exit; }; exec $real "$@"',
    "uutils": """case $2 in */loop/.) ;; *) exec $real "$@" ;; esac
        reason='Os { code: 40, kind: FilesystemLoop, message: "Too many levels of symbolic links" }'
        echo "ls: unknown io error: '$2', '$reason'" >&2; exit 1""",
}


@pytest.mark.parametrize("family", STAND_INS_FOR_LS)
def test_links_that_lead_nowhere_are_passed_over_with_another_ls(tmp_path, family):
    checks = [FIXME, {"id": "named", "type": "files_absent", "paths": ["gone", "loop", "gone/below"]}]
    bench = Bench(tmp_path, "dash-mawk", checks, {"gone": {"link": "nowhere"}, "loop": {"link": "loop"}, "a": ""})
    bench.replace_utility("ls", STAND_INS_FOR_LS[family])
    assert bench.run().status == 0
