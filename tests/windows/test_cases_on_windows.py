"""The behaviour cases on Python for Windows, with the sh of MSYS2."""

import pytest

from behaviour.test_cases import CASES, applies, lay_out, play

SH_HANGS = "under Wine, the sh of MSYS2 hangs at a pipe and when it starts a program"
SH_MAY_HANG = "under Wine, the sh of MSYS2 sometimes hangs after a fork"
EXCLUDED = {
    "commands/timeout-kills-the-tree-and-keeps-output": SH_HANGS,
    "commands/shell-text-is-verbatim": SH_HANGS,
    "commands/no-errexit-nounset-or-pipefail": SH_HANGS,
    "commands/silent-failure-names-its-status": SH_MAY_HANG,
    "commands/background-child-does-not-hold-the-run": SH_MAY_HANG,
    "commands/large-output": SH_HANGS,
    "commands/tee-hides-nothing": SH_HANGS,
    "commands/with-results-a-bare-cat-hides-no-failure": SH_HANGS,
    "gate/gate-flag-refuses-a-masked-failure": SH_HANGS,
    "gate/custom-opts-out": SH_HANGS,
    "globs/awkward-file-names": "Windows allows no quote, line break, backslash or colon in a name",
    "globs/folders-and-pipes-are-not-files": "Windows has no pipes among its files",
    "globs/links": "Wine shows a symbolic link as what it points to",
    "output/reopening-a-stream-loses-nothing": SH_HANGS,
    "output/output-that-trails-the-shell-is-read": SH_MAY_HANG,
    "output/a-server-may-go-on-writing": SH_MAY_HANG,
    "output/a-traceback-is-shown-whole": SH_HANGS,
    "parallel/only-checks-with-the-same-results-take-turns": "under Wine, its loop can outlast the case's 10 seconds",
    "tests/a-masked-failure-fails-without-a-declared-kind": SH_HANGS,
    "tests/so-does-a-run-of-no-tests": SH_HANGS,
}
# Once a spec has been decoded, the system has no part in reading it.
ENCODINGS = ["spec-files/byte-order-mark-and-crlf", "spec-files/utf-16", "spec-files/latin-1-names-the-cause"]
RUNS = [name for name in CASES if applies(name, "python") and not name.startswith("spec-files/")]


def test_every_exclusion_names_a_case():
    assert EXCLUDED.keys() <= set(RUNS)


@pytest.mark.parametrize("name", RUNS)
def test_verify_py(tmp_path, wine, name):
    if name in EXCLUDED:
        pytest.skip(EXCLUDED[name])
    version = "3.8" if name.startswith("core/") else "3.12"
    play(wine.adopt(lay_out(tmp_path, "python", CASES[name]), version, path=[wine.sh_folder]), CASES[name])


@pytest.mark.parametrize("name", ENCODINGS)
def test_verifygen_verify(tmp_path, wine, name):
    play(wine.adopt(lay_out(tmp_path, "verify", CASES[name]), path=[wine.sh_folder]), CASES[name])
