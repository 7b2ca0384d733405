"""What commands read from the app's store. They write nothing to it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from engine.ruzzle import DEFAULT_LIST, LANGUAGES, FoundList, Lexicon, find_lists
from engine.ruzzle.words.catalog import default_list, players_list
from engine.ruzzle.words.player import read_rulings, saved_values, stored_source, with_rulings
from engine.storage.files import store_path
from engine.store import Store
from tui.cli.output import complain


def known_lists() -> list[FoundList]:
    with app_store() as store:
        return find_lists(store)


def unnamed_list(language: str | None, my_words: bool) -> tuple[str, str | None]:
    """The player's words belong to a list, so they bring the app's list with them."""
    with app_store(wanted=my_words or language not in (None, "en")) as store:
        source, language = (
            players_list(language, store) if my_words else (default_list(language, store), language)
        )
    if source != DEFAULT_LIST:
        complain(f"""the {"app's" if my_words else LANGUAGES[language or "en"]} list is {source}""")
    return source, language


def with_my_words(lexicon: Lexicon, word_list: str) -> Lexicon:
    """With the words that were allowed and blocked in the app."""
    with app_store() as store:
        rulings = read_rulings(store, stored_source(word_list)) if store else {}
    if not rulings:
        complain(f"--my-words: no word of {lexicon.name} has been allowed or blocked in the app")
    return with_rulings(lexicon, rulings)


def app_values(language: str) -> dict[str, int]:
    with app_store() as store:
        values = saved_values(store, language) if store else {}
    if not values:
        complain(f"--my-values: no {LANGUAGES[language]} tile values have been loaded in the app")
    return values


@contextmanager
def app_store(*, wanted: bool = True) -> Iterator[Store | None]:
    """Reading creates none."""
    if wanted and store_path().exists():
        with closing(Store()) as store:
            yield store
    else:
        yield None
