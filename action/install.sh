#!/bin/sh
# Installs verifygen with the Python that VERIFYGEN_PYTHON names, into an environment of its own.
# Sets the outputs `python`, which is that environment's, and `libraries`, a folder that it needs to start, or nothing.
set -eu

# In a job's container the tool cache has another path than Python was built for. setup-python would mend that with
# LD_LIBRARY_PATH, but only by also putting its Python on the PATH of the checks.
libraries=''
if ! "$VERIFYGEN_PYTHON" -I -c '' 2>/dev/null; then
    libraries=${VERIFYGEN_PYTHON%/bin/*}/lib
    export LD_LIBRARY_PATH="${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}$libraries"
fi

environment=$(mktemp -d "$RUNNER_TEMP/verifygen.XXXXXX")
"$VERIFYGEN_PYTHON" -I -m venv "$environment"
python=$environment/bin/python
[ ! -d "$environment/Scripts" ] || python=$environment/Scripts/python # on Windows
"$python" -I -m pip install --quiet --disable-pip-version-check "$GITHUB_ACTION_PATH/.."
printf '%s\n' "python=$python" "libraries=$libraries" >>"$GITHUB_OUTPUT"
