"""`include`: which checks a spec ends up with, and what is said when a file is wrong."""

import os
import sys
from pathlib import Path

import pytest
import yaml

from support.tools import call, verifygen, write_files
from verifygen.lint import lint
from verifygen.plan.lower import lower
from verifygen.spec import SpecError, load_spec


def commands(**by_id):
    return [{"id": check_id, "command": command} for check_id, command in by_id.items()]


def forbid(check_id, **more):
    return {"id": check_id, "type": "pattern_absent", "glob": "**/*", "patterns": ["FIXME"], **more}


@pytest.fixture
def spec_of(tmp_path, monkeypatch):
    """Writes files, each given as text or as data, and loads the first."""
    monkeypatch.chdir(tmp_path)

    def load(files):
        write_files(
            tmp_path, {name: each if isinstance(each, str) else yaml.dump(each) for name, each in files.items()}
        )
        return load_spec((tmp_path / next(iter(files))).relative_to(tmp_path))

    return load


@pytest.fixture
def refusal(spec_of):
    def refused(files):
        with pytest.raises(SpecError) as raised:
            spec_of(files)
        return str(raised.value)

    return refused


def test_included_checks_come_first_and_a_replacement_keeps_the_place(spec_of):
    spec = spec_of({
        "api/s.yaml": {"include": ["../rules/a.yaml", "b.yaml"], "checks": commands(own="own", deep="mine")},
        "rules/a.yaml": {"include": "more/deep.yaml", "checks": [{"id": "a", "command": "a", "needs": "own"}]},
        "rules/more/deep.yaml": {"checks": [{"id": "deep", "command": "theirs", "tags": "lost"}]},
        "api/b.yaml": {"checks": commands(b="b")},
    })  # fmt: skip
    assert [(check.command, check.tags) for check in spec.checks] == [(text, ()) for text in ("mine", "a", "b", "own")]
    assert spec.warnings == ()


def test_a_file_that_comes_by_two_ways_counts_once(spec_of, tmp_path):
    (tmp_path / "alias.yaml").symlink_to("both.yaml")
    spec = spec_of({
        "s.yaml": {"include": ["a.yaml", "sub/b.yaml", "alias.yaml", "a.yaml"]},
        "a.yaml": {"include": "both.yaml"},
        "sub/b.yaml": {"include": "../both.yaml", "checks": commands(y="replaced")},
        "both.yaml": {"checks": commands(x="x", y="y")},
    })  # fmt: skip
    assert [check.command for check in spec.checks] == ["x", "replaced"]


def test_only_an_includer_replaces_a_check_and_only_by_a_written_id(spec_of):
    spec = spec_of({
        "s.yaml": {"include": ["a.yaml", "b.yaml"], "checks": [{"command": "own"}]},
        "a.yaml": {"checks": [*commands(x="a"), {"command": "no id"}]},
        "b.yaml": {"checks": commands(x="b")},
    })  # fmt: skip
    assert [check.command for check in spec.checks] == ["a", "no id", "b", "own"]
    assert 'b.yaml:2:3: warning: check "x": the check on line 2 of a.yaml also has the id' in str(spec.warnings[0])


def test_a_files_defaults_hold_for_its_own_checks_and_those_that_it_includes(spec_of):
    theirs = {"files": "all", "show_lines": True, "exclude": "docs", "mask": "B", "name": "no", "baseline": "no"}
    spec = spec_of({
        "s.yaml": {"include": "a.yaml", "files": "git", "skip_binary": True, "exclude": "vendor", "mask": "A",
                   "checks": [forbid("own")]},
        "a.yaml": {**theirs, "include": "b.yaml", "checks": [forbid("a", show_lines=False), *commands(run="true")]},
        "b.yaml": {"exclude": "old", "protect": "ci", "checks": [forbid("b")]},
    })  # fmt: skip
    plan = lower(spec)
    assert {c.id: (c.files, c.show_lines, c.skip_binary, [glob.text for glob in c.exclude]) for c in plan.checks} == {
        "b": ("all", True, True, ["vendor", "docs", "old"]),
        "a": ("all", False, True, ["vendor", "docs"]),
        "run": ("all", False, False, []),
        "own": ("git", False, True, ["vendor"]),
    }
    assert (spec.mask, spec.protect, spec.baseline, spec.name != "no") == (("A", "B"), ("ci",), "", True)


def test_errors_name_their_own_files_and_all_are_told(refusal):
    text = refusal({
        "s.yaml": "include:\n  - sub/a.yaml\n  - gone.yaml\nchecks: [{command: x, needs: in-gone}]\n",
        "sub/a.yaml": "include: [../broken.yaml, ../list.yaml, ../other.yaml]\nchecks:\n  - comand: x\n",
        "broken.yaml": "checks: [\n",
        "list.yaml": "- command: x\n",
        "other.yaml": "repos: []\n",
    })  # fmt: skip
    assert text.startswith("broken.yaml and 4 more files have 5 errors\n")
    assert "s.yaml:3:5: error: cannot read gone.yaml: No such file" in text
    assert 'sub/a.yaml:3:5: error: unknown key "comand"\n    3 |   - comand: x' in text
    assert all(f'{name}.yaml:1:1: error: the spec has no "checks"' in text for name in ("list", "other"))


@pytest.mark.parametrize(
    ("item", "said"),
    [
        ("s.yaml", "goes round in a circle: s.yaml -> s.yaml"),
        ("sub/back.yaml", 'sub/back.yaml:1:10: error: "include" goes round in a circle: s.yaml -> sub/back.yaml -> s'),
        ("https://example.com/a.yaml", "nothing is fetched"),
        ("/etc/a.yaml", "is not a relative path"),
        ("sub\\back.yaml", "write 'sub/back.yaml'"),
        ("sub/*.yaml", "takes no globs"),
        ("a.yaml, b.yaml", "write a list"),
        ("sub", "as in sub/acceptance.yaml"),
        ("empty/a.yaml", "git submodule update"),
    ],
)
def test_an_item_that_cannot_be_followed(refusal, tmp_path, item, said):
    (tmp_path / "empty").mkdir()
    assert said in refusal({"s.yaml": f"include: {item}", "sub/back.yaml": "include: ../s.yaml"})


def test_the_limits_hold_for_the_whole(refusal, monkeypatch):
    chain = {f"{number}.yaml": f"include: {number + 1}.yaml" for number in range(60)}
    assert "49.yaml:1:10: error: includes are nested over the limit of 50" in refusal(chain)
    large = "checks: [{command: x}]\n#" + "x" * 3_000_000
    text = refusal({"s.yaml": "include: [a.yaml, b.yaml]", "a.yaml": large, "b.yaml": large})
    assert "s.yaml:1:19: error: with this file, the spec is over the limit of 5 MB" in text
    monkeypatch.setattr("verifygen.spec.includes.MAX_CHECKS", 3)
    two = "checks:\n- command: x\n- command: y\n"
    assert "a.yaml:3:3: error: the spec is over the limit" in refusal(
        {"s.yaml": two + "include: a.yaml", "a.yaml": two}
    )


def test_lint_reads_included_files_and_the_includer_can_silence_it(spec_of, tmp_path):
    rules = {"exclude": "!docs", "shared": "nowhere", "checks": [forbid("a")]}
    spec = spec_of({"s.yaml": {"include": "a.yaml"}, "a.yaml": rules})
    found = {(each.source.name, each.rule) for each in lint(spec.path, tmp_path)}
    assert found == {("a.yaml", rule) for rule in ("glob-dialect", "empty-glob", "self-match")}
    spec_of({"s.yaml": {"include": "a.yaml", "lint_ignore": [rule for _, rule in found]}})
    assert lint(spec.path, tmp_path) == ()


def test_a_name_with_an_accent_is_found_in_an_ascii_locale(spec_of):
    spec_of({"s.yaml": "include: año.yaml", "año.yaml": {"checks": commands(a="true")}})
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PATH": os.environ["PATH"]}
    verifygen("export", "s.yaml", "-f", "generic", env=ascii_locale, check=True)
    verifygen("export", "s.yaml", "-f", "python", check=True)
    for verifier in (["sh", "verify.sh"], [sys.executable, "verify.py"]):
        assert call([*verifier, "--locked"], env=ascii_locale).returncode == 0
    assert load_spec(Path("spec/s.yaml")).checks[0].id == "a"
