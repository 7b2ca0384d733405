"""Decodes both files of a dictionary as the affix file's SET line says."""

import codecs
import re

from engine.ruzzle.errors import WordListError
from engine.text import check_lines, decode, normalize, printable

MAX_LINES = 3_000_000  # which leaves room for forms within a list's limit
_SET = re.compile(r"^[ \t]*SET[ \t]+([!-~]+)", re.MULTILINE)
_ISCII = "iscii-devanagari"
_PYTHON_NAMES = {"microsoft-cp1251": "cp1251", "tis620-2533": "tis-620", "x-iscii-as": _ISCII}
# Python has no codec for ISCII (IS 13194). These are its bytes from 0xA1 on, as ranges of Unicode.
_ISCII_RANGES = (
    "901-903 905-90B 90E-910 90D 912-914 911 915-92F 95F 930-939 200D 93E-943 946-948 945 94A-94C 949 94D "
    "93C 964"
)


def declared_encoding(affix_data: bytes, name: str) -> str | None:
    """Python's name for it, or None without a SET line."""
    declared = _SET.search(decode_file(affix_data, name, "latin-1"))
    if not declared:
        return None
    encoding = _PYTHON_NAMES.get(declared[1].lower(), declared[1].lower())
    if encoding == _ISCII:
        return encoding
    try:
        if b"SET \\u+".decode(encoding) == "SET \\u+":
            return codecs.lookup(encoding).name
    except (LookupError, ValueError):
        pass
    raise WordListError(
        f"{name}: SET names the unknown encoding {printable(declared[1][:40])}; "
        "Hunspell's include UTF-8, ISO8859-1 to ISO8859-15, KOI8-R and microsoft-cp1251"
    )


def decode_file(data: bytes, name: str, encoding: str | None) -> str:
    """A byte that the encoding lacks is a lone surrogate: it may be a flag, and spoils only its own line."""
    check_lines(data, name, MAX_LINES)
    if encoding is None:
        return decode(data, name)
    data = data.removeprefix(codecs.BOM_UTF8)
    if encoding == _ISCII:
        return normalize(data.decode("latin-1").translate(_iscii_table()))
    return normalize(data.decode(encoding, "surrogateescape"))


def has_bad_bytes(text: str) -> bool:
    return not text.isascii() and re.search("[\udc80-\udcff]", text) is not None


def _iscii_table() -> dict[int, int]:
    ranges = [[int(end, 16) for end in span.split("-")] for span in _ISCII_RANGES.split()]
    return dict(enumerate((code for ends in ranges for code in range(ends[0], ends[-1] + 1)), 0xA1))
