"""The awk reader against Python's, on random JUnit files, some of them damaged."""

import random

import pytest

from support.engines import SHELLS, Bench, without_durations
from support.seeds import seeds

WORDS = [
    "a",
    "b",
    "1",
    "1.0",
    " ",
    "\n",
    "\t",
    ">",
    "/",
    "=",
    "é",
    "😀",
    "%41",
    "\\",
    "\0",
    "\1",
    "\udcff",
    "pytest",
    "&",
]
REFERENCES = [
    "&amp;",
    "&lt;",
    "&quot;",
    "&apos;",
    "&#10;",
    "&#0;",
    "&#x1F600;",
    "&#xD800;",
    "&#0233;",
    "&#99999999999;",
]
PASSAGES = [
    "<!-- <failure/> -->",
    "<!--->-->",
    "<![CDATA[<error/> --> ]] >]]>",
    "<?pi <a ?>",
    "<!DOCTYPE a>",
    "text > ",
]
MARKS = ["failure", "error", "skipped", "skipped", "flakyFailure", "rerunError", "property", "system-out", "system-out"]
VALUES = {"status": ["run", "notrun", "FAILED"], "type": ["todo"], "failures": ["0", "0", "0", "2"], "name": ["fail"]}
DAMAGE = [b"<", b">", b'"', b"'", b"/", b" ", b"\0", b"<!--", b"<!ENTITY", b"]]>", b"</testcase>", b"<testcase>", b""]


def element(chance, name, inside):
    attributes = {key: chance.choice(values) for key, values in VALUES.items() if chance.random() < 0.15}
    for key in ("classname", "name"):
        if chance.random() < 0.7:
            attributes[key] = "".join(chance.choices(WORDS + REFERENCES, k=chance.choice([0, 1, 1, 2, 5])))
    tag = name
    for key, value in attributes.items():
        space, equals, quote = map(chance.choice, ([" ", "\r\n\t"], ["=", " = "], "\"'"))
        tag += f"{space}{key}{equals}{quote}{value}{quote}"
    passage = chance.choice(PASSAGES) if chance.random() < 0.2 else ""
    return f"<{tag}>{passage}{inside}</{name}>" if inside or passage else f"<{tag}/>"


def random_suite(chance, depth=0):
    parts = []
    for _ in range(chance.randrange(6)):
        marks = "".join(element(chance, mark, "") for mark in chance.choices(MARKS, k=chance.choice([0, 0, 1, 2])))
        is_suite = depth < 2 and chance.random() < 0.2
        parts.append(random_suite(chance, depth + 1) if is_suite else element(chance, "testcase", marks))
    return element(chance, chance.choice(["testsuite", "testsuites"]), "".join(parts))


def random_file(chance):
    text = random_suite(chance)
    data = text.encode("utf-16", "replace") if chance.random() < 0.1 else text.encode(errors="surrogateescape")
    for _ in range(chance.choice([0, 0, 1, 2])):
        place = chance.randrange(len(data))
        data = data[:place] + chance.choice(DAMAGE) + data[place + chance.choice([0, 1, len(data)]) :]
    return data or b"<"


def read(folder, engine, files):
    checks = [{"id": name, "command": f"cp {name} {name}.xml", "results": f"{name}.xml"} for name in files]
    bench = Bench(folder, engine, checks, files, baseline="known")
    run = bench.run("--update-baseline")
    assert run.report, run.stderr
    return without_durations(run.report)["results"], (bench.project / "known").read_bytes()


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("engine", SHELLS)
def test_the_readers_agree(tmp_path, engine, seed):
    chance = random.Random(f"{engine} {seed}")
    files = {f"f{number}": random_file(chance) for number in range(30)}
    results, baseline = read(tmp_path / "python", "python", files)
    assert {result["tests"] is None for result in results} == {True, False}
    assert read(tmp_path / "sh", engine, files) == (results, baseline)
