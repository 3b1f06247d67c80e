"""Where a command runs and with which variables, and what can keep it from starting."""

import os
from typing import Iterator

from verifygen.runtime.commands.sentences import SAY_NOT_INSTALLED, SAY_NOT_SET
from verifygen.runtime.files.git import without_hook_variables
from verifygen.runtime.host import HOST
from verifygen.runtime.host_interface import Environment
from verifygen.runtime.model import Check

SCRATCH_VARIABLE = "VERIFYGEN_SCRATCH"
# With an outer make's -i, a failing inner make would pass.
_MAKE_VARIABLES = ("MAKEFLAGS", "MFLAGS", "MAKELEVEL")


def for_the_system(text: str) -> str:
    """The spec's text reaches the system as UTF-8, whatever the locale."""
    return os.fsdecode(text.encode())


def common_environment(project: str, scratch: str) -> Environment:
    inherited = without_hook_variables(HOST.callers_environment(), project)
    kept = {name: value for name, value in inherited.items() if name not in _MAKE_VARIABLES}
    return {**kept, SCRATCH_VARIABLE: scratch}


def environment_of(check: Check, common: Environment) -> Environment:
    return {**common, **{HOST.variable_name(name): for_the_system(value) for name, value in check.env}}


def folder_of(check: Check, project: str) -> str:
    return os.path.realpath(os.path.join(project, for_the_system(check.cwd))) if check.cwd else project


def can_enter_folder(check: Check, project: str) -> bool:
    return not check.cwd or os.path.isdir(os.path.join(project, for_the_system(check.cwd), "."))


def unmet_requirements(check: Check, project: str, common: Environment) -> Iterator[str]:
    for name in check.requires:
        environment = environment_of(check, common)
        if name.startswith("$"):
            if not environment.get(HOST.variable_name(name[1:])):
                yield SAY_NOT_SET.format(name=name)
        elif not HOST.find_program(for_the_system(name), folder_of(check, project), environment):
            yield SAY_NOT_INSTALLED.format(name=name)
