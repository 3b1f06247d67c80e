"""Each format, read back by a real reader, with text that means something in all of them."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
import yaml

from support.tools import call, tool, write_files

NAMES = [
    '<script>alert(1)</script> &amp; "q" </pre><img src=x onerror=y>',
    r"a | b \| `c` *d* _e_ snake_case ~~f~~ $g$ [h](i) ![j](k) \ ",
    "x # TODO hide # SKIP {0} ##[error]y",
    "https://example.com www.example.com :smile: 日本語 😀",
    "- 1. --- ===",
]
PATH = "src/a b#?%[x](y)`|<i>.py"
PATTERN = r"<b>x{1}`|\[\]"
OUTPUT = "```\n</pre><h1>big</h1>\nok 99\n  ...\n::error::fake\n##[error]fake\nBail out! no"


@pytest.fixture
def hostile(run, project):
    write_files(project, {PATH: "\n<b>x`", "printed": OUTPUT + "\a"})
    checks = [{"id": f"n{number}", "name": name, "command": "cat printed; false"} for number, name in enumerate(NAMES)]
    checks += [
        {"id": "found", "type": "pattern_absent", "glob": "src/*", "patterns": [PATTERN]},
        {"id": "optional", "type": "files_exist", "paths": ["absent"], "required": False},
        {"id": "good", "name": "two\nlines", "command": "true"},
        {"id": "masked", "command": "pytest() { echo '1 failed in 0.04s'; }; pytest"},
        {"id": "look", "type": "manual"},
    ]
    return run(checks, name="<u>spec</u>")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.texts = [], set(), []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes.update(name for name, _ in attributes)

    def handle_data(self, data):
        self.texts.append(data.strip())


def test_html_is_self_contained_and_keeps_text_as_text(hostile, report):
    _, html = report(hostile, output_format="html")
    page = Page(html)
    assert {*map(str.strip, NAMES), "<u>spec</u>", "FAILED", f"{PATH}:2", PATTERN, OUTPUT + "\ufffd"} <= set(page.texts)
    assert "1 ok, 7 failed" in page.texts
    assert page.tags.count("h1") == 1
    assert not {"script", "img", "link", "u", "i"} & set(page.tags)
    assert not {"src", "href", "onerror"} & page.attributes
    assert not re.search(r"url\(|@import", html)


def test_markdown_keeps_text_as_text(hostile, report):
    _, markdown = report(hostile, output_format="markdown")
    extensions = [word for name in ("table", "autolink", "strikethrough") for word in ("-e", name)]
    page = Page(call([tool("cmark-gfm"), "--unsafe", *extensions], input=markdown, check=True).stdout)
    ours = {"h1", "h2", "p", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td", "pre", "code"}
    assert set(page.tags) == ours
    assert (page.tags.count("h1"), page.tags.count("td"), page.tags.count("pre")) == (1, 5 * 10, 8)
    assert {*map(str.strip, NAMES), "two lines", "Verification Report: <u>spec</u>"} <= set(page.texts)
    assert any(f"{PATTERN}\n  {PATH}:2" in text for text in page.texts)


def prove(tap, project):
    write_files(project, {"run.tap": tap})
    return call([tool("prove"), "--exec", "cat", "run.tap"], cwd=project)


def test_tap_counts_as_the_report_does(hostile, report, project):
    _, tap = report(hostile, output_format="tap")
    verdict = prove(tap, project).stdout
    assert re.search(r"Tests: 10 Failed: 7\)\n +Failed tests: +1-6, 9\n", verdict)
    assert "Parse errors" not in verdict
    blocks = [yaml.safe_load(block) for block in re.findall(r"(?ms)^  ---\n(.*?)^  \.\.\.$", tap)]
    assert blocks[0]["output"] == OUTPUT + "\ufffd"
    assert blocks[5]["findings"] == [{"path": PATH, "line": 2, "pattern": PATTERN}]


def test_a_tap_harness_agrees_with_the_exit_status(run, report, project):
    checks = [{"id": "a", "command": "true"}, {"id": "b", "command": "false", "required": False}]
    for path, passes in ((run(checks), True), (run(checks, shard=(1, 2)), False)):
        status, tap = report(path, output_format="tap")
        assert (status == 0, prove(tap, project).returncode == 0) == (passes, passes)


def test_sarif_places_every_problem(hostile, report):
    log = json.loads(report(hostile, "--spec-file", "specs/a/acceptance.yaml", output_format="sarif")[1])
    (run,) = log["runs"]
    assert log["version"] == "2.1.0"
    assert len(run["tool"]["driver"]["rules"]) == 10
    results = {result["ruleId"]: result for result in run["results"]}

    def placed(rule):
        place = results[rule]["locations"][0]["physicalLocation"]
        assert re.fullmatch(r"[\w./%-]+", place["artifactLocation"]["uri"])
        return results[rule]["level"], unquote(place["artifactLocation"]["uri"]), place["region"]["startLine"]

    assert set(results) == {"n0", "n1", "n2", "n3", "n4", "found", "optional", "masked"}
    assert placed("found") == ("error", PATH, 2)
    assert placed("optional") == ("warning", "absent", 1)
    assert placed("n0") == ("error", "specs/a/acceptance.yaml", 1)
    assert "{{0}}" in results["n2"]["message"]["text"]
    assert r"\[h\](i)" in results["n1"]["message"]["text"]


def test_junit_and_terminal_come_from_the_merge(hostile, report):
    cases = ElementTree.fromstring(report(hostile, output_format="junit")[1]).iter("testcase")
    assert [case.get("name").strip() for case in cases][: len(NAMES)] == [name.strip() for name in NAMES]
    assert "Passed: 1  Failed: 8  Skipped: 1" in report(hostile, output_format="terminal")[1]


@pytest.mark.parametrize("output_format", ["json", "junit", "markdown", "html", "tap", "sarif"])
def test_no_format_holds_a_workflow_command(hostile, report, monkeypatch, output_format):
    monkeypatch.setenv("GITHUB_ACTIONS", "true")
    status, text = report(hostile, output_format=output_format)
    assert status == 1
    assert not re.search(r"(?m)^\s*::|##\[", text)


def test_a_stored_report_with_a_doubted_check_still_opens(report):
    stored = Path(__file__).parents[1] / "evidence/format-1/with-baseline/report.json"
    for output_format in ("json", "junit", "markdown", "tap", "sarif"):
        assert "1 failed in 0.01s" in report(stored, output_format=output_format)[1], output_format
    assert "doubted" in Page(report(stored, output_format="html")[1]).texts
