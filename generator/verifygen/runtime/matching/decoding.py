"""A file's bytes as the text that patterns see."""

import codecs

BINARY_TEST_BYTES = 8000
_UTF16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def file_text(data: bytes, raw: bool = False) -> str:
    """Under `raw`, each byte is the character of that number, and nothing is dropped or changed."""
    if raw:
        return data.decode("latin-1")
    if data.startswith(_UTF16_MARKS):
        return _with_line_feeds(data.decode("utf-16", "ignore"))
    return utf8_text(data)


def utf8_text(data: bytes) -> str:
    """Without a byte order mark or invalid bytes, and with LF for every line end."""
    return _with_line_feeds(data.decode("utf-8", "ignore")[data.startswith(codecs.BOM_UTF8) :])


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def line_bytes(line: str, raw: bool) -> bytes:
    """A searched line as it is hashed and shown. NUL becomes the byte that stands for it in awk."""
    return line.encode("latin-1" if raw else "utf-8").replace(b"\0", b"\xff")


def is_binary(start: bytes) -> bool:
    return b"\0" in start[:BINARY_TEST_BYTES] and not start.startswith(_UTF16_MARKS)
