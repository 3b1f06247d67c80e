"""What stands in verify.py for a function or class that its checks do not need."""

from typing import NoReturn

from verifygen.runtime.model import CannotRun


def left_out(name: str) -> type:
    """A class, so that `isinstance` can be asked about it. Calling it ends the run without a verdict."""

    def refuse(*_arguments: object, **_keywords: object) -> NoReturn:
        raise CannotRun(f"{name} was left out of this verifier, but is needed; please report this bug in verifygen")

    return type(name, (), {"__new__": refuse})
