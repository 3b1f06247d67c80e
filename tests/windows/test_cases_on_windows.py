"""The behaviour cases on Python for Windows, with the sh of MSYS2."""

import pytest

from behaviour.test_cases import CASES, applies, lay_out, play

SH_HANGS = "under Wine, the sh of MSYS2 hangs at a pipe and when it starts a program"
NO_LINKS = "Wine shows a symbolic link as what it points to"
EXCLUDED = {
    "commands/timeout-kills-the-tree-and-keeps-output": SH_HANGS,
    "commands/shell-text-is-verbatim": SH_HANGS,
    "commands/no-errexit-nounset-or-pipefail": SH_HANGS,
    "commands/large-output": SH_HANGS,
    "gate/inferred-kind-passes-but-is-not-done": SH_HANGS,
    "gate/gate-flag-refuses-it": SH_HANGS,
    "gate/custom-opts-out": SH_HANGS,
    "globs/awkward-file-names": "Windows allows no quote, line break, backslash or colon in a name",
    "globs/folders-and-pipes-are-not-files": "Windows has no pipes among its files",
    "globs/links": NO_LINKS,
    "output/reopening-a-stream-loses-nothing": SH_HANGS,
    "output/a-traceback-is-shown-whole": SH_HANGS,
}


def test_every_exclusion_names_a_case():
    assert EXCLUDED.keys() <= CASES.keys()


@pytest.mark.parametrize("name", [name for name in CASES if applies(name, "python")])
def test_case(tmp_path, wine, name):
    if name in EXCLUDED:
        pytest.skip(EXCLUDED[name])
    # Only verifygen reads a spec. The cases that came first also run on the oldest Python.
    engine = "verify" if name.startswith("spec-files/") else "python"
    version = "3.8" if name.startswith("core/") else "3.12"
    play(wine.adopt(lay_out(tmp_path, engine, CASES[name]), version, path=[wine.sh_folder]), CASES[name])
