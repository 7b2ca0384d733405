"""Reads the dictionaries of `dict`: an index, beside a text that is plain or packed by dictzip(1)."""

import gzip
import re
import struct
import textwrap
import zlib
from pathlib import Path
from string import ascii_lowercase, ascii_uppercase, digits
from typing import BinaryIO

from engine.ruzzle.meanings.definition import Definition
from engine.ruzzle.meanings.grammar import base_forms
from engine.text import decode

_DIGITS = ascii_uppercase + ascii_lowercase + digits + "+/"
_MOST_ENTRIES = 6
_LONGEST_ENTRY = 20_000  # bytes
_HAS_EXTRA, _HAS_CHECKSUM, _HAS_TEXTS = 4, 2, (8, 16)  # gzip's flags; the texts are a name and a comment


class DictFile:
    def __init__(self, index: Path, language: str) -> None:
        self.path, self.name, self._language = index, index.stem, language

    def define(self, word: str) -> list[Definition]:
        """The word's own entries, or else those of the first word that it may be a form of."""
        # Searched whole, since the order of an index depends on the locale that it was sorted in.
        index = "\n" + decode(self.path.read_bytes(), str(self.path))
        forms = [word, *base_forms(word, self._language)]
        pattern = re.compile(rf"\n({'|'.join(map(re.escape, forms))})\t(\S+)\t(\S+)", re.IGNORECASE)
        lines = pattern.findall(index)
        for form in forms:
            places = dict.fromkeys((start, size) for head, start, size in lines if head.lower() == form)
            entries = (self._entry(*map(_number, place)) for place in list(places)[:_MOST_ENTRIES])
            if texts := [text for text in entries if not self._is_abbreviation(text, form)]:
                return [Definition(form, self.name, (text,)) for text in texts]
        return []

    def _is_abbreviation(self, entry: str, form: str) -> bool:
        """WordNet's index may be in small letters, but an entry begins with the word as written."""
        return self.name == "wn" and entry.split()[:1] == [form.upper()]

    def _entry(self, start: int, size: int) -> str:
        size, plain = min(size, _LONGEST_ENTRY), self.path.with_suffix(".dict")
        with (plain if plain.exists() else self.path.with_suffix(".dict.dz")).open("rb") as file:
            data = _read(file, start, size) if plain.exists() else _unpack(file, start, size)
        if len(data) < size:
            raise ValueError("its text is shorter than its index says")
        return textwrap.dedent(decode(data, str(self.path))).strip()


def _number(text: str) -> int:
    if not set(text) <= set(_DIGITS):
        raise ValueError(f"{text!r} in its index is not a number")
    return sum(_DIGITS.index(digit) << 6 * place for place, digit in enumerate(reversed(text)))


def _read(file: BinaryIO | gzip.GzipFile, start: int, size: int) -> bytes:
    file.seek(start)
    return file.read(size)


def _unpack(file: BinaryIO, start: int, size: int) -> bytes:
    """Dictzip is gzip in chunks that unpack alone, whose sizes are in the header's field RA."""
    flags, extra_size = struct.unpack("<3xB6xH", file.read(12))
    extra = file.read(extra_size)
    if not (flags & _HAS_EXTRA and extra.startswith(b"RA")):
        file.seek(0)
        return _read(gzip.GzipFile(fileobj=file), start, size)
    chunk, count = struct.unpack_from("<HH", extra, 6)
    sizes = struct.unpack_from(f"<{count}H", extra, 10)
    for flag in _HAS_TEXTS:
        while flags & flag and file.read(1).strip(b"\0"):
            pass
    file.read(2 if flags & _HAS_CHECKSUM else 0)
    first, last = start // chunk, (start + size) // chunk
    packed = _read(file, file.tell() + sum(sizes[:first]), sum(sizes[first : last + 1]))
    return zlib.decompressobj(-zlib.MAX_WBITS).decompress(packed)[start % chunk :][:size]
