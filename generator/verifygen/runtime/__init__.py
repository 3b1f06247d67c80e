"""The Python runtime: imported by `verifygen verify`, and joined into one file as verify.py.

Joining sets the rules for these modules: Python 3.8 and its standard library, no `__future__` import, siblings
imported at the top as `from verifygen.runtime.module import name`, and no top-level name used twice.
"""
