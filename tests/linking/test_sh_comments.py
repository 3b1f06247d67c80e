"""Removing comments changes no program."""

import re

import pytest

from support.tools import call, tool, write_files
from verifygen.plan.features import ALL_FEATURES
from verifygen.summaries.table import all_rules
from verifygen.targets.sh import summaries
from verifygen.targets.sh.comments import with_first_sentence_only, without_comments
from verifygen.targets.sh.linker import file_name, link

WHOLE = link(ALL_FEATURES, summaries.tables(all_rules()), keeps_comments=True)
SHORT = link(ALL_FEATURES, summaries.tables(all_rules()))


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("a.sh", "echo 'one\n# two' \"three\n# four\""),
        ("a.sh", "cat <<'END'\n# it's data\nEND\n:"),
        ("a.sh", 'echo "$(printf "%s" \'"\n# data\')" $# ${#1} ${1#*#} a#b \\#'),
        ("a.awk", 'BEGIN { print "a \\" # b", x / 2, /#"/, y ~ /[#]\\/#/ }'),
    ],
)
def test_a_hash_that_is_data_stays(name, code):
    assert without_comments(name, f"# it's gone\n{code} # and this\n\t# \"too\nend") == f"{code}\nend"


def test_the_first_sentence_stays():
    text = "# What it is for. Reads a.b\n# and c.\n#\n# More.\n\n# About f.\nfunction f() {}"
    assert with_first_sentence_only("a.awk", text) == "# What it is for.\n\nfunction f() {}"


@pytest.mark.parametrize("program", WHOLE.programs)
def test_mawk_compiles_a_program_to_the_same_code(tmp_path, program):
    def compiled(runtime):
        texts = {file_name(path): text for path, text in runtime.carried_files.items() if path != "sentences.awk"}
        write_files(tmp_path, {"a.awk": "\n".join(texts.get(f"{part}.awk", "") for part in runtime.programs[program])})
        dump = call([tool("mawk"), "-W", "dump", "-f", tmp_path / "a.awk"]).stdout
        return re.sub(r"0x[0-9a-f]+", "", dump)

    assert "function" in compiled(SHORT) == compiled(WHOLE)


def test_bash_parses_the_shell_parts_to_the_same_code(tmp_path):
    def parsed(runtime):
        parts = runtime.shell_parts | runtime.carried_files
        code = "\n".join(text for path, text in parts.items() if path.endswith(".sh"))
        write_files(tmp_path, {"a.sh": f"parts() {{\n{code}\n}}\ndeclare -f parts\n"})
        return call([tool("bash"), tmp_path / "a.sh"]).stdout

    assert "vg_main" in parsed(SHORT) == parsed(WHOLE)
