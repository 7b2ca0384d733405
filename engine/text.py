"""Turns bytes, as people save them, into plain text."""

import re

from engine.errors import FileError, LimitError

_LINE_BREAK = re.compile("\r\r\n|\r\n|[\r\u2028\u2029]")
# Control codes, the marks that reverse writing direction, and halves of a surrogate pair.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Seldom used, or read alike by a Windows code page. As candidates they only mislead.
_UNLIKELY = ["johab", *(f"iso8859-{part}" for part in (1, 3, 4, 6, 8, 9, 10, 13, 14, 15, 16))]


class NotTextError(FileError):
    """The bytes are of a picture, a program or the like."""


def decode(data: bytes, name: str = "text", encoding: str | None = None) -> str:
    """With plain newlines and no byte order mark. `name` stands in errors."""
    if encoding is not None:
        return normalize(_decode_as(data, name, encoding))
    import chardet  # slow to load, and many commands read no file

    # DOS's end mark and a block's padding would count as signs of a program. UTF-32 needs whole fours.
    end = len(data.rstrip(b"\0"))
    detected = chardet.detect(
        data[: end + -end % 4 or None].replace(b"\x1a", b" "),
        encoding_era=chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_ISO,
        exclude_encodings=_UNLIKELY,
        prefer_superset=True,
        max_bytes=len(data) + 1,
    )["encoding"]
    if detected is None:
        raise NotTextError(f"{name}: not a text file")
    return normalize(data.decode(detected, "replace"))


def require_encoding(encoding: str) -> None:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError) as error:
        raise FileError(
            f"{encoding!r} is not a text encoding; try one such as gbk, cp1250 or utf-8"
        ) from error


def _decode_as(data: bytes, name: str, encoding: str) -> str:
    require_encoding(encoding)
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise FileError(f"{name}: line {line} is not in the encoding {encoding}") from error


def normalize(text: str) -> str:
    # Joined files carry a byte order mark in the middle, or the ctrl-Z with which DOS ends a file.
    text = text.replace("\ufeff", "").replace("\x1a", "").rstrip("\0")
    return _LINE_BREAK.sub("\n", text) if any(sign in text for sign in "\r\u2028\u2029") else text


def check_lines(content: str | bytes, name: str, max_lines: int) -> None:
    """Quick enough to come before any work that is done line by line."""
    if isinstance(content, bytes):
        breaks = content.count(b"\n") + content.count(b"\r") - content.count(b"\r\n")
    else:
        breaks = content.count("\n")
    if breaks > max_lines:
        raise LimitError(f"{name}: more than the limit of {max_lines:,} lines")


def printable(text: str) -> str:
    """One line that is safe to send to a terminal: control codes become visible signs."""
    return _UNPRINTABLE.sub(_visible_sign, text)


def percent_text(part: int, whole: int) -> str:
    """Only none is 0%, and only all is 100%."""
    percent = 100 * part // max(whole, 1)
    return "<1%" if part and not percent else f"{percent}%"


def plural(count: int, noun: str, many: str | None = None) -> str:
    """As in "1 box", "1,212 words"."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {many or noun + ('es' if noun.endswith(('x', 's', 'sh')) else 's')}"


def square_text(square: tuple[int, int]) -> str:
    return f"({square[0]},{square[1]})"


def _visible_sign(match: re.Match[str]) -> str:
    code = ord(match[0])
    if match[0] == "\t":
        return " "
    return chr(0x2400 + code) if code < 0x20 else "\ufffd"
