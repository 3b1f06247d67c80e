"""What a run says about commands and their scheduling."""

SAY_NOT_INSTALLED = "requires {name}, which is not installed"
SAY_NOT_SET = "requires {name}, which is empty or not set"
SAY_NEED_FAILED = "needs {id}, which did not pass"
SAY_NO_CWD = "its cwd, {folder}, is not a folder that can be entered"
SAY_NOT_STARTED = "could not be started: {reason}"
SAY_NEEDS_SH = "this command needs sh; install Git for Windows, or put an sh on PATH"
SAY_NOT_FOR_BATCH_FILE = "{program} cannot be given % or a line break; install Git for Windows, or put an sh on PATH"
SAY_NO_SUCH_PROGRAM = "{program} is not installed"

SAY_EXIT_STATUS = "exited with status {status}"
SAY_TIMED_OUT = "timed out after {seconds} s"
SAY_SURVEY_TIMED_OUT = "timed out while listing and sifting files"
SAY_FLOOD = "stopped: its output is over the limit of 1 GiB"

SAY_CONFIRMED = "confirmed"
SAY_UNCONFIRMED = "manual check, not confirmed"
SAY_FAIL_FAST = "stopped by --fail-fast"
SAY_INTERRUPTED = "interrupted"
SAY_BROKE_DOWN = "a check broke down: {error}"
SAY_WORKER_LOST = "a check was killed, or could not write to {folder}"

SAY_MASK = "***"
SAY_STDERR = "--- stderr ---"
SAY_LEFT_OUT = "[... {lines} left out ...]"
SAY_LINE_GOES_ON = " [...]"
SAY_CANNOT_LOG = "cannot write logs to the folder {folder}"

SAY_LIVE_START = "verify: start {id}"
SAY_LIVE_END = "verify: {status} {id} ({seconds}s)"
SAY_LIVE_ENOUGH = "verify: {id} has printed over 1 MB; the rest is not shown live"

# Only verify.sh has these troubles.
SAY_CANNOT_RUN_CHECKS = "could not run the checks: {trouble}"
SAY_CANNOT_RUN_CHECK = "could not run {id}: {trouble}"
SAY_OUTCOME_LOST = "the outcome of {id} was lost"
