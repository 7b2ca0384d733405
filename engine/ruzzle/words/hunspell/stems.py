"""Parses a `.dic` file."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.ruzzle.words.hunspell.affix_file import AffixFile
from engine.ruzzle.words.hunspell.encoding import decode_file, has_bad_bytes
from engine.text import plural

_LINE = re.compile("^.*", re.MULTILINE)
_MORPHOLOGY = re.compile(r"\t| [^ ]{2}:| #")
_SLASH = re.compile(r"(?<=[^\\])/")  # one that is escaped, or comes first, is part of the word


@dataclass
class Stems:
    words: list[str] = field(default_factory=list)
    flag_fields: list[str] = field(default_factory=list)  # as written, since sets take far more room
    notices: list[str] = field(default_factory=list)


def read_stems(data: bytes, name: str, affixes: AffixFile) -> Stems:
    stems = Stems()
    misencoded, unaliased = [], []
    aliased = "AF" in affixes.options
    for number, word, flags in _entries(decode_file(data, name, affixes.encoding)):
        if has_bad_bytes(word):
            misencoded.append(number)
        elif aliased and affixes.flags.many(flags) is None:
            unaliased.append(number)  # it may be forbidden, for all we know
        elif word := affixes.without_ignored(word):
            stems.words.append(word)
            stems.flag_fields.append(flags)
    for lines, fault in (
        (misencoded, f"not in {affixes.encoding}, the encoding that {affixes.name} names"),
        (unaliased, f"whose flags are no AF alias of {affixes.name}"),
    ):
        if lines:
            stems.notices.append(
                f"Left out {plural(len(lines), 'line')} {fault}; the first is line {lines[0]}."
            )
    return stems


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """The line's number, its word and its flags. A line that starts with a tab is a comment."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[0]
        if " " in line or "\t" in line:
            line = _MORPHOLOGY.split(line, 1)[0].strip(" ")
        if line and not line.startswith(("#", "/ ")) and not line.isdigit():
            word, *flags = _SLASH.split(line, 1)
            yield number, word.replace("\\/", "/").strip(), flags[0].partition(" ")[0] if flags else ""
