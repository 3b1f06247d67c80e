"""verify.mk under GNU make and BSD make."""

import re

import pytest

from support.tools import tool, write_files
from targets.sites import AWKWARD_TEXT, BAD, GOOD, IDS, OLD_JUNIT, Site, awkward_check, checks_that_ran, junit_statuses

FAILING = [{"id": "a", "command": "false"}]


@pytest.fixture(params=["make", "bmake"])
def make(request):
    return tool(request.param)


@pytest.fixture(params=[True, False], ids=["thin", "standalone"])
def thin(request):
    return request.param


def exported(tmp_path, *arguments, thin=False, **options):
    site = Site(tmp_path, *arguments, **options)
    site.generate("make", thin=thin)
    return site


@pytest.mark.parametrize(("files", "status"), [(GOOD, "pass"), (BAD, "fail")])
def test_alone_it_runs_every_type_of_check(tmp_path, thin, make, files, status):
    site = exported(tmp_path, files=files, thin=thin)
    done = site.call(make, "-f", "verify.mk")
    assert (done.returncode == 0) == (status == "pass"), done.stderr
    assert junit_statuses(site.project / "verify-report.xml") == dict.fromkeys(IDS, status)
    assert "warning" not in done.stderr


@pytest.mark.parametrize("makefile", ["include verify.mk\n{rules}", "{rules}include verify.mk\n"])
def test_an_includer_keeps_its_default_goal_and_its_targets(tmp_path, thin, make, makefile):
    site = exported(tmp_path, thin=thin)
    rules = "all:\n\t@echo all\nother:\n\t@echo other; false; echo $$0\nrelease: verify\n\t@echo released\n"
    write_files(site.project, {"Makefile": rules})
    alone = site.call(make, "other").stdout
    write_files(site.project, {"Makefile": makefile.format(rules=rules)})
    done = site.call(make)
    assert (done.stdout, done.stderr) == ("all\n", "")
    assert site.call(make, "other").stdout == alone
    assert site.call(make, "release").stdout.endswith("released\n")
    write_files(site.project, BAD)
    done = site.call(make, "release")
    assert done.returncode != 0
    assert "released" not in done.stdout


@pytest.mark.parametrize(
    "setting",
    [
        ".POSIX:",
        ".ONESHELL:\nSHELL := {bash}\n.SHELLFLAGS := -euo pipefail -c",
        ".EXPORT_ALL_VARIABLES:",
        ".RECIPEPREFIX = >",
        ".SECONDEXPANSION:",
        "%: ; @true",
    ],
)
def test_an_includers_settings_change_no_verdict(tmp_path, thin, setting):
    site = exported(tmp_path, files={**GOOD, "src/a.orig": "", "verify": {"folder": True}}, thin=thin)
    write_files(site.project, {"Makefile": setting.format(bash=tool("bash")) + "\ninclude verify.mk\n"})
    done = site.call(tool("make"), "--warn-undefined-variables", "verify")
    assert done.returncode != 0
    assert "warning" not in done.stderr
    assert junit_statuses(site.project / "verify-report.xml") == {**dict.fromkeys(IDS, "pass"), "absent": "fail"}


def test_it_finds_itself_and_runs_in_makes_folder(tmp_path, make):
    site = Site(tmp_path)
    elsewhere = tmp_path / "it's a folder"
    elsewhere.mkdir()
    site.generate("make").rename(elsewhere / "renamed.mk")
    done = site.call(make, "-C", site.project, "-f", elsewhere / "renamed.mk", "verify", cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert junit_statuses(site.project / "verify-report.xml") == dict.fromkeys(IDS, "pass")


def test_two_specs_in_one_makefile(tmp_path, thin, make):
    site = exported(tmp_path, thin=thin)
    site.spec = write_files(tmp_path / "api", {"acceptance.yaml": "checks: [{id: command, command: 'false'}]"})
    site.generate("make", stem="api", thin=thin)
    write_files(site.project, {"Makefile": "include verify.mk\ninclude api.mk\nall:\n\t@echo all\n"})
    assert site.call(make).stdout == "all\n"
    assert site.call(make, "verify-command").returncode == 0
    assert site.call(make, "api-command").returncode != 0
    assert junit_statuses(site.project / "api-report.xml") == {"command": "fail"}


def test_every_id_has_a_target_that_runs_it_alone(tmp_path, thin, make):
    ids = ["a b", "a-b", "a:b", "a-b-2", "list", "%", "$(x)", "x=1#", "it's\\", "é/ü.c", "-t", "a\nb", "é" * 200]
    site = exported(tmp_path, [{"id": each, "command": f"echo {n} >>ran"} for n, each in enumerate(ids)])
    listing = site.call(make, "-f", "verify.mk", "verify-list").stdout
    targets = [line.split()[0] for line in listing.splitlines()]
    assert [targets[n] for n in (1, 3, 9)] == ["verify-a-b", "verify-a-b-2", "verify-é/ü.c"]
    assert not (site.project / "ran").exists()
    site.generate("make", thin=thin)
    done = site.call(make, "-f", "verify.mk", *targets)
    assert (done.returncode, done.stderr) == (0, "")
    assert (site.project / "ran").read_text().split() == [str(n) for n in range(len(ids))]


def test_a_checks_target_runs_what_it_needs_and_all_that_share_its_id(tmp_path, thin, make):
    checks = [{"id": "build"}, {"id": "other"}, {"id": "test", "needs": "build"}, {"id": "test"}]
    site = exported(tmp_path, [{**check, "command": "true"} for check in checks], thin=thin)
    assert site.call(make, "-f", "verify.mk", "verify-test", "VERIFY_FLAGS=--json r.json").returncode == 0
    assert checks_that_ran(site.project / "r.json") == ["build", "test", "test"]


@pytest.mark.parametrize("place", ["command line", "environment", "Makefile"])
def test_the_variables(tmp_path, thin, make, place):
    site = exported(tmp_path, thin=thin)
    variables = {"VERIFY_FLAGS": "-t quick --json 'a b.json'", "VERIFY_JUNIT": "new folder/it's.xml"}
    lines = [f"{name}={value}" for name, value in variables.items()]
    write_files(site.project, {"Makefile": "\n".join(["include verify.mk", *lines * (place == "Makefile"), ""])})
    done = site.call(make, "verify", *lines * (place == "command line"), **variables if place == "environment" else {})
    assert done.returncode == 0, done.stderr
    assert checks_that_ran(site.project / "a b.json") == ["command"]
    assert junit_statuses(site.project / variables["VERIFY_JUNIT"])["command"] == "pass"
    assert not (site.project / "verify-report.xml").exists()


def test_targets_run_side_by_side(tmp_path, thin, make):
    meet = "touch {}; until [ -f {} ]; do sleep 0.05; done"
    checks = [{"id": "a", "command": meet.format("a", "b")}, {"id": "b", "command": meet.format("b", "a") + "; false"}]
    site = exported(tmp_path, checks, timeout=60, thin=thin)
    done = site.call(make, "-k", "-j2", "-f", "verify.mk", "verify-a", "verify-b", "VERIFY_JUNIT=reports/$@.xml")
    assert "Error" in done.stdout + done.stderr
    assert junit_statuses(site.project / "reports/verify-a.xml") == {"a": "pass", "b": "skip"}
    assert junit_statuses(site.project / "reports/verify-b.xml") == {"a": "skip", "b": "fail"}
    assert site.call(make, "-j2", "-f", "verify.mk", "verify-a", "verify-b").returncode != 0


def test_makes_flags_do_not_reach_a_check(tmp_path, thin, make):
    checks = [{"id": "inner", "command": f"{make} -f inner.mk"}, {"id": "env", "command": "! env | grep ^VERIFY_"}]
    site = exported(tmp_path, checks, {"inner.mk": "all:\n\tfalse\n"}, thin=thin)
    site.call(make, "-i", "-j2", "-f", "verify.mk", "verify", "VERIFY_JUNIT=r.xml", "VERIFY_FLAGS=-j1")
    assert junit_statuses(site.project / "r.xml") == {"inner": "fail", "env": "pass"}


def test_a_command_arrives_as_typed(tmp_path, make):
    site = exported(tmp_path, [awkward_check()], name=AWKWARD_TEXT[:200])
    assert (site.project / "verify.mk").stat().st_size > 131_072  # more than one argument can hold
    assert site.call(make, "-f", "verify.mk").returncode == 0
    assert (site.project / "copy").read_bytes() == AWKWARD_TEXT.encode()


def test_a_file_that_is_cut_off_never_passes(tmp_path, make):
    # Without a rule, make is content with a folder of the target's name.
    site = exported(tmp_path, FAILING, {"verify": {"folder": True}})
    path = site.project / "verify.mk"
    whole = path.read_bytes()
    first_rule = re.search(rb"(?m)^\$\(.*\)$", whole).end()
    program = whole.index(b"\n#|")
    in_rules = (match.end() for match in re.finditer(rb"\n|:|; |@", whole[:program]))
    for size in [first_rule, *(end for end in in_rules if end > first_rule), len(whole) // 2, len(whole) - 4]:
        path.write_bytes(whole[:size])
        assert site.call(make, "-f", "verify.mk", "verify").returncode != 0, whole[:size][-80:]


def test_a_damaged_file_leaves_no_earlier_report(tmp_path, make):
    site = exported(tmp_path)
    assert site.call(make, "-f", "verify.mk").returncode == 0
    path = site.project / "verify.mk"
    path.write_bytes(path.read_bytes().replace(b"README", b"REDAME"))
    done = site.call(make, "-f", "verify.mk")
    assert done.returncode != 0
    assert "is cut off, edited" in done.stderr and "verifygen export " in done.stderr
    assert not (site.project / "verify-report.xml").exists()


def test_a_bad_flag_leaves_no_earlier_report(tmp_path, thin, make):
    site = exported(tmp_path, files={**GOOD, "verify-report.xml": OLD_JUNIT}, thin=thin)
    assert site.call(make, "-f", "verify.mk", "VERIFY_FLAGS=-t nope").returncode != 0
    assert not (site.project / "verify-report.xml").exists()


def test_crlf_never_makes_a_pass(tmp_path, thin, make):
    site = exported(tmp_path, FAILING, thin=thin)
    path = site.project / "verify.mk"
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    for goal in ([], ["verify"], ["verify-a"]):
        assert site.call(make, "-f", "verify.mk", *goal).returncode != 0
