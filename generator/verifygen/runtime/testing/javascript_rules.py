"""The summary lines of test runners for JavaScript. rules.py gives the syntax."""

JAVASCRIPT_RULES = r"""
jest: test
 passed = /<n> passed/
 failed = /<n> failed/
 skipped = /<n> (skipped|todo)/
 trim = /^  <bullet> /
 fail /Test Suites: +<1+> failed, .*total$|Jest: .*threshold|[{]"num.*FailedTestSuites":[1-9]/
 summary /Tests: +(<n> [a-z]+, )*<n> total$|No tests found(, exiting| related|$)/
 none /[{]"num.*"numPassedTests":0,/
 ran /[{]"num.*"numPassedTests":[1-9]/
 hint /<mark> (Validation Error:|Startup Error )/
 note /  <bullet> (Console|Test suite failed to run)$/
 name /  <bullet> /
vitest: test
 passed = /<n> passed/
 failed = /<n> failed/
 skipped = /<n> (skipped|todo|expected fail)/
 trim = /^ FAIL  /
 open / RUN  v<n>/
 close fail / Test Files  <1+> failed/
 close / Test Files  /
 fail /     Errors  <1+> error|ERROR: Coverage for .* threshold/
 summary /      Tests  (no tests|<n> (passed|failed|skipped|todo|expected))/
 close summary /(Error: )?No test files found/
 name / FAIL  .* > /
# Also Cypress.
mocha: test
 passed = /<n> passing|"passes": <n>/
 failed = /<n> failing|"failures": <n>/
 skipped = /<n> pending|"pending": <n>/
 trim = /^ +<n>\) /
 summary /  <n> passing \(|    "passes": <n>,$/
 hint after count /  <1+> failing$/
 after count /  <n> pending$|    "(failures|pending)": <n>,$/
 name /    +<n>\) /
 fail / Exception during run: | +(<mark> +)?<1+> of <n> failed \(<n>%\)/

# Its passes include the assertions that were skipped.
tape: test
 total = /(pass|fail)  <n>/
 failed = /fail  <n>/
 skipped = /skip  <n>/
 replaces:tap summary /# pass  <n>$/
 hint after count /# fail  <1+>$/
 after count /# skip  <n>$/
# Also QUnit and AVA, which end their TAP with the same lines.
node: test
 passed = /pass +<n>/
 failed = /(fail|cancelled) +<n>/
 skipped = /(skip|skipped|todo) +<n>/
 replaces:tap summary /(#|<mark>) pass +<n>$/
 hint after count /(#|<mark>) (fail|cancelled) +<1+>$/
 after count /(#|<mark>) (skip|skipped|todo) +<n>$/
 # A file that does not load, or is not there.
 hint /    at (wrapSafe|Module\._compile) \(node:|Could not find .[^ ]*\.[cm]?[jt]s.$|Node\.js v<n>\.<n>\.<n>$/
 hint /(Reference|Syntax)Error: |Error( \[ERR_MODULE_NOT_FOUND\])?: Cannot find (module|package) /
# The dot reporter has no summary but this list.
node-failures: test
 trim = /^<mark> /
 trim = / \([0-9.]+ms\)$/
 note /Failed tests:$|<mark> failing tests:$/
 after fail name /<cross> .* \([0-9.]+ms\)$/

# "  1 failed" could be the title of another runner's suite, so the list below it decides.
playwright-failures: test
 trim = /( (<dash>)+)? *$/
 hint note /  <1+> failed$/
 after fail name +failed /    [^ ].*:<n>:<n> <mark> /
playwright: test
 passed = /<n> (passed|flaky)|"(expected|flaky)": <n>/
 failed = /"unexpected": <n>/
 skipped = /<n> (skipped|did not run|interrupted)|"skipped": <n>/
 summary /    "expected": <n>,$/
 after count /    "(skipped|unexpected|flaky)": <n>,?$/
 summary /  <n> (passed \([0-9.]+[a-z]+\)|flaky|skipped|did not run|interrupted)$/
 summary /Error: No tests found/
 fail /  <1+> errors? w(as|ere) not a part of any test|Timed out waiting .* for the .* to run$/
 # The place of an error in a file that does not load.
 hint /   at [^ ]+\.[cm]?[jt]sx?:<n>$/
 hint /Error: (item focused with ..only|Process from config\.webServer|Timed out waiting .* config\.webServer)/
ava: test
 passed = /<n> tests? passed/
 failed = /<n> (tests? failed|tests? remained|hooks? failed|uncaught|unhandled)/
 skipped = /<n> (tests? skipped|tests? todo|known failure)/
 trim = /^  <mark> \[fail\]: /
 note /  <dash>$/
 summary /  <n> (tests? (passed|skipped|todo)|known failures?)$/
 hint after count /  <1+> ((test|hook)s? failed|uncaught exceptions?|unhandled rejections?|tests? remained pending.*)$/
 summary /  <mark> (No tests found in |Couldn[^ ]*t find any (files to test|matching tests))/
 name /  <mark> \[fail\]: /
jasmine: test
 total = /^<n> spec/
 failed = /<n> failure/
 skipped = /<n> pending/
 trim = /^<n>\) /
 new summary /<n> specs?, <n> failures?(, <n> pending specs?)?$|No specs found$/
 fail /Incomplete: (fit\(\)|Spec .* has no expectations)|Suite error: /
 note /Failures:$/
 after name /<n>\) /
# Each line of progress replaces the one before.
karma: test
 total = /Executed <n>|skipped <n>/
 failed = /<n> FAILED/
 skipped = /skipped <n>/
 replaces:karma summary /[A-Za-z].*\): Executed <n> of <n> /
uvu: test
 passed = /Passed: +<n>/
 skipped = /Skipped: +<n>/
 trim = /^ +FAIL +/
 summary /  Passed:    <n>$/
 after count /  Skipped:   <n>$/
 fail name +failed /   FAIL  .*"$/
bun: test
 passed = /<n> pass/
 failed = /<n> fail/
 skipped = /<n> (skip|todo)/
 trim = /^\(fail\) /
 trim = / \[[0-9.]+m?s\]$/
 summary / *<n> pass$/
 after count / *<n> (fail|skip|todo)$/
 after fail / *<1+> errors?$/
 fail /Bailed out after <1+> failure/
 summary /No tests found!$|The following filters did not match any test files|error: regex .* matched 0 tests/
 summary /error: 0 test files matching/
 name /\(fail\) /
deno: test
 passed = /<n> passed/
 failed = /<n> failed/
 skipped = /<n> ignored/
 trim = / => [^ ]+$/
 summary /ok \| <n> passed.* \| <n> failed|error: No test modules found/
 fail count /FAILED \| <n> passed.* \| <n> failed/
 fail /error: Test failed because the "only" option was used/
 hint /error: (SyntaxError: |Test failed|Module not found|The module.s source code could not be parsed)/
 name /[^ ].* => [^ ]+:<n>:<n>$/
"""
