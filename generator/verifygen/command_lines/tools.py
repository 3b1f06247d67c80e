"""The programs that verifygen knows, by name or by name and subcommand. Lists of options are split at spaces."""

from __future__ import annotations

from typing import Literal, NamedTuple


class Tool(NamedTuple):
    kind: str = "custom"
    # A wrapper (env) runs its arguments. The project names the tasks (make a b) and the one script (npm run a).
    runs: Literal["itself", "shell", "wrapper", "tasks", "scripts"] = "itself"
    valued: str = ""  # options that take one value
    idle: str = ""  # options with which it only lists or describes its work, such as --collect-only
    only_with: str = ""  # it has this kind only with one of these options, such as --check
    # For a test runner that takes files, or for Go packages:
    language: str = ""
    flags: str = ""  # options that take no value
    is_greedy: bool = False  # an option that is not listed may take all the words after it, even after a =


def _all(names: str, tool: Tool) -> dict[str, Tool]:
    return dict.fromkeys(names.split(", "), tool)


def _wrapper(valued: str = "") -> Tool:
    return Tool(runs="wrapper", valued=valued)


_PYTEST = Tool(
    "test",
    idle="-V --collect-only --collectonly --co --fixtures --markers --setup-plan --setup-only",
    language="Python",
    flags="-q -v -x -s -l --quiet --verbose --exitfirst --showlocals --strict-markers --strict-config --full-trace "
    "--disable-warnings --cache-clear --ff --failed-first --nf --new-first --cov-append --cov-branch --runxfail",
)
_JEST = Tool(
    "test",
    valued="-c --config -w --maxWorkers --env --testEnvironment --testTimeout -t --testNamePattern --rootDir "
    "--coverageDirectory --coverageProvider --outputFile --watchAll --coverage --verbose --silent --colors --bail",
    idle="--listTests --showConfig --clearCache --init",
    language="JavaScript",
    flags="-i --runInBand --ci --coverage --verbose --silent --colors --passWithNoTests --detectOpenHandles "
    "--forceExit --logHeapUsage --runTestsByPath --json --noStackTrace --errorOnDeprecated",
    is_greedy=True,
)
_MOCHA = Tool(
    "test",
    language="JavaScript",
    flags="-b --bail --exit --recursive -p --parallel --check-leaks -c --color --colors --forbid-only "
    "--forbid-pending --full-trace --inline-diffs --fail-zero",
)
_JAVASCRIPT = Tool("test", language="JavaScript", flags="--verbose --serial --fail-fast")
_GO_IDLE = "-list -c -n"
_GO_TEST = Tool("test", language="Go", flags="-v -race -short -cover -json -failfast -trimpath")
_RUFF_IDLE = "--show-files --show-settings"
_CHECK = "--check --check-only"
_DOCKER_EXEC = "-e --env -u --user -w --workdir"
_DOCKER_RUN = f"{_DOCKER_EXEC} -v --volume"

TOOLS = {
    "pytest": _PYTEST,
    "py.test": _PYTEST._replace(idle=""),
    "unittest": Tool("test", language="Python", flags="-v -q -f -b -c --verbose --quiet --failfast --buffer --locals"),
    "tox": Tool("test", idle="-l -a --listenvs --notest list config", language="Python"),
    "nox": Tool("test", idle="-l --list", language="Python"),
    "hatch test": Tool("test", language="Python"),
    "jest": _JEST,
    "react-scripts test": _JEST._replace(idle=""),
    "craco test": _JEST,
    "vitest": Tool("test", idle="list init bench", language="JavaScript", flags="--run --passWithNoTests --globals"),
    **_all("mocha, _mocha", _MOCHA),
    **_all("ava, tap, tape, jasmine, bun test, borp", _JAVASCRIPT),
    "deno test": Tool("test", language="JavaScript", flags="-A --allow-all --parallel"),
    "playwright test": Tool(
        "test", valued="-c --config --reporter -j --workers", idle="--list", language="JavaScript", is_greedy=True
    ),
    "node --test": Tool("test", language="JavaScript", flags="--test --experimental-strip-types --test-force-exit"),
    "go test": _GO_TEST._replace(idle=_GO_IDLE),
    "gotestsum": _GO_TEST,
    **_all("cargo test, cargo t", Tool("test", idle="--list")),
    "cargo nextest": Tool("test", idle="--list", only_with="run"),
    "bats": Tool("test", idle="-c --count -v"),
    "ctest": Tool("test", idle="-N --show-only --print-labels"),
    "googletest": Tool("test", idle="--gtest_list_tests"),
    "rspec": Tool("test", idle="--init -v"),
    "phpunit": Tool("test", idle="--list-tests --list-suites --list-groups"),
    **_all("behave, uvu, qunit, karma start, cypress run, cucumber, cucumber-js", Tool("test")),
    **_all(
        "nose2, prove, pest, paratest, dotnet test, swift test, mix test, dart test, flutter test, bazel test, "
        "meson test, ng test, manage.py test, django test, django-admin test, artisan test, rails test",
        Tool("test"),
    ),
    "mypy": Tool("typecheck", idle="-V"),
    "tsc": Tool("typecheck", idle="-v --init --showConfig"),
    **_all(
        "dmypy run, dmypy check, pyright, basedpyright, pytype, ty check, pyrefly check, vue-tsc, flow check, "
        "cargo check, deno check, phpstan, psalm",
        Tool("typecheck"),
    ),
    "ruff check": Tool("lint", idle=_RUFF_IDLE),
    "eslint": Tool("lint", idle="-v --init --print-config"),
    "shellcheck": Tool("lint", idle="-V"),
    "go vet": Tool("lint", idle=_GO_IDLE),
    **_all(
        "flake8, pylint, pyflakes, pycodestyle, stylelint, rubocop, phpcs, hadolint, yamllint, actionlint, "
        "markdownlint, staticcheck, clang-tidy, oxlint, golangci-lint run, cargo clippy, biome check, biome lint, "
        "biome ci, deno lint, next lint, ng lint, pre-commit run",
        Tool("lint"),
    ),
    **_all("black, ruff format, cargo fmt, deno fmt", Tool("lint", only_with=_CHECK)),
    "prettier": Tool("lint", only_with="--check -c --list-different -l"),
    "isort": Tool("lint", only_with=f"{_CHECK} -c"),
    "biome format": Tool("lint", idle="--write --fix"),
    "go build": Tool("build", idle=_GO_IDLE),
    **_all(
        "gcc, g++, cc, c++, clang, clang++, rustc, javac, webpack, build, cargo build, cargo b, dotnet build, "
        "swift build, bazel build, vite build, next build, ng build, docker build, uv build, poetry build, "
        "hatch build, meson compile",
        Tool("build"),
    ),
    "cmake": Tool("build", only_with="--build"),
    **_all("sh, bash, dash, zsh", Tool(runs="shell", valued="-o")),
    **_all("node, tsx", Tool(runs="wrapper", valued="--import --require -r --loader --test-reporter")),
    "env": _wrapper("-u --unset -C --chdir"),
    "time": _wrapper("-f -o"),
    "timeout": _wrapper("-k --kill-after -s --signal"),
    "nice": _wrapper("-n"),
    "sudo": _wrapper("-u -g"),
    **_all("busybox, doas", _wrapper("-u")),
    "xargs": _wrapper("-n -P -I -L -d -a"),
    "xvfb-run": _wrapper("-n -s --server-args"),
    "stdbuf": _wrapper("-i -o -e"),
    "python": _wrapper("-W -X"),
    "php": _wrapper("-d -c"),
    "coverage run": _wrapper("--source --rcfile --include --omit --data-file --context"),
    "uv run": _wrapper(
        "--with --with-requirements -w --python -p --group --extra --package --project --directory --env-file"
    ),
    **_all("uvx, uv tool run", _wrapper("--with --from --python -p")),
    "pipx run": _wrapper("--spec --python"),
    "conda run": _wrapper("-n --name -p --prefix"),
    "pixi run": _wrapper("-e --environment"),
    "dotenv": _wrapper("-e -v -f"),
    "dotenv run": _wrapper(),
    "npx": _wrapper("-p --package"),
    "npm exec": _wrapper("-p --package -w --workspace"),
    **_all("nyc, c8", _wrapper("-r --reporter")),
    **_all("docker exec, docker compose exec", _wrapper(_DOCKER_EXEC)),
    "docker compose run": _wrapper(_DOCKER_RUN),
    "docker run": _wrapper(f"{_DOCKER_RUN} --env-file -p --name --network --platform --mount"),
    **_all("exec, command, nohup, cross-env, bunx, bundle exec, composer exec", _wrapper()),
    **_all("poetry run, pipenv run, pdm run, rye run, hatch run", _wrapper()),
    "make": Tool(runs="tasks", valued="-C --directory -f --file -I -o -W", idle="-n --just-print -q --question -v"),
    "ninja": Tool(runs="tasks", valued="-C -f", idle="-n -t"),
    "just": Tool(runs="tasks", valued="-f --justfile -d"),
    "task": Tool(runs="tasks", valued="-d -t"),
    "rake": Tool(runs="tasks", valued="-f -C"),
    "mvn": Tool(runs="tasks", valued="-f --file -pl --projects -P -s --settings -T -rf"),
    "gradle": Tool(runs="tasks", valued="-p --project-dir -x --exclude-task --tests --console", idle="-m"),
    "npm": Tool(runs="scripts", valued="--prefix -w --workspace"),
    "pnpm": Tool(runs="scripts", valued="--filter -F -C --dir"),
    "yarn": Tool(runs="scripts", valued="--cwd"),
    "bun": Tool(runs="scripts", valued="--cwd --filter"),
    "turbo": Tool(runs="scripts", valued="--filter -F"),
    "composer": Tool(runs="scripts", valued="-d"),
    "tee": Tool(),
}

# The runners whose usual summary says how many tests passed.
COUNTING = frozenset(
    "pytest, py.test, unittest, manage.py test, behave, jest, react-scripts test, craco test, vitest, mocha, _mocha, "
    "node --test, playwright test, ava, jasmine, tape, bun test, deno test, gotestsum, cargo test, cargo nextest, "
    "ctest, meson test, bats, prove, rspec, rails test, phpunit, dotnet test, mix test".split(", ")
)

ALIASES = {
    "gmake": "make",
    "bmake": "make",
    "mvnw": "mvn",
    "gradlew": "gradle",
    "pypy": "python",
    "nodejs": "node",
    "gtee": "tee",
}
