"""SLC, the XML format for levels.

It is read tag by tag, not by an XML parser, so that a stray `&` or a file cut short costs one level at most.
Entities that a file declares are never expanded.
"""

import re
from collections.abc import Iterator
from html import unescape

from engine.errors import LimitError
from engine.sokoban.formats.allowance import MAX_LINES, Allowance
from engine.sokoban.formats.board import read_rows
from engine.sokoban.level import Collection, Level, LevelError

MAX_TAGS = 2 * MAX_LINES
_START = re.compile(r"<(?:\w+:)?(?:SokobanLevels|LevelCollection|Level)[\s>]")
_ROW = re.compile(r"<(?:\w+:)?L>")
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <!\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)
    | <(?P<closing>/)?(?:\w++:)?(?P<name>\w++)(?P<attributes>(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>
    | (?P<text><?[^<]*+)""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?<!\w)(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_REFERENCE = re.compile(r"&#?\w{1,10};")


def is_slc(text: str) -> bool:
    return bool(_START.search(text) and _ROW.search(text))


def read_slc(text: str) -> Collection:
    if (declared := text.find("<!ENTITY")) >= 0:
        line = text.count("\n", 0, declared) + 1
        raise LevelError(f"line {line}: the file declares XML entities, which no level needs")
    if text.count("<") > MAX_TAGS:
        raise LimitError(f"more than the limit of {MAX_TAGS:,} XML tags")
    allowance = Allowance()
    about: dict[str, str] = {}
    drafts: list[tuple[dict[str, str], int, list[tuple[int, str]]]] = []
    for name, attributes, content, line in _elements(text):
        if name == "level":
            allowance.count_level(line)
            drafts.append((attributes, line, []))
        elif name == "l" and drafts:
            drafts[-1][2].append((line, content))
        elif name == "levelcollection":
            about.setdefault("author", attributes.get("copyright", ""))
        elif not drafts:
            about.setdefault(name, "\n".join(map(str.strip, content.strip().splitlines())))
    author = about.get("author", "")
    levels = tuple(_level(attributes, line, rows, author, allowance) for attributes, line, rows in drafts)
    return Collection(levels, title=about.get("title", ""), author=author, notes=about.get("description", ""))


def _level(
    attributes: dict[str, str], line: int, rows: list[tuple[int, str]], author: str, allowance: Allowance
) -> Level:
    line = rows[0][0] if rows else line
    lines = [row.strip("\n").replace("\xa0", " ").rstrip() for _, row in rows]
    board, faults = read_rows(lines, line, allowance)
    while board and not board[-1]:
        board = board[:-1]
    while board and not board[0]:
        board = board[1:]
    title = " ".join(attributes.get("id", "").split())
    return Level(board, title=title, author=attributes.get("copyright") or author, line=line, faults=faults)


def _elements(text: str) -> Iterator[tuple[str, dict[str, str], str, int]]:
    """Each opening tag in lower case, with its attributes, the text up to the next tag, and its line."""
    opened: tuple[str, dict[str, str], int] | None = None
    content: list[str] = []
    line = 1
    for token in _TOKEN.finditer(text):
        if token["name"]:
            if opened:
                yield opened[0], opened[1], "".join(content), opened[2]
            opened, content = None, []
            if not token["closing"]:
                pairs = _ATTRIBUTE.findall(token["attributes"])
                opened = token["name"].lower(), {key.lower(): _plain(a or b) for key, a, b in pairs}, line
        elif opened:
            content.append(token["literal"] or _plain(token["text"] or ""))
        line += token[0].count("\n")
    if opened:
        yield opened[0], opened[1], "".join(content), opened[2]


def _plain(text: str) -> str:
    return _REFERENCE.sub(lambda reference: unescape(reference[0]), text) if "&" in text else text
