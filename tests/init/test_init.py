"""`verifygen init`, and the spec that it writes."""

import json
import os
import sys

import pytest

from support.tools import call, git, tool, verifygen, write_files
from verifygen.spec import load_spec
from verifygen.targets.formats import FORMATS

WITH_PYTEST = {"PATH": os.path.dirname(sys.executable) + os.pathsep + os.environ["PATH"]}
PROJECT = {"pyproject.toml": "[project]\nname = 'shop'\n", "tests/test_a.py": "def test_a(): pass\n"}
EVERY_KIND = PROJECT | {
    "pyproject.toml": "[tool.ruff]\n[tool.black]\n[tool.mypy]\n",
    "it's: #web/package.json": '{"scripts": {"test": "jest", "build": "tsc"}}',
    "it's: #web/a.test.js": "",
    "go.mod": "module shop\n",
    "a_test.go": "",
    "Cargo.toml": "",
    "Makefile": "lint:\n\t./lint\n",
}
# In pieces, so that no scanner takes this file for a leak.
KEYS = [
    "AKIA" + "A1" * 8,
    "ghp_" + "a1" * 18,
    "sk_live_" + "a1" * 12,
    "xoxb-" + "1" * 12,
    "sk-ant-" + "a1" * 30,
    "-----BEGIN RSA " + "PRIVATE KEY-----\nMIIB",
]


def verify(project, *flags):
    return json.loads(verifygen("verify", ".", "-f", "json", *flags, cwd=project, env=WITH_PYTEST).stdout)


def test_the_spec_passes_beside_its_own_verifiers_and_reports(tmp_path):
    write_files(tmp_path, PROJECT)
    assert "python3 -m pytest" in verifygen("init", cwd=tmp_path).stdout
    assert verifygen("export", ".", "-f", "sh", "-f", "python", cwd=tmp_path).returncode == 0
    report = verify(tmp_path)
    assert (report["passed"], report["completion"]) == (2, "DONE")


def test_the_first_spec_is_green_and_sees_tracked_secrets(repository):
    ignored = {".gitignore": ".env\n", "api/.gitignore": "build/\n", "api/build/bundle.js": KEYS[0], ".env": "A=1\n"}
    project = repository(ignored | {"old.py": f"made_up = '{KEYS[0]}'\n"})
    git(project, "add", "-f", ".env")
    for words in (["init"], ["verify", ".", "--update-baseline"], ["export", "."]):
        verifygen(*words, cwd=project, check=True)
    assert call([tool("sh"), "verify.sh"], cwd=project).returncode == 0

    write_files(project, {".env": f"A=1\nKEY={KEYS[0]}\n"})
    done = call([tool("sh"), "verify.sh"], cwd=project)
    assert (done.returncode, ".env:2" in done.stdout) == (1, True)
    assert [text for text in ("old.py", "bundle.js", KEYS[0]) if text in done.stdout] == []
    assert KEYS[0] not in (project / "verify.baseline").read_text()


def test_a_rule_on_all_files_passes_beside_all_that_export_writes(repository):
    project = repository({"a.txt": ""})
    verifygen("init", cwd=project)
    spec = project / "acceptance.yaml"
    spec.write_text(spec.read_text().replace("  # - {id: no-fixme", "  - {id: no-fixme"))
    verifygen("export", ".", *(f"--format={name}" for name in FORMATS), cwd=project, check=True)
    assert [check["status"] for check in verify(project)["checks"]] == ["pass", "pass"]


def test_a_file_of_the_projects_own_is_not_left_out_for_its_name(repository):
    project = repository({"verify.py": KEYS[0]})
    verifygen("init", cwd=project)
    assert verify(project)["exit_code"] == 1


@pytest.mark.parametrize("files", [{}, PROJECT, EVERY_KIND])
@pytest.mark.parametrize("flags", [[], ["--guard"]])
def test_the_spec_lints_clean(tmp_path, files, flags):
    write_files(tmp_path, files)
    assert verifygen("init", "-p", tmp_path, *flags).returncode == 0
    done = verifygen("lint", tmp_path, "--strict", "-p", tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr


def test_prettier_is_told_to_leave_the_spec_and_the_workflow_alone(tmp_path):
    verifygen("init", cwd=write_files(tmp_path, {"package.json": '{"scripts": {"lint": "prettier --check ."}}'}))
    verifygen("export", "-f", "github", "--thin", cwd=tmp_path, check=True)
    for name in ("acceptance.yaml", ".github/workflows/verify.yml"):
        comments, _, document = (tmp_path / name).read_text().partition("# prettier-ignore\n---\n")
        assert document
        assert all(line.startswith("#") for line in comments.splitlines())


def test_the_next_steps_name_a_branch_that_exists(repository):
    project = repository({"a.txt": ""})
    git(project, "branch", "-m", "main", "master")
    assert "gate . --base master" in verifygen("init", "--guard", cwd=project).stdout
    assert "--changed master" in (project / "acceptance.yaml").read_text()


def test_odd_folder_names_stay_text(tmp_path):
    verifygen("init", "-p", write_files(tmp_path, EVERY_KIND))
    assert ("it's: #web", "npm run build") in [(check.cwd, check.command) for check in load_spec(tmp_path).checks]


def test_secrets_are_found_in_the_projects_own_files_only(tmp_path):
    own = {f"src/key{number}.txt": f"key = {key}\n" for number, key in enumerate(KEYS)}
    elsewhere = dict.fromkeys([".env", ".venv/a", "env[1]/a", "dist/a", "local/a"], KEYS[0])
    more = {".gitignore": ".env\n/local/\n", "env[1]/pyvenv.cfg": "", "fake.txt": KEYS[0] + " # not-a-secret"}
    verifygen("init", cwd=write_files(tmp_path, PROJECT | own | elsewhere | more))
    findings = verify(tmp_path, "--only", "no-secrets")["results"][0]["findings"]
    assert [finding["path"] for finding in findings] == list(own)


@pytest.mark.parametrize(
    "present", [{"acceptance.yaml": "mine"}, {"acceptance.yml": "mine"}, {"acceptance.yaml": {"link": "gone"}}]
)
def test_never_overwrites(tmp_path, present):
    done = verifygen("init", cwd=write_files(tmp_path, present))
    assert done.returncode == 2
    assert "already exists" in done.stderr
    assert os.listdir(tmp_path) == list(present)
    assert all(path.is_symlink() or path.read_text() == "mine" for path in tmp_path.iterdir())


def test_output_goes_to_a_folder_a_file_or_the_terminal(tmp_path):
    write_files(tmp_path, PROJECT)
    printed = verifygen("init", "-o", "-", cwd=tmp_path).stdout
    for output, path in [("specs/api", "specs/api/acceptance.yaml"), ("other.yml", "other.yml")]:
        verifygen("init", "-o", output, cwd=tmp_path)
        assert (tmp_path / path).read_text().replace("  - other.yml\n", "") == printed


def test_a_second_spec_gets_a_baseline_of_its_own(tmp_path):
    verifygen("init", cwd=tmp_path)
    verifygen("init", "-o", "specs/api", cwd=tmp_path)
    baselines = [load_spec(folder).baseline for folder in (tmp_path, tmp_path / "specs/api")]
    assert baselines == ["verify.baseline", "specs/api/acceptance.baseline"]


def test_a_broken_manifest_is_named(tmp_path):
    done = verifygen("init", cwd=write_files(tmp_path, {"package.json": '{"scripts": '}))
    assert done.returncode == 0
    assert "left out package.json: Expecting value" in done.stderr


def test_a_submodule_that_is_not_checked_out_blocks_no_check(tmp_path):
    git(write_files(tmp_path, {"notes.txt": "a\n"}), "init", "-q")
    git(tmp_path, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},third party/lib")
    (tmp_path / "third party/lib").mkdir(parents=True)
    verifygen("init", cwd=tmp_path, check=True)
    assert "third party/lib" in load_spec(tmp_path).exclude
    assert verifygen("verify", "--only", "no-secrets", cwd=tmp_path).returncode == 0
