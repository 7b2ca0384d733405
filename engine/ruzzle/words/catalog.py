"""The word lists that can be named, and which of them is meant: one rule for the app, commands and API."""

import hashlib
import os
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from engine.errors import PuzzleError
from engine.ruzzle.errors import WordListError
from engine.ruzzle.languages import LANGUAGES, OTHER, PROFILES, check_language
from engine.ruzzle.words import installed
from engine.ruzzle.words.cache import VERSION
from engine.ruzzle.words.detection import language_of_name
from engine.ruzzle.words.formats.listfile import unpacked, unreported
from engine.storage.files import cache_folder, write_file

if TYPE_CHECKING:  # the store is slow to import
    from engine.store import Store


DEFAULT_LIST = "english-game"
BUNDLED_LISTS = ("english", DEFAULT_LIST)
CHOSEN_SETTING = "ruzzle.list"  # the app's list
OPENED = "opened before"
OPENED_SETTING = "ruzzle.lists"  # each list's language
_LAST_SETTING = "ruzzle.last_lists"  # each language's list


@dataclass(frozen=True, kw_only=True)
class FoundList:
    name: str  # the shortest text that `load_lexicon` takes for it
    source: str  # a bundled list's name, or a full path
    language: str | None  # None if only its letters will tell
    origin: str  # bundled, data folder, DICPATH, opened before, system, Hunspell, macOS or LibreOffice


def find_lists(store: "Store | None" = None) -> list[FoundList]:
    """Of those in one language, the preferred one is first. A `store` adds the lists opened in the app."""
    return known_lists(store, ranked=LANGUAGES)


def known_lists(store: "Store | None" = None, *, ranked: Container[str] = ()) -> list[FoundList]:
    """Only the lists of the `ranked` languages are read to put the fullest first, which can take seconds."""
    bundled = sorted(BUNDLED_LISTS, key=lambda name: name != DEFAULT_LIST)
    found = [FoundList(name=name, source=name, language="en", origin="bundled") for name in bundled]
    files = _files(store, ranked)
    named = installed.files_by_name()
    for origin, path, language in files:
        name = installed.short_name(path)
        usable = named.get(name.lower()) == path and name.lower() not in BUNDLED_LISTS
        name = name if usable and not os.path.lexists(name) else str(path)
        found.append(FoundList(name=name, source=str(path), language=language, origin=origin))
    last: dict[str, object] = store.setting(_LAST_SETTING, {}) if store else {}
    return sorted(found, key=lambda each: each.source != last.get(each.language or ""))


def list_for_language(language: str, store: "Store | None" = None) -> FoundList:
    """The error says what to install, or where to put a file."""
    check_language(language)
    lists = known_lists(store, ranked=[language])
    if found := next((each for each in lists if each.language == language), None):
        return found
    if language == OTHER:
        raise WordListError(
            "No list in another language has been opened in the app yet, so name its file (--dict FILE)"
        )
    advice = installed.how_to_install(language)
    raise WordListError(f"No {LANGUAGES[language]} word list was found. {advice}")


def default_list(language: str | None, store: "Store | None" = None) -> str:
    """The source of the list that is meant where none is named."""
    return DEFAULT_LIST if language in (None, "en") else list_for_language(language or "", store).source


def players_list(language: str | None, store: "Store | None") -> tuple[str, str | None]:
    """The source and language of the list that the app has open, or would open for this language."""
    if language:
        return list_for_language(language, store).source, language
    source = (store and store.setting(CHOSEN_SETTING, "")) or DEFAULT_LIST
    return source, opened_lists(store).get(source)


def shared_list(name: str, store: "Store | None") -> FoundList | None:
    """The name is someone else's text, so it only picks among the lists that are known here."""
    return next((each for each in known_lists(store) if Path(each.source).name.lower() == name), None)


def opened_lists(store: "Store | None") -> dict[str, str]:
    """The language in which the app last read each source. A damaged entry is passed over."""
    saved: dict[str, object] = store.setting(OPENED_SETTING, {}) if store else {}
    return {source: code for source, code in saved.items() if isinstance(code, str) and code in LANGUAGES}


def remember_list(store: "Store", source: str, language: str) -> None:
    """Choosing the language leads back to this list."""
    last: dict[str, object] = store.setting(_LAST_SETTING, {})
    if last.get(language) != source:
        store.set_entry(_LAST_SETTING, language, source)


def _files(store: "Store | None", languages: Container[str]) -> list[tuple[str, Path, str | None]]:
    """Each once, under its own name rather than a link's, and under the language it was last read in."""
    opened = dict(_opened(store))
    own, system = list(installed.own_files()), list(installed.system_files())
    known = {path for _, path in own + system}
    folders = [path.parent for _, path in own]
    own.sort(key=lambda pair: (folders.index(pair[1].parent), _rank(pair[1])))
    ranked = [*own, *((OPENED, path) for path in reversed(opened) if path not in known)]
    origins = list(installed.SYSTEM_FOLDERS)
    system.sort(key=lambda pair: (origins.index(pair[0]), _rank(pair[1])))
    ranked += _fullest_first(system, languages)
    unique: dict[str, tuple[str, Path, str | None]] = {}
    for origin, path in ranked:
        language = opened.get(path) or _language(path)
        # A link that was opened stays, since the store knows it by that path.
        unique.setdefault(str(path) if path in opened else os.path.realpath(path), (origin, path, language))
    return list(unique.values())


def _fullest_first(files: list[tuple[str, Path]], languages: Container[str]) -> list[tuple[str, Path]]:
    """Only each origin's preferred list competes, so that size never overrules the player's region."""
    rivals: dict[str, dict[str, Path]] = {}
    for origin, path in files:
        if (
            (language := _language(path)) and language in languages and language != "en"
        ):  # whose lists are bundled
            rivals.setdefault(language, {}).setdefault(origin, path)
    best = {fullest(list(paths.values()), language) for language, paths in rivals.items() if len(paths) > 1}
    return sorted(files, key=lambda pair: pair[1] not in best)


def _opened(store: "Store | None") -> Iterator[tuple[Path, str | None]]:
    """Reading twl06.txt with Swedish tiles does not make it a Swedish list."""
    for source, code in opened_lists(store).items():
        if os.path.isabs(source) and os.path.isfile(source):  # noqa: PTH113, PTH117
            yield Path(source), _language(Path(source)) or code


def _language(path: Path) -> str | None:
    """`other` is many languages, so a name never makes a list its choice."""
    language = "en" if path.parent.name == "dict" and path.name == "web2" else language_of_name(path.name)
    return None if language == OTHER else language


def _rank(path: Path) -> tuple[bool, bool, bool, int]:
    """The player's own region first, then the language's usual list."""
    language = _language(path)
    locale = (os.environ.get("LC_ALL") or os.environ.get("LANG") or "").partition(".")[0]
    known = PROFILES[language or OTHER]
    names = [installed.usual_dictionary(language), known.name.lower(), *known.aliases.split()]
    name = installed.short_name(path)
    return name != locale, name not in names, path.is_symlink(), names.index(name) if name in names else 0


def fullest(paths: Sequence[Path], language: str) -> Path:
    """The list with the most words, or the first of equals. One that cannot be read has none."""
    return max(paths, key=lambda path: _size(path, language))


def _size(path: Path, language: str) -> int:
    """Remembered for as long as the files stay as they are."""
    try:
        path, affixes = installed.find_pair(path)
        stamps = [(each, each.stat().st_size, each.stat().st_mtime_ns) for each in (path, affixes) if each]
        name = hashlib.sha256(ascii((stamps, language)).encode()).hexdigest()[:32]
        note = cache_folder() / "list-sizes" / f"{name}.v{VERSION}"
        with suppress(OSError, ValueError):
            return int(note.read_bytes())
        size = _measure(path, affixes, language)
    except (OSError, PuzzleError):
        return -1
    with suppress(OSError, PuzzleError):
        note.parent.mkdir(parents=True, exist_ok=True)
        write_file(note, b"%d" % size)
    return size


def _measure(path: Path, affixes: Path | None, language: str) -> int:
    from engine.ruzzle.words.hunspell import compounds, expansion, stems

    name, data, affix_file = installed.read_pair(path, affixes)
    if affix_file is None:
        return len(unpacked(data, name).splitlines())
    dictionary = stems.Dictionary(name, data, *affix_file)
    # Most of the compounds that rules make are words that nobody uses, so any list of real ones is better.
    if compounds.makes_compounds(dictionary.affixes):
        return 0
    return expansion.Expansion(dictionary, language, unreported).estimate()
