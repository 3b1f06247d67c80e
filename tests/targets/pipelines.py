"""As much of GitLab's runner as the generated job uses."""

from string import Template

import yaml

from support.tools import write_files
from targets.sites import checks_that_ran


def load(path):
    return yaml.safe_load(path.read_bytes())


def run_job(site, job, shell=("sh", "-e"), **variables):
    """Returns how it ended, and the reports that the runner would find."""
    variables = {
        "CI_PROJECT_DIR": site.project,
        "CI": "true",
        "GITLAB_CI": "true",
        "CI_PIPELINE_ID": 7,
        **job.get("variables", {}),
        **variables,
    }
    write_files(site.folder, {"job": "\n".join([*job.get("before_script", []), job["script"]])})
    done = site.call(*shell, site.folder / "job", **variables)
    names = [Template(name).substitute(variables) for name in job.get("artifacts", {}).get("paths", [])]
    return done, [path for name in names for path in site.project.glob(name) if path.is_file()]


def run_shards(site, jobs, lost=(), **variables):
    """Every job gets the same folder, never cleaned. Returns the final job, and the checks that each shard ran."""
    assert (jobs["verify"]["needs"], jobs["verify"]["when"]) == (["verify-shard"], "always")
    ran = []
    for index in set(range(1, jobs["verify-shard"]["parallel"] + 1)) - set(lost):
        _, (_, report) = run_job(site, jobs["verify-shard"], CI_NODE_INDEX=index, **variables)
        ran += checks_that_ran(report)
    return run_job(site, jobs["verify"], **variables)[0], ran
