# What this repository holds itself to. After a change here, run `make generated`.
name: verifygen
runtime: .verify/runtime.sh
files: git
show_lines: true

github:
  concurrency: {group: '${{ github.workflow }}-${{ github.ref }}', cancel-in-progress: true}
  timeout-minutes: 60
  steps:
    - uses: mamba-org/setup-micromamba@v2
    - .ci/install
    - printf '%s\n' "$PWD/.venv/bin" "$PWD/.tools/bin" >>"$GITHUB_PATH"
    - make .venv/installed PYTHON="$PWD/.tools/bin/python3.12"

checks:
  - id: layout
    name: The manual and the samples are there
    type: files_exist
    paths: [README.md, LICENSE, docs/internals/architecture.md, output-samples/verifiers/verify.sh]

  - id: sh-runtime
    name: verify.sh needs no other interpreter
    type: pattern_absent
    glob: 'templates/verifygen_templates/sh/**/*.{sh,awk}'
    patterns: ['(?m)^[^#\n]*\b(python3?|perl|ruby|bash)\b']
    allow:
      - 'for vg_perl in'  # the last resort for a process group, which a run can do without
      - 'EXPORTED_AS\['  # the name of a format
    case_sensitive: true

  - id: private-parser
    name: One module touches re's private parser
    type: pattern_absent
    glob: '{generator,templates}/**/*.py'
    exclude: generator/verifygen/regex/parse.py
    patterns: ['\bre\._(parser|constants|compiler)\b', '\bfrom re import _', '\bsre_\w+']

  - id: help-examples
    name: Each command's help has an example
    type: pattern_present
    glob: 'generator/verifygen/cli/*.py'
    exclude: '**/{common,completion,run_flags}.py'
    patterns: ['Examples?:\n +verifygen ']

  - id: no-debugging
    name: No debugger call or merge marker
    type: pattern_absent
    glob: '{generator,templates,benchmarks}/**'
    patterns: ['(?m)^\s*breakpoint\(\)', '(?m)^(<{7}|>{7}) ']

  - id: lint
    name: ruff, mypy and ShellCheck agree
    command: make lint
    kind: lint
    tags: [lint]
    timeout: 600

  - id: fresh
    name: The committed verifiers are current
    command: make fresh
    kind: custom

  - id: tests
    name: The tests pass
    command: make test
    kind: test
    tags: [tests]
    timeout: 1800
