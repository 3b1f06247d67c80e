"""The parts of `runtime/` that verify.py carries only if the plan has one of certain features (see plan/features.py).

List a part here if other code calls it only under those features. What only such parts use goes with them, and needs no
entry. A function or class that was left out ends the run with exit status 2 if it is called after all.
"""

# Only these do work in a second process.
_WITH_WORKERS = "file_checks file_arguments output_assertions results summaries"

OPTIONAL_PARTS = {
    # Modules
    "commands/command.py": "commands",
    "commands/file_arguments.py": "file_arguments",
    "commands/targeted.py": "targeted",
    "files/checks.py": "file_checks file_arguments",
    "files/companions.py": "for_each",
    "files/hooks.py": "commands",
    "files/sizes.py": "larger_than",
    "files/unlisted.py": "when globs file_checks",
    "files/when.py": "when globs",
    "matching/output.py": "output_assertions",
    "matching/patterns.py": "regexes",
    "matching/sift.py": "pattern_checks file_arguments",
    "testing/judge.py": "summaries results",
    "testing/known.py": "tests",
    "testing/listing.py": "tests",
    "testing/result_files.py": "results",
    "testing/results.py": "results",
    "testing/summaries.py": "summaries",
    # Functions and classes of modules that hold other code too
    "FileJob": "file_checks",
    "SurveyJob": "file_checks",
    "_ForkedWorker": _WITH_WORKERS,
    "_PooledWorker": _WITH_WORKERS,
    "_WorkerProcess": _WITH_WORKERS,
    "_serve_tasks": _WITH_WORKERS,
    "check_files_absent": "files_absent",
    "check_files_exist": "files_exist",
    "check_path_patterns": "path_patterns",
    "check_pattern_absent": "pattern_absent",
    "check_pattern_present": "pattern_present",
    "first_widening": "when",
    "meets_when": "when",
    "prefix_for_listing": "files_git",
    "unmet_requirements": "requires",
}
