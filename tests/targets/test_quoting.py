"""Random text through each quoting function, and back through the program that reads it."""

import json
import random
import re
import subprocess
import sys

import pytest
import yaml

from support.engines import SHELLS, Bench
from support.seeds import seeds
from support.tools import tool
from verifygen.targets import carrying, quoting, settings
from verifygen.targets.base import source

PIECES = [
    *"'\"\\`$#%&*!?~;:=|<>(){}[],-_ \t\n\r/.@aZ0é日😀\x01\x1b\x1e\x1f\x7f\x81\x85\xa0\u2028\u202e\ufeff\uffff",
    *["\\\n", "\\#", "${{", "}}", "$(", "%41", "%s", "\\n", "'''", '"""', ": ", " #", "\n\n", " \n", "\r\n"],
    *["no", "null", "1e3", "0x1", "---", "endef", "\n__END_OF_PART__\n", "\n_é"],
]


@pytest.fixture(params=seeds())
def texts(request):
    rng = random.Random(request.param)
    return [*PIECES, *("".join(rng.choices(PIECES, k=rng.randint(2, 12))) for _ in range(150))]


def output_of(tmp_path, argv, program):
    """In bytes, so that no line end is translated."""
    (tmp_path / "program").write_bytes(program.encode())
    return subprocess.run([*argv, "program"], cwd=tmp_path, capture_output=True, check=True, timeout=120).stdout


def printed(tmp_path, argv, program):
    return output_of(tmp_path, argv, program).decode().split("\0")[:-1]


def shell(engine):
    name, *flags = SHELLS[engine][0]
    return [tool(name), *flags]


def assert_travels_well(text):
    """A file that holds it can go through YAML, an editor and GitHub."""
    assert not re.search(r"[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u202e\ufeff\uffff]|\$\{\{", text)


@pytest.mark.parametrize("engine", SHELLS)
@pytest.mark.parametrize("quote", [quoting.sh_word, quoting.sh_printable_word])
def test_shell_words(tmp_path, texts, engine, quote):
    program = "".join(f"printf '%s\\0' {quote(text)}\n" for text in ["", *texts])
    assert printed(tmp_path, shell(engine), program) == ["", *texts]
    if quote is quoting.sh_printable_word:
        assert_travels_well(program)


@pytest.mark.parametrize("engine", ["dash-mawk", "busybox", "bash-bwk"])
def test_commands_that_write_a_script(tmp_path, texts, engine):
    text = "".join([*texts, "é" * 9000, *texts])
    script = carrying.appending(carrying.split_lines(text), "copy") + "cat copy"
    assert output_of(tmp_path, shell(engine), script) == text.encode()


@pytest.mark.parametrize("make", ["make", "bmake"])
def test_words_in_a_recipe(tmp_path, texts, make):
    lines = ["x" + quoting.comment_text(text) + "x" for text in texts]
    variables = "".join(f"v{n} = {quoting.make_recipe_word(line)}\n" for n, line in enumerate(lines))
    recipe = "all: ; @printf '%s\\0' " + " ".join(f"$(v{n})" for n in range(len(lines)))
    assert printed(tmp_path, [tool(make), "-s", "-f"], f"{variables}{recipe}\n") == lines


@pytest.mark.parametrize("awk", ["mawk", "gawk", "original-awk"])
def test_cells_as_plan_awk_reads_them(tmp_path, texts, awk):
    as_bytes = [text.encode().decode("latin-1") for text in texts]
    cells = [*map(quoting.text_cell, texts), *(quoting.bytes_cell(text, "abcdef") for text in as_bytes)]
    cells += ["%" + quoting.bytes_operand(text) for text in as_bytes]
    assert_travels_well(" ".join(cells))
    (tmp_path / "run.plan").write_bytes("\x1f".join(["\x1e", "texts", *cells, "\x1e", "end", ""]).encode())
    show = 'BEGIN { count = values(0, "texts", list); for (n = 1; n <= count; n++) printf "%s\\377", list[n] }'
    argv = [tool("env"), "LC_ALL=C", "vg_job=run", tool(awk), "-f"]
    opening = "".join(source(f"sh/core/{name}.awk") for name in ("strings", "notes", "plan"))
    read = output_of(tmp_path, argv, opening + show)
    assert [text.decode() for text in read.split(b"\xff")[:-1]] == texts * 3


@pytest.mark.parametrize("engine", ["python", *SHELLS])
def test_text_through_a_whole_verifier(tmp_path, texts, engine):
    tags = [f"x{text}x".replace(",", "") for text in texts]
    bench = Bench(tmp_path, engine, [{"id": f"c{n}", "type": "manual", "name": tag} for n, tag in enumerate(tags)])
    listed = json.loads(bench.run("--list", "-f", "json").stdout)["checks"]
    assert [check["name"] for check in listed] == tags


def test_python_literals(tmp_path, texts):
    strings, data = [*texts, "\0", "\ud800"], [text.encode() for text in texts]
    literals = [*map(quoting.python_literal, strings), *(quoting.python_bytes_literal(d, "abcdef") for d in data)]
    program, values = f"print(ascii([{', '.join(literals)}]))", [*strings, *data]
    assert output_of(tmp_path, [sys.executable, "-W", "error"], program).decode() == f"{values!a}\n"


def test_yaml_text(texts):
    """It is for labels, and shows what a comment would."""
    document = "".join(f"- {quoting.yaml_text(text)}: x\n" for text in texts)
    assert_travels_well(document)
    assert yaml.safe_load(document) == [{quoting.comment_text(text): "x"} for text in texts]


@pytest.mark.parametrize("style", [None, "'", '"', "|", ">"])
def test_settings_keep_their_values_when_indented(texts, style):
    typed = yaml.compose(yaml.safe_dump({"env": texts}, default_style=style, allow_unicode=style != '"'))
    indented = re.sub(r"(?m)^(?=.)", "    ", settings.as_yaml(typed))
    assert yaml.safe_load(f"job:\n{indented}\nlast: 1\n")["job"]["env"] == [n.value for n in typed.value[0][1].value]


@pytest.mark.parametrize("reader", ["sh", "python", "make", "bmake", "yaml"])
def test_a_comment_ends_with_its_line(tmp_path, texts, reader):
    statement = {"sh": "echo {0}", "python": "print({0})", "yaml": "- {0}"}.get(reader, "all:: ; @echo {0}")
    program = "".join(f"{statement.format(n)}\n# {quoting.comment_text(text)}\n" for n, text in enumerate(texts))
    assert_travels_well(program)
    if reader == "yaml":
        assert yaml.safe_load(program) == list(range(len(texts)))
    else:
        argv = [sys.executable] if reader == "python" else [tool(reader), *["-s", "-f"] * (reader != "sh")]
        assert list(map(int, output_of(tmp_path, argv, program).split())) == list(range(len(texts)))
