"""The modules of `runtime/` that verify.py carries only if the plan has a certain feature (see plan/features.py).

List a module here if other code calls it only under that feature. What only such modules use goes with them, and needs
no entry. A function or class that was left out ends the run with exit status 2 if it is called after all.
"""

OPTIONAL_MODULES = {
    "commands/command.py": "commands",
    "files/checks.py": "file_checks",
    "files/hooks.py": "commands",
    "matching/patterns.py": "regexes",
    "testing/known.py": "tests",
    "testing/listing.py": "tests",
    "testing/result_files.py": "results",
    "testing/results.py": "results",
    "testing/summaries.py": "summaries",
}
