"""The one error that commands turn into a message and exit status 2."""

from verifygen.runtime.model import CannotRun

__all__ = ["CannotRun"]
