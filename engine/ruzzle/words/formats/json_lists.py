"""Takes the words out of JSON, or out of a list in a program's source."""

import json
import re
from collections.abc import Iterator
from itertools import islice

from engine.ruzzle.errors import WordListError
from engine.ruzzle.words.formats.alphagrams import LIKELY, alphabetical_odds
from engine.ruzzle.words.formats.tables import HEADINGS

_LIST_KEYS = HEADINGS | {"wordlist", "word_list", "list", "dictionary", "entries", "items", "data"}
_MOST_FIELDS = 40  # an object with more keys is a map from words
_OPENING = re.compile(r'\{\s*(["}]|$)|\[\s*(["\[{]|$)')
_SOURCE = re.compile(r"""([\w .:<>\[\]]{1,80}=\s*|export default\s*)?[\[({]\s*(["']|$)""")
_QUOTED = re.compile(r""""([^"\n]*)"(?!\s*:\s*[\[{])|'([^'\n]*)'(?!\s*:\s*[\[{])|"[^"\n]*"|'[^'\n]*\'""")


def json_entries(lines: list[str], name: str) -> list[str] | None:
    """None if the lines are neither."""
    if not lines or not (_OPENING.match(lines[0]) or _SOURCE.match(lines[0])):
        return None
    text = "\n".join(lines)
    try:
        return [word.strip() for value in _documents(text) for word in _strings(value)]
    except RecursionError:
        raise WordListError(f"{name}: JSON that is nested too deeply") from None
    except ValueError as error:
        if _OPENING.match(lines[0]) and "{" in text:  # without its structure, keys would pass for words
            at = getattr(error, "pos", 0)
            near = " ".join(text[max(at - 30, 0) : at + 10].split())
            cause = getattr(error, "msg", "a number is too long")
            raise WordListError(f"{name}: damaged JSON near “{near}”: {cause}") from error
    return [word for match in _QUOTED.finditer(text) if (word := match[1] or match[2])] or None


def _documents(text: str) -> Iterator[object]:
    """One, or one a line."""
    decoder, gap, at = json.JSONDecoder(), re.compile(r"\s*"), 0
    while at < len(text):
        value, at = decoder.raw_decode(text, at)
        at = match.end() if (match := gap.match(text, at)) else at
        yield value


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict):
        yield from _from_object(value)
    elif isinstance(value, list):
        for item in value:
            # A pair is a word with its count or its meaning.
            yield from islice(_strings(item), 1 if _are_rows(value) else None)


def _are_rows(items: list[object]) -> bool:
    first, last = items[0], items[-1]
    if isinstance(first, dict):
        return not any(isinstance(first[key], list) for key in first if key.lower() in _LIST_KEYS)
    return isinstance(first, list) and isinstance(last, list) and len(first) == len(last) <= 3


def _from_object(fields: dict[str, object]) -> Iterator[str]:
    inner = [value for value in fields.values() if isinstance(value, list | dict)]
    named = [value for key, value in fields.items() if key.lower() in _LIST_KEYS]
    wrapped = [value for value in named if isinstance(value, list | dict)]
    texts = [value for value in named if isinstance(value, str) and " " not in value]
    if len(fields) <= _MOST_FIELDS and (texts or wrapped):
        is_plural = "words" in map(str.lower, fields)
        yield from _strings(texts[0] if texts and not is_plural else (wrapped or texts)[0])
    elif _are_groups(fields, inner):
        for value in inner:
            yield from _strings(value)
    else:
        yield from fields


def _are_groups(fields: dict[str, object], inner: list[list[object] | dict[str, object]]) -> bool:
    """Words by length, first letter, alphagram or kind, and not words with their tags or meanings."""
    if inner and all(len(key) == 1 or not key.isalpha() for key in fields):
        return True
    if inner and alphabetical_odds(fields) >= LIKELY:
        return True
    lists = [value for value in inner if isinstance(value, list)]
    words = {item for value in lists for item in value if isinstance(item, str) and item.isalpha()}
    return len(fields) <= _MOST_FIELDS and len(words) > len(lists)
