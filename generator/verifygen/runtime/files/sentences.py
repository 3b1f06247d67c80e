"""What is said of files, of git and of the baseline."""

SAY_CANNOT_READ = "Cannot read {path}"
SAY_NO_FILE_MATCHES = "No file matches {globs}"
SAY_FILES_CHECKED = "{files} checked"

# Why a file is a finding. Each follows its path.
SAY_NEEDS_COMPANION = "needs {path}"
SAY_IS_LARGER = "is larger than {size} bytes"
SAY_PATH_MATCHES = "has a path that matches '{pattern}'"

SAY_NEEDS_GIT = "{flag} needs git: install it, or run without {same_flag}"
SAY_NEEDS_REPOSITORY = "{flag} needs a git repository that it can read: {complaint}"
SAY_GIT_CANNOT_SEE = "{flag} cannot see every file: {complaint}"
SAY_DUBIOUS_OWNER = (
    "git refuses this checkout, which belongs to another user (as in a CI job's container); "
    "if you trust it, run: git config --global --add safe.directory {folder}"
)
SAY_NO_MERGE_BASE = "no merge base with '{ref}'; check its name, or git fetch it"
SAY_NO_MERGE_BASE_IN_SHALLOW = (
    "no merge base with '{ref}'; this clone is shallow: run 'git fetch --unshallow', "
    "or in a generated CI job set changed_only in the spec "
    "(elsewhere, fetch-depth: 0 on GitHub, GIT_DEPTH: 0 on GitLab)"
)
SAY_NO_COMMIT = "no merge base with '{ref}', because this branch has no commit yet; make one, or check all files"
SAY_REF_IS_REMOTE = "no merge base with '{ref}', which this clone lacks; did you mean origin/{same_ref}?"
SAY_NO_CHANGE = "no change since {ref}, so the whole project is checked"
SAY_NO_CHANGE_HERE = "no change in this project since {ref}"
SAY_NOTHING_STAGED = "nothing is staged"
SAY_UNMERGED = "--staged needs the merge conflicts resolved and staged first: {paths}"
SAY_PARTLY_STAGED = "it would read edits that are not staged, in {paths}; stage or stash them"
SAY_COMMANDS_SEE_MORE = "commands see the working tree, which differs from what is staged in {paths}"

SAY_ALL_FILES_COUNT = "'files: git' looks at all files here, because {reason}"
SAY_GIT_IS_MISSING = "git is not installed"
SAY_NO_REPOSITORY = "the project is in no git repository"
SAY_PROJECT_IS_IGNORED = "the repository around the project ignores all of it"

SAY_SOME_AND_MORE = "{names} and {number} more"
SAY_OUTSIDE_SPARSE = "could not look at what is outside the sparse checkout: {paths}"
SAY_SUBMODULE_ABSENT = "could not look into submodules that are not checked out: {paths}"
SAY_LFS_POINTERS = "could not read files that are only Git LFS pointers here: {paths}"

SAY_NO_BASELINE = "--update-baseline needs a file: add 'baseline: verify.baseline' to the spec, or give --baseline FILE"
SAY_BASELINE_UNREADABLE = "cannot read the baseline {file}"
SAY_BASELINE_UNWRITABLE = "cannot write the baseline {file}"
SAY_BASELINE_READ_ONLY = "cannot rewrite the baseline {file}, which is read-only"
SAY_BASELINE_NOT_PLAIN = "cannot rewrite the baseline {file}, which is not a regular file"
SAY_BASELINE_NEWER = (
    "the baseline {file} has format {number}, which is newer than this verifier; upgrade and export again"
)
SAY_BASELINE_CONFLICT = (
    "the baseline {file} has a merge conflict at line {line}; "
    "keep both sides, delete the marker lines, and run with --update-baseline"
)
SAY_BASELINE_DAMAGED = (
    "the baseline {file} is damaged at line {line} (it must keep its tabs, its line ends and UTF-8);"
    " restore it from git, or delete it and run with --update-baseline"
)
SAY_FINDINGS_FIXED = (
    "the baseline lists {number} findings that no longer occur; run with --update-baseline to keep them out"
)
SAY_FINDING_FIXED = "the baseline lists 1 finding that no longer occurs; run with --update-baseline to keep it out"
SAY_NOT_UPDATED = "its entries in the baseline are kept as they were, because it did not look at all its files"
SAY_BASELINE_WRITTEN = "wrote {file}: {added} added, {removed} removed"
SAY_CHECK_REWRITTEN = "  {check}: {added} added, {removed} removed"
SAY_ORPHANED_ENTRIES = (
    "{file} has entries of checks that this spec lacks; if they are gone, delete the lines of {checks}"
)
