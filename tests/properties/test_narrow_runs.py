"""--changed and --staged catch whatever a change breaks, and fail nothing that a whole run passes."""

import random
import shutil

import pytest

from files.repositories import commit, new_repository
from support.engines import Bench
from support.seeds import seeds
from support.tools import git, write_files

ROUNDS = 4
FOLDERS = ["", "src/", "src/deep/", "lib/", "dist/"]
FILES = [folder + name for folder in FOLDERS for name in ("a.py", "b.txt", "gen.py")]
LINKS = {"link.py": "lib/a.py", "src/up.py": "../link.py", "via": "src/deep", "lib/far": "../via"}
GOOD, BAD = "MIT\n", ["FIXME MIT\n", "plain\n", "\0MIT"]

GLOBS = ["**/*.py", "src/**", "src/*.py", "lib/*.txt", "link.py", "src/up.py", "via/*.py", "lib/far/*", "dist/*.py"]
RULES = [
    {"type": "pattern_absent", "patterns": ["FIXME"]},
    {"type": "pattern_absent", "patterns": ["FIXME"], "skip_binary": True},
    {"type": "pattern_present", "patterns": ["MIT"]},
    {"type": "pattern_present", "patterns": ["MIT"], "match": "any"},
    {"type": "files_exist"},
    {"type": "files_absent", "larger_than": len(GOOD)},
]


def random_checks(rng):
    checks = [{**rng.choice(RULES), "glob": glob, "files": rng.choice(["all", "git"])} for glob in GLOBS * 2]
    checks += [{"type": "files_exist", "paths": [path]} for path in ("link.py", "via/a.py", "src/deep")]
    checks += [{"type": "files_absent", "paths": ["via/new.key"]}, {"type": "files_absent", "glob": "**/*.key"}]
    checks += [{"type": "files_absent", "glob": "**/*", "path_patterns": ["^moved"]}]
    checks += [{"type": "files_exist", "for_each": glob, "paths": ["{dir}/b.txt", "via/{name}"]} for glob in GLOBS[2:4]]
    for number, check in enumerate(checks):
        check["id"] = f"c{number}"
        if check.get("glob", "").startswith("**"):
            check["exclude"] = ["dist"]  # `**` does not bring an ignored folder into a narrow run.
        if rng.random() < 0.3 and "dist" not in check.get("glob", "") and check["type"] != "files_exist":
            check["when"] = ["docs/**"]
    return checks


def change_at_random(rng, project):
    tracked = [path for path in git(project, "ls-files").split() if path in FILES and (project / path).is_file()]
    path, link, folder = rng.choice(tracked), rng.choice(list(LINKS)), project / rng.choice(FOLDERS[1:4])
    match rng.randrange(9):
        case 0:
            (project / path).unlink()
        case 1 if folder.exists():
            shutil.rmtree(folder)
        case 2 if folder.exists():
            folder.rename(project / f"moved-{rng.random()}")
        case 3 if (project / link).is_symlink():
            (project / link).unlink()
            (project / link).symlink_to(rng.choice(["nowhere", "lib", "b.txt"]))
        case 4:
            git(project, "update-index", rng.choice(["--assume-unchanged", "--skip-worktree"]), path)
            write_files(project, {path: rng.choice(BAD)})
        case 5:
            write_files(project, {"hidden/a.py": BAD[0], ".gitignore": "dist/\nhidden/\n"})
        case 6:
            write_files(project, {rng.choice(["src/deep/new.key", "dist/a.py"]): BAD[0]})
        case _:
            write_files(project, {path: rng.choice(BAD)})


def failing(run):
    return {check for check, status in run.statuses.items() if status in ("fail", "blocked")}


@pytest.mark.parametrize("seed", seeds())
def test_a_narrow_run_fails_the_checks_that_the_change_broke(tmp_path, seed):
    rng = random.Random(seed)
    checks = random_checks(rng)
    python, sh = (Bench(tmp_path / engine, engine, checks) for engine in ("python", "dash-mawk"))
    broken_in_all = 0
    for number in range(ROUNDS):
        project = python.project = sh.project = tmp_path / f"project-{number}"
        new_repository(project, {**dict.fromkeys(FILES, GOOD), ".gitignore": "dist/\n"})
        commit(write_files(project, {link: {"link": target} for link, target in LINKS.items()}))
        failed_before = failing(python.run())
        write_files(project, {"notes": ""})  # With no change at all, the whole project would be checked.
        for _ in range(rng.randint(1, 2)):
            change_at_random(rng, project)
        for flags in (["--changed", "HEAD"], ["--staged"]):
            if flags == ["--staged"]:
                git(project, "read-tree", "HEAD")  # which forgets what git was told to overlook
                git(project, "add", "--all", "--force")
            broken = failing(python.run()) - failed_before
            narrow = [bench.run(*flags) for bench in (python, sh)]
            assert narrow[0].statuses == narrow[1].statuses, (number, flags)
            assert failing(narrow[0]) - failed_before == broken, (number, flags, git(project, "status", "--short"))
            broken_in_all += len(broken)
    assert broken_in_all
