"""Compile an acceptance.yaml into standalone verifiers."""

__version__ = "0.3.0"
