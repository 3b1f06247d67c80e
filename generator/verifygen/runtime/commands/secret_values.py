"""Which values are secret, and the forms in which a command may print one. secret_values.awk does the same."""

import os
import re
from typing import Collection, Iterator, List

_SECRET_NAME = r"TOKEN|SECRET|PASSW(OR)?D|PASSPHRASE|CREDENTIAL|APIKEY|(^|_)(KEY|PASS|PAT)(_|$)|_AUTH$"
_SHORTEST_SECRET = 8  # characters
_SHOWN_END = 12  # Test runners shorten a long value to about this many characters from each end.
_CHARACTER = rb"[^\x80-\xbf][\x80-\xbf]*"
# The regex for a long secret would be slow, so it is searched for in pieces that overlap.
_UNIT = rb"[A-Za-z0-9]{1,16}|[^A-Za-z0-9][\x80-\xbf]*"
_UNITS_IN_PIECE = 32
_OVERLAP = 4
_BACKSLASHES = rb"\\{1,3}"  # three, for JSON inside JSON
_OTHER_ESCAPES = {
    b"\n": _BACKSLASHES + b"n",
    b"\r": _BACKSLASHES + b"r",
    b"\t": _BACKSLASHES + b"t",
    b" ": rb"\+",
    b"'": rb"'\\''",
}


def secrets_in(name: str, value: bytes, listed: Collection[str]) -> Iterator[bytes]:
    """The secrets in one variable. `listed` holds the names of `mask`, in capitals."""
    if name.upper() in listed or (re.search(_SECRET_NAME, name.upper()) and not _names_a_file(value)):
        yield value
    for url in value.split(b"://")[1:]:
        # A password may hold / or @. Digits before a / are a port.
        if login := re.match(rb"([^\s/:[]*:(?![0-9]+[/?#,])([^\s@]*(?:@[^\s/@]*)*))@", url):
            yield from (login[2], _unquoted(login[2])) if _is_long_enough(login[2]) else (login[1],)
        if parameter := re.search(rb"[?&;]password=([^\s&;]*)", url):
            yield from (parameter[1], _unquoted(parameter[1]))


def _unquoted(text: bytes) -> bytes:
    """Decodes %XX. Importing urllib for this would slow every start."""
    return re.sub(rb"%([0-9A-Fa-f]{2})", lambda found: bytes([int(found[1], 16)]), text)


def _names_a_file(value: bytes) -> bool:
    """Such as the value of SSH_KEY_PATH. Masking its first 12 characters would spoil other paths."""
    return os.path.isabs(value) and os.path.exists(value)


def _is_long_enough(text: bytes) -> bool:
    return len(re.findall(_CHARACTER, text)) >= _SHORTEST_SECRET


def spellings_of(secret: bytes) -> List[bytes]:
    """The texts to mask: the secret with either line end, each of its lines, and the ends of a long one."""
    whole = secret.strip(b" \t\r\n")
    lines = whole.splitlines()
    spellings = [whole, b"\n".join(lines), b"\r\n".join(lines), *(line.strip(b" \t") for line in lines)]
    if len(characters := re.findall(_CHARACTER, whole)) >= 2 * _SHOWN_END:
        spellings += [b"".join(characters[:_SHOWN_END]), b"".join(characters[-_SHOWN_END:])]
    spellings = list(filter(_is_long_enough, spellings)) or ([secret] if whole and _is_long_enough(secret) else [])
    return [piece for spelling in spellings for piece in _pieces(spelling)]


def _pieces(spelling: bytes) -> Iterator[bytes]:
    units = re.findall(_UNIT, spelling)
    last = max(len(units) - _UNITS_IN_PIECE, 0)
    for start in (*range(0, last, _UNITS_IN_PIECE - _OVERLAP), last):
        piece = b"".join(units[start : start + _UNITS_IN_PIECE])
        # One that started with a line end would hold back every line of live output.
        if piece := piece.lstrip(b"\r\n") if start else piece:
            yield piece


def escaped_regex(spelling: bytes) -> bytes:
    """Matches it with any of its characters escaped, letters and digits aside: `a/b`, `a\\/b`, `a%2Fb`, `a\\u002fb`."""
    return re.sub(rb"[^A-Za-z0-9][\x80-\xbf]*", lambda found: b"(?:%s)" % b"|".join(_escapes(found[0])), spelling)


def _escapes(character: bytes) -> Iterator[bytes]:
    """The character itself comes last, so that % is tried as %25 first."""
    each_byte = rb"(?:(?:%%(?:25)?|%sx)(?:%02x|%02X)|%s%03o)"
    yield b"".join(each_byte % (_BACKSLASHES, byte, byte, _BACKSLASHES, byte) for byte in character)
    units = re.findall("....", character.decode("utf-8", "replace").encode("utf-16-be").hex())
    yield b"".join(_BACKSLASHES + f"u(?:{unit}|{unit.upper()})".encode() for unit in units)
    if character in _OTHER_ESCAPES:
        yield _OTHER_ESCAPES[character]
    yield rb"\\{0,3}" + re.escape(character)
