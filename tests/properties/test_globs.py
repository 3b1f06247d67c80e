"""Random globs on random trees, against the pathlib of a real Python 3.13."""

import json
import os
import random

import pytest

from properties.random_input import NAMES, plant_tree, random_glob
from support.engines import SCRIPTS, Bench
from support.seeds import seeds
from support.tools import call, tool
from verifygen.runtime.text import shown

GLOBS_PER_SEED = 25

ORACLE = """
import json, pathlib, sys
files = lambda glob: sorted({str(path) for path in pathlib.Path().glob(glob) if path.is_file()})
print(json.dumps([files(glob) for glob in json.load(sys.stdin)]))
"""


@pytest.mark.parametrize("seed", seeds(1))
def test_globs_match_what_pathlib_does(tmp_path, seed):
    rng = random.Random(seed)
    project = Bench(tmp_path, "verify").project
    paths = plant_tree(rng, project, lambda: "", rng.sample(NAMES, 14), 45)
    globs = [random_glob(rng, paths) for _ in range(GLOBS_PER_SEED)]
    oracle = [tool("python3.13"), "-I", "-X", "utf8", "-c", ORACLE]
    matches = json.loads(call(oracle, cwd=project, input=json.dumps(globs), check=True).stdout)
    assert any(matches)
    # Every file lacks the pattern, so the findings are the files.
    checks = [
        {"id": f"g{number}", "type": "pattern_present", "glob": glob, "patterns": ["x"]}
        for number, glob in enumerate(globs)
    ]

    for engine in SCRIPTS:
        results = Bench(tmp_path, engine, checks).run().report["results"]
        for glob, files, result in zip(globs, matches, results, strict=True):
            expected = [shown(path) for path in sorted(map(os.fsencode, files))]
            assert [finding["path"] for finding in result["findings"]] == expected[:100], (engine, glob)
            assert result["findings_total"] == len(expected), (engine, glob)


@pytest.mark.parametrize("engine", SCRIPTS)
def test_a_byte_that_is_not_utf_8_is_one_character(tmp_path, engine):
    checks = [{"id": glob, "type": "files_absent", "glob": glob} for glob in ("?", "??", "[!é]")]
    run = Bench(tmp_path, engine, checks, dict.fromkeys(["\udc80", "é", "é\udca9"], "")).run()
    assert [run.places(check["id"]) for check in checks] == [["\ufffd", "é"], ["é\ufffd"], ["\ufffd"]]
