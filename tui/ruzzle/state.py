"""What the Ruzzle tab knows, apart from how it is drawn. The controllers change it."""

from collections.abc import Mapping
from dataclasses import replace
from enum import Enum

from engine.ruzzle import DEFAULT_STRATEGY, STRATEGIES, Board, Bonus, Lexicon, Square
from engine.ruzzle.preferences import Desk, PracticeOptions, Preferences
from engine.ruzzle.saved_goal import SavedGoal
from engine.ruzzle.words.catalog import remember_list
from engine.ruzzle.words.player import saved_values
from engine.store import Store
from engine.store.app_settings import keep_choice, stored_choice
from tui.ruzzle.optimizer.goal import RACE, Goal
from tui.ruzzle.optimizer.search import Search, SearchStatus
from tui.ruzzle.setup import Setup

_STRATEGY = "ruzzle.strategy"


class Zoom(Enum):
    """The panel that has the whole height, with the sentence that offers it."""

    NONE = "Share the height with the words again"
    WORDS = "Give the words the whole height"
    OPTIMIZER = "Give the optimizer the whole height"


class RuzzleState:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.preferences = Preferences.load(store)
        self.setup: Setup | None = None  # None until a word list has been read
        self.reading_list = False
        self.list_progress = ""  # how far that has come
        self.list_problem = ""  # why there is no setup
        self.board: Board | None = None  # None while the entry holds no whole board
        self.bonus: Mapping[Square, Bonus] = {}
        self.desk = Desk(store)
        self.search = Search(store)
        self.search.goal = Goal(self.desk.goal.objective, self.desk.goal.constraints)
        self.search.strategy = self._strategy()
        self.zoom = Zoom.NONE

    def _strategy(self) -> str:
        return stored_choice(self.store, _STRATEGY, DEFAULT_STRATEGY, STRATEGIES)

    def use_list(self, source: str, lexicon: Lexicon) -> Setup:
        """Make the setup from this list and the preferred rules and size, and remember them all."""
        chosen = self.preferences
        chosen.source, chosen.languages[source] = source, lexicon.language
        chosen.save(self.store)
        remember_list(self.store, source, lexicon.language)
        rules = replace(chosen.rules(lexicon.language), values=saved_values(self.store, lexicon.language))
        self.setup = Setup(source, lexicon, rules, chosen.size, dice=chosen.dice).ruled(self.store)
        self.list_problem = ""
        if self.search.setup is None:  # the saved locks are for the size that was saved with them
            self.search.setup = replace(self.setup, size=self.desk.goal.size)
        return self.setup

    def remember_search(self) -> None:
        if self.search.strategy not in (self._strategy(), RACE):  # a race is an experiment, not a habit
            keep_choice(self.store, _STRATEGY, self.search.strategy)
        if (search := self.search).setup:
            self.desk.set_goal(SavedGoal(search.goal.objective, search.goal.constraints, search.size))

    @property
    def family(self) -> bool:
        """Whether the family filter is on in practice, where it is chosen."""
        return PracticeOptions(self.store).family

    @property
    def optimizer_folded(self) -> bool:
        """It takes room from the words only to show a search, or the boards that are proven best."""
        if self.zoom is not Zoom.NONE:
            return self.zoom is Zoom.WORDS
        return self.search.status is SearchStatus.IDLE and self.search.proven_value is None

    def next_zoom(self) -> Zoom:
        """The words, the optimizer, both. Beside a folded optimizer the words have the height already."""
        if self.zoom is Zoom.OPTIMIZER:
            return Zoom.NONE
        return Zoom.OPTIMIZER if self.optimizer_folded else Zoom.WORDS
