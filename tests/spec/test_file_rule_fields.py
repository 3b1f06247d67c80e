"""How larger_than, path_patterns and for_each are read."""

import pytest

from verifygen.lint import lint

ABSENT, EXIST = "type: files_absent, glob: '*'", "type: files_exist, for_each: '*'"


@pytest.mark.parametrize(
    ("typed", "size"), [("0", 0), ("1_000", 1000), ("2 kB", 2000), ("1.1MB", 1_100_000), ("'1.5 kib'", 1536)]
)
def test_sizes(load, typed, size):
    assert load(f"checks: [{{{ABSENT}, larger_than: {typed}}}]").checks[0].larger_than == size


@pytest.mark.parametrize(
    ("fields", "problem", "hint"),
    [
        (f"{ABSENT}, larger_than: -1", 'cannot be "-1"', "kB, MB, KiB or MiB"),
        (f"{ABSENT}, larger_than: 5M", 'cannot be "5M"', "kB, MB, KiB or MiB"),
        (f"{ABSENT}, larger_than: 1, paths: a", 'both "larger_than" and "paths"', 'move them to "glob"'),
        (f"{ABSENT}, path_patterns: '('", "invalid regex", "backslash"),
        (f"{ABSENT}, case_sensitive: true", 'nothing without "path_patterns"', "remove it"),
        (f"{ABSENT}, for_each: a", 'does not use "for_each"', "files_exist"),
        ("type: files_absent, paths: a, path_patterns: b", 'nothing without "glob"', 'add "glob"'),
        ("type: files_exist, glob: a, larger_than: 1", 'does not use "larger_than"', "files_absent"),
        ("type: files_exist, glob: a, allow_empty: true", 'nothing without "for_each"', "remove it"),
        (EXIST, 'needs "paths"', "{dir}/README.md"),
        (f"{EXIST}, paths: a, glob: b", 'both "for_each" and "glob"', "a check of its own"),
        (f"{EXIST}, paths: '{{base}}.h'", "{base} is no placeholder", "{stem} is cart"),
        (f"{EXIST}, paths: '/{{name}}'", "cannot be absolute", "project's folder"),
        ("type: files_exist, paths: '{dir}/a'", 'without "for_each"', 'add "for_each"'),
        ("type: files_exist, for_each: '**.py', paths: a", "** crosses folders only", "**/*"),
    ],
)
def test_each_slip_is_named_once_with_a_hint(spec_file, fields, problem, hint):
    (found,) = lint(spec_file(f"checks: [{{id: a, {fields}}}]"))
    assert problem in found.message
    assert hint in found.hint
