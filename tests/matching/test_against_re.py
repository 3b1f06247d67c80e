"""Every engine gives the verdicts and lines of Python's re, with its filters on and off."""

import random
from itertools import islice

import pytest

from matching.trials import Trial, could_run_away, random_trials
from support.engines import RUNTIMES, SCRIPTS, SHELLS, Bench
from support.seeds import seeds
from support.tools import tool

SHORTCUT_ROWS = r"(?m)^\s*with (\w*filter|ending|least|\w*proof|locator|near_end|in_one_line)\b.*\n"
CALLS_ITSELF_BSD = 'if [ "$1" = -V ]; then echo "grep (BSD grep, GNU compatible)"; else exec $real "$@"; fi'


def disagreements(folder, engine, trials, filters=True, grep=None):
    """`grep` is a script that takes its place. Trials with the same files share them, and so a pass of grep."""
    checks, files = [], {}
    homes = [[other.files for other in trials].index(trial.files) for trial in trials]
    for number, trial in enumerate(trials):
        files |= {f"{homes[number]}/{index:02}": data for index, data in enumerate(trial.files)}
        common = {"glob": f"{homes[number]}/*", "patterns": [trial.pattern], "raw": trial.raw}
        common["case_sensitive"] = trial.case_sensitive
        checks += [{"id": f"{kind}{number}", "type": f"pattern_{kind}", **common} for kind in ("absent", "present")]
    bench = Bench(folder, engine, checks, files)
    if not filters:
        bench.edit_script(SHORTCUT_ROWS, "")
    if grep:
        bench.replace_utility("grep", grep)
    run = bench.run(timeout=600)
    assert run.report, run.stderr
    wrong = []
    for number, trial in enumerate(trials):
        found, missing = run.places(f"absent{number}"), run.places(f"present{number}")
        for index, data in enumerate(trial.files):
            path, wanted = f"{homes[number]}/{index:02}", trial.lines(data)
            lines = [int(place.partition(":")[2]) for place in found if place.startswith(path)]
            if (len(found) < 100 and lines != wanted) or (path in missing) != (not wanted):
                wrong.append((*trial[:2], trial.raw, data[-80:], wanted, lines, path in missing))
    return wrong


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize(("engine", "filters"), [*((engine, True) for engine in SCRIPTS), ("dash-mawk", False)])
def test_random_patterns(tmp_path, engine, filters, seed):
    assert disagreements(tmp_path, engine, list(random_trials(f"{engine}{seed}", 50)), filters) == []


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize(("program", "applet"), [("toybox", "grep"), ("ugrep", "")])
def test_random_patterns_with_another_grep(tmp_path, program, applet, seed):
    trials = list(random_trials(f"{program}{seed}", 30))
    assert disagreements(tmp_path, "dash-mawk", trials, grep=f'exec {tool(program)} {applet} "$@"') == []


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize(("engine", "grep"), [("dash-mawk", None), ("busybox", None), ("bash-bwk", CALLS_ITSELF_BSD)])
def test_patterns_that_share_many_files(tmp_path, engine, grep, seed):
    """So many that two greps share them, or awk does the work of a slow one."""
    tame = (trial for trial in random_trials(f"many{engine}{seed}", 999, 10) if not could_run_away(trial.pattern))
    trials = list(islice(tame, 10))
    files = [data for trial in trials for data in trial.files]
    assert disagreements(tmp_path, engine, [trial._replace(files=files) for trial in trials], grep=grep) == []


ACROSS_BLOCKS = [
    r"needle\s*=\s*'é+'",
    r"(?<=é)needle\b",
    r"(needle).*\1",
    r"(?m)^\s*needle$",
    r"(?s)first.*?needle",
    r"(?m)[ \t]+$",
    r"\w+_k\b",
    r"(?m)^.{3000,}e$",
    r"e\n\nn",
    r"needle$",
]


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize("engine", SHELLS)
def test_matches_that_straddle_the_blocks_of_a_long_file(tmp_path, engine, seed):
    rng = random.Random(seed)
    words = ["needle", "NEEDLE = 'éé'", "é", "日本", "😀", "\r\n", "\r\n\r\n", "  ", "a_\u212a", "first", "\x1e", "\0"]
    texts = []
    for size in (3000, 6000, 6001, 12000, 24000, 262144):
        filler = "".join(rng.choices(["x", "yz.", "é.", "日."], k=size)).encode()
        middle = "".join(rng.choices(words, k=12)).encode()
        padding = (size - len(middle)) // 2 if size < 262144 else size - len(middle) // 2
        texts.append((filler[:padding] + b"." + middle + b"." + filler[: min(padding, 12000)]) + b"needle\r\n")
    assert disagreements(tmp_path, engine, [Trial(pattern, False, texts) for pattern in ACROSS_BLOCKS]) == []


# For each pattern, a text that holds it, and one that falls just short.
LAYOUT = {
    r"\n{9}": ("\n" * 9, "\n" * 8),
    r"(?m)^[^\n]{1200}": ("é" * 600 + "\0" + "x" * 599, "é" * 1199),
    r".{121}": ("\n" + "Y" * 121, "\n" + "Y" * 120),
    r"(?m).{300,}$": ("\n" + "y" * 300, "\n" + "y" * 299),
    " {200}": (" " * 200, " " * 199),
    r":\n\n\n\n+ *[<>]": (":\n\n\n\n\n  <", ":\n\n\n  <"),
    r"[\x00-\x07]": ("\0", "\x08"),
    r"\A(?:[^\n]*\n){30}": ("a\n" * 30, "a\n" * 29),
}


@pytest.mark.parametrize("engine", SCRIPTS)
def test_rules_of_layout_in_every_way_of_saving(tmp_path, engine):
    """In enough files for grep -z to be used."""
    texts = [text for pair in LAYOUT.values() for text in pair]
    files = [text.replace("\n", line_end).encode() for text in texts for line_end in ("\n", "\r\n", "\r")]
    files += [text.encode().replace(b"\n", b"\n\x80") for text in texts]
    files += [text.encode("utf-16") for text, _ in LAYOUT.values()]
    assert disagreements(tmp_path, engine, [Trial(pattern, False, files) for pattern in LAYOUT]) == []


@pytest.mark.parametrize("engine", RUNTIMES)
def test_a_rule_of_layout_across_the_parts_of_a_large_file(tmp_path, engine):
    before = [262144 - 4, 16 * 4096 - 4]  # where a read ends, and about where sixteen blocks do
    files = [(b"\xc3\xa9\n" * size)[:size] + b"x" + b"\n" * 9 + b"\xc3\xa9" * 99 for size in before]
    assert disagreements(tmp_path, engine, [Trial(r"x\n{9}", False, files), Trial(r"\n{9}", False, files)]) == []


def test_the_start_of_a_file_proves_nothing_about_its_end(tmp_path):
    patterns = [r"key$", r"key\Z", r"key\b", r"(?m)key$", r"key(?![\s\S]*!)", r"key(?=\s*$)", r"key(?>[\s\S]*!|)\s"]
    texts = [
        b"." * size + b"key" + end for size in range(1015, 1025) for end in (b"s!", b"\n  !", b"\r\n!", b"\xc3\xa9")
    ]
    assert disagreements(tmp_path, "python", [Trial(pattern, False, texts) for pattern in patterns]) == []
