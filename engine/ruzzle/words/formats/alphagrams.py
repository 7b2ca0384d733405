"""Tells alphagrams and hooks from words: their letters are in alphabetical order."""

import re
from collections.abc import Iterable
from itertools import groupby
from math import factorial

# The odds against words being in that order by chance.
LIKELY = 500
CERTAIN = 1_000_000

SAMPLE = 500  # the lines by which a list's layout is judged
_LETTERS = re.compile(r"[^\W\d_]+")
_QUIZ_LABEL = re.compile(r"^(?:q|a|question|answers?)\s*:", re.IGNORECASE)


def alphabetical_odds(texts: Iterable[str]) -> int:
    """0 unless each text has its letters in order. Letters past Z may stand anywhere, as alphabets differ."""
    odds = 1
    for text in texts:
        letters = _LETTERS.findall(text[:200].lower())
        plain = [letter for run in letters for letter in run if letter.isascii()] or list("".join(letters))
        if plain != sorted(plain):
            return 0
        odds = min(odds * factorial(len(set(plain))), CERTAIN)
    return odds


def studied_words(lines: list[str]) -> tuple[list[str], str] | None:
    """The entries and a notice, if the words stand after their alphagrams or between their hooks."""
    sample = [line[:2000] for line in lines[:SAMPLE]]
    if _are_keyed(sample):
        return _after_alphagrams(lines)[0], "The alphagram before each word was passed over."
    if _are_hooked(sample):
        words = [_between_hooks(line)[1] or line for line in lines]
        return words, "The small letters around each word were taken for hooks, and passed over."
    return None


def _are_keyed(lines: list[str]) -> bool:
    _, keys, strays = _after_alphagrams(lines)
    if not keys or strays > 1 + len(lines) // 10:
        return False
    if any(map(_QUIZ_LABEL.match, lines[:2])):
        return True
    return alphabetical_odds(keys) >= (CERTAIN if all(map(str.isalpha, lines[1:])) else LIKELY)


def _after_alphagrams(lines: list[str]) -> tuple[list[str], list[str], int]:
    """The entries, the alphagrams, and how many lines have neither. Those stay as entries."""
    entries: list[str] = []
    keys: list[str] = []
    key, unanswered, strays = "", "", 0
    for line in lines:
        first, *others = _LETTERS.findall(_QUIZ_LABEL.sub("", line)) or [""]
        in_order = first and alphabetical_odds([first])
        may_be_key = in_order and (not keys or first.isupper() == keys[0].isupper())  # or else it is hooks
        words = _anagrams(first, others) if in_order and not (unanswered and first == key) else []
        if words and (may_be_key or words[0] == others[0]):
            key = first
            keys.append(key)
        elif words := _anagrams(key, [first, *others]):
            keys += [key] if unanswered else []
            unanswered = ""
        if unanswered:
            entries.append(unanswered)
            unanswered, strays = "", strays + 1
        if words:
            entries += words
        elif may_be_key:
            key, unanswered = first, line
        else:
            entries.append(line)
            strays += 1
    return entries + [unanswered] * bool(unanswered), keys, strays + bool(unanswered)


def _anagrams(key: str, tokens: list[str]) -> list[str]:
    """The first run of them, since a definition may follow. Beside capitals, small letters are hooks."""
    letters = sorted(key.lower())
    runs = groupby(tokens, lambda token: bool(key) and sorted(token.lower()) == letters)
    words = next((list(run) for fits, run in runs if fits), [])
    return list(dict.fromkeys(list(filter(str.isupper, words)) or words))


def _are_hooked(lines: list[str]) -> bool:
    parts = [(hooks, word) for hooks, word in map(_between_hooks, lines) if word]
    hooks = [hooks for hooks, _ in parts if hooks]
    if not hooks or not all(map(str.islower, hooks)) or len(lines) - len(parts) > 1 + len(lines) // 10:
        return False
    # Where every line begins with small letters, they may be the word, and the capitals its tag.
    return alphabetical_odds(hooks) >= (1 if len(hooks) < len(parts) else LIKELY)


def _between_hooks(line: str) -> tuple[str, str]:
    """What stands before the first word in capitals, and that word."""
    for match in _LETTERS.finditer(line):
        if match[0].isupper() and len(match[0]) > 1:
            return "".join(_LETTERS.findall(line[: match.start()])), match[0]
    return "", ""
