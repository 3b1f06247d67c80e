name: verifygen
description: Run the checks of an acceptance.yaml, without committing a verifier.

inputs:
  spec-dir:
    description: The folder that holds acceptance.yaml, or the file.
    required: true
  project-dir:
    description: The project's folder.
    default: .
  report-format:
    description: junit, json or terminal.
    default: junit
  report-output:
    description: The file that the report is written to.
    default: intake-verify-report.xml
  tags:
    description: Run only checks with one of these tags, with commas between them.
    default: ""
  fail-fast:
    description: Whether to stop once a required check does not pass.
    default: "false"
  base:
    description: >-
      A git ref, such as a pull request's base commit. The work must then be DONE, by today's rules and by those
      at that ref. Needs a checkout with `fetch-depth: 0`.
    default: ""
  prove:
    description: With `base`, for a fix. Whether some test must fail without the change.
    default: "false"
  python-version:
    description: The Python that runs verifygen. The checks keep the job's own.
    default: "3.12"

outputs:
  result:
    description: pass, fail or error.
    value: ${{ steps.verify.outputs.result || 'error' }}
  total-checks:
    description: How many checks the spec has.
    value: ${{ steps.verify.outputs.total-checks }}
  passed-checks:
    description: How many passed.
    value: ${{ steps.verify.outputs.passed-checks }}
  failed-checks:
    description: How many failed or were blocked, optional ones included.
    value: ${{ steps.verify.outputs.failed-checks }}
  report-path:
    description: The report's path. Empty if the checks could not run.
    value: ${{ steps.verify.outputs.report-path }}

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0
      with:
        python-version: ${{ inputs.python-version }}
        update-environment: false

    - id: install
      name: Install verifygen
      shell: sh
      env:
        VERIFYGEN_PYTHON: ${{ steps.python.outputs.python-path }}
      run: exec sh "$GITHUB_ACTION_PATH/install.sh"

    - name: Let git read the checkout, which belongs to a user outside the container
      if: job.container.id
      shell: sh
      run: printf '\n[safe]\n\tdirectory = *\n' >>"${GIT_CONFIG_GLOBAL:-$HOME/.gitconfig}"

    - id: verify
      name: Run the checks
      shell: sh
      env:
        VERIFYGEN_PYTHON: ${{ steps.install.outputs.python }}
        VERIFYGEN_LIBRARIES: ${{ steps.install.outputs.libraries }}
        VERIFYGEN_SPEC: ${{ inputs.spec-dir }}
        VERIFYGEN_PROJECT: ${{ inputs.project-dir }}
        VERIFYGEN_FORMAT: ${{ inputs.report-format }}
        VERIFYGEN_REPORT: ${{ inputs.report-output }}
        VERIFYGEN_TAGS: ${{ inputs.tags }}
        VERIFYGEN_FAIL_FAST: ${{ inputs.fail-fast }}
        VERIFYGEN_BASE: ${{ inputs.base }}
        VERIFYGEN_PROVE: ${{ inputs.prove }}
      run: exec sh "$GITHUB_ACTION_PATH/verify.sh"
