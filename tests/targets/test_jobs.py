"""What the GitHub and GitLab jobs do alike: pull requests, logs, and checkouts that git distrusts."""

import json
import os
import re

import pytest

from support.tools import git, write_files
from targets import actions, pipelines
from targets.sites import Site

CLEAN = {"id": "clean", "type": "pattern_absent", "glob": "*.py", "patterns": ["eval"]}
CHANGED_ONLY = {"changed_only": True}


def commit(site, files):
    write_files(site.project, files)
    git(site.project, "add", "-A")
    git(site.project, "commit", "-qm", "change")
    return git(site.project, "rev-parse", "HEAD").strip()


@pytest.fixture(params=[True, False], ids=["thin", "standalone"])
def thin(request):
    return request.param


@pytest.fixture
def site(tmp_path):
    site = Site(tmp_path, [CLEAN], {"old.py": "eval\n"}, github=CHANGED_ONLY, gitlab=CHANGED_ONLY)
    git(site.project, "init", "-q")
    return site


def paths_found(report):
    return [finding["path"] for finding in json.loads(report.read_bytes())["results"][0]["findings"]]


def test_on_github_only_a_pull_request_checks_its_changes_alone(site, thin):
    workflow = actions.load(site.generate("github", thin=thin))
    assert workflow["jobs"]["verify"]["steps"][0]["with"]["fetch-depth"] == "0"
    base = commit(site, {})
    commit(site, {"new.py": "eval\n"})

    def found(event, sha):
        context = {"github.event_name": event, "github.event.pull_request.base.sha": sha}
        assert not actions.run_job(site, workflow, context=context).passed
        return paths_found(site.folder / "artifacts/verify-reports/report.json")

    assert found("pull_request", base) == ["new.py"]
    # pull_request_target checks out the base, where nothing has changed.
    for event, sha in [("push", ""), ("merge_group", ""), ("pull_request_target", base)]:
        assert found(event, sha) == ["new.py", "old.py"]


def test_on_gitlab_only_a_merge_request_checks_its_changes_alone(site, thin):
    job = pipelines.load(site.generate("gitlab", thin=thin))["verify"]
    assert job["variables"] == {"GIT_DEPTH": "0"}
    base = commit(site, {".gitignore": "verify-report*"})
    target = commit(site, {"merged.py": "eval\n"})
    commit(site, {"new.py": "eval\n"})

    def found(**variables):
        return paths_found(pipelines.run_job(site, job, **variables)[1][1])

    request = {"CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": ""}
    assert found(**request) == ["merged.py", "new.py"]
    request["CI_MERGE_REQUEST_TARGET_BRANCH_SHA"] = target
    assert found(**request) == ["new.py"]
    assert found(**request, CI_MERGE_REQUEST_EVENT_TYPE="merge_train") == found() == ["merged.py", "new.py", "old.py"]


def test_the_specs_own_checkout_gets_history_unless_it_names_a_depth(tmp_path):
    checkouts = [{"with": {"submodules": True}}, {"with": {"fetch-depth": 50}}, {"with": {"repository": "a/b"}}]
    steps = [{"uses": "actions/checkout@v7", **checkout} for checkout in checkouts]
    site = Site(tmp_path, github={**CHANGED_ONLY, "steps": steps})
    written = actions.load(site.generate("github", thin=True))["jobs"]["verify"]["steps"]
    assert [step["with"].get("fetch-depth") for step in written[:3]] == ["0", "50", None]


def test_a_gitlab_job_is_in_every_pipeline_unless_the_spec_has_rules(tmp_path):
    jobs = pipelines.load(Site(tmp_path).generate("gitlab", thin=True, shards=2))
    request = {"if": '$CI_PIPELINE_SOURCE == "merge_request_event"'}
    assert jobs["verify-shard"]["rules"] == [request, {"when": "on_success"}]
    assert (jobs["verify"]["rules"], jobs["verify"]["when"]) == ([request, {"when": "always"}], "always")


def test_output_is_shown_and_kept_whole_and_no_check_sees_the_logs(tmp_path, thin):
    noisy = {"id": "noisy", "command": "echo so$((1 + 1))far"}
    tidy = {"id": "tidy", "command": "! find . | grep -e logs -e '[.]log'"}
    site = Site(tmp_path, [noisy, tidy])
    run = actions.run_job(site, actions.load(site.generate("github", thin=thin)))
    assert run.passed
    assert re.search(r"(?m)^::group::.*noisy.*\n.*so2far\n::endgroup::", run.log)
    assert [log.read_text() for log in tmp_path.glob("artifacts/verify-reports/logs/*noisy*")] == ["so2far\n"]

    job = pipelines.load(site.generate("gitlab", thin=thin))["verify"]
    for _ in range(2):  # A runner may use its folder again.
        done, _ = pipelines.run_job(site, job)
        assert (done.returncode, "so2far" in done.stderr) == (0, True)
    logs = site.project / job["artifacts"]["paths"][-1]
    assert [log.read_text() for log in logs.glob("*noisy*")] == ["so2far\n"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder to another user")
@pytest.mark.parametrize("github", [{"container": "debian:12"}, {}])
def test_git_accepts_another_users_checkout_only_in_a_container(tmp_path, github):
    site = Site(tmp_path, [{**CLEAN, "files": "git"}], {"a.py": ""}, github=github)
    workflow = actions.load(site.generate("github", thin=True))
    git(site.project, "init", "-q")
    os.chown(site.project, 1001, 1001)
    run = actions.run_job(site, workflow)
    assert (run.passed, "safe.directory" in run.log) == (bool(github), not github)
