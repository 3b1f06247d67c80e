"""Which values are secret, and that none is shown or stored, whole or in part."""

import pytest

from support.engines import SCRIPTS, Bench

pytestmark = pytest.mark.parametrize("engine", SCRIPTS)

TOKEN = "Zq7.made/up&Zq7"


def all_that_was_written(bench, run):
    files = [bench.report_file, bench.junit_file, *(bench.folder / "logs").iterdir()]
    return "".join([run.stdout, run.stderr, *(path.read_text() for path in files)])


def test_names_and_lengths_decide(tmp_path, engine):
    secret = {"A_TOKEN_B": "value-01", "my_secret": "value-02", "PASSWORD": "éééééééé", "CREDENTIALS": "12345678"}
    secret |= {"API_KEY": "value-03", "LISTED": "value-04", "PADDED_TOKEN": "value-05"}
    public = {"KEY": "value-06", "API_KEYS": "value-07", "SHORT_TOKEN": "seven-7", "WIDE_TOKEN": "ñññññññ"}
    checks = [
        {"id": "print", "command": "cat values"},
        {"id": "left out", "command": "true", "env": {"OTHER_TOKEN": "value-08"}},
    ]
    values = " ".join([*secret.values(), "value-08", *public.values()])
    bench = Bench(tmp_path, engine, checks, {"values": values}, mask=["LISTED"])
    run = bench.run("--only", "print", env={**secret, **public, "PADDED_TOKEN": " value-05\n"})
    assert run.result("print")["excerpt"].split() == ["***"] * (len(secret) + 1) + list(public.values())


def test_no_cut_leaves_a_part_of_one(tmp_path, engine):
    outputs = {
        "width of a line": "x" * 995 + TOKEN,
        "start of output": TOKEN + "x" * 995,
        "window": "x" * 16_383 + TOKEN,
        "block": ("x" * 1023 + "\n") * 1023 + "x" * 1020 + TOKEN,
        "colour": f"{TOKEN[:5]}\033[1m{TOKEN[5:]}\033[0m",
        "overlap": TOKEN + TOKEN[3:],
    }
    checks = [{"id": name, "command": f"cat '{name}'; false"} for name in outputs]
    checks.append({"id": "slow", "command": "head -c 6 overlap; sleep 1.2; tail -c +7 overlap; false"})
    bench = Bench(tmp_path, engine, checks, outputs)
    run = bench.run("--live", "--log-dir", "logs", env={"A_TOKEN": TOKEN})
    assert "Zq7" not in all_that_was_written(bench, run)
    assert [result["output"].strip("x\n") for result in run.report["results"]] == ["***"] * len(checks)


def test_a_key_of_several_lines_is_masked_however_it_is_printed(tmp_path, engine):
    commands = ['echo "$SSH_KEY"', "echo \"$SSH_KEY\" | sed 's/^/  /'", 'echo "$SSH_KEY" | tail -n 1', "echo $SSH_KEY"]
    bench = Bench(tmp_path, engine, [{"id": str(n), "command": command} for n, command in enumerate(commands)])
    run = bench.run(env={"SSH_KEY": "made-up-line-one\nmade-up-line-two"})
    excerpts = [result["excerpt"] for result in run.report["results"]]
    assert excerpts == ["***\n", "  ***\n  ***\n", "***\n", "*** ***\n"]


def test_checks_see_the_real_text_and_reports_do_not(tmp_path, engine):
    checks = [
        {"id": "present", "command": 'echo "$A_TOKEN"', "output_present": [r"made/up"]},
        {"id": "absent", "command": 'echo "got $A_TOKEN"', "output_absent": [r"got \w"]},
        {"id": "summary", "kind": "test", "command": 'echo "=== 1 failed in 0.12s === $A_TOKEN"'},
        {"id": "line", "type": "pattern_absent", "glob": "*.cfg", "patterns": ["key"], "show_lines": True},
    ]
    bench = Bench(tmp_path, engine, checks, {"a.cfg": f"key = {TOKEN}\n"})
    run = bench.run("--live", "--log-dir", "logs", env={"A_TOKEN": TOKEN})
    assert [run.statuses[name] for name in ("present", "absent", "line")] == ["pass", "fail", "fail"]
    assert run.result("line")["findings"][0]["text"] == "key = ***"
    assert "Zq7" not in all_that_was_written(bench, run)
