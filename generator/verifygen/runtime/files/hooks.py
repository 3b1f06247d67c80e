"""Showing commands the index of the commit that a hook is checking.

`git commit -a` and `git commit FILE` stage in an index of their own, and name it in GIT_INDEX_FILE. Passed on, that
variable would let a command damage the index, and would mislead git in any other repository. So commands get a
wrapper of git on their PATH, which uses a copy of that index in the project's repository only.
"""

import contextlib
import os
import shlex
import shutil
import subprocess
from typing import Dict, Mapping

from verifygen.runtime.files.git import call_git, staging_environment

# verify.sh carries the same script, as files/git_wrapper.tools.sh.
GIT_WRAPPER = """\
# Succeeds if git, with these arguments, works in the repository of the commit.
is_for_commit() {
	left=$#
	while [ "$left" -gt 0 ]; do
		case $1 in
			-C | -c | --git-dir | --work-tree) set -- "$@" "$1" "${2-}" && shift 2 && left=$((left - 2)) ;;
			-*) set -- "$@" "$1" && shift && left=$((left - 1)) ;;
			clone | init | worktree) return 1 ;; # They write another repository's index.
			*) shift "$left" && break ;;
		esac
	done
	[ "$("$real_git" "$@" rev-parse --absolute-git-dir 2>/dev/null </dev/null)" = "$repository" ]
}

wrapped_git() {
	if [ -z "${GIT_INDEX_FILE-}" ] && is_for_commit "$@"; then export GIT_INDEX_FILE="$index"; fi
	exec "$real_git" "$@"
}
"""


def with_commit_index(environment: Mapping[str, str], project: str, scratch: str) -> Dict[str, str]:
    staging = staging_environment(project)
    if "GIT_INDEX_FILE" not in staging:
        return dict(environment)
    repository, named = (
        os.fsdecode(call_git(project, "rev-parse", *words, environment=staging).output[:-1])
        for words in (["--absolute-git-dir"], ["--git-path", "index"])
    )
    index = os.path.realpath(os.path.join(project, named))
    if not repository or index == os.path.realpath(os.path.join(repository, "index")):
        return dict(environment)
    folder = os.path.join(scratch, "commit-index")
    copy, wrapper = os.path.join(folder, "index"), os.path.join(folder, "git")
    os.mkdir(folder)
    with contextlib.suppress(FileNotFoundError):  # To git, a missing index is an empty one.
        shutil.copyfile(index, copy)
    values = {"real_git": os.path.abspath(shutil.which("git") or "git"), "repository": repository, "index": copy}
    settings = "".join(f"{name}={shlex.quote(value)}\n" for name, value in values.items())
    with open(wrapper, "wb") as file:
        file.write(os.fsencode(f'#!/bin/sh\n{settings}{GIT_WRAPPER}wrapped_git "$@"\n'))
    os.chmod(wrapper, 0o700)
    try:
        subprocess.run([wrapper, "--version"], capture_output=True)
    except OSError:  # No script runs on Windows, or from a temporary folder that is mounted noexec.
        return {**environment, "GIT_INDEX_FILE": copy}
    others = {name: value for name, value in environment.items() if name != "GIT_INDEX_FILE"}
    return {**others, "PATH": folder + os.pathsep + environment.get("PATH", os.defpath)}
