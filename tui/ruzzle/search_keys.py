"""The optimizer's keys and actions: the part of the Ruzzle tab that drives the dashboard."""

from collections.abc import Callable
from functools import partial

from textual import on

from engine.errors import PuzzleError
from engine.ruzzle import Board, Optimizer
from engine.store import Store
from tui.ruzzle.dashboard import Dashboard, State
from tui.ruzzle.keys import key_pair
from tui.ruzzle.setup import Setup
from tui.ruzzle.strategy_picker import StrategyPicker
from tui.widgets.line_list import LineList
from tui.widgets.tab import PuzzleTab


class SearchKeys(PuzzleTab):
    """The tab derives from this, shows the dashboard and supplies the three methods left open."""

    BINDINGS = [
        *key_pair("f5 s", "search", "Search", "Start, pause or resume the search"),
        *key_pair("f5 s", "pause", "Pause", "Start, pause or resume the search"),
        *key_pair("f5 s", "resume", "Resume", "Start, pause or resume the search"),
        *key_pair("f6 x", "stop", "Stop", "Stop the search and keep its results"),
        *key_pair("f7 m", "improve", "From mine", "Start a search from my board"),
        *key_pair("f8 t", "strategy", "Strategy", "Choose the search's strategy"),
        *key_pair("ctrl+l b", "load", "Load", "Load the best board into the word list"),
        *key_pair("ctrl+r r", "reset", "Reset", "Stop the search and clear its results"),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.setup: Setup | None = None  # None until a word list has been read
        self._dashboard = Dashboard()

    def typed_board(self) -> Board | None:
        raise NotImplementedError

    def load_board(self, board: Board) -> None:
        raise NotImplementedError

    def with_setup(self, purpose: str, work: Callable[[Setup], None]) -> None:
        """Do the work as soon as the word list is read."""
        raise NotImplementedError

    def change_setup(self, setup: Setup) -> None:
        if self.setup and self.setup.identity != setup.identity:
            if self._dashboard.state is not State.READY:
                self.notify("The optimizer was reset, since its counts were for another list, rules or size.")
            self._dashboard.reset()
        self.setup = setup

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        dashboard = self._dashboard
        return {
            "search": not dashboard.searching,
            "pause": dashboard.state is State.RUNNING,
            "resume": dashboard.state is State.PAUSED,
            "stop": dashboard.searching,
            "load": dashboard.state is not State.READY,
            "reset": dashboard.state is not State.READY,
        }.get(action, True)

    @on(Dashboard.Changed)
    def _offer_keys(self) -> None:
        self.refresh_bindings()

    def action_search(self) -> None:
        self.with_setup("search", partial(self._search, None))

    def action_improve(self) -> None:
        if board := self.typed_board():
            self.with_setup("search", partial(self._search, board))
        else:
            self.notify("Type a whole board first, or deal one with F4.", severity="warning")

    def _search(self, start: Board | None, setup: Setup) -> None:
        try:
            size, strategy = start.size if start else setup.size, self._dashboard.strategy
            self._dashboard.start(
                Optimizer(setup.lexicon, rules=setup.rules, size=size, strategy=strategy, start=start)
            )
        except PuzzleError as error:
            self.notify(str(error), severity="error", markup=False)

    def action_pause(self) -> None:
        self._dashboard.toggle_pause()

    def action_resume(self) -> None:
        self._dashboard.toggle_pause()

    def action_stop(self) -> None:
        self._dashboard.stop()

    def action_reset(self) -> None:
        self._dashboard.reset()

    def action_strategy(self) -> None:
        self.app.push_screen(StrategyPicker(self._dashboard.strategy), self._use_strategy)

    def _use_strategy(self, strategy: str | None) -> None:
        if strategy and strategy != self._dashboard.strategy:
            self._dashboard.choose_strategy(strategy)
            if self._dashboard.searching:
                self.action_search()

    def action_load(self) -> None:
        if boards := self._dashboard.top.boards:
            self.load_board(boards[0].board)

    @on(LineList.Chosen, "TopBoards")
    def _load_chosen(self) -> None:
        top = self._dashboard.top
        if top.cursor is not None:
            self.load_board(top.boards[top.cursor].board)
