"""Which lines of a command's output a report shows."""

import pytest

from support.engines import SCRIPTS, Bench


def numbered(first, last, end="\n"):
    return "".join(f"line {number}{end}" for number in range(first, last + 1))


# Name -> standard output, standard error, and the excerpt.
CASES = {
    "nothing": ("", "", ""),
    "only stderr": ("", "oh", "oh\n"),
    "both": ("out", "err\n", "out\n--- stderr ---\nerr\n"),
    "blank lines": ("\n\na\n\n", "", "\n\na\n\n"),
    "line ends": ("a\r\nb\rc\n", "", "a\nb\nc\n"),
    "numbers": ("007\n1e3\n0\n", "", "007\n1e3\n0\n"),
    "colour and controls": ("\033[1;31mred\033[0m\a\0\n", "", "red\ufffd\ufffd\n"),
    "200 lines": (numbered(1, 200), "", numbered(1, 200)),
    "201 lines": (numbered(1, 201), "", f"{numbered(1, 50)}[... 1 line left out ...]\n{numbered(52, 201)}"),
    "stderr starts in the gap": (
        numbered(1, 60),
        numbered(61, 300),
        f"{numbered(1, 50)}[... 100 lines left out ...]\n--- stderr ---\n{numbered(151, 300)}",
    ),
    "megabytes": (
        numbered(1, 200_000, "\r\n"),
        "",
        f"{numbered(1, 50)}[... 199800 lines left out ...]\n{numbered(199_851, 200_000)}",
    ),
    "wide lines": (f"{'x' * 1000}\n{'x' * 999}éx\n", "", f"{'x' * 1000}\n{'x' * 999} [...]\n"),
    "a line of megabytes": (f"first\n{'x' * 2_500_000}", "", f"first\n{'x' * 1000} [...]\n"),
}


@pytest.mark.parametrize("engine", SCRIPTS)
def test_excerpts(tmp_path, engine):
    files = {f"{name}.{stream}": text for name, case in CASES.items() for stream, text in enumerate(case[:2], 1)}
    checks = [{"id": name, "command": f"cat '{name}.1'; cat '{name}.2' >&2"} for name in CASES]
    run = Bench(tmp_path, engine, checks, files).run()
    for name, (_, _, excerpt) in CASES.items():
        assert run.result(name)["excerpt"] == excerpt, name
