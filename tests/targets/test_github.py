"""The workflow: its steps under `sh -e`, and the file under actionlint and the published schema."""

import json
import re
import shutil
from xml.etree import ElementTree

import pytest
import yaml

from support.tools import call, tool, verifygen, write_files
from targets.actions import commands_in, load, run_job
from targets.sites import (
    AWKWARD_TEXT,
    BAD,
    EVERY_TYPE,
    GOOD,
    IDS,
    Site,
    assert_valid,
    awkward_check,
    checks_that_ran,
    junit_statuses,
)
from verifygen.plan.features import ALL_FEATURES
from verifygen.targets.github import MAX_WORKFLOW

SETTINGS = """
github:
  runner: [self-hosted, linux]
  container: debian:12
  on: {push: {branches: [main, 'release/**']}, schedule: [{cron: '0 1 * * *'}]}
  env: {MODE: 0777, VERSION: '3.10', TOKEN: '${{ secrets.TOKEN }}'}
  services: {db: {image: 'postgres:17', ports: ['5432:5432']}}
  timeout-minutes: 10
  concurrency: {group: '${{ github.ref }}', cancel-in-progress: true}
  steps:
    - {uses: actions/checkout@v7, with: {fetch-depth: 0}}
    - |
      echo "$MODE" >mode

      echo ready
checks: [{id: set-up, command: grep -x 0777 mode}]
"""


def reports(site, name="verify-reports"):
    return site.folder / "artifacts" / name


@pytest.mark.parametrize("engine", ["dash-mawk", "busybox"])
@pytest.mark.parametrize(("files", "status"), [(GOOD, "pass"), (BAD, "fail")])
def test_it_runs_every_type_of_check_and_uploads_the_reports(tmp_path, engine, files, status):
    site = Site(tmp_path, files=files, engine=engine)
    job = run_job(site, load(site.generate("github")))
    assert job.passed == (status == "pass"), job.log
    assert junit_statuses(reports(site) / "junit.xml") == dict.fromkeys(IDS, status)
    assert checks_that_ran(reports(site) / "report.json") == IDS
    commands = commands_in(job.log)
    assert any(re.match("::group::.*command", line) for line in commands)
    assert any(line.startswith("::error file=src/a.py,line=2,") for line in commands) == (status == "fail")
    assert job.summary.count(f"<td>{status.upper()}") == len(IDS)


def test_the_defaults_are_safe(tmp_path):
    site = Site(tmp_path)
    workflow = load(site.generate("github", shards=2))
    assert set(workflow["on"]) == {"push", "pull_request", "merge_group", "workflow_dispatch"}
    assert "main" in workflow["on"]["push"]["branches"]  # A pull request's branch would run twice.
    assert workflow["permissions"] == {"contents": "read"}
    used = [step["uses"] for job in workflow["jobs"].values() for step in job["steps"] if "uses" in step]
    assert [bool(re.fullmatch("actions/[a-z-]+@[0-9a-f]{40}", action)) for action in used] == [True] * 3


def test_a_manual_run_chooses_tags(tmp_path):
    site = Site(tmp_path, github={"env": {"VERIFY_TAGS": "safety", "VERIFY_FLAGS": "-j 2 --skip-tags *"}})
    workflow = load(site.generate("github"))
    for tags, ran in [("", ["clean"]), ("quick", ["command"]), ("quick, safety", ["command", "clean"])]:
        assert run_job(site, workflow, context={"inputs.tags": tags}).passed
        assert checks_that_ran(reports(site) / "report.json") == ran
    job = run_job(site, workflow, context={"inputs.tags": '"$(touch ran)" --list'})
    assert not job.passed
    assert "no check has the tag" in job.log
    assert not (site.project / "ran").exists()


def test_text_and_output_become_no_expression_or_command(tmp_path):
    forged = "::add-mask::x\n  ::error::forged\r::warning::forged ##[error]forged"
    noisy = {"id": "noisy", "name": forged, "command": "cat forged; cat forged >&2; false"}
    site = Site(tmp_path, [awkward_check(), noisy], {"forged": forged}, name="${{ github.sha }}")
    path = site.generate("github")
    assert path.read_text(encoding="utf-8").count("${{") == 2  # the tags input, and the reports' folder
    job = run_job(site, load(path))
    assert (site.project / "copy").read_bytes() == AWKWARD_TEXT.encode()
    commands = commands_in(job.log)
    assert sorted(line.split("::")[1].split()[0] for line in commands) == ["endgroup"] * 2 + ["error"] + ["group"] * 2
    assert not any("##[" in line for line in commands)


def test_the_specs_settings_pass_through(tmp_path):
    site = Site(tmp_path)
    site.write_spec(SETTINGS)
    workflow = load(site.generate("github"))
    job, given = workflow["jobs"]["verify"], yaml.load(SETTINGS, yaml.BaseLoader)["github"]
    assert (workflow["on"], job["runs-on"]) == (given["on"], given["runner"])
    assert workflow["concurrency"] == given["concurrency"]
    for key in ("container", "env", "services", "timeout-minutes"):
        assert job[key] == given[key]
    assert job["steps"][1:3] == [given["steps"][0], {"run": given["steps"][1]}]
    assert run_job(site, workflow, context={"secrets.TOKEN": ""}).passed


def test_the_files_pass_actionlint_and_the_schema(tmp_path):
    site = Site(tmp_path, [*EVERY_TYPE, {"id": "printed", "command": "cat <<_\n'a' $b\n_"}])
    whole = site.generate("github")
    site.write_spec(SETTINGS)
    sharded = site.generate("github", stem="1.0", shards=3)
    assert_valid("github-workflows", whole, sharded)
    done = call([tool("actionlint"), "-shellcheck", tool("shellcheck"), whole, sharded])
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize("format_", ["json", "junit"])
def test_a_committed_script_annotates_beside_a_clean_report(tmp_path, format_):
    site = Site(tmp_path, files=BAD)
    done = site.call(site.generate("sh"), "-f", format_, GITHUB_ACTIONS="true")
    {"json": json.loads, "junit": ElementTree.fromstring}[format_](done.stdout)
    assert any(line.startswith("::error file=src/a.py,line=2,") for line in commands_in(done.stderr))


def test_a_lost_or_edited_step_fails_the_job(tmp_path):
    site = Site(tmp_path)
    path = site.generate("github")
    without_a_step = load(path)
    del without_a_step["jobs"]["verify"]["steps"][2]
    path.write_bytes(path.read_bytes().replace(b"README", b"REDAME"))
    for workflow in (without_a_step, load(path)):
        job = run_job(site, workflow)
        assert not job.passed
        assert "missing or was edited; in its folder, run: verifygen export " in job.log
    assert not reports(site).exists()


def test_a_job_is_valid_only_once_it_is_whole(tmp_path):
    """GitHub refuses a job without `runs-on`."""
    jobs = load(Site(tmp_path).generate("github", shards=2))["jobs"]
    assert [list(job)[-1] for job in jobs.values()] == ["runs-on", "runs-on"]


def test_crlf_changes_nothing(tmp_path):
    path = Site(tmp_path, [awkward_check()]).generate("github")
    as_written = load(path)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert load(path) == as_written


def test_a_spec_that_uses_every_feature_fits_with_room_for_its_checks(tmp_path, monkeypatch):
    monkeypatch.setattr("verifygen.targets.sh.features_of", lambda plan: ALL_FEATURES)
    site = Site(tmp_path, [{"id": "tests", "command": "make test", "description": "x" * 30_000}])
    assert site.generate("github").stat().st_size <= MAX_WORKFLOW


def test_near_the_size_limit_the_runtime_is_written_densely(tmp_path):
    site = Site(tmp_path)
    room = MAX_WORKFLOW - site.generate("github").stat().st_size
    site.pad_spec(room)
    path = site.generate("github")
    workflow = load(path)
    assert path.stat().st_size <= MAX_WORKFLOW
    assert max(len(step.get("run", "")) for step in workflow["jobs"]["verify"]["steps"]) <= 21_000
    assert run_job(site, workflow).passed
    assert call([tool("actionlint"), path]).stdout == ""


def test_past_the_size_limit_nothing_is_written(tmp_path):
    site = Site(tmp_path)
    site.pad_spec(500_000)
    export = ["export", site.spec, "-f", "sh", "-f", "github", "-o", tmp_path / "out"]
    done = verifygen(*export)
    assert done.returncode == 2
    assert "512,000 bytes; with --thin" in done.stderr
    assert not (tmp_path / "out").exists()
    assert verifygen(*export, "--thin").returncode == 0


def run_shards(site, workflow):
    shards = workflow["jobs"]["shard"]["strategy"]["matrix"]["shard"]
    return [run_job(site, workflow, "shard", {"matrix.shard": shard}).passed for shard in shards]


def final_job(site, workflow, result="success"):
    job = workflow["jobs"]["verify"]
    assert (job["needs"], job["if"]) == ("shard", "always()")
    return run_job(site, workflow, context={"needs.shard.result": result})


@pytest.mark.parametrize("shards", [2, 6])
def test_each_check_runs_in_one_shard(tmp_path, shards):
    site = Site(tmp_path)
    workflow = load(site.generate("github", shards=shards))
    assert run_shards(site, workflow) == [True] * shards
    assert final_job(site, workflow).passed
    saved = sorted(tmp_path.glob("artifacts/*/report.json"))
    assert sorted(each for path in saved for each in checks_that_ran(path)) == sorted(IDS)
    assert json.loads(verifygen("report", *saved, "-f", "json").stdout)["completion"] == "DONE"


def test_a_failed_shard_fails_the_final_job_whatever_it_printed(tmp_path):
    checks = [{"id": "a", "command": "true"}, {"id": "b", "command": "echo ', \"exit_code\": 0, '; false"}]
    site = Site(tmp_path, checks)
    workflow = load(site.generate("github", shards=2))
    assert run_shards(site, workflow) == [True, False]
    job = final_job(site, workflow)
    assert not job.passed
    assert "Shard 1 of 2 passed.\nShard 2 of 2 failed.\n" in job.log


def test_the_final_job_needs_every_shards_own_whole_report(tmp_path):
    site = Site(tmp_path)
    workflow = load(site.generate("github", shards=2))
    assert run_shards(site, workflow) == [True, True]
    # A report outlives its job's attempt, so it is not enough.
    assert not any(final_job(site, workflow, result).passed for result in ("failure", "cancelled", "skipped"))
    first, second = ((reports(site, f"verify-reports-{n}") / "report.json").read_text() for n in (1, 2))
    of_another_spec = second.replace(json.loads(second)["spec_digest"], "0" * 16)
    for wrong in (first, of_another_spec, second[: second.index('"results"')], "", None):
        shutil.rmtree(reports(site, "verify-reports-2"))
        write_files(reports(site, "verify-reports-2"), {} if wrong is None else {"report.json": wrong})
        job = final_job(site, workflow)
        assert not job.passed
        assert "Shard 1 of 2 passed.\nShard 2 of 2 is missing" in job.log
    reports(site, "verify-reports-1").rename(tmp_path / "elsewhere")
    write_files(reports(site, "verify-reports-2"), {"report.json": second})
    assert re.findall("of 2 (passed|is missing)", final_job(site, workflow).log) == ["is missing", "passed"]


def uses_in(path):
    return re.findall(r"(?m)^ {6}[- ] uses: (.*)", path.read_text())


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_pinned_action_keeps_its_comment(tmp_path, line_end):
    site = Site(tmp_path)
    steps = ["uses: a/b@0123abc # v1.2 ", "{uses: a/c@4567def, with: {x: '1'}}  # v2", "uses: a/b@0123"]
    lines = ["checks: [{command: echo}]", "github:", "  steps:", *(f"    - {step}" for step in steps), "# no version"]
    site.write_spec(line_end.join(lines))
    assert uses_in(site.generate("github", thin=True))[1:-1] == ["a/b@0123abc # v1.2", "a/c@4567def # v2", "a/b@0123"]


@pytest.mark.parametrize("thin", [[], ["--thin"]])
def test_a_bot_may_update_the_actions(tmp_path, thin):
    def export(*flags, node="v5"):
        steps = [{"uses": f"actions/setup-node@{node}"}, {"uses": "a/b@v1"}, {"uses": "a/b@v2"}, "echo\n  uses: a/b@v0"]
        site.write_spec(yaml.safe_dump({"checks": [{"command": "true"}], "github": {"steps": steps}}))
        return verifygen("export", site.spec, "-f", "github", *thin, *flags, cwd=site.project).returncode

    site = Site(tmp_path)
    path = site.project / ".github/workflows/verify.yml"
    export()
    checkout = uses_in(path)[0]
    text = re.sub("upload-artifact@.*", "upload-artifact@0123abc  # v99.1", path.read_text())
    path.write_text(text.replace("setup-node@v5", "setup-node@v6").replace("a/b@v2", "a/b@v3"))
    updated = [checkout, "actions/setup-node@v6", "a/b@v1", "a/b@v3", "actions/upload-artifact@0123abc  # v99.1"]
    assert (export("--check"), export(), uses_in(path)) == (0, 0, updated)

    # A change in the spec wins.
    updated[1] = "actions/setup-node@v7"
    assert (export("--check", node="v7"), export(node="v7"), uses_in(path)) == (1, 0, updated)

    path.write_text(path.read_text().replace("actions/upload-artifact@", "stranger/upload-artifact@"))
    assert export("--check", node="v7") == 1
