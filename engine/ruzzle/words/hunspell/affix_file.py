"""Parses an `.aff` file, as far as it decides which words there are. See hunspell(5)."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache

from engine.ruzzle.errors import WordListError
from engine.ruzzle.words.hunspell.encoding import declared_encoding, decode_file, has_bad_bytes
from engine.text import plural, printable

Flags = frozenset[str]
NO_FLAGS: Flags = frozenset()
FLAG_TYPES = ("char", "long", "num", "utf-8")
_NUMBER = re.compile("0*([0-9]+)")

# For each letter from the affix's end of the word inwards: some letters, and whether it must be among them.
Condition = tuple[tuple[str, bool], ...]
_Tables = dict[str, list[tuple[int, list[str]]]]  # by keyword, each line's number and other fields

_FIELD = re.compile(r"[^ \t]+")  # other white space can be a flag
_CONDITION_PART = re.compile(r"\[(\^?)([^\]]*)\]|(.)")
_COUNT = re.compile("[0-9]{1,9}")
_SYNONYMS = {"PSEUDOROOT": "NEEDAFFIX", "COMPOUNDFIRST": "COMPOUNDBEGIN", "COMPOUNDLAST": "COMPOUNDEND"}
_UNUSED = ("#", "REP", "MAP", "AM", "PHONE", "BREAK")  # the long tables


class FlagReader:
    """Splits a field of flags, in each of Hunspell's four notations or through an alias."""

    def __init__(self, kind: str, *, in_bytes: bool) -> None:
        """With `in_bytes`, a flag is made of the bytes of UTF-8 text, and not of its characters."""
        self._kind, self._in_bytes = kind, in_bytes
        self._aliases: dict[str, Flags] = {}

    def one(self, field: str) -> str:
        return next(iter(self._split(field)), "")

    def many(self, field: str) -> Flags | None:
        """None for an alias that is not defined."""
        if not field:
            return NO_FLAGS
        return self._aliases.get(field.lstrip("0")) if self._aliases else frozenset(self._split(field))

    def add_alias(self, field: str) -> None:
        self._aliases[str(len(self._aliases) + 1)] = frozenset(self._split(field))

    def _split(self, field: str) -> list[str]:
        if self._kind == "num":
            return _NUMBER.findall(field)
        if self._in_bytes:
            field = field.encode("utf-8", "surrogateescape").decode("latin-1")
        if self._kind == "long":
            return [field[at : at + 2] for at in range(0, len(field) - 1, 2)]
        return list(field)


class Conversion:
    """An ICONV or OCONV table, between a word as it is written and as the dictionary holds it."""

    def __init__(self, table: dict[str, str]) -> None:
        """The longest pattern wins. An underscore ties a pattern to the word's start or end."""
        self.table = table
        patterns = sorted(table, key=lambda pattern: (-len(pattern.strip("_")), -len(pattern)))
        self._pattern = re.compile(
            "|".join(_expression(each) for each in patterns if each.strip("_")) or "(?!)"
        )

    def __call__(self, word: str) -> str:
        return self._pattern.sub(self._replacement, word)

    def _replacement(self, match: re.Match[str]) -> str:
        start, end = "_" * (match.start() == 0), "_" * (match.end() == len(match.string))
        patterns = start + match[0] + end, match[0] + end, start + match[0], match[0]
        return next((self.table[each] for each in patterns if each in self.table), match[0]).replace("_", " ")


def _expression(pattern: str) -> str:
    return "^" * pattern.startswith("_") + re.escape(pattern.strip("_")) + "$" * pattern.endswith("_")


@dataclass(frozen=True, slots=True)
class Rule:
    """One line of a PFX or SFX class."""

    flag: str
    cross_product: bool
    strip: str
    add: str
    continuation: Flags
    condition: Condition


@dataclass
class AffixFile:
    """With COMPLEXPREFIXES its rules are for words read backwards, so that only suffixes are twofold."""

    name: str
    encoding: str | None
    flags: FlagReader
    options: dict[str, str]  # each keyword, and its first argument
    input_conversion: Conversion
    output_conversion: Conversion
    prefixes: list[Rule] = field(default_factory=list)
    suffixes: list[Rule] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.backwards = "COMPLEXPREFIXES" in self.options
        self._ignored = dict.fromkeys(map(ord, self.options.get("IGNORE", "")))

    def flag(self, keyword: str) -> str:
        """The flag that a keyword such as NEEDAFFIX names, or else one that nothing has."""
        return self.flags.one(self.options.get(keyword, ""))

    def without_ignored(self, text: str) -> str:
        return text.translate(self._ignored) if self._ignored else text


def read_affix_file(data: bytes, name: str) -> AffixFile:
    encoding = declared_encoding(data, name)
    text = decode_file(data, name, encoding)
    tables: _Tables = defaultdict(list)
    for number, line in enumerate(text.split("\n"), 1):
        if not line.startswith(_UNUSED) and (fields := _FIELD.findall(line)):
            tables[_SYNONYMS.get(fields[0], fields[0])].append((number, fields[1:]))
    options = {keyword: "".join(lines[0][1][:1]) for keyword, lines in tables.items()}
    if options and not any(re.fullmatch("[A-Z]{2,}", keyword) for keyword in options):
        raise WordListError(f"{name}: not a Hunspell affix file, which has lines such as SET, PFX and SFX")
    kind = options.get("FLAG", "char").lower().replace("utf8", "utf-8")
    if kind not in FLAG_TYPES:
        where = f"{name}: line {tables['FLAG'][0][0]}"
        raise WordListError(f"{where}: FLAG must be long, num or UTF-8, not {printable(kind[:40])!r}")
    # Hungarian has flags of one byte amid UTF-8 text. Where all is text, a character was meant as one flag.
    in_bytes = encoding == "utf-8" and (kind == "long" or (kind == "char" and has_bad_bytes(text)))
    iconv, oconv = (
        Conversion({fields[0]: fields[1] for _, fields in tables[keyword][1:] if len(fields) > 1})
        for keyword in ("ICONV", "OCONV")
    )
    file = AffixFile(name, encoding, FlagReader(kind, in_bytes=in_bytes), options, iconv, oconv)
    for _, fields in tables["AF"][1:]:
        file.flags.add_alias("".join(fields[:1]))
    _read_rules(file, tables)
    if not options:
        file.notices.append(f"{name} is empty, so there are only stems: no plurals or other forms.")
    return file


def _read_rules(file: AffixFile, tables: _Tables) -> None:
    """Unlike Hunspell, it goes on after a bad line, and reads rules beyond a header's count."""
    continuations, conditions = cache(file.flags.many), cache(_condition)  # so that rules share them
    bad_lines = []
    owed: dict[int, int] = {}  # by a header's line, how many of its rules have yet to come
    for keyword, at_end in (("PFX", False), ("SFX", True)):
        rules = file.suffixes if at_end != file.backwards else file.prefixes
        cross_products: dict[str, bool] = {}
        header = 0
        for number, fields in tables[keyword]:
            flag = file.flags.one(fields[0]) if len(fields) > 2 else ""
            if flag and fields[1] in ("Y", "N") and _COUNT.fullmatch(fields[2]):
                # Such a line is a rule if it strips a Y or an N, and adds nothing.
                in_class = owed.get(header, 0) > 0 and flag in cross_products
                if not (in_class and fields[2] == "0"):
                    header, owed[number], cross_products[flag] = number, int(fields[2]), fields[1] == "Y"
                    continue
            owed[header] = owed.get(header, 0) - 1
            if flag not in cross_products:
                bad_lines.append(number)
                continue
            strip, (add, _, flags) = fields[1], fields[2].partition("/")
            pattern = fields[3] if len(fields) > 3 and not fields[3].startswith("#") else "."
            continuation, condition = continuations(flags), conditions(pattern, at_end)
            if continuation is None or condition is None or has_bad_bytes(strip + add):
                bad_lines.append(number)
                continue
            strip, add = ("" if text == "0" else file.without_ignored(text) for text in (strip, add))
            if file.backwards:
                strip, add = strip[::-1], add[::-1]
            rules.append(Rule(flag, cross_products[flag], strip, add, continuation, condition))
    if bad_lines:
        count = plural(len(bad_lines), "affix rule")
        file.notices.append(f"{file.name}: {count} could not be read, the first on line {min(bad_lines)}.")
    if short := [number for number, left in owed.items() if left > 0]:
        file.notices.append(
            f"{file.name}: line {min(short)} announces more rules than follow; forms may be missing."
        )


def _condition(pattern: str, at_end: bool) -> Condition | None:
    """None if a bracket is left open."""
    if pattern.rfind("[") > pattern.rfind("]"):
        return None
    parts = [
        ("", False) if letter == "." else (letter or letters, not negated)
        for negated, letters, letter in _CONDITION_PART.findall(pattern)
    ]
    return () if pattern == "." else tuple(reversed(parts) if at_end else parts)
