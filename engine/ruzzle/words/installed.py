"""The word lists and Hunspell dictionaries on this machine, and how to get more."""

import glob
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from engine.ruzzle.errors import WordListError
from engine.ruzzle.languages import LANGUAGES
from engine.ruzzle.words.formats.listfile import MAX_AFFIX_BYTES, MAX_BYTES
from engine.storage.files import data_folder, read_file
from engine.text import printable

_LIBREOFFICE = (
    "/usr/lib*/libreoffice/share/extensions/dict-*",
    "/opt/libreoffice*/share/extensions/dict-*",
    "/snap/libreoffice/current/lib/libreoffice/share/extensions/dict-*",
    "/Applications/LibreOffice*.app/Contents/Resources/extensions/dict-*",
    "~/Applications/LibreOffice*.app/Contents/Resources/extensions/dict-*",
    "$PROGRAMFILES/LibreOffice*/share/extensions/dict-*",
    *(
        f"{profile}/*/user/uno_packages/cache/uno_packages/*/*{inner}"
        for profile in (
            "$XDG_CONFIG_HOME/libreoffice",
            "~/.config/libreoffice",
            "~/.var/app/org.libreoffice.LibreOffice/config/libreoffice",
            "~/Library/Application Support/LibreOffice",
            "$APPDATA/LibreOffice",
        )
        for inner in ("", "/*")
    ),
)
# Where each kind is kept, the preferred kind first unless another is fuller. Only `system` holds plain lists.
SYSTEM_FOLDERS = {
    "system": ("/usr/share/dict", "/usr/local/share/dict"),
    "Hunspell": (
        "~/.local/share/hunspell",
        "/usr/share/hunspell",
        "/usr/local/share/hunspell",
        "/opt/homebrew/share/hunspell",
        "/opt/local/share/hunspell",
        "/usr/share/myspell",
        "/usr/share/myspell/dicts",
    ),
    "macOS": ("~/Library/Spelling", "/Library/Spelling"),
    "LibreOffice": _LIBREOFFICE,
}
_NOT_LISTS = ("readme", "license", "licence", "copying", "cracklib", "propernames", "connectives", "web2a")
# A language's usual Hunspell dictionary, and Debian's packages.
_SOURCES = {
    "en": ("en_US", "wamerican hunspell-en-us"),
    "ca": ("ca", "wcatalan hunspell-ca"),
    "da": ("da_DK", "wdanish hunspell-da"),
    "nl": ("nl_NL", "wdutch hunspell-nl"),
    "fr": ("fr_FR", "wfrench hunspell-fr"),
    "de": ("de_DE", "wngerman hunspell-de-de"),
    "el": ("el_GR", "hunspell-el"),
    "it": ("it_IT", "hunspell-it"),
    "no": ("nb_NO", "wnorwegian hunspell-no"),
    "pl": ("pl_PL", "wpolish hunspell-pl"),
    "pt": ("pt_PT", "wportuguese hunspell-pt-pt"),
    "ru": ("ru_RU", "hunspell-ru"),
    "es": ("es_ES", "hunspell-es"),
    "sv": ("sv_SE", "wswedish hunspell-sv"),
    "tr": ("tr_TR", "hunspell-tr"),
}

_PAIR_NAME = re.compile(r"(.+)\.(dic|aff)(\.gz)?", re.IGNORECASE)


def lists_folder() -> Path:
    """Where a player puts lists. It may not exist yet."""
    return data_folder().absolute() / "word-lists"


def own_files() -> Iterator[tuple[str, Path]]:
    """Those that the player has put in place, each with its origin."""
    yield from (("data folder", path) for path in _files(lists_folder(), plain=True))
    for folder in filter(None, os.environ.get("DICPATH", "").split(os.pathsep)):
        yield from (("DICPATH", path) for path in _files(Path(folder).absolute(), plain=False))


def system_files() -> Iterator[tuple[str, Path]]:
    for origin, patterns in SYSTEM_FOLDERS.items():
        for pattern in patterns:
            expanded = os.path.expandvars(os.path.expanduser(pattern))  # noqa: PTH111 (never raises)
            for folder in sorted(glob.glob(expanded)):  # noqa: PTH207
                yield from ((origin, path) for path in _files(Path(folder), plain=origin == "system"))


def short_name(path: Path) -> str:
    return re.sub(r"(?<=.)(\.(txt|dic|csv|tsv|json))?(\.gz)?$", "", path.name)


def files_by_name() -> dict[str, Path]:
    """By their short names in lower case. Of two with one name, the preferred one."""
    return {short_name(path).lower(): path for _, path in reversed([*own_files(), *system_files()])}


def locate(source: str) -> str:
    """The path of the installed list with this name, unless a file here has the name."""
    if os.path.lexists(source) or os.sep in source:
        return source
    return str(files_by_name().get(source.lower(), source))


def usual_dictionary(language: str | None) -> str:
    return _SOURCES.get(language or "", ("", ""))[0]


def how_to_install(language: str) -> str:
    own = f"a file with one word a line at {lists_folder() / f'{LANGUAGES[language].lower()}.txt'}"
    if language not in _SOURCES:
        return f"Put {own}"
    stem, packages = _SOURCES[language]
    if sys.platform == "linux":
        first, *others = packages.split()
        more = f" (or {others[0]})" if others else ""
        return (
            f"On Debian or Ubuntu, run: sudo apt install {first}{more}. "
            f"Elsewhere, install the Hunspell dictionary {stem}. Or put {own}"
        )
    folder = "~/Library/Spelling" if sys.platform == "darwin" else lists_folder()
    return (
        f"Install LibreOffice's {LANGUAGES[language]} dictionary, or put Hunspell's {stem}.dic and "
        f"{stem}.aff in {folder}. Or put {own}"
    )


def _files(folder: Path, *, plain: bool) -> list[Path]:
    """A folder that cannot be read holds none. Hyphenation tables are .dic files too, but have no .aff."""
    try:
        paths = {path for path in folder.iterdir() if os.path.isfile(path)}  # noqa: PTH113 (never raises)
    except (OSError, ValueError):
        return []
    return sorted(
        path
        for path in paths
        if not path.name.lower().startswith((".", *_NOT_LISTS))
        and path.suffix.lower() != ".aff"
        and (plain or (path.suffix == ".dic" and path.with_suffix(".aff") in paths))
    )


def find_pair(path: Path) -> tuple[Path, Path | None]:
    """The list, and its `.aff` if it has one. The other file is beside the path, or where that links to."""
    for place in (path, Path(os.path.realpath(path))):
        if named := _PAIR_NAME.fullmatch(place.name):
            is_dic = named[2].lower() == "dic"
            other = "aff" if is_dic else "dic"
            for ending in (other, other.upper(), other.title(), f"{other}.gz"):
                if os.path.lexists(partner := place.with_name(f"{named[1]}.{ending}")):
                    return (path, partner) if is_dic else (partner, path)
    if path.suffix.lower() == ".aff":
        raise WordListError(f"{path}: a Hunspell affix file has no words; put {path.stem}.dic beside it")
    return path, None


def read_pair(path: Path, affixes: Path | None) -> tuple[str, bytes, tuple[str, bytes] | None]:
    """The list's name and content, and the same of its affix file."""
    affix_file = (printable(affixes.name), read_file(affixes, MAX_AFFIX_BYTES)) if affixes else None
    return printable(path.name), read_file(path, MAX_BYTES), affix_file
