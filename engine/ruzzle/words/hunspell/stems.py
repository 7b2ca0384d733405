"""Parses a `.dic` file. Its stems tell the language, which decides what can be played."""

import re
from collections.abc import Iterator

from engine.ruzzle.words.formats.listfile import MAX_AFFIX_BYTES, unpacked
from engine.ruzzle.words.hunspell.affix_file import NO_FLAGS, Flags, read_affix_file
from engine.ruzzle.words.hunspell.encoding import decode_file, has_bad_bytes
from engine.storage.files import check_bytes
from engine.text import plural

_LINE = re.compile("^.*", re.MULTILINE)
_MORPHOLOGY = re.compile(r"\t| [^ ]{2}:| #")
_SLASH = re.compile(r"(?<=[^\\])/")  # one that is escaped, or comes first, is part of the word


class Dictionary:
    def __init__(self, name: str, data: bytes, affix_name: str, affix_data: bytes) -> None:
        affix_data = unpacked(affix_data, affix_name)
        check_bytes(len(affix_data), affix_name, MAX_AFFIX_BYTES)
        affixes = self.affixes = read_affix_file(affix_data, affix_name)
        self.stems: list[str] = []
        self._flag_fields: list[str] = []  # as written, since sets take far more room
        self.notices = list(affixes.notices)
        misencoded, unaliased = [], []
        for number, word, flags in _entries(decode_file(unpacked(data, name), name, affixes.encoding)):
            if has_bad_bytes(word):
                misencoded.append(number)
            elif "AF" in affixes.options and affixes.flags.many(flags) is None:
                unaliased.append(number)  # it may be forbidden, for all we know
            elif word := affixes.without_ignored(word):
                self.stems.append(word)
                self._flag_fields.append(flags)
        for lines, fault in (
            (misencoded, f"not in {affixes.encoding}, the encoding that {affix_name} names"),
            (unaliased, f"whose flags are no AF alias of {affix_name}"),
        ):
            if lines:
                self.notices.append(
                    f"Left out {plural(len(lines), 'line')} {fault}; the first is line {lines[0]}."
                )

    def flagged_stems(self, stride: int = 1) -> Iterator[tuple[str, Flags]]:
        for at in range(0, len(self.stems), stride):
            yield self.stems[at], self.affixes.flags.many(self._flag_fields[at]) or NO_FLAGS


def _entries(text: str) -> Iterator[tuple[int, str, str]]:
    """The line's number, its word and its flags. A line that starts with a tab is a comment."""
    for number, match in enumerate(_LINE.finditer(text), 1):
        line = match[0]
        if " " in line or "\t" in line:
            line = _MORPHOLOGY.split(line, 1)[0].strip(" ")
        if line and not line.startswith(("#", "/ ")) and not line.isdigit():
            word, *flags = _SLASH.split(line, 1)
            yield number, word.replace("\\/", "/").strip(), flags[0].partition(" ")[0] if flags else ""
