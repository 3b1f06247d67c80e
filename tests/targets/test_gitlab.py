"""The GitLab job: its script as the runner runs it, and the file under the published schema."""

import re
import shutil

import pytest
import yaml

from support.tools import tool
from targets.pipelines import load, run_job, run_shards
from targets.sites import (
    AWKWARD_TEXT,
    BAD,
    GOOD,
    IDS,
    Site,
    assert_valid,
    awkward_check,
    checks_that_ran,
    junit_statuses,
)
from verifygen.errors import CannotRun

SETTINGS = """
gitlab:
  image: $IMAGE
  services: postgres:17
  before_script: [true, echo "$MODE" >mode, cd /]
  stage: test
  timeout: 20m
  variables: {IMAGE: 'debian:12', MODE: '0777'}
  rules: [{if: $CI_COMMIT_BRANCH, when: on_success}]
checks: [{id: set-up, command: grep -x 0777 mode}]
"""


@pytest.mark.parametrize("engine", ["dash-mawk", "busybox", "bash"])
@pytest.mark.parametrize(("files", "status"), [(GOOD, "pass"), (BAD, "fail")])
def test_it_runs_every_type_of_check_and_keeps_the_junit_report(tmp_path, engine, files, status):
    site = Site(tmp_path, files=files, engine=engine)
    job = load(site.generate("gitlab"))["verify"]
    done, (_, report) = run_job(site, job, (tool("bash"), "-eo", "pipefail") if engine == "bash" else ("sh", "-e"))
    assert done.returncode == (status == "fail"), done.stderr
    assert job["artifacts"]["when"] == "always"
    assert junit_statuses(site.project / job["artifacts"]["reports"]["junit"]) == dict.fromkeys(IDS, status)
    assert checks_that_ran(report) == IDS
    assert list(site.temporary.iterdir()) == []


def test_variables_choose_tags_and_flags(tmp_path):
    site = Site(tmp_path)
    job = load(site.generate("gitlab"))["verify"]
    _, (_, report) = run_job(site, job, VERIFY_TAGS="quick, safety", VERIFY_FLAGS="--skip-tags quick -j 2")
    assert checks_that_ran(report) == ["clean"]


def test_the_flags_do_not_reach_a_makefile_that_a_check_runs(tmp_path):
    site = Site(tmp_path, [{"id": "a", "command": 'test -z "${VERIFY_FLAGS-}"'}])
    assert run_job(site, load(site.generate("gitlab", thin=True))["verify"], VERIFY_FLAGS="-j 2")[0].returncode == 0


def test_a_command_arrives_as_typed_even_after_crlf(tmp_path):
    site = Site(tmp_path, [awkward_check()])
    path = site.generate("gitlab")
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert run_job(site, load(path)["verify"])[0].returncode == 0
    assert (site.project / "copy").read_bytes() == AWKWARD_TEXT.encode()


def test_the_specs_settings_pass_through(tmp_path):
    site = Site(tmp_path)
    site.write_spec(SETTINGS)
    job = load(site.generate("gitlab"))["verify"]
    assert (job["image"], job["services"], job["before_script"][0]) == ("$IMAGE", ["postgres:17"], "true")
    assert job["timeout"] == "20m"
    assert run_job(site, job)[0].returncode == 0
    final = load(site.generate("gitlab", shards=2))["verify"]
    assert (final["image"], final["variables"]) == (job["image"], job["variables"])
    assert final["rules"] == [{"if": "$CI_COMMIT_BRANCH", "when": "always"}]
    assert not {"services", "before_script"} & set(final)


def test_the_files_pass_the_schema(tmp_path):
    site = Site(tmp_path)
    paths = [site.generate("gitlab"), site.generate("gitlab", stem="image")]
    site.write_spec(SETTINGS)
    paths += [site.generate("gitlab", stem="1.0", shards=2), site.generate("gitlab", stem="many", shards=51)]
    assert_valid("gitlab-ci", *paths)
    jobs = [["verify"], ["image-checks"], ["1.0", "1.0-shard"], ["many", "many-shard"]]
    assert [list(load(path)) for path in paths] == jobs


def test_a_file_that_is_cut_off_never_passes(tmp_path):
    site = Site(tmp_path, [{"id": "a", "command": "true"}])
    whole = site.generate("gitlab").read_text(encoding="utf-8")
    start, end = whole.index("\n  script:") + len("\n  script:"), whole.rindex(")")
    last_lines = [match.start() for match in re.finditer("\n", whole)][-16:-1]
    for size in [*range(start, start + 16), *range(start + 16, end, 40_000), *last_lines]:
        job = yaml.safe_load(whole[:size])["verify"]
        # GitLab refuses a blank script.
        assert not job["script"] or run_job(site, job)[0].returncode != 0, whole[:size][-80:]


def test_past_the_size_limit_nothing_is_written(tmp_path):
    site = Site(tmp_path)
    site.pad_spec(2 * 1024 * 1024)
    with pytest.raises(CannotRun, match="over GitLab's limit of 2,097,152 bytes; with --thin"):
        site.generate("gitlab", stem="large")
    assert not (site.project / "large.gitlab-ci.yml").exists()


def test_an_edited_file_fails_and_leaves_no_earlier_report(tmp_path):
    site = Site(tmp_path)
    path = site.generate("gitlab")
    assert len(run_job(site, load(path)["verify"])[1]) == 2
    path.write_bytes(path.read_bytes().replace(b"README", b"REDAME"))
    done, artifacts = run_job(site, load(path)["verify"])
    assert (done.returncode, artifacts) == (2, [])


@pytest.mark.parametrize("engine", ["dash-mawk", "busybox"])
def test_shards_give_one_status(tmp_path, engine):
    site = Site(tmp_path, engine=engine)
    jobs = load(site.generate("gitlab", shards=3))
    done, ran = run_shards(site, jobs)
    assert (done.returncode, sorted(ran)) == (0, sorted(IDS)), done.stdout
    # GitLab adds up the cases of all the files.
    assert sorted(case for path in site.project.glob("*.xml") for case in junit_statuses(path)) == sorted(IDS)

    done, _ = run_shards(site, jobs, lost=[2], CI_PIPELINE_ID=8)
    assert done.returncode == 1
    assert re.findall(r"of 3 (passed|failed|is missing)", done.stdout) == ["passed", "is missing", "passed"]

    shutil.rmtree(site.project / "src")
    done, _ = run_shards(site, jobs, CI_PIPELINE_ID=9)
    assert done.returncode == 1
    assert "failed." in done.stdout
