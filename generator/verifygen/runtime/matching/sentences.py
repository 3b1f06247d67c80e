"""What pattern checks and output assertions say."""

SAY_TOO_LARGE_TO_SEARCH = "Over the limit of 256 MiB: {path}"
SAY_IN_NO_FILE = "Pattern '{pattern}' not found in any file"
SAY_NOT_IN_OUTPUT = "Pattern '{pattern}' not found in the output"
SAY_FORBIDDEN_IN_OUTPUT = "Forbidden pattern '{pattern}' found in the output"

SAY_READING_FAILED = "a file went away, or {utilities} failed"
SAY_TR_IS_UNFIT = "the tr on PATH does not pass bytes on as they are; put another first, such as that of GNU or BusyBox"
