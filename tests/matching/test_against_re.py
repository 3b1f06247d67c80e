"""Every engine gives the verdicts and lines of Python's re, with its filters on and off."""

import random
import re

import pytest

from support.engines import SCRIPTS, SHELLS, Bench
from support.random_patterns import lines_found, random_pattern, random_text
from support.seeds import seeds

SHORTCUT_ROWS = rb"(?m)^\s*with (filter|ending|\w*proof|locator|near_end|in_one_line)\b.*\n"


def disagreements(folder, engine, trials, filters=True):
    """`trials` holds (pattern, case_sensitive, texts as bytes)."""
    checks, files = [], {}
    for number, (pattern, case_sensitive, texts) in enumerate(trials):
        files |= {f"{number}/{index:02}": text for index, text in enumerate(texts)}
        common = {"glob": f"{number}/*", "patterns": [pattern], "case_sensitive": case_sensitive}
        checks += [{"id": f"{kind}{number}", "type": f"pattern_{kind}", **common} for kind in ("absent", "present")]
    bench = Bench(folder, engine, checks, files)
    if not filters:
        script, removed = re.subn(SHORTCUT_ROWS, b"", bench.script.read_bytes())
        assert removed
        bench.script.write_bytes(script)
    run = bench.run(timeout=600)
    assert run.report, run.stderr
    wrong = []
    for number, (pattern, case_sensitive, texts) in enumerate(trials):
        found, missing = run.places(f"absent{number}"), run.places(f"present{number}")
        for index, text in enumerate(texts):
            path = f"{number}/{index:02}"
            wanted = lines_found(pattern, text, 0 if case_sensitive else re.IGNORECASE)
            lines = [int(place.partition(":")[2]) for place in found if place.startswith(path)]
            if (len(found) < 100 and lines != wanted) or (path in missing) != (not wanted):
                wrong.append((pattern, case_sensitive, text[-80:], wanted, lines, path in missing))
    return wrong


def random_trials(seed, count):
    rng = random.Random(seed)
    while count:
        pattern, case_sensitive = random_pattern(rng), rng.random() < 0.3
        texts = [random_text(rng, pattern).encode() for _ in range(12)]
        try:
            for text in texts:
                lines_found(pattern, text, 0 if case_sensitive else re.IGNORECASE)
        except SystemError:  # Some Pythons lose track of a group inside a possessive repeat.
            continue
        count -= 1
        yield pattern, case_sensitive, texts


@pytest.mark.parametrize("seed", seeds())
@pytest.mark.parametrize(("engine", "filters"), [*((engine, True) for engine in SCRIPTS), ("dash-mawk", False)])
def test_random_patterns(tmp_path, engine, filters, seed):
    assert disagreements(tmp_path, engine, list(random_trials(f"{engine}{seed}", 60)), filters) == []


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
    assert disagreements(tmp_path, engine, [(pattern, False, texts) for pattern in ACROSS_BLOCKS]) == []


def test_the_start_of_a_file_proves_nothing_about_its_end(tmp_path):
    patterns = [r"key$", r"key\Z", r"key\b", r"(?m)key$", r"key(?![\s\S]*!)", r"key(?=\s*$)", r"key(?>[\s\S]*!|)\s"]
    texts = [
        b"." * size + b"key" + end for size in range(1015, 1025) for end in (b"s!", b"\n  !", b"\r\n!", b"\xc3\xa9")
    ]
    assert disagreements(tmp_path, "python", [(pattern, False, texts) for pattern in patterns]) == []
