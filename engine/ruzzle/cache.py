"""Keeps built tries on disk. A file is a checksum, a line of JSON, then the trie's two tables."""

import hashlib
import json
import sys
import zlib
from contextlib import suppress
from pathlib import Path

from engine.errors import PuzzleError
from engine.files import MEGABYTE, cache_folder, read_file, write_file
from engine.ruzzle.lexicon import Lexicon

# Raise this when the file's layout, or the way that lists are read, changes.
VERSION = 1
_MAX_BYTES = 2048 * MEGABYTE


def cache_path(word_list: bytes) -> Path:
    """Named after the list's content, so that an edited list never meets its old trie."""
    digest = hashlib.sha256(word_list).hexdigest()[:32]
    return cache_folder() / "tries" / f"{digest}-{sys.byteorder}.v{VERSION}"


def read_cached(path: Path, name: str) -> Lexicon | None:
    """None if the file is missing or damaged."""
    try:
        data = read_file(path, _MAX_BYTES)
        if data[:4] != _checksum(path, memoryview(data)[4:]):
            return None
        start = data.index(b"\n", 4) + 1
        word_count, skipped, alphabet, letter_counts, nodes = json.loads(data[4:start])
    except (PuzzleError, ValueError):
        return None
    return Lexicon(
        name=name,
        word_count=word_count,
        skipped=skipped,
        alphabet=alphabet,
        letter_counts=tuple(letter_counts),
        _links=data[start:-nodes],
        _sizes=data[-nodes:],
    )


def write_cached(path: Path, lexicon: Lexicon) -> None:
    """A cache that cannot be written only costs time, so that is no error."""
    header = lexicon.word_count, lexicon.skipped, lexicon.alphabet, lexicon.letter_counts, len(lexicon._sizes)
    body = b"".join((json.dumps(header).encode(), b"\n", lexicon._links, lexicon._sizes))
    with suppress(OSError, PuzzleError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_file(path, _checksum(path, body) + body)


def _checksum(path: Path, body: bytes | memoryview) -> bytes:
    return zlib.crc32(body, zlib.crc32(path.name.encode())).to_bytes(4, "big")
