"""The summary lines of test runners, other than those for JavaScript. rules.py gives the syntax."""

RUNNER_RULES = r"""
# TAP and go come first: they print a matching line for every test.
tap: test
 trim = /^ *not ok <n>( -)? /
 # The tap13 formatter of bats 1.8 reports a skip as `not ok`.
 +skipped none /(not )?ok <n>.* # (skip|SKIP)|not ok .*# (TODO|todo)/
 summary /1\.\.0( |$)/
 +passed /ok <n>( |$)/
 note /1\.\.<n>$/
 new /TAP version/
 hint after fail name +failed /not ok <n>( |$)/
 hint after fail /Bail out!/
 fail /# Looks like you(r test| failed| planned)/
 name / +not ok <n> - [^#]*$/

go-verbose: test
 trim = /^ *--- FAIL: /
 trim = / \([0-9.]+s\)$/
 note /=== RUN   /
 +passed / *--- PASS: |[{]"Time.*"pass","Package":"[^"]*","Test"/
 +skipped skip /--- SKIP: [^ ]+ \(/
 +skipped / +--- SKIP: [^ ]+ \(/
 +skipped none /[{]"Time.*"skip","Package":"[^"]*","Test"/
 +failed fail /[{]"Time.*"fail","Package":"[^"]*","Test"/
 # Without -v, passes are not printed, so nothing is counted.
 hint name after +failed /--- FAIL: [^ ]+ \(/
 name after +failed / +--- FAIL: [^ ]+ \(/
go: test
 ran /Benchmark[^ ]* +<n> /
 none /(\?|ok) .*\[no test(s to run| files)\]$|[{]"Time.*("Action":"skip"|no tests to run)/
 none / [^ ]+  coverage: 0\.0% of|no packages to test$/
 done /ok   [^ ]+ (\(cached|[0-9.]+s)/
 fail /FAIL [^ ]+ ([0-9.]+s$|\[(build|setup) failed)|[{]"Time.*"Action":"fail"/
gotestsum: test
 total = /<n> tests?/
 failed = /<n> (failure|error)/
 skipped = /<n> skipped/
 trim = /^=== FAIL: [^ ]+ /
 trim = / \([0-9.]+s\)$/
 replaces:go-verbose summary /DONE <n> tests?(, <n> [a-z]+)* in [0-9]/
 name /=== FAIL: [^ ]+ [^ ]+ \(/

# Each suite has such a line, and the last is that of the whole run. A rule of pytest would match it too.
robot: test
 passed = /<n> passed/
 failed = /<n> failed/
 skipped = /<n> skipped/
 replaces:robot summary /<n> (test|task)s?, <n> passed, <n> failed(, <n> skipped)?$/
 summary /\[ ERROR \] Suite .* contains no (test|task)s/

pytest: test
 passed = /<n> x?passed/
 failed = /<n> (failed|error)/
 skipped = /<n> (skipped|xfailed)/
 trim = /^[A-Z]+ /
 trim = / - .*/
 # Under -s, the banner of a nested run follows the outer run's progress.
 open unfinished /([^ ]+ [.sxX]*)?=+ test session starts =+$/
 # Under --setup-only, its JUnit file lists tests that never ran as passed.
 close binding summary /=+ (no tests |<n> (x?pass|x?fail|error|skipp|desel|warn|subtest)).* in [0-9].*=$/
 close summary /=+ .* tests? collected.* in [0-9].*=$/
 close fail /FAIL Required test coverage of/
 # pytest.exit() leaves tests unrun, even if it makes the status 0.
 close exited /!+ _pytest\.outcomes\.Exit/
 none /Exit: [^ 0-9]/
 # -q draws no banner and no rule, and -qq leaves only the progress marks.
 binding summary /<n> (x?(pass|fail)ed|errors?|skipped|deselected|warnings?)(, <n> [a-z ]+)* in <n>\.<n>s( \(|$)/
 binding summary /(no tests ran|<n> tests? collected) in <n>\.<n>s( \(|$)/
 fail /[.sxX]*[FE][.sxXFE]* +\[ *<n>%\]$|!+ (Keyboard)?Interrupt/
 none /[sx]+ +\[100%\]$/
 ran /(<n> [a-z]+, )*<1+> x?passed|[.sxXR]*[.X][sx]* +\[ *<n>%\]$/
 note /=+ short test summary info/
 hint name after fail /(FAILED|ERROR) [^ ]+\.py(::|$| - )/
 hint /ImportError while loading conftest|INTERNALERROR>|Fatal Python error: |ERROR: usage: /
 # pytest-sugar and pytest-pretty
 close binding summary /Results \([0-9.]+s( \([0-9:]+\))?\):$/
 after count /    +<n> (x?passed|x?failed|errors?|skipped)$/

unittest: test
 total = /Ran <n>/
 failed = /\(failures=<n>|errors=<n>|unexpected successes=<n>/
 skipped = /skipped=<n>|expected failures=<n>/
 trim = /^[A-Z]+: /
 new summary /Ran <n> tests? in [0-9.]+s$/
 after summary /OK \([a-z][a-z =0-9,]+\)$/
 after count /NO TESTS RAN \([a-z =0-9,]+\)$/
 hint after fail count /FAILED \([a-z =0-9,]+\)$/
 name /(FAIL|ERROR): [A-Za-z0-9_]+ \([A-Za-z0-9_.]+\)/
 # Some skips are not counted as run (a whole class; all in Python 3.12.1), so the counts alone could hide a pass.
 # Under -v, a docstring or a logged record may stand on the line of a test that ran, and subtests end it early.
 ran /[.s]*(\.s|s\.)[.s]*$|.* \.\.\. (ok$|[A-Z]+:)|test.* \.\.\. $/

behave: test
 passed = /<n> scenarios? passed/
 failed = /<n> (failed|error|hook_error)/
 skipped = /<n> (skipped|untested)/
 summary /<n> scenarios? passed, <n> failed, /
 fail /<n> features? passed, (<1+> failed|.*, <1+> (hook_|cleanup_)?error)/
 summary /ConfigError: No feature files in /
 hint /ConfigError: No steps directory|ParserError: Failed to parse|Exception [A-Za-z]+Error: |HOOK-ERROR in /
 note /USING RUNNER: behave|(Failing|Errored) scenarios:$/
 after hint /(ModuleNotFound|Import|Indentation|Name|Attribute|Type)Error: /
 after name /  [^ ]+\.feature:<n>  /
cucumber: test
 passed = /<n> passed/
 failed = /<n> (failed|ambiguous)/
 skipped = /<n> (skipped|pending|undefined)/
 summary /<n> [Ss]cenarios? \(<n> [a-z]+(, <n> [a-z]+)*\)$|0 [Ss]cenarios$/

cargo: test
 passed = /<n> (passed|measured)/
 failed = /<n> failed/
 skipped = /<n> ignored/
 trim = /^test /
 trim = / \.\.\. FAILED$/
 open unfinished /running <n> tests?$/
 close summary /test result: ok\. <n> passed/
 close fail count /test result: FAILED\. /
 name /test .* \.\.\. FAILED$/
 hint /error: no test target named/
nextest: test
 passed = /<n> passed/
 failed = /<n> (failed|timed out|exec failed)/
 skipped = /<n> skipped/
 trim = /^ +[A-Z]+ \[[^]]*\] (\([^)]*\) )?/
 open / +Starting <n> tests? across <n> binar/
 close summary / +Summary \[ *[0-9.]+s\] <n>(.<n>)? tests? run: /
 after name / +(FAIL|TIMEOUT|SIG[A-Z]+) \[ *[0-9.]+s\] /

ctest: test
 total = /out of <n>/
 failed = /<n> tests? failed/
 trim = /^ +<n> - /
 trim = / \(.*/
 open /Test project /
 close new summary /<n>% tests passed(, <n> tests? failed)? out of <n>/
 after +skipped none / +<n> - .* \(Skipped\)/
 after name / +<n> - .* \((Failed|Timeout|SEGFAULT|Not Run|Subprocess aborted)\)/
 summary /No tests were found!!!/
googletest: test
 passed = /PASSED  \] <n>/
 failed = /FAILED  \] <n>/
 skipped = /SKIPPED \] <n>|<n> DISABLED/
 trim = /^\[  FAILED  \] /
 trim = /(, where .*| \(<n> ms\))$/
 open unfinished /\[==========\] Running <n> tests? from /
 close /\[==========\] <n> tests? from <n> test (suite|case)s? ran/
 summary /\[  PASSED  \] <n> tests?\.$/
 count /\[  (FAILED |SKIPPED) \] <n> tests?(\.$|, listed below)|  YOU HAVE <n> DISABLED TEST/
 # --gtest_brief has no banner, and gives no number of failures.
 fail name +failed /\[  FAILED  \] [A-Za-z_].* \(<n> ms\)$/
 after fail name /\[  FAILED  \] [A-Za-z_]/
 none /This test program does NOT link in any test case/
catch2: test
 passed = /<n> passed|(in|Passed|all|both) <n> test case/
 failed = /<n> failed *(\||$)/
 skipped = /<n> (skipped|failed as expected)/
 summary /test cases: +<n> \| |All tests passed \(<n> assertions? in <n> test cases?\)$|No tests ran\.?$/
 # The compact reporter of version 2.
 count /Passed (all |both )?<n> test cases? (with|\()/
 fail /Failed (all |both )?<1+> test cases?, failed /
doctest: test
 passed = /<n> passed/
 failed = /<n> failed/
 skipped = /<n> skipped/
 summary /\[doctest\] test cases: /
meson: test
 passed = /Ok: +<n>/
 failed = /^(Fail|Timeout|Unexpected Pass): +<n>/
 skipped = /^(Skipped|Expected Fail): +<n>/
 trim = /^ *<n>.<n> +/
 trim = / +[A-Z]+ +[0-9.]+s.*/
 replaces:googletest replaces:catch2 replaces:doctest replaces:tap summary /Ok:  +<n> *$/
 hint after count /(Fail|Timeout|Unexpected Pass):  +<1+> *$/
 after count /(Skipped|Expected Fail):  +<n> *$/
 summary /No (suitable )?tests defined\.$/
 name / *<n>.<n> .* (FAIL|TIMEOUT|ERROR|UNEXPECTEDPASS) +[0-9.]+s/

# Also ExUnit, under `mix test`.
bats: test
 total = /<n> (doctest|propert|feature|test)/
 failed = /<n> (failure|invalid)/
 skipped = /<n> skipped|, <n> (excluded|not run)/
 trim = /^ +<n>\) /
 new summary /(<n> (doctests?|propert[a-z]+|features?|tests?), )+<n> failures?(,| in| \(|$)/
 name / +<n>\) (test|doctest|property) .* \([A-Z][A-Za-z0-9_.]*\)$/
mix: test
 note /Finished in [0-9.]+ seconds \([0-9.]+s /
 after summary /0 failures$/
 summary /There are no tests to run$/
 fail /== Compilation error in file /
prove: test
 total = /Tests=<n>/
 failed = /Failed: <n>/
 replaces:tap count /Files=<n>, Tests=<n>/
 after fail /Result: FAIL$/
 fail /FAILED--Further testing stopped/
 none /Result: NOTESTS$/
 count /[^ ]+ +\(Wstat: .* Tests: <n> Failed: <n>\)$/
rspec: test
 total = /<n> example/
 failed = /<n> (failure|error)/
 skipped = /<n> pending/
 trim = /^rspec [^ ]+ # /
 new summary /<n> examples?, <n> failures?(,|$)/
 fail /[{]"version.*"status":"failed"/
 name /rspec [^ ]+ # /
# Also test-unit.
minitest: test
 total = /<n> (run|test)/
 failed = /<n> (failure|error)/
 skipped = /<n> (skip|pending|omission)/
 trim = /( \[.*\])?:$/
 new summary /<n> (run|test)s?, <n> assertions?, <n> failures?, <n> errors?, /
 note / *(<n>\) )?(Failure|Error):$/
 after name /[A-Z][A-Za-z0-9_:]*#test_.*:$/
 hint /<file>\.rb:<n>: syntax error|[^ ]+:<n>:in .* \((Load|Syntax|Name)Error\)$/
phpunit: test
 total = /Tests: <n>|OK \(<n>/
 failed = /(Errors|Failures): <n>/
 skipped = /(Skipped|Incomplete): <n>/
 trim = /^<n>\) /
 open /PHPUnit <n>.* by Sebastian/
 close new summary /Tests: <n>, Assertions: 0[,.]|No tests executed!/
 close new ran count /OK \([1-9]|Tests: <n>, Assertions: /
 hint /(PHP )?(Fatal|Parse) error: |An error occurred inside PHPUnit/
 note /There w(as|ere) <n> (failure|error)s?:$/
 after name /<n>\) [^ ]+::/
# What follows these headings is not a list of failures.
not-failures: test
 note /There w(as|ere) <n> [A-Za-z ]+:$|Pending:|Skipped:$/

maven: test
 total = /run: <n>/
 failed = /(Failures|Errors): <n>/
 skipped = /Skipped: <n>/
 trim = /^\[ERROR\] /
 trim = / +(-- )?Time elapsed.*/
 new summary /(\[[A-Z]+\] )?Tests run: <n>, Failures: <n>(, [A-Za-z]+: <n>)+$/
 ran /(\[[A-Z]+\] )?Tests run: <1+>, Failures: 0, Errors: 0, Skipped: 0, Time/
 name /(\[ERROR\] )?[^ ]+ +(-- )?Time elapsed: .* <<< (FAILURE|ERROR)!$/
 none /\[INFO\] (No tests to run|Tests are skipped)/
gradle: test
 total = /<n> tests? completed/
 failed = /<n> failed/
 skipped = /<n> skipped/
 trim = / FAILED$/
 count /<n> tests? completed, <1+> failed/
 name /[^ >].* > .* FAILED$/
 none /> Task [^ ]*:test (NO-SOURCE|SKIPPED)/
 ran /> Task [^ ]*(:test|Test)( UP-TO-DATE| FROM-CACHE)?$/
scalatest: test
 ran /\[(INFO|info)\] Tests: succeeded [1-9]/
dotnet: test
 passed = /(Passed|succeeded): +<n>/
 failed = /[Ff]ailed: +<n>/
 skipped = /[Ss]kipped: +<n>/
 trim = /^  Failed /
 trim = / \[[^]]*\]$/
 summary /(Passed|Failed|Skipped)! +- Failed: +<n>, Passed: |Test summary: total: <n>, failed: /
 summary /No test (is available in|matches the given testcase filter) /
 name /  Failed [^ ].* \[[<0-9][^]]*s\]$/
 ran /     Passed: <1+>$/
 fail /Test Run (Failed|Aborted)\.$/

# A JUnit report on standard output.
junit: test
 hint / *<testsuite .* (failures|errors)="[1-9]/
shell: test
 hint /(.bin.)?(ba)?sh: .*(pytest|jest|vitest|mocha|bats|rspec|phpunit|playwright|tox|nox): (command )?not found/
 hint /(.*: line <n>: +<n> )?(Segmentation fault|Aborted \(core dumped\))/
 hint /<file>: No module named (pytest|tox|nox|behave)$/
"""
