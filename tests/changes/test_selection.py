"""Which tests a change selects, and when it widens the run instead."""

import json

import pytest

from support.tools import write_files
from verifygen.changes.selection import Suite
from verifygen.changes.tree import Tree
from verifygen.runtime.files.changed import Changes

PYTHON = {
    "src/shop/__init__.py": "",
    "src/shop/money.py": "",
    "src/shop/cart.py": "from . import money\n",
    "src/shop/mail.py": "",
    "src/shop/orphan.py": "",
    "tests/test_basket.py": "from shop.cart import total\n",
    "tests/test_post.py": "import shop.mail\n",
}
SCRIPT = {
    "package.json": '{"name": "shop", "devDependencies": {"vitest": "1"}}',
    "src/money.ts": "",
    "src/cart.ts": "export * from './money.js'\n",
    "src/mail.ts": "",
    "test/basket.test.ts": "import { test } from 'vitest'\nimport {\n  total,\n} from '../src/cart'\n",
    "test/post.test.ts": "const mail = require('../src/mail')\n",
}
GO = {
    "go.mod": "module example.com/shop\n",
    "money/money.go": "package money\n",
    "cart/cart.go": 'package cart\n\nimport (\n\tm "example.com/shop/money"\n)\n',
    "cart/cart_test.go": "package cart\n",
    "mail/mail.go": "package mail\n",
    "mail/mail_test.go": "package mail\n",
}


def select(root, files, *changed):
    write_files(root, files)
    return Suite(Tree(root, changed)).select(Changes(changed, None, None, "base"))


def reasons(items):
    return {item.path: item.reason for item in items}


@pytest.mark.parametrize(
    ("files", "changed", "test", "reason"),
    [
        (PYTHON, "tests/test_post.py", "tests/test_post.py", "changed"),
        (PYTHON, "src/shop/mail.py", "tests/test_post.py", "imports src/shop/mail.py"),
        (
            PYTHON,
            "src/shop/money.py",
            "tests/test_basket.py",
            "imports src/shop/cart.py, which imports src/shop/money.py",
        ),
        (
            PYTHON | {"tests/test_orphan.py": ""},
            "src/shop/orphan.py",
            "tests/test_orphan.py",
            "is named after src/shop/orphan.py",
        ),
        (SCRIPT | {"test/demo/a.js": "require(x)"}, "src/mail.ts", "test/post.test.ts", "imports src/mail.ts"),
        (
            SCRIPT | {"test/demo/a.js": "require('../../src/mail')"},
            "src/mail.ts",
            "test/post.test.ts",
            "imports src/mail.ts",
        ),
        (SCRIPT, "src/money.ts", "test/basket.test.ts", "imports src/cart.ts, which imports src/money.ts"),
        (GO, "mail/mail_test.go", "./mail", "holds mail/mail_test.go"),
        (GO, "money/money.go", "./cart", "holds cart/cart.go, which imports money/money.go"),
    ],
)
def test_selects_only_the_test_that_a_change_reaches(tmp_path, files, changed, test, reason):
    assert reasons(select(tmp_path, files, changed).targeted) == {test: reason}


@pytest.mark.parametrize(
    "extra",
    [
        "from shop import mail",
        "def test_x():\n    from shop.mail import send",
        b"\xef\xbb\xbfimport shop.mail\r\n",
        "mock.patch('shop.mail.send')",
        "importlib.import_module('shop.mail')",
        "importlib.import_module(f'shop.{name}')",
        "importlib.import_module(name)",
        "import subprocess",
        "open('src/shop/mail.py')",
        "Path('src').rglob('*.py')",
        "def broken(:",
    ],
)
def test_python_ways_to_reach_a_module(tmp_path, extra):
    selection = select(tmp_path, PYTHON | {"tests/test_extra.py": extra}, "src/shop/mail.py")
    assert reasons(selection.targeted).keys() == {"tests/test_extra.py", "tests/test_post.py"}


def test_a_fixture_carries_its_imports_to_the_tests_below_it(tmp_path):
    files = PYTHON | {"tests/api/conftest.py": "import shop.mail", "tests/api/test_api.py": ""}
    assert reasons(select(tmp_path, files, "src/shop/mail.py").targeted).keys() == {
        "tests/api/test_api.py",
        "tests/test_post.py",
    }


@pytest.mark.parametrize(
    ("extra", "settings"),
    [
        ("await import('../src/mail')", {}),
        ("import '../src/mail.js'", {}),
        ('import type { A } from "../src/mail"', {}),
        ("jest.mock('../src/mail')", {}),
        ("require(`../src/${name}`)", {}),
        ("require(name)", {}),
        ("import { spawn } from 'node:child_process'", {}),
        ("import x from '~unknown/alias'", {}),
        ("import x from '../dist/index.js'", {"dist/index.js": ""}),
        ("import x from '@/mail'", {"tsconfig.json": '{"compilerOptions": {"paths": {"@/*": ["./src/*"],}} // a\n}'}),
        (
            "import x from 'shop'",
            {"package.json": json.dumps({"name": "shop", "main": "src/mail.ts", "dependencies": {"vitest": "1"}})},
        ),
    ],
)
def test_script_ways_to_reach_a_module(tmp_path, extra, settings):
    selection = select(tmp_path, SCRIPT | settings | {"test/extra.test.ts": extra}, "src/mail.ts")
    assert reasons(selection.targeted).keys() == {"test/extra.test.ts", "test/post.test.ts"}


@pytest.mark.parametrize(
    ("files", "changed", "cause"),
    [
        (PYTHON, "src/shop/orphan.py", "maps to no test"),
        (PYTHON, "src/shop/prices.csv", "any test may use it"),
        (PYTHON, "src/shop/prompt.md", "any test may use it"),
        (PYTHON, "../shop/mail.py", "outside the project"),
        (PYTHON, "vendored/", "any test may use it"),
        (PYTHON | {"src/shop/mail.py": "def ("}, "src/shop/mail.py", "cannot be parsed"),
        (PYTHON | {"pytest.ini": "[pytest]\naddopts = -p shop.cart"}, "src/shop/money.py", "before every test"),
        (SCRIPT | {"vitest.config.ts": "setupFiles: ['./src/cart.ts']"}, "src/money.ts", "before every test"),
        (SCRIPT | {"test/smoke.js": "require('../src/mail').check()"}, "src/mail.ts", "may be a test"),
        (GO | {"tool/main.go": "package main\n"}, "tool/main.go", "maps to no test"),
    ],
)
def test_doubt_widens(tmp_path, files, changed, cause):
    selection = select(tmp_path, files, changed)
    assert [cause in item.reason for item in selection.widened] == [True]
    assert not selection.targeted


def test_a_deleted_module_selects_the_tests_that_still_import_it(tmp_path):
    files = {name: text for name, text in PYTHON.items() if name != "src/shop/money.py"}
    assert list(reasons(select(tmp_path, files, "src/shop/money.py").targeted)) == ["tests/test_basket.py"]


@pytest.mark.parametrize("changed", ["README.md", "docs/guide.rst", "tests/test_gone.py", "src/__pycache__/a.pyc"])
def test_some_changes_call_for_no_test(tmp_path, changed):
    selection = select(tmp_path, PYTHON, changed)
    assert list(reasons(selection.harmless)) == [changed]
    assert not selection.targeted and not selection.widened


def test_a_document_selects_the_test_that_reads_it(tmp_path):
    selection = select(tmp_path, PYTHON | {"tests/test_docs.py": "open('README.md')"}, "README.md")
    assert reasons(selection.targeted) == {"tests/test_docs.py": "names README.md"}


def test_nearby_tests_are_those_in_the_same_folder(tmp_path):
    selection = select(tmp_path, PYTHON | {"tests/far/test_far.py": ""}, "src/shop/mail.py")
    assert reasons(selection.nearby) == {"tests/test_basket.py": "is beside tests/test_post.py"}


def test_installed_packages_hold_none_of_the_tests(tmp_path):
    installed = {"env/pyvenv.cfg": "", "env/test_a.py": "import shop.mail", "node_modules/a/a.test.js": "require(x)"}
    assert list(reasons(select(tmp_path, PYTHON | installed, "src/shop/mail.py").targeted)) == ["tests/test_post.py"]
