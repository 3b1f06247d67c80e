"""What a run says as it starts. verify.sh is handed the SAY_ constants of every sentences.py, under the same names.

It fills in the {names} by position, so each stands once.
"""

SAY_UNKNOWN_FLAG = "unknown flag '{word}'; try --help"
SAY_UNKNOWN_ARGUMENT = "unknown argument '{word}'; try --help"
SAY_NEEDS_VALUE = "{flag} needs a value"
SAY_BAD_VALUE = "{flag} takes {wanted}, not '{value}'"
SAY_A_FILE = "a file"
SAY_A_FOLDER = "a folder"
SAY_A_COUNT = "a whole number above 0"
SAY_A_FORMAT = "terminal, json or junit"
SAY_A_REF = "a git ref"
SAY_A_SHARD = "I/N, with I from 1 to N"
SAY_SOME_SECONDS = "a number of seconds above 0"
SAY_TWO_SCOPES = "--staged and --changed are two scopes; choose one"

SAY_NO_SUCH_TAG = "no check has the tag '{name}'; see --list"
SAY_NO_SUCH_ID = "no check has the id '{name}'; see --list"
SAY_NO_SUCH_MANUAL_ID = "no manual check has the id '{name}'; see --list"
SAY_NONE_SELECTED = "these flags select no check; see --list"
SAY_NOT_BY_TAGS = "not selected by tags"
SAY_NOT_BY_ONLY = "not selected by --only"
SAY_BY_SKIP_TAGS = "left out by --skip-tags"
SAY_OTHER_SHARD = "in another shard"
SAY_OUT_OF_SCOPE = "outside the scope of this run"

SAY_CANNOT_ENTER = "cannot enter the project folder {folder}"
SAY_STALE = "{spec} has changed since this verifier was exported; in the verifier's folder, run: {command}"
SAY_EDITED_BY_HAND = "a glob or pattern in this file was edited by hand; edit the spec, and export it again"
SAY_UTILITY_NEEDED = "{utility} is needed, and is not on PATH"
SAY_TROUBLE = "a utility failed, or the temporary folder {folder} cannot be written to"
SAY_CANNOT_SELECT = "awk could not select checks: {trouble}"
