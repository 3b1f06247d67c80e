"""The README, docs/running.md, docs/api.md, the architecture, the links between pages, and --help."""

import re
import shlex
import sys

import click
import pytest

from support.manual import AS_INSTALLED, ROOT, blocks, page, rows, transcript, unkept_promises
from support.tools import call, write_files
from verifygen.cli import COMMANDS, main
from verifygen.runtime.flags import FLAGS
from verifygen.runtime.model import Entry, Report, Result

DOCS = sorted((ROOT / "docs").rglob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS]


def prose(path):
    return re.sub(r"(?ms)^```.*?^```", "", path.read_text(encoding="utf-8"))


def test_the_first_screen(tmp_path):
    test = "import unittest\nclass Test(unittest.TestCase):\n    def test_it(self): pass\n"
    billing = 'import os\n\nAPI_KEY = "sk-123"\n'
    write_files(tmp_path, {"acceptance.yaml": blocks("README.md", "yaml")[0]})
    write_files(tmp_path, {"test_shop.py": test, "src/billing.py": billing})
    ((command, output),) = transcript(blocks("README.md", "console")[0])
    done = call(["sh", "-c", command], cwd=tmp_path, env={**AS_INSTALLED, "COLUMNS": "80"})
    assert (done.returncode, done.stdout, done.stderr) == (1, output, "")
    script = (tmp_path / "verify.sh").read_text()
    assert blocks("README.md", "sh")[1] in script
    assert len(script.splitlines()) < 100


def test_the_runs_do_what_their_comments_say(tmp_path):
    write_files(tmp_path, {"acceptance.yaml": blocks("running.md", "yaml")[0], "README.md": ""})
    assert unkept_promises(blocks("running.md", "sh")[0], tmp_path) == []


def test_every_run_flag_is_listed():
    listed = {span.split()[0] for spans, _ in rows("running.md", "Flag") for span in spans}
    assert listed == {name for flag in FLAGS for name in flag.names}


def test_the_readme_lists_every_page():
    pages = {path.relative_to(ROOT / "docs").as_posix() for path in DOCS}
    assert pages == set(re.findall(r"\]\(docs/([^)#]*)", page("README.md").partition("## Docs")[2]))


def test_the_api_example(tmp_path):
    write_files(tmp_path, {"acceptance.yaml": "name: shop\nchecks: [{id: a, command: 'true', tags: quick}]"})
    assert call([sys.executable, "-c", blocks("api.md", "python")[0]], cwd=tmp_path).stdout == "shop 2 DONE\n"


def test_every_key_of_the_json_report_is_listed():
    for heading, shape in {"Key": Report, "In `checks`": Entry, "In `results`": Result}.items():
        assert {span for spans, _ in rows("reports.md", heading) for span in spans} == set(shape.__annotations__)


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", re.sub("`.*?`", "", prose(path)))
    for file, anchor in links:
        target = path.parent / file if file else path
        assert target.exists(), file
        headings = re.findall(r"(?m)^#+ (.*)", prose(target)) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], file


def test_the_files_that_the_architecture_names_exist():
    named = re.findall(r"`([\w/]+\.(?:py|sh|awk|rules))`", page("internals/architecture.md"))
    sources = [path for folder in ("generator", "templates", "tests") for path in (ROOT / folder).rglob("*")]
    assert named
    assert [name for name in named if not any(path.match(name) for path in sources)] == []


@pytest.mark.parametrize("name", COMMANDS)
def test_the_examples_in_help_use_real_flags(name):
    command = main.get_command(click.Context(main), name)
    examples = re.findall(rf"verifygen {name}\b([^&\n]*)", command.help.partition("Example")[2])
    known = {option for parameter in command.params for option in parameter.opts}
    assert examples
    assert {word for example in examples for word in shlex.split(example) if re.match("--?[a-z]", word)} <= known
