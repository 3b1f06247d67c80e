#!/bin/sh
# The action's last step. Reads the inputs, which action.yml gives as VERIFYGEN_ variables, and runs the checks.
# Writes the report, the action's outputs and, under `base`, the step summary.
set -u

main() {
    remove_earlier_report
    read_inputs
    [ -z "$VERIFYGEN_LIBRARIES" ] || export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$VERIFYGEN_LIBRARIES"
    case $VERIFYGEN_REPORT in ?*/*) mkdir -p -- "${VERIFYGEN_REPORT%/*}/" || finish 2 error ;; esac
    scratch=$(mktemp -d "$RUNNER_TEMP/verifygen-run.XXXXXX") || finish 2 error

    if [ -z "$VERIFYGEN_BASE" ]; then run_checks; else run_gate; fi
    status=$?
    case $status in
        0) result=pass ;;
        1) result=fail ;;
        *) finish "$status" error ;;
    esac
    counts=$(print_counts <"$scratch/report.json") || finish 2 error
    # shellcheck disable=SC2086 # three numbers
    finish "$status" "$result" $counts "$VERIFYGEN_REPORT"
}

# It must not be published as the report of this run.
remove_earlier_report() {
    case $VERIFYGEN_REPORT in '' | *[[:cntrl:]]*) refuse 'The input report-output takes a path, on one line.' ;; esac
    [ -f "$VERIFYGEN_REPORT" ] && [ ! -h "$VERIFYGEN_REPORT" ] || return 0
    case $(head -n 3 <"$VERIFYGEN_REPORT" | tr -d ' \n') in
        VerificationReport:* | '{"format":'*',"spec_name":'* | '<?xml'*'?><testsuite'*) rm -f -- "$VERIFYGEN_REPORT" ;;
    esac
}

# Sets project and format, and fail_fast and prove, each of which is a flag or nothing.
read_inputs() {
    [ -n "$VERIFYGEN_SPEC" ] || refuse 'The input spec-dir is needed.'
    project=${VERIFYGEN_PROJECT:-.}
    format=${VERIFYGEN_FORMAT:-junit}
    fail_fast='' prove=''
    if is_on fail-fast "$VERIFYGEN_FAIL_FAST"; then fail_fast=--fail-fast; fi
    if is_on prove "$VERIFYGEN_PROVE"; then prove=--prove; fi
    [ -z "$prove" ] || [ -n "$VERIFYGEN_BASE" ] || refuse 'The input prove needs the input base.'
    if [ -n "$VERIFYGEN_BASE" ] && [ -n "$VERIFYGEN_TAGS$fail_fast" ]; then
        refuse 'With the input base every check runs, so leave out tags and fail-fast.'
    fi
}

is_on() {
    input=$1 value=$2
    case $value in
        true | True | TRUE) return 0 ;;
        false | False | FALSE | '') return 1 ;;
        *) refuse "The input $input takes true or false." ;;
    esac
}

run_checks() {
    verifygen verify $fail_fast --no-record --project-dir="$project" --tags="$VERIFYGEN_TAGS" \
        --json="$scratch/report.json" --format="$format" --output="$VERIFYGEN_REPORT" -- "$VERIFYGEN_SPEC"
}

# The report is that of today's checks. The status is the gate's, which also knows the rules of the base.
run_gate() {
    verifygen gate $prove --base="$VERIFYGEN_BASE" --project-dir="$project" \
        --run-report="$scratch/report.json" --markdown="$scratch/summary.md" -- "$VERIFYGEN_SPEC"
    gate_status=$?
    is_verdict "$gate_status" || return "$gate_status"
    cat "$scratch/summary.md" >>"${GITHUB_STEP_SUMMARY:-/dev/null}"
    verifygen report --format="$format" --output="$VERIFYGEN_REPORT" "$scratch/report.json"
    is_verdict $? || return 2
    return "$gate_status"
}

is_verdict() { [ "$1" = 0 ] || [ "$1" = 1 ]; }

# -I keeps the project's modules from standing in for those that verifygen imports.
verifygen() { "$VERIFYGEN_PYTHON" -I -m verifygen "$@"; }

print_counts() {
    "$VERIFYGEN_PYTHON" -I -c '
import json, sys
report = json.load(sys.stdin.buffer)
print(report["total_checks"], report["passed"], report["failed"], end="")'
}

# STATUS RESULT [TOTAL PASSED FAILED REPORT]
finish() {
    printf '%s\n' "result=$2" "total-checks=${3-0}" "passed-checks=${4-0}" "failed-checks=${5-0}" "report-path=${6-}" \
        >>"$GITHUB_OUTPUT" || exit 2
    exit "$1"
}

refuse() {
    echo "::error::$1"
    finish 2 error
}

main
