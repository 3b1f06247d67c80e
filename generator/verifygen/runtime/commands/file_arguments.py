"""A command with {files}: choosing the files, and putting their names into as few runs as will hold them."""

import os
from typing import Iterator, List, NamedTuple, Sequence

from verifygen.runtime.commands.command import CommandJob
from verifygen.runtime.commands.jobs import Work
from verifygen.runtime.commands.surroundings import folder_of, for_the_system
from verifygen.runtime.files.checks import survey
from verifygen.runtime.files.findings import gaps_in, no_match
from verifygen.runtime.files.project import Project
from verifygen.runtime.files.repository import seen_from
from verifygen.runtime.files.sentences import SAY_CANNOT_READ, SAY_FILES_CHECKED
from verifygen.runtime.host import HOST, with_slashes
from verifygen.runtime.model import FILES_MARK, MOST_FINDINGS, Check, Outcome
from verifygen.runtime.selection import OUT_OF_SCOPE
from verifygen.runtime.text import counted, shown

_BYTES_BESIDE_A_NAME = 9  # its end, and the pointer to it


class _Runs(NamedTuple):
    scripts: List[str]
    outcome: Outcome  # the best that the check can have


class FileArgumentsJob(CommandJob):
    def _work(self) -> Work:
        project = self._context.project
        runs: _Runs = yield from self._in_worker(plan_runs, self.check, project)
        if not runs.scripts:
            return runs.outcome
        outcome = yield from self._run(self.check._replace(narrowed=project.narrows(self.check)), runs.scripts)
        status = runs.outcome.status if outcome.status == "pass" else outcome.status
        return outcome._replace(status=status, problems=(*outcome.problems, *runs.outcome.gaps), gaps=runs.outcome.gaps)


def plan_runs(check: Check, project: Project) -> _Runs:
    listing = survey({0: check}, project)[0].listing
    gaps = gaps_in(check, listing)
    if unreadable := sorted(listing.unreadable)[:MOST_FINDINGS]:
        problems = (SAY_CANNOT_READ.format(path=shown(path)) for path in unreadable)
        return _Runs([], Outcome("fail", (*problems, *gaps), gaps=gaps))
    if listing.files or gaps:
        scripts = _scripts(check.script, _words(listing.files, check, project.folder))
        return _Runs(list(scripts), Outcome("blocked" if gaps else "pass", gaps, gaps=gaps))
    if project.narrows(check):
        return _Runs([], OUT_OF_SCOPE)
    if check.allow_empty:
        return _Runs([], Outcome("pass", output=SAY_FILES_CHECKED.format(files=counted(0, "file"))))
    return _Runs([], Outcome("fail", (no_match(check.globs),)))


def _words(paths: Sequence[bytes], check: Check, project: str) -> Iterator[bytes]:
    """From the command's folder, and quoted. A program would take -a, +a or @a for an option."""
    root, folder = (os.fsencode(with_slashes(os.path.join(path, ""))) for path in (project, folder_of(check, project)))
    for path in paths:
        name = seen_from(folder, root + path)
        yield b"'%s%s'" % (b"./" * name.startswith((b"-", b"+", b"@")), name.replace(b"'", b"'\\''"))


def _scripts(script: str, words: Iterator[bytes]) -> Iterator[str]:
    room = (HOST.longest_script - len(script.encode())) / script.count(FILES_MARK)
    batches: List[List[bytes]] = []
    used = room
    for word in words:
        used += len(word) + _BYTES_BESIDE_A_NAME
        if used > room:
            batches.append([])
            used = len(word) + _BYTES_BESIDE_A_NAME
        batches[-1].append(word)
    return (for_the_system(script).replace(FILES_MARK, os.fsdecode(b" ".join(batch))) for batch in batches)
