"""Splits a word list file into entries, whatever its layout."""

import gzip
import io
import re
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, dropwhile, islice

from engine.errors import LimitError
from engine.ruzzle.errors import WordListError
from engine.ruzzle.languages import fold
from engine.ruzzle.words.formats.alphagrams import CERTAIN, SAMPLE, alphabetical_odds, studied_words
from engine.ruzzle.words.formats.counts import is_alphabetical, read_counts
from engine.ruzzle.words.formats.json_lists import json_entries
from engine.ruzzle.words.formats.tables import HEADINGS, spread, word_columns, word_fields
from engine.storage.files import MEGABYTE, read_stream
from engine.text import check_lines, decode, plural, printable

MAX_BYTES = 128 * MEGABYTE
MAX_AFFIX_BYTES = 32 * MEGABYTE
MAX_ENTRIES = 8_000_000
MAX_LINES = 2 * MAX_ENTRIES  # there may be blank ones between
_SIZED_HEADER = "# puzzletui word list 1"  # each line is then a word and its SCOWL size class
_SIZED_LINE = re.compile(r"(\S+)\s+([1-9]\d)")
_LINE = re.compile(r"^[^\S\n]*\S.*", re.MULTILINE)
_MARKUP = re.compile(r"<[^<>]+>")
_FIELD = re.compile(r"[^,;]+")
_TOKEN = re.compile(r'[^\s,;:=|"“”\[\]]+')
_NUMBER = re.compile(r"[\d.%)]+")
_PHRASE = re.compile(r"[^\W\d]+( [^\W\d]+){1,2}")
_STEM = re.compile(r"\S+/\w+")
_RULE = re.compile(r"[-=_*~]{3,}")
_BULLET = re.compile(r"[-*+•–]\s+")
# Tournament lists mark a word's lexicon or inner hooks, as in ETA#, +TAES and ·RATE·.
# Others add an ending in brackets.
_MARKED = re.compile(r"[+*$^·•]?([^\W\d_][\w\u0300-\u036f·]*?)(?:[#+*$^!?%&@§†‡°¢~<>·•]{0,4}|\(\w+\))")

# It hears what is being done, and the share of that which is done, if known.
Report = Callable[[str, float | None], object]
_BATCH = 20_000


@dataclass
class ListFile:
    entries: list[str] = field(default_factory=list)
    sizes: dict[str, int] = field(default_factory=dict)
    counts: dict[str, float] = field(default_factory=dict)  # of uses, if the list gives them
    notices: list[str] = field(default_factory=list)
    capitals_mark_names: bool = False  # known to, however many entries have them


def read_entries(data: bytes, name: str) -> ListFile:
    rows = _lines(unpacked(data, name), name)
    found = ListFile()
    sized = bool(rows) and rows[0].lstrip().startswith(_SIZED_HEADER)
    rows = _without_comments(rows)
    lines = [row.strip() for row in rows]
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
    else:
        entries = json_entries(lines, name)
        found.entries = _text_entries(rows, lines, found.notices, name) if entries is None else entries
        _check_count(found.entries, name)
        _drop_marks(found)
        found.counts = read_counts(rows, found.notices, certain=False)
    # Study programs write capitals. In small letters it may be a list of words such as "almost".
    if all(map(str.isupper, found.entries)) and alphabetical_odds(found.entries) >= CERTAIN:
        example = printable(found.entries[-1][:40])
        raise WordListError(f"{name}: alphagrams such as {example}, without their words; save the words too")
    return found


def read_frequencies(data: bytes, name: str, notices: list[str]) -> dict[str, float]:
    """The greater, the commoner. A file without numbers has its commonest word first."""
    counts = read_counts(_without_comments(_lines(unpacked(data, name), name)), notices, certain=True)
    if not counts:
        entries = dropwhile(lambda entry: entry.lower() in HEADINGS, read_entries(data, name).entries)
        words = dict.fromkeys(filter(str.isalpha, entries))
        counts = {word: -rank for rank, word in enumerate(words, 1)}
    if len(counts) < 2 or (
        max(counts.values()) <= 0 and is_alphabetical(sorted(counts, key=lambda word: -counts[word]))
    ):
        raise WordListError(
            f"{name}: no word frequencies; give a word and its count a line, or the commonest word first"
        )
    return counts


def _without_comments(rows: list[str]) -> list[str]:
    return [row for row in rows if not row.lstrip().startswith(("#", "//", "```"))]


def _text_entries(rows: list[str], lines: list[str], notices: list[str], name: str) -> list[str]:
    """`rows` are the `lines` before stripping, since a leading tab is an empty cell."""
    if _most_begin_with(_MARKUP, lines):
        raise WordListError(f"{name}: XML or HTML, not a word list; save it as text, with one word a line")
    if words := word_fields(lines) or studied_words(lines):
        entries, notice = words
        notices.append(notice)
        return entries
    if table := word_columns(rows):
        lines = table.lines
        notices.append(table.notice)
        if table.single:
            return lines
    elif _has_title(lines):
        notices.append(f"The first line, “{printable(lines.pop(0)[:60])}”, was taken for a title.")
    if _most_begin_with(_BULLET, lines):
        lines = [line[bullet.end() :] if (bullet := _BULLET.match(line)) else line for line in lines]
    return _line_entries(lines, notices, name)


def _most_begin_with(pattern: re.Pattern[str], lines: list[str]) -> bool:
    return 2 * sum(1 for line in lines[:SAMPLE] if pattern.match(line)) > len(lines[:SAMPLE])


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


def _lines(data: bytes, name: str) -> list[str]:
    """Those that are not blank."""
    check_lines(data, name, MAX_LINES)
    text = decode(data, name)
    if "\0" in text:
        raise WordListError(f"{name}: not a text file; a word list has one word a line")
    lines = [match[0] for match in islice(_LINE.finditer(text), MAX_ENTRIES + 1)]
    _check_count(lines, name)
    return lines


def unpacked(data: bytes, name: str) -> bytes:
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        return read_stream(io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(data))), name, MAX_BYTES)
    except (OSError, EOFError, zlib.error) as error:
        raise WordListError(f"{name}: damaged gzip file: {error}") from error


def _is_hunspell(lines: list[str], name: str) -> bool:
    flagged = sum(1 for line in lines[:SAMPLE] if _STEM.match(line[:100]))
    if lines and lines[0].isdigit():
        # A sorted list may begin with a number too, and have a word such as km/u.
        return 50 * flagged > len(lines[:SAMPLE]) or ".dic" in name.lower()
    return 3 * flagged > len(lines[:SAMPLE])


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


def _line_entries(lines: list[str], notices: list[str], name: str) -> list[str]:
    sample = spread(lines)
    fields = [words for line in sample for part in _FIELD.findall(line) if (words := _words(part))]
    wordy = sum(len(words) > 1 for words in fields) / max(len(fields), 1)
    # Few fields of several words: those are phrases. Many: they are definitions.
    defined = wordy > (0.15 if len(fields) > len(sample) else 0.05) and len(lines) > 1
    in_capitals = 2 * sum(line.isupper() for line in sample) > len(sample)
    entries, cut = [], 0
    for line in lines:
        if line.isalpha():
            entries.append(line)
        elif _RULE.fullmatch(line):
            continue
        elif defined:
            words = _words(line)
            entries += words[:1]
            cut += len(words) > 1
        elif len(lines) == 1 and not re.search("[,;]", line):
            entries += _words(line, MAX_ENTRIES + 1)
        elif in_capitals and not line.isupper() and (words := _words(line)) and words[0].isupper():
            entries.append(words[0])  # among capitals, what is in small letters is a gloss
            cut += len(words) > 1
        else:
            for match in _FIELD.finditer(line):
                part = match[0].strip()
                whole = part.isalpha() or (_PHRASE.fullmatch(part) and not _is_respelled(part.split()))
                entries += [part] if whole else _words(part, 1)
                _check_count(entries, name)
    if cut:
        notices.append(f"On {plural(cut, 'line')}, what follows the word was taken for a definition.")
    return entries


def unreported(stage: str, share: float | None) -> None:
    """For a caller that shows no progress."""


def reported(words: Sequence[str], stage: str, report: Report) -> Iterator[str]:
    def batch(start: int) -> Sequence[str]:
        report(stage, start / len(words))
        return words[start : start + _BATCH]

    return chain.from_iterable(map(batch, range(0, len(words), _BATCH)))
