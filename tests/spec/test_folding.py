"""Commands of which the shell would run less than was typed."""

import pytest
import yaml


def spec(style, *lines):
    return f"checks:\n  - command: {style}\n" + "".join(f"      {line}\n" for line in lines)


@pytest.mark.parametrize(
    "text",
    [
        spec(">", "# run the checks", "false"),
        spec(">-", "true &&  # first", "# and then", "false"),
        spec(">", "# note", "false").replace("\n", "\r\n"),
        spec(">", "bash -c '", "# note", "false", "'"),
        spec("", "'true # note", "false", "'"),
        spec("", '"true # note', "false", '"'),
    ],
)
def test_a_line_folded_into_a_comment_is_an_error(errors, text):
    (found,) = errors(text)
    assert found.source.text[slice(*found.span)] == "false"


@pytest.mark.parametrize(
    "text",
    [
        spec("|", "# note", "false"),
        spec(">", "# note", "# more", "", "false"),
        spec(">", "pytest", "-q  # quietly"),
        spec(">", "grep '#a'", "file"),
        spec(">", "echo ${#name} a#b", "c"),
        spec(">", "export A=1", "B=2 && ./run"),
        spec("make test  # the quick ones"),
        spec("make test # && make lint"),
    ],
)
def test_what_runs_as_typed_is_left_alone(load, text):
    assert load(text).warnings == ()


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        (spec(">", "set -euo pipefail", "false"), "folded-command"),
        (spec(">", "cd web", "./run"), "folded-command"),
        (spec("", "echo 'checking'", "test -f a"), "folded-command"),
        (spec("echo build #12 && false"), "cut-by-comment"),
        (spec("'echo build #12 && false'"), "cut-by-comment"),
        (spec("|", "echo see #main | grep -q x"), "cut-by-comment"),
    ],
)
def test_every_command_warns(load, text, rule):
    assert [found.rule for found in load(text).warnings] == [rule]


def test_a_long_comment_that_a_yaml_library_wrapped_still_loads(load):
    command = "make test # " + "a long note " * 12
    assert load(yaml.dump({"checks": [{"command": command}]})).checks[0].command == command
