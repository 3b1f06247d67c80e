"""`export --thin`: short make and CI files that call the committed verify.sh."""

import json

import pytest

from support.tools import call, tool, verifygen, write_files
from targets import actions, pipelines
from targets.sites import BAD, EVERY_TYPE, GOOD, IDS, Site, assert_valid, checks_that_ran, junit_statuses

EVERY_FORMAT = ["-f", "github", "-f", "gitlab", "-f", "make"]
CI_FILES = [".github/workflows/verify.yml", "verify.gitlab-ci.yml"]


@pytest.fixture(params=["make", "bmake"])
def make(request):
    return tool(request.param)


@pytest.mark.parametrize("shards", ["1", "3"])
def test_the_files_are_short_and_the_ci_files_do_not_change_with_a_check(tmp_path, shards):
    site = Site(tmp_path, EVERY_TYPE[:2])

    def exported():
        done = verifygen("export", site.spec, *EVERY_FORMAT, "--thin", "--shards", shards, cwd=site.project)
        assert (done.stdout.split(), done.stderr) == (["verify.sh", *CI_FILES, "verify.mk"], "")
        return [(site.project / name).read_text() for name in (*CI_FILES, "verify.mk")]

    before = exported()
    site.write_spec(json.dumps({"checks": [{"id": f"check-{n}", "command": "true"} for n in range(30)]}))
    after = exported()
    assert after[:2] == before[:2]
    assert max(text.count("\n") for text in after) <= (60 if shards == "1" else 85)


@pytest.mark.parametrize("engine", ["dash-mawk", "busybox"])
@pytest.mark.parametrize(("files", "status"), [(GOOD, "pass"), (BAD, "fail")])
def test_the_jobs_give_the_verdict(tmp_path, engine, files, status):
    site = Site(tmp_path, files=files, engine=engine)
    assert actions.run_job(site, actions.load(site.generate("github", thin=True))).passed == (status == "pass")
    assert junit_statuses(tmp_path / "artifacts/verify-reports/junit.xml") == dict.fromkeys(IDS, status)
    done, (junit, _) = pipelines.run_job(site, pipelines.load(site.generate("gitlab", thin=True))["verify"])
    assert (done.returncode, junit_statuses(junit)) == (status == "fail", dict.fromkeys(IDS, status))


@pytest.mark.parametrize("spoil", [lambda path: path.unlink(), lambda path: path.write_bytes(b"")])
def test_a_script_that_is_missing_or_empty_fails(tmp_path, spoil):
    site = Site(tmp_path)
    workflow, job, makefile = (site.generate(target, thin=True) for target in ("github", "gitlab", "make"))
    spoil(site.project / "verify.sh")
    run = actions.run_job(site, actions.load(workflow))
    assert (run.passed, "verify.sh is missing or empty" in run.log) == (False, True)
    for done in (
        pipelines.run_job(site, pipelines.load(job)["verify"])[0],
        site.call(tool("make"), "-f", makefile.name),
    ):
        assert (done.returncode, "verify.sh is missing or empty" in done.stderr) == (2, True)


def test_a_name_and_a_folder(tmp_path, make):
    site = Site(tmp_path, files={**GOOD, ".git": {"folder": True}})
    folder = "-c i's/${{ x }}"
    done = verifygen("export", site.spec, *EVERY_FORMAT, "--thin", "--name", "api", f"-o./{folder}", cwd=site.project)
    assert "at the repository's root" in done.stderr
    out = site.project / folder
    assert actions.run_job(site, actions.load(out / ".github/workflows/api.yml")).passed
    assert pipelines.run_job(site, pipelines.load(out / "api.gitlab-ci.yml")["api"])[0].returncode == 0
    verifygen("export", site.spec, "-f", "make", "--thin", "--name", "api", "-o", "it's here", cwd=site.project)
    (site.project / "api-report.xml").unlink()
    assert site.call(make, "-f", "it's here/api.mk", "api-clean").returncode == 0
    assert junit_statuses(site.project / "api-report.xml")["clean"] == "pass"


def test_shards_give_one_status(tmp_path):
    site = Site(tmp_path, [{"id": "a", "command": "true"}, {"id": "b", "command": "test -f mended"}])
    workflow = actions.load(site.generate("github", thin=True, shards=2))
    assert [actions.run_job(site, workflow, "shard", {"matrix.shard": n}).passed for n in (1, 2)] == [True, False]
    for result in ("success", "failure", "cancelled", "skipped"):
        assert actions.run_job(site, workflow, context={"needs.shard.result": result}).passed == (result == "success")

    jobs = pipelines.load(site.generate("gitlab", thin=True, shards=2))
    assert pipelines.run_shards(site, jobs)[0].returncode == 1
    write_files(site.project, {"mended": ""})
    assert pipelines.run_shards(site, jobs, CI_PIPELINE_ID=8)[0].returncode == 0
    assert pipelines.run_shards(site, jobs, lost=[1], CI_PIPELINE_ID=9)[0].returncode == 1


def test_the_files_pass_actionlint_and_the_schemas(tmp_path):
    site = Site(tmp_path)
    workflows, jobs = [site.generate("github", thin=True)], [site.generate("gitlab", thin=True)]
    github = "{changed_only: true, container: debian, concurrency: one, steps: [{uses: actions/checkout@v7}]}"
    site.write_spec(f"github: {github}\ngitlab: {{changed_only: true, timeout: 1h}}\nchecks: [{{command: 'true'}}]")
    workflows.append(site.generate("github", thin=True, stem="more", shards=2))
    jobs.append(site.generate("gitlab", thin=True, stem="more", shards=2))
    assert_valid("github-workflows", *workflows)
    assert_valid("gitlab-ci", *jobs)
    done = call([tool("actionlint"), "-shellcheck", tool("shellcheck"), *workflows])
    assert done.returncode == 0, done.stdout


def test_the_makefile_lists_the_checks(tmp_path, make):
    site = Site(tmp_path)
    done = site.call(make, "-f", site.generate("make", thin=True), "verify-list")
    assert (done.returncode, [check for check in IDS if check not in done.stdout]) == (0, [])
    assert not (site.project / "verify-report.xml").exists()


def test_an_edited_spec_stops_every_form_until_it_is_exported(tmp_path):
    site = Site(tmp_path)
    workflow, job, makefile = (site.generate(target, thin=True) for target in ("github", "gitlab", "make"))
    site.write_spec("checks: [{id: new, command: 'true'}]")
    run = actions.run_job(site, actions.load(workflow))
    assert (run.passed, "verifygen export ../demo-spec/acceptance.yaml" in run.log) == (False, True)
    assert pipelines.run_job(site, pipelines.load(job)["verify"])[0].returncode == 2
    assert site.call(tool("make"), "-f", makefile.name).returncode == 2
    site.generate("sh")
    assert checks_that_ran(pipelines.run_job(site, pipelines.load(job)["verify"])[1][1]) == ["new"]


def test_it_warns_where_it_has_no_effect(tmp_path):
    site = Site(tmp_path)
    done = verifygen("export", site.spec, "--thin", "-f", "python", cwd=site.project)
    assert (done.stdout, "--thin shortens only" in done.stderr) == ("verify.py\n", True)
