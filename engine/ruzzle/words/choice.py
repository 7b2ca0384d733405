"""All that decides a lexicon's words, so that advice can name it and a journal can be matched to it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from engine.errors import PuzzleError
from engine.ruzzle.errors import WordListError
from engine.ruzzle.languages import OTHER, PROFILES
from engine.ruzzle.words.catalog import FoundList, find_lists, opened_lists
from engine.ruzzle.words.family import family_friendly
from engine.ruzzle.words.installed import SYSTEM_FOLDERS
from engine.ruzzle.words.lexicon import Lexicon
from engine.ruzzle.words.loading import load_lexicon

if TYPE_CHECKING:  # the store is slow to import
    from engine.store import Store


@dataclass(frozen=True)
class ListChoice:
    source: str
    language: str | None = None  # None leaves it to the list
    family: bool = False
    my_words: bool = False


def find_choice(
    fits: Callable[[Lexicon], bool],
    letters: set[str],
    store: "Store | None",
    load: Callable[[str, str | None], Lexicon],
) -> ListChoice | None:
    """The first list found here that `fits`. `letters` is the alphabet of the one that is wanted."""
    from engine.ruzzle.words.player import read_rulings, with_rulings

    opened = opened_lists(store)
    for found in sorted(find_lists(store), key=lambda each: each.origin != "bundled"):
        for choice, lexicon in _readings(found, opened.get(found.source), letters, load):
            rulings = read_rulings(store, found.source) if store else {}
            for family in (False, True):
                words = family_friendly(lexicon) if family else lexicon
                if fits(words):
                    return replace(choice, family=family)
                if rulings and fits(with_rulings(words, rulings)):
                    return replace(choice, family=family, my_words=True)
    return None


def _readings(
    found: FoundList, opened_as: str | None, letters: set[str], load: Callable[[str, str | None], Lexicon]
) -> Iterator[tuple[ListChoice, Lexicon]]:
    """A system's dictionary takes long to build, so it is built only if it has the wanted alphabet."""
    for language in dict.fromkeys((found.language, opened_as or found.language)):
        tiles = set(PROFILES[language or OTHER].tiles)
        likely = found.origin not in SYSTEM_FOLDERS or opened_as or letters == tiles
        try:
            if likely:
                lexicon = load(found.source, language)
            else:
                lexicon = load_lexicon(found.source, language=language, progress=_refuse_to_build)
        except PuzzleError:
            continue
        yield ListChoice(found.source, language), lexicon


def _refuse_to_build(_stage: str, _share: float | None) -> None:
    raise WordListError("the list has not been built yet")
