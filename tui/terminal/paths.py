"""Paths as people type them, and as terminals write them when a file is dropped."""

import os
import platform
import re
import shlex
from urllib.parse import unquote

_WINDOWS = os.name == "nt"
_MAX_DROP = 100_000  # characters; a longer paste is not worth splitting
_FILE_URL = re.compile(r"file:(?://(?P<host>[^/]*))?(?P<path>/.*)", re.IGNORECASE)
_ROOTED = re.compile(r"~?/|[A-Za-z]:[/\\]|\\\\")
_WINDOWS_WORD = re.compile(r"""'((?:[^']|'')*)'|"([^"]*)"|(\S+)""")


def typed_path(text: str) -> str:
    """The path in a field, without its quotes, escapes or URL form. It need not exist."""
    text = text.strip()
    if _exists(text):
        return text
    words = _words(text)
    if len(words) == 1 and (text[0] in "'\"&" or "\\" in text):
        return from_url(words[0])
    return from_url(text.strip("'\""))


def dropped_paths(text: str) -> list[str]:
    """The files that a paste names; none if it is other text. A full path counts even if it is missing."""
    if len(text) > _MAX_DROP:
        return []
    paths = []
    for line in filter(str.strip, text.splitlines()):
        whole, words = typed_path(line), [from_url(word) for word in _words(line)]
        several = len(words) > 1 and not _exists(whole) and all(map(_ROOTED.match, words))
        for path in words if several else [whole]:
            # Bare letters are moves or tiles, even if a file has that name.
            if not _ROOTED.match(path) and (path.isalpha() or not os.path.isfile(path)):  # noqa: PTH113
                return []
            paths.append(os.path.expanduser(path))  # noqa: PTH111 (never raises)
    return paths


def from_url(text: str) -> str:
    """The path of a `file:` URL. Other text comes back as it is."""
    url = _FILE_URL.fullmatch(text)
    if not url:
        return text
    host, path = url["host"] or "", unquote(url["path"], errors="surrogateescape")
    if host.lower() not in ("", "localhost", platform.node().lower()):
        path = f"//{host}{path}"
    return re.sub(r"^/(?=[A-Za-z]:)", "", path).replace("/", "\\") if _WINDOWS else path


def _exists(path: str) -> bool:
    return os.path.lexists(os.path.expanduser(path))  # noqa: PTH111 (never raises)


def _words(text: str) -> list[str]:
    """As a shell would split it."""
    text = text.strip().removeprefix("& ")  # PowerShell's call operator
    if _WINDOWS:
        found = _WINDOWS_WORD.findall(text)
        return [single.replace("''", "'") or double or bare for single, double, bare in found]
    try:
        return shlex.split(text)
    except ValueError:
        return []
