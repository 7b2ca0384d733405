"""Splits a word list file into entries, whatever its encoding and layout."""

import gzip
import io
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from engine.errors import LimitError
from engine.files import MEGABYTE, read_stream
from engine.ruzzle.errors import WordListError
from engine.ruzzle.words.encodings import old_encoding
from engine.ruzzle.words.json_lists import json_entries
from engine.ruzzle.words.letters import fold
from engine.ruzzle.words.tables import HEADINGS, word_columns
from engine.text import check_lines, decode, normalize, plural, printable

MAX_BYTES = 128 * MEGABYTE
MAX_ENTRIES = 8_000_000
MAX_LINES = 2 * MAX_ENTRIES  # there may be blank ones between
_PIECE_BYTES = 1 << 16
_SAMPLE = 500
_SIZED_HEADER = "# puzzletui word list 1"  # each line is then a word and its SCOWL size class
_SIZED_LINE = re.compile(r"(\S+)\s+([1-9]\d)")
_LINE = re.compile(r"[^\n]+")
_FIELD = re.compile(r"[^,;]+")
_TOKEN = re.compile(r'[^\s,;:=|"“”\[\]]+')
_NUMBER = re.compile(r"[\d.%)]+")
_PHRASE = re.compile(r"[^\W\d]+( [^\W\d]+){1,2}")
_STEM = re.compile(r"\S+/\w+")
_RULE = re.compile(r"[-=_*~]{3,}")
_BULLET = re.compile(r"[-*+•–]\s+")
# Tournament lists mark a word's lexicon or edition, as in ETA# and +TAES; others add an ending in brackets.
_MARKED = re.compile(r"[+*$^]?([^\W\d_][\w\u0300-\u036f·]*)(?:[#+*$^!?%&@§†‡°¢~<>]{0,3}|\(\w+\))")


@dataclass
class ListFile:
    entries: list[str] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
    capitals_mark_names: bool = False  # known to, however many entries have them


def read_entries(data: bytes, name: str, language: str | None = None) -> ListFile:
    """The `language`, if it is known, tells which old encodings to expect."""
    data = unpacked(data, name)
    check_lines(data, name, MAX_LINES)
    encoding, doubt = old_encoding(data, language)
    lines = list(islice(_lines(data, name, encoding), MAX_ENTRIES + 1))
    _check_count(lines, name)
    found = ListFile(notices=[doubt] if doubt else [])
    sized = bool(lines) and lines[0].startswith(_SIZED_HEADER)
    lines = [line for line in lines if not line.startswith(("#", "//", "```"))]
    if sized:
        for line in lines:
            fields = _SIZED_LINE.fullmatch(line)
            found.entries.append(fields[1] if fields else line)
            if fields:
                found.sizes[fields[1]] = int(fields[2])
    elif _is_hunspell(lines, name):
        found.entries = [line.split(None, 1)[0].partition("/")[0] for line in lines if not line.isdigit()]
        found.notices.append(
            f"This Hunspell .dic holds only stems. Put its {name.partition('.')[0]}.aff beside it: without "
            "that, plurals and other forms are missing, misspellings may count, and the encoding is a guess."
        )
    elif (entries := json_entries(lines, name)) is not None:
        _check_count(entries, name)
        found.entries = entries
        _drop_marks(found)
    else:
        _read_text(lines, found, name)
        _drop_marks(found)
    return found


def _read_text(lines: list[str], found: ListFile, name: str) -> None:
    if table := word_columns(lines):
        lines = table.lines
        found.notices.append(table.notice)
        if table.single:
            found.entries = lines
            return
    elif _has_title(lines):
        found.notices.append(f"The first line, “{printable(lines.pop(0)[:60])}”, was taken for a title.")
    if 2 * sum(1 for line in lines[:_SAMPLE] if _BULLET.match(line)) > len(lines[:_SAMPLE]):
        lines = [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in lines]
    _read_lines(lines, found, name)


def _drop_marks(found: ListFile) -> None:
    marked, example = 0, ""
    for at, entry in enumerate(found.entries):
        if not entry.isalpha() and (match := _MARKED.fullmatch(entry[:500])) and match[1] != entry:
            found.entries[at] = match[1]
            marked, example = marked + 1, example or entry[:40]
    if marked:
        found.notices.append(f"The mark on {plural(marked, 'word')}, as in {example}, was passed over.")


def _check_count(entries: list[str], name: str) -> None:
    if len(entries) > MAX_ENTRIES:
        raise LimitError(f"{name}: more than the limit of {MAX_ENTRIES:,} entries")


def _lines(data: bytes, name: str, encoding: str | None) -> Iterator[str]:
    """Those that are not blank."""
    for piece in _pieces(data):
        text = normalize(piece.decode(encoding, "replace")) if encoding else decode(piece, name)
        if "\0" in text:
            raise WordListError(f"{name}: not a text file; a word list has one word a line")
        yield from (line for match in _LINE.finditer(text) if (line := match[0].strip()))


def unpacked(data: bytes, name: str) -> bytes:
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


def _is_hunspell(lines: list[str], name: str) -> bool:
    flagged = sum(1 for line in lines[:_SAMPLE] if _STEM.match(line[:100]))
    if lines and lines[0].isdigit():
        # A sorted list may begin with a number too, and have a word such as km/u.
        return 50 * flagged > len(lines[:_SAMPLE]) or ".dic" in name.lower()
    return 3 * flagged > len(lines[:_SAMPLE])


def _words(text: str, most: int = 2) -> list[str]:
    """The first few."""
    words = (token for match in _TOKEN.finditer(text) if not _NUMBER.fullmatch(token := match[0]))
    return list(islice(words, most))


def _has_title(lines: list[str]) -> bool:
    """A first line that is underlined, names columns, or has several words above lines of one."""
    if len(lines) < 2:
        return False
    if _RULE.fullmatch(lines[1]):
        return True
    first, below = _words(lines[0][:200]), lines[1:20]
    if len(first) < 2:
        return bool(first) and first[0].lower() in HEADINGS and lines[1].lower() < first[0].lower()[0]
    if first[0].lower() in HEADINGS:
        return True
    if len(_words(re.split("[,;\t]", lines[0][:200])[0])) < 2 or _is_respelled(first):
        return False
    heads = [_words(re.split("[,;\t]", line[:200])[0]) for line in below]
    return 4 * sum(len(head) > 1 for head in heads) < len(heads)


def _is_respelled(words: list[str]) -> bool:
    """A word's tiles and then how it is written, as in CAFE café or apriori a priori."""
    if len(words) < 2 or words[0] == words[1]:
        return False
    tiles, *others = ("".join(filter(str.isalpha, fold(word))) for word in words)
    return set(others) == {tiles} or "".join(others) == tiles


def _read_lines(lines: list[str], found: ListFile, name: str) -> None:
    sample = [line[:2000] for line in lines[:: len(lines) // _SAMPLE + 1]]
    fields = [words for line in sample for part in _FIELD.findall(line) if (words := _words(part))]
    wordy = sum(len(words) > 1 for words in fields) / max(len(fields), 1)
    # Few fields of several words: those are phrases. Many: they are definitions.
    defined = wordy > (0.15 if len(fields) > len(sample) else 0.05) and len(lines) > 1
    in_capitals = 2 * sum(line.isupper() for line in sample) > len(sample)
    cut = 0
    for line in lines:
        if line.isalpha():
            found.entries.append(line)
        elif _RULE.fullmatch(line):
            continue
        elif defined:
            words = _words(line)
            found.entries += words[:1]
            cut += len(words) > 1
        elif len(lines) == 1 and not re.search("[,;]", line):
            found.entries += _words(line, MAX_ENTRIES + 1)
        elif in_capitals and not line.isupper() and (words := _words(line)) and words[0].isupper():
            found.entries.append(words[0])  # among capitals, what is in small letters is a gloss
            cut += len(words) > 1
        else:
            for match in _FIELD.finditer(line):
                part = match[0].strip()
                whole = part.isalpha() or (_PHRASE.fullmatch(part) and not _is_respelled(part.split()))
                found.entries += [part] if whole else _words(part, 1)
                _check_count(found.entries, name)
    _check_count(found.entries, name)
    if cut:
        found.notices.append(f"On {plural(cut, 'line')}, what follows the word was taken for a definition.")
