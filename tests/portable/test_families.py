"""The behaviour cases on toybox, with ugrep as grep, and on stand-ins for BSD's ls and Apple's grep."""

import pytest

from behaviour.test_cases import CASES, lay_out, play
from portable.families import use_bsd_stand_ins, use_toybox, use_ugrep
from support.engines import Bench
from support.tools import call

FAMILIES = {"toybox": use_toybox, "ugrep": use_ugrep, "bsd": use_bsd_stand_ins}
# A family that replaces only a utility or two runs the cases whose text shows that they reach those.
SIGNS = {"toybox": [""], "ugrep": ["patterns", "output_", "kind"], "bsd": ["patterns", "glob", "paths"]}


def applies(name, family):
    case = CASES[name]
    depends_on_tools = not name.startswith("spec-files") and "without" not in case
    return depends_on_tools and any(sign in str(case) for sign in SIGNS[family])


@pytest.mark.parametrize(("name", "family"), [(n, f) for n in CASES for f in FAMILIES if applies(n, f)])
def test_case(tmp_path, name, family):
    bench = lay_out(tmp_path, "dash-mawk", CASES[name])
    FAMILIES[family](bench)
    play(bench, CASES[name])


def test_the_stand_ins_differ_from_gnus_tools_as_they_should(tmp_path):
    files = {"gone": {"link": "nowhere"}, "nul": b"foo\0bar\n", "end": "foo$\n", "dollar": "foo[$]|foo\\$\n"}
    bench = Bench(tmp_path, "dash-mawk", files=files)
    commands = ["ls -dL gone", "ls -d -L gone", "ls -d gone/.", "grep -aEl -f end nul", "grep -aEl -f dollar nul end"]

    def printed():
        variables = bench.environment(LC_ALL="C")
        return [call([bench.bin / "sh", "-c", each], cwd=bench.project, env=variables).stdout for each in commands]

    assert printed() == ["", "", "", "", "end\n"]
    use_bsd_stand_ins(bench)
    assert printed() == ["gone\n", "gone\n", "", "nul\n", "end\n"]


@pytest.mark.parametrize("family", FAMILIES)
def test_a_failure_after_long_output_is_seen_whatever_bytes_its_line_holds(tmp_path, family):
    output = "src/a.js\n" * 50_000 + "✖ 3 problems (3 errors, 0 warnings)\n"
    bench = Bench(tmp_path, "dash-mawk", [{"id": "a", "kind": "lint", "command": "cat output"}], {"output": output})
    FAMILIES[family](bench)
    assert bench.run().statuses == {"a": "fail"}
