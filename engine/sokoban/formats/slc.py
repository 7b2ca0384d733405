"""SLC, the XML format for levels.

It is read tag by tag, not by an XML parser, so that a stray `&` or a file cut short costs one level at most.
Entities that a file declares are never expanded.
"""

import re
from collections.abc import Iterator
from html import escape, unescape
from inspect import cleandoc

from engine.errors import LimitError
from engine.sokoban.formats.allowance import MAX_LINES, Allowance
from engine.sokoban.formats.board import read_rows
from engine.sokoban.formats.sok.notes import trimmed
from engine.sokoban.level import Collection, Level, LevelError
from engine.text import normalize, plural

MAX_TAGS = 2 * MAX_LINES
NOTE_KEYS = {"Email": "Email", "Url": "Homepage"}  # elements, and the keys of the notes that they become
_ABOUT = ("title", "description", *map(str.lower, NOTE_KEYS))
_START = re.compile(r"<(?:\w+:)?(?:SokobanLevels|LevelCollection|Level)[\s>]", re.I)
_ROW = re.compile(r"<(?:\w+:)?L\s*>", re.I)
_XML = re.compile(r"\s*+(?:(?><!--(?s:.*?)-->|<[?!][^<>]*+>)\s*+)*+<(?:\w++:)?(\w++)[\s/>]")
_HTML = ("html", "body", "div", "p", "pre", "code", "tt", "blockquote")  # a page's boards are read as text
_ROOTS = ("sokobanlevels", "levelcollection", "level")
_TOKEN = re.compile(
    r"""<!--.*?(?:-->|\Z)
    | <!\[CDATA\[(?P<literal>.*?)(?:\]\]>|\Z)
    | <(?P<closing>/)?(?:\w++:)?(?P<name>\w++)(?P<attributes>(?:"[^"<]*+"|'[^'<]*+'|[^<>])*+)>
    | (?P<text><?[^<]*+)""",
    re.DOTALL | re.VERBOSE,
)
_ATTRIBUTE = re.compile(r"""(?<!\w)(\w++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)')""")
_REFERENCE = re.compile(r"&#?\w{1,10};")
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def is_slc(text: str) -> bool:
    return bool(_START.search(text) and _ROW.search(text)) or xml_root(text).lower() == _ROOTS[0]


def xml_root(text: str) -> str:
    """The name of an XML document's outer element; nothing for other text."""
    match = _XML.match(text)
    if not match or match[1].lower() in _HTML:
        return ""
    is_document = "<?xml" in match[0] or text.rstrip().endswith(f"/{match[1]}>") or _START.match(text)
    return match[1] if is_document else ""


def read_slc(text: str) -> Collection:
    if (declared := text.find("<!ENTITY")) >= 0:
        line = text.count("\n", 0, declared) + 1
        raise LevelError(f"line {line}: the file declares XML entities, which no level needs")
    if text.count("<") > MAX_TAGS:
        raise LimitError(f"more than the limit of {MAX_TAGS:,} XML tags")
    allowance = Allowance()
    about: dict[str, str] = {}
    drafts: list[tuple[dict[str, str], int, list[tuple[int, str]]]] = []
    authors: list[str] = []  # of each LevelCollection
    unclosed: set[str] = set()
    unknown: dict[str, int] = {}  # the first line of each element that holds something
    for name, attributes, content, line in _elements(text):
        if name in _ROOTS:
            unclosed.add(name)
        if name == "level":
            allowance.count_level(line)
            attributes["copyright"] = attributes.get("copyright") or "".join(authors[-1:])
            drafts.append((attributes, line, []))
        elif name == "l" and drafts:
            drafts[-1][2].append((line, content))
        elif name == "levelcollection":
            authors.append(attributes.get("copyright", ""))
        elif name.startswith("/"):
            if name[1:] in _ROOTS:
                unclosed -= set(_ROOTS[_ROOTS.index(name[1:]) :])
        elif "level" not in unclosed and name in _ABOUT:
            about.setdefault(name, content)
        elif name not in _ROOTS and content.strip():
            unknown.setdefault(name, line)
    levels = [_level(attributes, line, rows, allowance) for attributes, line, rows in drafts]
    notices = []
    if unknown:
        name, line = next(iter(unknown.items()))
        if not any(rows for _, _, rows in drafts):
            raise LevelError(f"line {line}: it is XML, but not SLC, whose rows are in <L>, not <{name}>")
        more = f" and {plural(len(unknown) - 1, 'other element')}" if len(unknown) > 1 else ""
        notices.append(f"line {line}: left out <{name}>{more}, which SLC does not have there")
    if unclosed:
        notice = f"the file is cut short at line {text.rstrip().count(chr(10)) + 1}"
        if "level" in unclosed and levels[-1].problems:
            notice += f": level {len(levels)} is incomplete, and is left out"
            levels.pop()
        elif "level" in unclosed:
            notice += f": level {len(levels)} may be incomplete"
        notices.append(notice)
    return Collection(
        tuple(levels),
        title=one_line(about.get("title", "")),
        author=one_line("".join(authors[:1])),
        notes=_notes(about),
        notices=tuple(notices),
    )


def one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.split("\n")))).replace("\t", " ")


def _notes(about: dict[str, str]) -> str:
    description = cleandoc("\n".join(map(str.rstrip, about.get("description", "").split("\n"))))
    values = {key: one_line(about.get(element.lower(), "")) for element, key in NOTE_KEYS.items()}
    fields = (f"{key}: {value}" for key, value in values.items() if value)
    return "\n".join([description, *fields]).strip("\n")


def _level(attributes: dict[str, str], line: int, rows: list[tuple[int, str]], allowance: Allowance) -> Level:
    line = rows[0][0] if rows else line
    lines = [row.strip("\n").replace("\xa0", " ").rstrip() for _, row in rows]
    board, faults = read_rows(lines, line, allowance)
    title, author = (one_line(attributes.get(key, "")) for key in ("id", "copyright"))
    return Level(tuple(trimmed(board)), title=title, author=author, line=line, faults=faults)


def _elements(text: str) -> Iterator[tuple[str, dict[str, str], str, int]]:
    """Each tag in lower case, with its attributes, the text up to the next tag, and its line.

    A closing tag's name begins with `/`.
    """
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
            if opened and token["attributes"].endswith("/"):
                yield opened[0], opened[1], "", line
                opened = None
            if not opened:
                yield f"/{token['name'].lower()}", {}, "", line
        elif opened and not (token.end() == len(text) and (token["text"] or "").startswith("<")):
            # The condition spares a row the half tag that a cut leaves behind it.
            content.append(token["literal"] or _plain(token["text"] or ""))
        line += token[0].count("\n")
    if opened:
        yield opened[0], opened[1], "".join(content), opened[2]


def _plain(text: str) -> str:
    return _REFERENCE.sub(lambda reference: unescape(reference[0]), text) if "&" in text else text


def write_slc(collection: Collection) -> str:
    width = max((level.width for level in collection.levels), default=0)
    height = max((level.height for level in collection.levels), default=0)
    author = _attribute(collection.author)
    lines = [
        '<?xml version="1.0" encoding="utf-8"?>',
        '<SokobanLevels xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"'
        ' xsi:schemaLocation="SokobanLev.xsd">',
        f"  <Title>{_text(one_line(collection.title))}</Title>",
        *_about(collection.notes),
        f'  <LevelCollection Copyright="{author}" MaxWidth="{width}" MaxHeight="{height}">',
        *(line for level in collection.levels for line in _level_element(level, collection.author)),
        "  </LevelCollection>",
        "</SokobanLevels>",
    ]
    return "\n".join(lines) + "\n"


def _about(notes: str) -> list[str]:
    lines, elements = normalize(notes).split("\n"), []
    for element, key in NOTE_KEYS.items():
        places = [at for at, line in enumerate(lines) if line.startswith(f"{key}: ") and line.split()[1:]]
        if places:
            value = lines.pop(places[-1]).partition(":")[2].strip()
            elements.append(f"  <{element}>{_text(value)}</{element}>")
    return ["  <Description>", *map(_text, lines), "  </Description>", *elements]


def _level_element(level: Level, author: str) -> Iterator[str]:
    credit = f' Copyright="{_attribute(level.author)}"' if level.author not in ("", author) else ""
    yield f'    <Level Id="{_attribute(level.title)}" Width="{level.width}" Height="{level.height}"{credit}>'
    yield from (f"      <L>{row.rstrip()}</L>" for row in level.rows)
    yield "    </Level>"


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text), quote=False)


def _attribute(text: str) -> str:
    return _text(one_line(normalize(text))).replace('"', "&quot;")
