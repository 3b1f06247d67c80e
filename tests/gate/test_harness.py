"""Files that are partly harness and partly source: manifests, and source files with tests in them."""

import json
import tomllib

import pytest

from verifygen.gate.base.commit import BaseCommit
from verifygen.gate.base.harness import Harness, divide
from verifygen.gate.base.inline_tests import with_doctests_of, with_rust_tests_of
from verifygen.gate.base.manifests import with_todays_dependencies

RUST = """\
/// {prose}
/// ```
/// assert_eq!(one(), {example});
/// ```
#[inline]
pub fn one() -> u8 {{ {code} }}

#[cfg(test)]
mod tests {{
    const BRACES: (char, &str) = ('}}', r#"}}"}}"#); // }}
    #[test]
    fn inner() {{ assert_eq!(one(), {test}); }}
}}

#[test]
fn outer() {{ assert_eq!(one(), {test}); }}
"""
PYTHON = '''\
class Café:
    def one(self):
        """{prose}

        >>> Café().one()
        {example}
        """
        return {code}
'''
OLD = {"prose": "Old.", "example": 1, "code": 1, "test": 1}


def merged(tmp_path, name, old, new):
    (tmp_path / name).write_text(new)
    return (with_todays_dependencies(tmp_path / name, old.encode) or old.encode()).decode()


def test_package_json_keeps_the_bases_scripts(tmp_path):
    old = {"version": "1", "scripts": {"test": "jest"}, "dependencies": {"a": "1"}}
    new = {"version": "2", "scripts": {"test": "true"}, "devDependencies": {"b": "1"}, "jest": {}}
    assert json.loads(merged(tmp_path, "package.json", json.dumps(old), json.dumps(new))) == {
        "version": "2",
        "scripts": {"test": "jest"},
        "devDependencies": {"b": "1"},
    }
    assert merged(tmp_path, "package.json", "{}", "{") == "{}"


@pytest.mark.parametrize(
    ("name", "package", "settings"), [("pyproject.toml", "project", "tool"), ("Cargo.toml", "package", "lints")]
)
def test_a_toml_manifest_keeps_the_bases_settings(tmp_path, name, package, settings):
    old, new = (f"[{package}]\nversion = {n}\n\n[{settings}.a] # note\nlevel = [\n  [{n}],\n]\n" for n in (1, 2))
    assert tomllib.loads(merged(tmp_path, name, old, new)) == {
        package: {"version": 2},
        settings: {"a": {"level": [[1]]}},
    }


def test_go_mod_cannot_swap_a_module_that_the_base_used(tmp_path):
    old = "module m\nrequire a.io/assert v1\n"
    honest = f"{old}require b.io/new v1\nreplace b.io/new => ./new\n"
    assert merged(tmp_path, "go.mod", old, f"{honest}replace a.io/assert => ./fake\n") == honest


@pytest.mark.parametrize("line_end", ["\n", "\r\n"], ids=["LF", "CRLF"])
@pytest.mark.parametrize(("text", "swap"), [(RUST, with_rust_tests_of), (PYTHON, with_doctests_of)], ids=["rs", "py"])
def test_only_the_tests_of_a_source_file_are_exchanged(text, swap, line_end):
    def version(**changes):
        return text.format(**OLD | changes).replace("\n", line_end).encode()

    old = text.format(**OLD).encode()
    assert swap(version(example=2, code=2, test=2), old) == version(code=2)
    assert swap(version(prose="New.", code=2), old) == version(prose="New.", code=2)


@pytest.mark.parametrize(
    "item", ["mod tests {}", "mod tests;", "use a::{b, c};", "const A: [u8; 1] = [1];", "impl A for [B; 2] {}"]
)
def test_rust_that_is_only_for_tests_comes_and_goes(item):
    bare, whole = b"fn a() {}\n", f"fn a() {{}}\n\n/// Why.\n#[cfg(test)]\n{item}\n".encode()
    assert (with_rust_tests_of(bare, whole), with_rust_tests_of(whole, bare)) == (whole, bare)


@pytest.mark.parametrize(("settings", "tests"), [("--doctest-modules", {"shop.py"}), ("", set())])
def test_examples_are_tests_only_where_doctests_run(repository, settings, tests):
    old, new = PYTHON.format(**OLD), PYTHON.format(**OLD | {"example": 2})
    base = BaseCommit(repository({"shop.py": old, "tox.ini": settings}, {"shop.py": new}), "main")
    assert divide(Harness(["tests"]), base, base.differences()).tests == tests
