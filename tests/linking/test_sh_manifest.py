"""The manifest is complete: whatever is left out, the rest of the sh runtime stands on its own."""

import re
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
import yaml

from support.engines import Bench
from support.tools import call, tool, write_files
from verifygen.plan.features import ALL_FEATURES, VERDICT_NAMES
from verifygen.summaries.table import all_rules
from verifygen.targets.base import shell_source
from verifygen.targets.sh import summaries
from verifygen.targets.sh.comments import without_comments
from verifygen.targets.sh.functions import pieces_of
from verifygen.targets.sh.linker import file_name, link, source_parts
from verifygen.targets.sh.manifest import manifest

WHOLE = link(ALL_FEATURES, summaries.tables(all_rules()), keeps_comments=True)
PARTS = WHOLE.shell_parts | WHOLE.carried_files

SEARCHES = {"pattern_present", "pattern_absent"}
FILE_RULES = {"for_each", "path_patterns", "larger_than"}
# A feature comes with those that it implies, as `results` does with `commands`.
IMPLIED = {
    "commands": {"output_assertions", "summaries", "tests", "results", "may_skip"},
    "summaries": {"tests", "results"},
    "tests": {"results"},
    "file_checks": {"path_checks", "pattern_checks", "larger_than", *VERDICT_NAMES},
    "path_checks": {"files_exist", "files_absent", *FILE_RULES},
    "pattern_checks": SEARCHES,
    "globs": {"pattern_checks", "files_git", *SEARCHES, *FILE_RULES},
    "regexes": {"output_assertions", "may_skip", "pattern_checks", "path_patterns", "regex_registers", *SEARCHES},
}
ONLY = {name: {name} | {base for base in IMPLIED if name in IMPLIED[base]} for name in sorted(ALL_FEATURES)}
WITHOUT = {f"no {name}": ALL_FEATURES - {name} - IMPLIED.get(name, set()) for name in sorted(ALL_FEATURES)}
COMBINATIONS = {"nothing": set(), "everything": ALL_FEATURES, **ONLY, **WITHOUT}


@cache
def linked_programs():
    """Each distinct program of every combination, as the name and text of each part."""
    programs = {}
    for label, features in COMBINATIONS.items():
        runtime = link(features, summaries.tables(all_rules()))
        texts = {file_name(path): text for path, text in runtime.carried_files.items()}
        for name, parts in runtime.programs.items():
            programs.setdefault(tuple((part, texts[f"{part}.awk"]) for part in parts), (name, label))
    return programs


@cache
def awk_globals(text):
    """Those that the text names, and those that it gives a value."""
    code = re.sub(r'"(\\.|[^"\\\n])*"', '""', without_comments("a.awk", text))
    named, set_here = set(), set()
    for block in re.split(r"(?m)^(?=function |BEGIN)", code):
        heading = re.match(r"function \w+\((.*?)\)", block, re.DOTALL)
        own = set(re.findall(r"\w+", heading[1])) if heading else set()
        named |= set(re.findall(r"\b[A-Za-z_]\w*\b(?!\()", block)) - own
        assigned = r"\b(\w+)(?=(?:\[(?:[^][]|\[[^]]*\])*\])? *(?:=(?!=)|[-+]=|\+\+|--))|(?:\+\+|--)(\w+)"
        found = re.findall(rf"{assigned}|split\([^,\n]+, (\w+)[,)]", block)
        set_here |= {name for names in found for name in names} - own
    return named, set_here


def test_the_manifest_names_real_parts_and_features():
    named = {part for program in manifest().programs.values() for part in program.parts}
    functions = {f"{piece.name}()" for text in PARTS.values() for piece in pieces_of(text)}
    assert named | set(manifest().features_needing) <= {*map(file_name, PARTS), *functions}
    features = {program.feature for program in manifest().programs.values()} - {None}
    assert features.union(*manifest().features_needing.values()) <= ALL_FEATURES


def test_every_source_file_is_in_the_whole_runtime():
    assert [path for path in source_parts() if path not in PARTS] == []


def test_with_every_feature_the_linker_drops_no_function():
    """Such a function is dead, or is called by a name that was put together, which the linker cannot follow."""

    def functions(runtime):
        parts = runtime.shell_parts | runtime.carried_files
        return {(path, piece.name) for path, text in parts.items() for piece in pieces_of(text) if piece.name}

    assert functions(WHOLE) - functions(link(ALL_FEATURES, summaries.tables(all_rules()))) == set()


def test_each_function_is_cut_out_whole():
    pieces = (piece for path, text in PARTS.items() for piece in pieces_of(without_comments(path, text)))
    assert [name for name, text in pieces if name and not text.rstrip().endswith(("}", ")"))] == []


def test_every_program_is_started_and_every_one_that_is_started_exists():
    code = "\n".join(without_comments(path, text) for path, text in WHOLE.shell_parts.items())
    started = re.findall(r"\bvg_(?:awk|awk_with_messages|decide|stream_awk) (\w+)", code)
    assert {*started, *VERDICT_NAMES} == set(WHOLE.programs)


def test_every_linked_program_compiles(tmp_path):
    """mawk refuses a program that names a function which it lacks."""
    for parts, which in linked_programs().items():
        write_files(tmp_path, {"program.awk": "\n".join(dict(parts).values())})
        done = call([tool("mawk"), "-W", "dump", "-f", tmp_path / "program.awk"])
        assert (done.returncode, done.stderr) == (0, ""), which


def globals_of_program(parts):
    named, set_here = zip(*map(awk_globals, parts), strict=True)
    return set().union(*named), set().union(*set_here)


def test_no_program_reads_a_variable_that_only_an_absent_part_sets():
    """Only a part with a BEGIN block counts: any other sets nothing unless a stub is called."""
    texts = {file_name(path): text for path, text in WHOLE.carried_files.items()}
    faults = {}
    for parts, (name, label) in linked_programs().items():
        absent = [part for part in WHOLE.programs[name] if "BEGIN" not in dict(parts).get(part, "")]
        set_there = (awk_globals(texts[f"{part}.awk"])[1] for part in absent if "BEGIN" in texts[f"{part}.awk"])
        named, set_here = globals_of_program(dict(parts).values())
        faults.update(dict.fromkeys(named & set().union(*set_there) - set_here, (name, label)))
    assert faults == {}


@pytest.mark.parametrize("label", COMBINATIONS)
def test_no_shell_part_reads_a_variable_that_only_an_absent_part_sets(label):
    def assigned(code):
        return set(re.findall(r"(?i)\b(vg_\w+)=", code))

    code = "\n".join(link(COMBINATIONS[label], summaries.tables(all_rules())).shell_parts.values())
    read = set(re.findall(r"(?i)\$\{?(vg_\w+)", code))
    assert read & assigned("\n".join(WHOLE.shell_parts.values())) - assigned(code) == set()


def test_no_function_or_carried_file_stands_twice():
    tools = [text for path, text in WHOLE.carried_files.items() if path.endswith(".sh")]
    functions = [re.findall(r"(?m)^(\w+)\(\)", "\n".join(texts)) for texts in (WHOLE.shell_parts.values(), tools)]
    for names in (*functions, map(file_name, PARTS)):
        assert [name for name, count in Counter(names).items() if count > 1] == []


def test_carried_files_are_ascii():
    """dash 0.5.11 can drop other bytes from a here-document."""
    assert [name for name, text in WHOLE.carried_files.items() if not text.isascii()] == []


def test_the_guide_lists_the_scratch_files_and_names_real_parts():
    guide = shell_source("sh/guide.txt")
    used = set(re.findall(r'(?:\bjob "\.|_job\.|\bscratch "/|_scratch/)([a-z][a-z0-9_-]*)', "\n".join(PARTS.values())))
    unpacked = {Path(name).stem for name in PARTS} | {"tools", "verifygen-"}  # The last is only a random token.
    table = guide.partition("The scratch files")[2]
    assert used - unpacked - set(re.findall(r"[\w-]+", table)) == set()
    named = re.findall(r"(?:\w+/|   )([\w.]+\.(?:awk|sh))\b", guide)
    assert {name for name in named if not name.startswith("TASK.")} <= set(map(file_name, PARTS))


def test_the_size_follows_the_spec(tmp_path, pytestconfig):
    commands = [{"id": "a", "command": "./build.sh"}, {"id": "b", "command": "./smoke.sh"}]
    assert Bench(tmp_path / "a", "dash-mawk", commands).script.stat().st_size <= 150_000
    sample = yaml.safe_load((pytestconfig.rootpath / "output-samples/users-api/acceptance.yaml").read_text())
    assert Bench(tmp_path / "b", "dash-mawk", sample["checks"]).script.stat().st_size <= 310_000
