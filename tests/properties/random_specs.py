"""A random project, with a spec and run flags to go with it."""

import random
import shlex

from properties.random_input import NAMES, plant_tree, random_bytes, random_glob, random_words
from support.random_patterns import random_pattern, random_text
from support.tools import git, write_files

SECRET = "hidden todo value"
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 1\n"
TAGS = ["ci", "slow", "añejo", "1", "1.0", "a b", "日本"]
PATTERNS = ["todo", r"key\s*=", "(?m)^a", "é", r"\bb\b", "(?m)end$", "'|\"", "%41", r"\\"]
RAW_PATTERNS = ["todo", r"\r", r"[^\x00-\x7f]", r"\A\xef\xbb\xbf", r"\x00"]
PATH_PATTERNS = [r"\s", "[A-Z]", "^[^/]*$", r"[^\x00-\x7f]", r"\.\w+$"]
COMPANIONS = ["{name}", "{dir}/{stem}", "{dir}/x", "{stem}/{name}", "{dir}/../{name}", "{stem}/", "module/{name}"]
LINES = [
    "TODO",
    "key",
    "= 1",
    "a b",
    "É",
    "the end",
    "it's",
    "%41",
    "\\",
    "",
    " TODO\t",
    "todo " * 50,
    "\0",
    f"key={SECRET}",
]
TEST_OUTPUTS = ["3 passed in 0.1s", "1 failed, 2 passed in 0.1s", "no tests ran in 0.01s"]
TEST_CASES = ['<testcase name="{}"/>'] * 5 + [
    f'<testcase name="{{}}"><{tag}/></testcase>' for tag in ("skipped", "failure")
]
TYPES = ["command"] * 2 + ["pattern_present", "pattern_absent"] * 2 + ["files_exist", "files_absent", "manual"]


class Scenario:
    def __init__(self, seed, project):
        self.rng = rng = random.Random(seed)
        self.project = project
        self.patterns = [*PATTERNS, random_pattern(rng), random_pattern(rng)]
        self.names = [*rng.sample(NAMES, 12), rng.choice(["Makefile", "acceptance.yaml", "x", "y", "z", ".verifygen"])]
        self.paths = plant_tree(rng, project, self.content, self.names, 30)
        self.checks = []
        for number in range(rng.randint(4, 12)):
            self.checks.append(self.check(number))
        rng.shuffle(self.checks)
        self.top_level = self.some(0.4, name=random_words(rng), exclude=self.globs(), shared=self.globs(), timeout=99.5)
        self.top_level |= self.some(0.35, files="git", skip_binary=True, show_lines=True, mask=["HIDDEN"])
        self.top_level |= self.some(0.6, baseline=rng.choice(["verify.baseline", "held back/known"]))
        self.scope_flags = rng.choice([[], [], ["--changed", "HEAD"], ["--staged"]])
        self.is_in_git = bool(self.scope_flags) or rng.random() < 0.6
        self.flags = self.run_flags()
        self.columns = rng.choice([80, 80, 80, 1, 50, 61, 200])

    def some(self, chance, **fields):
        return {key: value for key, value in fields.items() if self.rng.random() < chance}

    def few(self, items):
        return self.rng.choices(items, k=self.rng.randint(1, 2))

    def content(self):
        rng = self.rng
        if rng.random() < 0.04:
            return POINTER.encode()
        lines = [*rng.choices(LINES, k=rng.randint(0, 6)), random_text(rng, rng.choice(self.patterns))]
        text = rng.choice(["", "", "\ufeff"]) + rng.choice(["\n", "\n", "\r\n", "\r"]).join(lines)
        # Between two ASCII characters, verify.sh may let a stray byte hide a match.
        return text.encode() + rng.choice([b"", b"\n", b"\xff", b"\xc3"])

    def globs(self):
        rng = self.rng
        one, other = random_glob(rng, self.paths), random_glob(rng, self.paths)
        return self.few([one, other, "**/*", "*/*", f"{{{one},{other}}}"])

    def check(self, number):
        rng = self.rng
        check_type = rng.choice(TYPES)
        ids = [check["id"] for check in self.checks]
        check = {"id": rng.choice([f"c{number}", f"{number}", f"{number}.0", f"é{number} 日"]), "type": check_type}
        check |= self.some(0.7, name=random_words(rng, 14), tags=self.few(TAGS))
        check |= self.some(0.25, required=False, description=random_words(rng), timeout=100, when=self.globs())
        check |= self.some(0.12, requires=self.few(["cat", "$PATH", "$UNSET_HERE", "no-such-program"]))
        check |= self.some(0.25, needs=self.few(ids)) if ids else {}
        if ids and "needs" not in check and rng.random() < 0.1:
            check["id"] = ids[-1]
        if check_type == "command":
            return check | self.command(number)
        if check_type != "manual":
            check |= self.some(0.2, files=rng.choice(["git", "all"]))
        if check_type.startswith("files"):
            literal = self.few([*(path for path in self.paths if path.isprintable() and path.strip()), "nothing", "a/"])
            plain = [{"paths": literal}, {"glob": self.globs()}, {"paths": literal, "glob": "*/?"}]
            fields = rng.choice(plain) if rng.random() < 0.4 else self.file_rule(check_type)
            if fields.keys() == {"paths"}:
                check.pop("files", None)
            return check | fields
        return check if check_type == "manual" else check | self.pattern_fields(check_type)

    def command(self, number):
        rng = self.rng
        out = rng.choice([random_bytes(rng), rng.choice(TEST_OUTPUTS).encode() + b"\n"])
        cases = "".join(rng.choice(TEST_CASES).format(name) for name in rng.sample("abcd", 3))
        prepared = {"out": out, "err": random_bytes(rng), "xml": f"<testsuite>{cases}</testsuite>"}
        write_files(self.project.parent, {f"{number}.{ending}": content for ending, content in prepared.items()})
        stem = shlex.quote(f"{self.project.parent}/{number}")
        command = f"cat {stem}.out; " + rng.choice(["", f"cat {stem}.err >&2\n", 'echo "$HIDDEN $GIVEN"; pwd; '])
        counting = self.some(0.2, min_tests=rng.randint(1, 4), results=f"../{number}.results", may_skip=["a"])
        command += f"cat {stem}.xml >{stem}.results; " * ("results" in counting)
        command += rng.choice(["true", "true", "exit 3", "pytest() { :; }; pytest", "kill -9 $$"])
        fields = self.some(0.25, output_present=self.few(PATTERNS), output_absent=self.few(PATTERNS), kind="test")
        fields |= self.some(0.2, cwd=rng.choice(["..", "nowhere"]), env={"GIVEN": random_words(rng)})
        if rng.random() < 0.4:
            command = f"printf '<%s>' {{files}} | tail -c 300; {command}".replace("kill -9 $$", "exit 9")
            fields |= {"glob": self.globs()} | self.some(0.3, exclude=self.globs(), allow_empty=True, skip_binary=True)
            fields |= self.some(0.2, files=rng.choice(["git", "all"]))
        return {"command": command, **fields, **counting}

    def file_rule(self, check_type):
        if check_type == "files_exist":
            fields = self.some(0.3, exclude=self.globs(), allow_empty=True)
            return {"for_each": self.globs(), "paths": self.few(COMPANIONS), **fields}
        by_size = {"larger_than": self.rng.choice([0, 20, 140, "0.3 kB"])}
        by_path = {"path_patterns": self.few([*self.patterns, *PATH_PATTERNS]), **self.some(0.3, case_sensitive=True)}
        return {"glob": self.globs(), **self.rng.choice([by_size, by_path, by_size | by_path])}

    def pattern_fields(self, check_type):
        own = {"match": "any"} if check_type == "pattern_present" else {"allow": self.few(self.patterns)}
        own |= {"show_lines": self.rng.random() < 0.5} if check_type == "pattern_absent" else {}
        fields = self.some(0.3, exclude=self.globs(), allow_empty=True, case_sensitive=True, **own)
        fields |= self.some(0.15, skip_binary=self.rng.random() < 0.5, raw=True)
        return {
            "glob": self.globs(),
            "patterns": self.with_hints(self.few(RAW_PATTERNS if "raw" in fields else self.patterns)),
            **fields,
        }

    def with_hints(self, patterns):
        return [self.rng.choice([each, {"pattern": each, "hint": random_words(self.rng)}]) for each in patterns]

    def run_flags(self):
        rng = self.rng
        parts = rng.randint(1, 3)
        choices = [
            ["--tags", ", ".join(self.few([tag for check in self.checks for tag in check.get("tags", [])] or TAGS))],
            ["--skip-tags", rng.choice(TAGS)],
            [f"--only={check['id']}" for check in rng.sample(self.checks, 3)],
            [f"--confirm={check['id']}" for check in self.checks if check["type"] == "manual"],
            ["--shard", f"{rng.randint(1, parts)}/{parts}"],
            ["--gate"],
            # Together, they would let a race decide what is skipped.
            rng.choice([["--fail-fast"], ["-j", "3"]]),
        ]
        flags = [word for words in choices if rng.random() < 0.2 for word in words]
        updates = "baseline" in self.top_level and rng.random() < 0.4
        return flags + self.scope_flags + ["--update-baseline"] * updates

    def live_on(self):
        """What happens between the first run, which writes the baseline, and the one that is compared."""
        rng = self.rng
        if self.is_in_git:
            self.commit()
        self.edit()
        if self.is_in_git and (self.scope_flags == ["--staged"] or rng.random() < 0.3):
            git(self.project, "add", "--sparse", ".")
            self.edit()

    def commit(self):
        rng = self.rng
        for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "base", "--allow-empty"]):
            git(self.project, *step)
        write_files(self.project, {".git/info/exclude": "\n".join(rng.sample(["a*", "*.py", "?", "src/", "/b"], 2))})
        tracked = [path for path in self.plain_files() if rng.random() < 0.06]
        for path in tracked:  # as a sparse checkout leaves them
            git(self.project, "update-index", "--skip-worktree", "--", path)
            (self.project / path).unlink()
        if rng.random() < 0.15:  # a submodule that is not checked out
            git(self.project, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},module")
            (self.project / "module").mkdir()

    def plain_files(self):
        return [
            path for path in self.paths if (self.project / path).is_file() and not (self.project / path).is_symlink()
        ]

    def edit(self):
        rng = self.rng
        for file in (self.project / path for path in self.plain_files() if rng.random() < 0.25):
            if rng.random() < 0.2:
                file.rename(file.with_name("moved"))
            else:
                file.write_bytes(rng.choice([self.content(), self.content() + b"\n" + file.read_bytes() * 2]))
        plant_tree(rng, self.project, self.content, self.names, 5)
