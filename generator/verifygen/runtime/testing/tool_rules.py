"""The lines by which linters, compilers and task runners report a failure. rules.py gives the syntax."""

TOOL_RULES = r"""
tox: test lint typecheck build
 exited /  [^ ]+: FAIL code -?<n> |ERROR: +[^ ]+: commands failed$/
tox: test
 # Also if every interpreter is missing.
 note /  [^ ]+: SKIP \(/
 after none /  evaluation failed :\(/
nox: test lint typecheck build
 exited /nox > Session .* (failed[.:]|aborted|raised exception)|nox > (Sessions not found|Failed to load Noxfile)/
nox: test
 none /nox > (Session .* skipped|No sessions selected|.* caused no sessions to be selected)/
 # The session that was not skipped may run a tool without rules.
 after ran /nox > \* .*: success/
turbo: test lint typecheck build
 exited / ERROR  run failed: command +exited \(|Failed: +[^ ]+#[^ ]+/
turbo: test
 none / Tasks: +0 successful, 0 total$/
pnpm: test lint typecheck build
 exited /[^!-~]*(ERR_PNPM_(RECURSIVE_(RUN_FIRST_)?FAIL|NO_SCRIPT)|ELIFECYCLE[^!-~]+(Command|Test) failed)/
 exited /Summary: <1+> fails, <n> passes$/
pnpm: test
 none /No projects matched the filters in |None of the (selected )?packages has a "[^"]*" script/
npm: test lint typecheck build
 exited /npm (error|ERR!) (Lifecycle script .* failed|Missing script: )/
pre-commit: lint typecheck
 fail /[^ ].*\.\.\.Failed$/
rake: test lint typecheck build
 exited /rake aborted!$/
make: test lint typecheck build
 fail /g?make(\[<n>\])?: \*\*\* (\[|No rule|.*Stop\.$)|ninja: build stopped: /
 fail /<file>:<n>: \*\*\* .*Stop\.$|\*\*\* Error code <n>$/
make: test
 # A folder named `test`, and no .PHONY.
 none /g?make: (.tests?. is up to date|Nothing to be done for .(tests?|check).\.)/
coverage: test
 fail /Coverage failure: total of [0-9.]+ is less than fail-under/
maven: test build
 fail /(\[[A-Z]+\] )?Tests run: <n>, Failures: (0, Errors: )?<1+>(, [A-Za-z]+: <n>)+$/
 fail /\[INFO\] BUILD FAILURE|\[ERROR\] Failed to execute goal/
gradle: test build
 fail /BUILD FAILED in <n>|FAILURE: Build |<n> tests? completed, <1+> failed/

rustc: test lint typecheck build
 fail /error: (could not compile `|(doc)?test failed, to rerun)/
rustfmt: lint
 fail /Diff in .*\.rs(:<n>| at line <n>):$/
# Also clang, javac, and mypy without its summary.
gcc: test lint typecheck build
 hint /(<file>\.([chmS]|cc|[ch]pp|cxx|pyi?|java)(:<n>)+|collect2|gcc|g\+\+|cc1?|clang): (fatal )?error: /
dotnet: test lint typecheck build
 fail /Build FAILED\.$|[^ ].*\(<n>,<n>\): error CS<n>: /
# go build and go vet print no summary. The notes of -gcflags=-m look like errors, and come first.
go: lint typecheck build
 note /<file>\.go:<n>:<n>: (.*inlin|.*escape|moved to heap|leaking|.*captur|devirtualizing|Found Is)/
 hint /(vet: )?<file>\.go:<n>:<n>: /
golangci-lint: lint
 hint /<1+> issues?:$/

tsc: test lint typecheck build
 fail /([^ ].*\(<n>,<n>\): |[^ ][^:]*:<n>:<n> - )?error TS<n>: /
deno: test lint typecheck build
 fail /error: Type checking failed\.$|error: Found <1+> not formatted files? in /
deno: lint
 fail /Found <1+> problems?( \(|$)/
mypy: test lint typecheck build
 fail /Found <1+> errors? in <n> files? \(/
mypy: lint typecheck
 fail /[{]"file": .*"severity": "error"|mypy: (error: |can.t read file)/
ty: lint typecheck
 fail /(<file>\.pyi?:<n>:<n>: )?error\[[a-z]+-[a-z-]+\]:? /
pyright: test lint typecheck build
 fail /<1+> errors?, <n> warnings?, <n> (informations?|notes?) *$/
pyright: lint typecheck
 fail /        "errorCount": <1+>,$|  [^ ].*\.pyi?:<n>:<n> - error: /
 fail /File or directory ".*" does not exist\.?$/

# Also stylelint.
eslint: test lint typecheck build
 fail /<mark> <n> problems? \([1-9]|ESLint found too many warnings|Oops! Something went wrong! :\(/
eslint: lint
 fail /([{]"results":)?\[[{]"filePath".*("errorCount":[1-9]|"severity":2,)/
 fail /.*:<n>:<n>: .* \[Error[^ ]*\]$|.*: line <n>, col <n>, Error - /
stylelint: lint
 fail /Max warnings exceeded: |<1+> problems? \([1-9][0-9]* errors?, |\[[{]"source".*"errored":true/
oxlint: test lint typecheck build
 fail /Found <n> warnings? and <1+> errors?\.$|Exceeded maximum number of warnings\. Found /
prettier: test lint typecheck build
 fail /\[warn\] Code style issues found in |Error occurred when checking code style in /
prettier: lint
 fail /\[error\] (.*: [A-Za-z]*Error: |No files matching the pattern|No parser could be inferred|Invalid config)/
biome: test lint typecheck build
 fail /  [^ ]+ Some (errors|warnings) were emitted while (running checks|applying fixes)/
biome: lint
 fail /  [^ ]+ (No files were processed in the specified paths|Biome exited because the configuration resulted in)/
 fail /::error title=(lint.|format|assist|parse)|[{]"summary":[{]"changed".*"errors":[1-9]/
shellcheck: test lint typecheck build
 fail / *\^(-*\^|--) SC<n>/
shellcheck: lint
 fail /[^ :][^:]*:<n>:<n>: .*\[SC<n>\]$|([{]"comments":)?\[[{]"file":.*"code":<n>|<error line=.*ShellCheck\.SC/
markdownlint: lint
 fail /<file>:<n>(:<n>)? (error )?MD<n>./
bandit: lint
 fail />> Issue: \[B<n>:/
yamllint: lint
 fail /[^ :][^:]*:<n>:<n>: \[error\] |  <n>:<n> +error    .*  \([a-z-]+\)$/

pylint: test lint typecheck build
 fail /Your code has been rated at .* below fail-under threshold/
pylint: lint
 fail /[^ :][^:]*:<n>:(<n>: [EF]<n>: | \[[EF]<n>\()|::error file=.*,title=[EF]<n>::/
 hint /[^ :][^:]*:<n>:(<n>: [CRW]<n>: | \[[CRW]<n>\()|::(warning|notice) file=.*,title=[CRW]<n>::/
 hint /        "message-id": "[CRWEF]<n>"$|            "messageId": "[EF]<n>",$/
 # With --fail-under, lesser messages may be within the limit. Only a score that is too low says so.
 ran /Your code has been rated at /
black: test lint typecheck build
 fail /Oh no! <mark> <mark> <mark>$/
black: lint
 fail /error: cannot (format|parse)/
isort: test lint typecheck build
 fail /ERROR: .* Imports are incorrectly sorted and.or formatted\.$/
flake8: lint
 fail /([^ :][^:]*\.pyi?|stdin):<n>(:<n>: ([A-Z]+<n>|invalid-syntax:)|: \[[A-Z]+<n>\]) /
 # --statistics pads each count to five columns.
 fail /<1+>  +[A-Z]+<n> [^ ]/
ruff: lint
 fail /<1+> files? would be reformatted|Would fix <1+> error|ruff failed$|::error title=[Rr]uff/
 fail /(    |[{].*)"noqa_row":/
 # -q leaves a code and a message, then the place.
 note /[A-Z]+<n> |invalid-syntax: /
 after fail / +--> .*:<n>:<n>$/
ruff: test lint typecheck build
 note / +--> .*\.pyi?:<n>|<file>:<n>:<n>: [A-Z]+<n> /
 hint after fail /Found <1+> errors?(\.$| \(<n> fixed, <1+> remaining)/
"""
