"""Guesses what was meant by a word that a spec does not know. Imported only when there is one."""

from __future__ import annotations

import difflib
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from verifygen.spec.diagnostics import alternatives, quoted

# A slip or two away from a key, but words that people use for notes of their own.
_ORDINARY_WORDS = frozenset({"batch", "comment", "find", "include", "patch", "target", "targets", "then"})

_SYNONYMS = {
    "checks": "tests criteria acceptance acceptancecriteria rules verifications",
    "name": "title",
    "description": "desc comment comments note notes message msg reason why help hint",
    "command": "cmd run script shell exec",
    "paths": "file files",
    "glob": "include includes fileglob filepattern",
    "exclude": "ignore except excludepaths excludeglob excludeglobs excludepatterns",
    "patterns": "regex regexes regexp contains",
    "allow": "allowlist whitelist",
    "needs": "dependson depends dependencies after",
    "tags": "labels category",
    "timeout": "timeoutseconds timeoutsec timeoutsecs timeoutms timeoutminutes",
    "output_present": "expect expected expectedoutput expectoutput outputcontains stdout stdoutcontains",
    "output_absent": "outputnotcontains stdoutnotcontains",
    "cwd": "dir workdir workingdir workingdirectory directory",
    "env": "environment variables vars",
    "results": "junit junitxml report reports",
    "mask": "secrets redact",
    "outputs": "artifacts",
    "found": "match matches bad invalid",
    "not_found": "nomatch notmatch good valid ok",
    "files_exist": "file files exists filepresent filespresent pathexists direxists directoryexists",
    "files_absent": "filenotexists filesnotexist filemissing filesmissing nofile nofiles",
    "pattern_present": "grep contains filecontains patternexists patternmatch",
    "pattern_absent": "notcontains nopattern patternnotpresent forbidden",
    "test": "unit integration e2e",
}

_ADVICE = {
    "optional allowfailure continueonerror": "write required: false",
    "exitcode expectedexit expectedexitcode expectexit": "only exit 0 passes; for another, write: program; test $? = 3",
    "ignorecase caseinsensitive": "case is ignored unless the check has case_sensitive: true",
    "multiline flags": "put flags at the start of the pattern, as in (?m)",
    "skip enabled disabled": "the check still runs; tag it and pass --skip-tags, or write required: false",
}


def near_miss(word: str, known: Collection[str]) -> str | None:
    """The known word that this one is a slip for: another case or separator, or one typo (two in a long word)."""
    letters = _letters(word)
    if letters in _ORDINARY_WORDS:
        return None
    slips = {}
    for candidate in known:
        goal = _letters(candidate)
        allowed = 2 if len(goal) >= 7 else 1 if len(goal) >= 3 else 0
        could_be_near = abs(len(letters) - len(goal)) <= allowed and len(set(letters).difference(goal)) <= allowed
        if could_be_near and (distance := _distance(letters, goal)) <= allowed:
            slips[candidate] = distance
    return min(slips, key=slips.__getitem__, default=None)


def synonym(word: str, known: Collection[str]) -> str | None:
    """The known word for what other tools call by this one."""
    letters = _letters(word)
    return next((key for key, words in _SYNONYMS.items() if letters in words.split() and key in known), None)


def advice(key: str) -> str | None:
    """How to get the effect of a key that other tools have on a check."""
    return next((text for keys, text in _ADVICE.items() if _letters(key) in keys.split()), None)


def closest(word: str, known: Collection[str]) -> str | None:
    guess = near_miss(word, known) or synonym(word, known)
    return guess or next(iter(difflib.get_close_matches(word[:100], known)), None)


def choice_hint(word: str, choices: Collection[str]) -> str:
    guess = closest(word, choices)
    return f"did you mean {quoted(guess)}?" if guess else f"use {alternatives(choices)}"


@lru_cache(maxsize=1024)
def _letters(word: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", word[:100]).lower())


@lru_cache(maxsize=1024)
def _distance(one: str, other: str) -> int:
    """How many insertions, deletions, replacements and swaps of neighbours lie between two words."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one, 1):
        row = [i]
        for j, other_letter in enumerate(other, 1):
            best = min(rows[-1][j] + 1, row[-1] + 1, rows[-1][j - 1] + (letter != other_letter))
            if i > 1 and j > 1 and letter == other[j - 2] and one[i - 2] == other_letter:
                best = min(best, rows[-2][j - 2] + 1)
            row.append(best)
        rows.append(row)
    return rows[-1][-1]
