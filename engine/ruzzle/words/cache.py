"""Keeps built tries on disk. A file is a checksum, a line of JSON, then the lexicon's tables."""

import hashlib
import json
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from engine.errors import PuzzleError
from engine.ruzzle.words.lexicon import Lexicon
from engine.storage.files import MEGABYTE, cache_folder, read_file, write_file

# Raise this when the file's layout, the way that lists are read, or how they are rated changes.
VERSION = 6
_MAX_BYTES = 1024 * MEGABYTE
_FACTS = ("language", "notices", "rates_commonness", "word_count", "skipped", "alphabet", "letter_counts")
_TABLES = ("links", "sizes", "spellings")


def cache_path(word_list: bytes, reading: str) -> Path:
    """Named after the list's content and the way it is read, so that it never meets another's trie."""
    digest = hashlib.sha256(hashlib.sha256(word_list).digest() + reading.encode()).hexdigest()[:32]
    return cache_folder() / "tries" / f"{digest}-{sys.byteorder}.v{VERSION}"


def read_cached(path: Path, name: str) -> Lexicon | None:
    """None if the file is missing or damaged."""
    try:
        data = read_file(path, _MAX_BYTES)
        if data[:4] != _checksum(path, memoryview(data)[4:]):
            return None
        start = data.index(b"\n", 4) + 1
        facts, lengths = json.loads(data[4:start])
        facts = {key: tuple(fact) if isinstance(fact, list) else fact for key, fact in facts.items()}
        for table, length in zip(_TABLES, lengths, strict=True):
            facts[table] = data[start : start + length]
            start += length
        return Lexicon(name=name, **facts)
    except (PuzzleError, ValueError, TypeError, AttributeError, RecursionError):
        return None


def write_cached(path: Path, lexicon: Lexicon) -> None:
    """A cache that cannot be written only costs time, so that is no error."""
    tables = [getattr(lexicon, table) for table in _TABLES]
    header = {key: getattr(lexicon, key) for key in _FACTS}, list(map(len, tables))
    body = b"".join((json.dumps(header).encode(), b"\n", *tables))
    with suppress(OSError, PuzzleError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, _checksum(path, body) + body)


def _checksum(path: Path, body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, zlib.crc32(path.name.encode())).to_bytes(4, "big")
