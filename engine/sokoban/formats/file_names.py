"""What a file's name tells: whether it may hold levels, its place in a listing, and a title."""

import os
import re
from pathlib import PurePath

from engine.text import decode

_OTHER_KINDS = re.compile(
    r"\.(?:png|jpe?g|gif|bmp|ico|svg|webp|wav|mp[34]|ogg|midi?|avi|ttf|pdf|docx?|xlsx?|od[st]"
    r"|exe|dll|so|jar|class|pyc|db|sqlite3?|bak|tmp)\Z|~\Z",
    re.IGNORECASE,
)


def is_passed_over(name: str) -> bool:
    """Within a folder or a zip: what is hidden, backups, and pictures, sounds, documents and programs."""
    return name.startswith(".") or name == "__MACOSX" or bool(_OTHER_KINDS.search(name))


def natural_order(path: str) -> tuple[list[list[str]], str]:
    """Folder by folder, in either case, with `2` before `10`."""
    parts = [re.split(r"([0-9]+)", part) for part in path.casefold().split("/")]
    for part in parts:
        part[1::2] = [f"{len(number := digits.lstrip('0')):05}{number}" for digits in part[1::2]]
    return parts, path


def file_title(path: str) -> str:
    """For a collection that has none of its own."""
    stem = PurePath(re.sub(r"(?i)(?<=.)\.gz\Z", "", path)).stem
    return decode(os.fsencode(stem), path) if re.search("[\udc80-\udcff]", stem) else stem
