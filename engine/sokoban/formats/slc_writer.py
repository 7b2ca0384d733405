"""Writes collections as SLC, which has no place for a level's notes, solutions or snapshots."""

import re
from collections.abc import Iterator
from html import escape

from engine.sokoban.formats.slc import NOTE_KEYS, one_line
from engine.sokoban.level import Collection, Level
from engine.text import normalize

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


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
        *(line for level in collection.levels for line in _level(level, collection.author)),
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


def _level(level: Level, author: str) -> Iterator[str]:
    credit = f' Copyright="{_attribute(level.author)}"' if level.author not in ("", author) else ""
    yield f'    <Level Id="{_attribute(level.title)}" Width="{level.width}" Height="{level.height}"{credit}>'
    yield from (f"      <L>{row.rstrip()}</L>" for row in level.rows)
    yield "    </Level>"


def _text(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text), quote=False)


def _attribute(text: str) -> str:
    return _text(one_line(normalize(text))).replace('"', "&quot;")
