"""Bytes as the text that reports show."""

import os
import re
import sys
import time

COLOUR_CODE = rb"\033(?:\[[0-?]*[ -/]*[@-~]|\][^\a\033\n]*(?:\a|\033\\)|[()][0-~])"
_UNPRINTABLE = "[\0-\x08\x0b-\x1f\x7f-\x9f\udc80-\udcff\ufffe\uffff]"


def shown(data: bytes) -> str:
    """Decode bytes for display. NUL and each byte that is not UTF-8 become U+FFFD."""
    text = data.decode("utf-8", "surrogateescape")
    return text if text.isascii() and "\0" not in text else re.sub("[\0\udc80-\udcff]", "\ufffd", text)


def printable(text: str) -> str:
    """Make text safe for a terminal and for XML. Tabs and line feeds are the only control characters left."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, "\ufffd", re.sub("\r\n?", "\n", text))


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ").replace("\t", " ")


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" + "s" * (number != 1)


def write_to(descriptor: int, text: str) -> None:
    """In UTF-8 whatever the locale, and with any failure raised here and not at exit."""
    sys.stderr.flush()
    write_all(descriptor, text.encode("utf-8", "surrogateescape"))


def write_all(descriptor: int, data: bytes) -> None:
    """Waits for the reader, also on a pipe that does not block, as some CI services give."""
    rest = memoryview(data)
    with open(descriptor, "wb", buffering=0, closefd=False) as stream:
        while rest:
            if written := stream.write(rest):
                rest = rest[written:]
            else:
                time.sleep(0.01)


def say(message: str) -> None:
    line = one_line(message)
    write_to(2, "verify: " + (line.replace("##[", "## [") if "GITHUB_ACTIONS" in os.environ else line) + "\n")


def text_hash(data: bytes) -> int:
    """The bytes as one number in base 256, modulo a prime that is small enough for every awk to be exact."""
    return int.from_bytes(data, "big") % 29_996_224_275_833
