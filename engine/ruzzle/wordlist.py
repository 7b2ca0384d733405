"""Reads the words out of a word list file."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator

from engine.files import MEGABYTE, read_stream
from engine.ruzzle.errors import WordListError
from engine.ruzzle.letters import fold
from engine.ruzzle.lexicon import UNRATED
from engine.ruzzle.rules import MAX_WORD_LENGTH
from engine.text import decode

MAX_BYTES = 128 * MEGABYTE
_PIECE_BYTES = 1 << 16
_SIZED_HEADER = "# puzzletui word list 1"  # each line is then a word and its SCOWL size class
_SIZED_LINE = re.compile(r"(\S+)\s+([1-9]\d)")
_LINE = re.compile(r"[^\n]+")
_COMMA = re.compile(r"[,;]")


def read_words(data: bytes, name: str) -> tuple[dict[str, int], int]:
    """Each playable word with its size class, and the number of entries skipped."""
    text = "".join(map(decode, _pieces(_unpacked(data, name))))
    if "\0" in text:
        raise WordListError(f"{name}: not a text file; a word list has one word a line")
    words: dict[str, int] = {}
    capitalized: dict[str, int] = {}
    skipped = 0
    for entry, size in _entries(text):
        word = fold(entry)
        if not word.isalpha() or len(word) > MAX_WORD_LENGTH:
            skipped += 1
        elif len(word) > 1 and entry.istitle():
            capitalized.setdefault(word, size)
        else:
            words.setdefault(word, size)
    # A capital marks a name, unless the list writes most of its words that way.
    if len(capitalized) > len(words):
        return capitalized | words, skipped
    return words, skipped + sum(word not in words for word in capitalized)


def _unpacked(data: bytes, name: str) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return read_stream(io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(data))), name, MAX_BYTES)
    except (OSError, EOFError, zlib.error) as error:
        raise WordListError(f"{name}: damaged gzip file: {error}") from error


def _pieces(data: bytes) -> Iterator[bytes]:
    """Runs of whole lines, since decoding a large file in one step would hold up every other thread."""
    start = 0
    if b"\0" not in data:  # in UTF-16 a newline byte may be half of a letter
        while (end := data.find(b"\n", start + _PIECE_BYTES)) >= 0:
            yield data[start : end + 1]
            start = end + 1
    yield data[start:]


def _entries(text: str) -> Iterator[tuple[str, int]]:
    sized = text.startswith(_SIZED_HEADER)
    for match in _LINE.finditer(text):
        line = match[0].strip()
        if line.isalpha():
            yield line, UNRATED
        elif not line or line.startswith("#"):
            continue
        elif sized and (fields := _SIZED_LINE.fullmatch(line)):
            yield fields[1], int(fields[2])
        else:
            parts = [part.split() for part in _COMMA.split(line) if part.strip()]
            if any(len(part) > 1 for part in parts):
                parts = parts[:1]  # a word, then its definition
            yield from ((part[0].strip('"'), UNRATED) for part in parts if not part[0].isdigit())
