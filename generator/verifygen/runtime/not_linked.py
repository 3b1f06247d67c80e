"""The stub that verify.py has in place of a function or class that its checks do not need."""

from typing import NoReturn

from verifygen.runtime.model import CannotRun
from verifygen.runtime.sentences import SAY_NOT_LINKED


def not_linked(name: str) -> type:
    """The stub is a class, so that `isinstance` accepts it. Calling it ends the run with exit status 2."""

    def refuse(*_arguments: object, **_keywords: object) -> NoReturn:
        raise CannotRun(SAY_NOT_LINKED.format(name=name))

    return type(name, (), {"__new__": refuse})
