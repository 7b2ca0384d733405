"""Finds the two files of a dictionary from the path of either."""

import os
import re
from pathlib import Path

from engine.ruzzle.errors import WordListError
from engine.storage.files import MEGABYTE

MAX_AFFIX_BYTES = 32 * MEGABYTE
_NAME = re.compile(r"(.+)\.(dic|aff)(\.gz)?", re.IGNORECASE)


def find_pair(path: Path) -> tuple[Path, Path | None]:
    """The list, and its `.aff` if it has one. The other file is beside the path, or where that links to."""
    for place in (path, Path(os.path.realpath(path))):
        if named := _NAME.fullmatch(place.name):
            is_dic = named[2].lower() == "dic"
            other = "aff" if is_dic else "dic"
            for ending in (other, other.upper(), other.title(), f"{other}.gz"):
                if os.path.lexists(partner := place.with_name(f"{named[1]}.{ending}")):
                    return (path, partner) if is_dic else (partner, path)
    if path.suffix.lower() == ".aff":
        raise WordListError(f"{path}: a Hunspell affix file has no words; put {path.stem}.dic beside it")
    return path, None
