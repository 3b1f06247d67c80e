"""Which values are secret, and that none is shown or stored, whole or in part."""

import json
import re
import shlex
from urllib.parse import quote, quote_plus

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
    secret |= {name: f"value-of-{name}" for name in "KEY GH_PAT A_PASS_B PASSWD PASSPHRASE MYAPIKEY NPM_AUTH".split()}
    secret |= {"SLASH_KEY": "/value/06"}
    public = {"API_KEYS": "value-07", "SHORT_TOKEN": "seven-7", "WIDE_TOKEN": "ñññññññ", "SSH_KEY_PATH": __file__}
    public |= {name: f"public-{name}" for name in "COMPASS MONKEY MANPATH OLD_PWD SSH_AUTH_SOCK AUTHOR".split()}
    checks = [
        {"id": "print", "command": "cat values"},
        {"id": "left out", "command": "true", "env": {"OTHER_TOKEN": "value-08"}},
    ]
    values = " ".join([*secret.values(), "value-08", *public.values()])
    bench = Bench(tmp_path, engine, checks, {"values": values}, mask=["LISTED"])
    run = bench.run("--only", "print", env={**secret, **public, "PADDED_TOKEN": " value-05\n"})
    assert run.result("print")["excerpt"].split() == ["***"] * (len(secret) + 1) + list(public.values())


# A variable's value, and how it reads once masked.
URLS = {
    "postgres://app:made-up-01@db/shop": "postgres://app:***@db/shop",
    "redis://:made-up-02@a:6379,redis://:made-up-03@b": "redis://:***@a:6379,redis://:***@b",
    "mysql://me@corp:made-up-04@db": "mysql://me@corp:***@db",
    "amqp://app:made/up+05@mq/": "amqp://app:***@mq/",
    "amqp://app:made@up@06@mq/": "amqp://app:***@mq/",
    "postgres://app:hunter2@db": "postgres://***@db",
    "jdbc:mysql://db/shop?user=app&password=made-up-07&ssl=1": "jdbc:mysql://db/shop?user=app&password=***&ssl=1",
    "https://mirror:8443/packages/@scope/a": "https://mirror:8443/packages/@scope/a",
    "ssh://git@example.org/shop": "ssh://git@example.org/shop",
}


def test_the_password_of_a_url_in_any_variable(tmp_path, engine):
    variables = {f"V{number}": url for number, url in enumerate(URLS)}
    checks = [{"id": "a", "command": "cat urls", "env": {"OWN": "db://app:made%2Fup%2f08@db"}}]
    run = Bench(tmp_path, engine, checks, {"urls": "\n".join([*URLS, "made/up/08"])}).run(env=variables)
    assert run.result("a")["excerpt"].split() == [*URLS.values(), "***"]


def test_escaped_and_shortened_forms(tmp_path, engine):
    values = ["made/up 'a\"b\\c%d", "&made<up>\t[é😀]^$", "\\\\/made\\/up", "ab\ncd\nef\ngh"]
    values += [json.dumps(dict.fromkeys(range(100), "up/up"))]
    escapes = [
        lambda text: json.dumps(text)[1:-1],
        lambda text: json.dumps(json.dumps(text, ensure_ascii=False)[1:-1])[1:-1],
        lambda text: json.dumps(text)[1:-1].replace("/", "\\/").replace("<", "\\u003C"),
        lambda text: repr(text)[1:-1],
        lambda text: repr(text.encode())[2:-1],
        lambda text: shlex.quote(text)[1:-1].replace("""'"'"'""", "'\\''"),
        lambda text: quote(quote(text)),
        lambda text: re.sub("%..", lambda found: found[0].lower(), quote(text, safe="")),
        re.escape,
        quote,
        quote_plus,
    ]
    token = "first-twelve-and-last-twelve"
    lines = [escape(value) for value in values for escape in escapes] + [f"{token[:12]}...{token[-12:]}"]
    bench = Bench(tmp_path, engine, [{"id": "a", "command": "cat lines"}], {"lines": "\n".join(lines)})
    run = bench.run(env={f"TOKEN_{number}": value for number, value in enumerate([*values, token])})
    assert run.result("a")["excerpt"].split("\n") == ["***"] * (len(lines) - 1) + ["***...***", ""]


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


def test_a_nested_run_that_times_out_leaves_no_output_behind(tmp_path, engine):
    inner_command = 'echo "$A_TOKEN"; sleep 60'
    inner = Bench(tmp_path / "inner", engine, [{"id": "a", "command": inner_command, "output_present": "x"}])
    outer = Bench(tmp_path, engine, [{"id": "a", "command": shlex.join(map(str, inner.argv())), "timeout": 2}])
    assert "timed out" in outer.run(env={"A_TOKEN": TOKEN}).result("a")["error"]
    assert not list(outer.temporary.iterdir())


def test_a_path_is_never_masked(tmp_path, engine):
    checks = [
        {"id": "found", "type": "pattern_absent", "glob": "db/*", "patterns": ["host"], "show_lines": True},
        {"id": "none", "type": "pattern_absent", "glob": "postgres/*", "patterns": ["host"]},
        {"id": "postgres", "command": "true"},
    ]
    bench = Bench(tmp_path, engine, checks, {"db/postgres.py": "host = postgres"})
    run = bench.run("--log-dir", "logs", env={"POSTGRES_PASSWORD": "postgres"})
    assert (run.places("found"), run.result("found")["findings"][0]["text"]) == (["db/postgres.py:1"], "host = ***")
    assert run.result("none")["error"] == "No file matches 'postgres/*'"
    assert run.result("postgres")["log"] == "logs/3-postgres.log"
