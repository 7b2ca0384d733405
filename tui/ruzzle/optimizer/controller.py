"""The optimizer's commands and dialogs. Keeps the search on the problem that the user has set."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from textual import on
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Static

from engine.ruzzle import DEFAULT_STRATEGY, STRATEGIES, Board, BoardError, Objective
from engine.ruzzle.board import require_plain
from tui.commands import Command, Topic
from tui.ruzzle.board.controller import NO_BOARD
from tui.ruzzle.optimizer.goal import RACE, Goal
from tui.ruzzle.optimizer.goal_dialog import GoalDialog
from tui.ruzzle.optimizer.paths_screen import PathsScreen
from tui.ruzzle.optimizer.proof_screen import ProofScreen
from tui.ruzzle.optimizer.search import SearchStatus
from tui.ruzzle.optimizer.search_runner import SearchRunner
from tui.ruzzle.setup import Setup
from tui.ruzzle.state import RuzzleState
from tui.ruzzle.words.list_controller import ListController
from tui.theme import stylesheet
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice, Picker, confirm

_DESCRIPTIONS = {**STRATEGIES, RACE: "Runs every strategy at once, each with the same CPU time"}


class StrategyPicker(Picker[str]):
    DEFAULT_CSS = stylesheet(__file__)

    def __init__(self, current: str) -> None:
        choices = [Choice(name, name, "default" if name == DEFAULT_STRATEGY else "") for name in STRATEGIES]
        choices.append(Choice(RACE, RACE, "all of them on one plot"))
        super().__init__("Search method", choices, current=current)
        self._list.styles.height = len(choices)
        self._description = Static(id="description")

    def on_mount(self) -> None:
        self.query_one(".dialog").mount(self._description)

    def _show(self, choices: Sequence[Choice[str]], cursor: int) -> None:
        super()._show(choices, cursor)
        self._describe()

    @on(LineList.Highlighted)
    def _describe(self) -> None:
        cursor = self._list.cursor
        self._description.update(
            Content("" if cursor is None else _DESCRIPTIONS[self._list.shown[cursor].value])
        )


class OptimizerController:
    def __init__(
        self,
        state: RuzzleState,
        tab: Widget,
        lists: ListController,
        runner: SearchRunner,
        load: Callable[[Board], None],
        shown: Callable[[], Board | None],
    ) -> None:
        """`load` puts a board in the entry, and `shown` gives the one in the optimizer's panel."""
        self._state, self._search, self._tab = state, state.search, tab
        self._lists, self._runner, self._load, self._shown = lists, runner, load, shown

    def commands(self) -> Iterator[Command]:
        search, runner = self._search, self._runner
        if search.status is SearchStatus.RUNNING:
            yield Command(
                "Pause", "s f5", "Pause the search", runner.toggle_pause, footer=1, topic=Topic.SEARCH
            )
        elif search.status is SearchStatus.PAUSED:
            yield Command(
                "Resume", "s f5", "Resume the search", runner.toggle_pause, footer=1, topic=Topic.SEARCH
            )
        else:
            yield Command(
                "Find best", "s f5", "Search for the best board", self.start, footer=1, topic=Topic.SEARCH
            )
        if search.under_way:
            yield Command(
                "Stop",
                "x f6",
                "Stop the search and keep its results",
                runner.stop,
                footer=1,
                topic=Topic.SEARCH,
            )
        yield Command(
            "Improve my board",
            "m f7",
            "Start a search from my board",
            self.start_from_my_board,
            footer=4,
            topic=Topic.SEARCH,
        )
        yield Command(
            "Search method",
            "t f8",
            "Choose the search's strategy",
            self.choose_strategy,
            footer=4,
            topic=Topic.SEARCH,
        )
        if search.top_boards or search.under_way:
            yield Command(
                "Load best",
                "b ctrl+l",
                "Load the best board found",
                self.load_best,
                footer=2,
                topic=Topic.SEARCH,
            )
        if search.status is not SearchStatus.IDLE:
            yield Command(
                "Reset search",
                "r ctrl+r",
                "Stop the search and clear its plot",
                runner.reset,
                footer=2,
                topic=Topic.SEARCH,
            )
        yield Command(
            "Search goal",
            "c",
            "Set the search's objective and constraints",
            self.choose_goal,
            footer=6,
            topic=Topic.SEARCH,
        )
        if search.goal.constraints.required:
            yield Command(
                "Paths",
                "W",
                "Trace the required words on the board found",
                self.show_paths,
                topic=Topic.SEARCH,
            )
        yield Command(
            "Compare methods",
            "v",
            "Race the strategies against each other",
            self.race,
            footer=6,
            topic=Topic.SEARCH,
        )
        yield Command(
            "Prove best",
            "P f12",
            "Prove the best board for the search's goal",
            self.prove,
            footer=6,
            topic=Topic.SEARCH,
        )

    def follow_setup(self, before: Setup | None) -> None:
        """A change that leaves the problem as it was, such as a list's name, leaves the search alone."""
        search, setup = self._search, self._state.setup
        goal = search.goal
        if setup and before and not goal.obstacle(setup) and goal.problem(setup) == goal.problem(before):
            search.setup = replace(setup, size=search.size)
        elif setup:
            if search.under_way:
                self._tab.notify("The search was stopped, since it was for another list, rules or size.")
            self._move_to(setup)

    def start(self) -> None:
        self._lists.with_setup("search", partial(self._start, None))

    def start_from_my_board(self) -> None:
        if board := self._state.board:
            self._lists.with_setup("search", partial(self._start, board))
        else:
            self._tab.notify(NO_BOARD, severity="warning")

    def race(self) -> None:
        self._runner.set_strategy(RACE)
        self.start()

    def choose_strategy(self) -> None:
        StrategyPicker(self._search.strategy).ask(self._use_strategy)

    def choose_goal(self, then: Callable[[], None] | None = None) -> None:
        """`then` runs once a goal has been accepted."""

        def use(goal: Goal | None) -> None:
            if goal:
                self._use_goal(goal)
                if then:
                    then()

        def ask(setup: Setup) -> None:
            dialog = GoalDialog(self._search.setup or setup, self._search.goal, self._state.board)
            self._tab.app.push_screen(dialog, use)

        self._lists.with_setup("goal", ask)

    def prove(self) -> None:
        self._lists.with_setup("prove", self._open_proof)

    def load_best(self) -> None:
        search = self._search
        # Boards in a range are equally good, so the latest search's is meant.
        latest = search.progress.top if search.goal.constraints.between else ()
        if boards := latest or search.top_boards:
            self._load(boards[0].board)

    def show_paths(self) -> None:
        search = self._search
        if search.setup and (board := self._shown()):
            self._tab.app.push_screen(
                PathsScreen(search.goal.constraints.required, board, search.setup.rules)
            )
        else:
            self._tab.notify("No board has been found yet. F5 starts the search.", severity="warning")

    def ask_to_forget(self) -> None:
        confirm("Forget these top boards?", "Keep them", Choice(self._runner.forget, "Forget them"))

    def _start(self, board: Board | None, setup: Setup) -> None:
        try:
            require_plain(board.letters if board else "")  # before a search under way is given up
        except BoardError as error:
            self._tab.notify(str(error), title="Not from this board", severity="warning", markup=False)
            return
        if setup.dice_caveat:
            self._tab.notify(setup.dice_caveat)
        setup = replace(setup, size=board.size) if board else setup
        if self._search.goal.problem(setup) != self._search.problem:
            self._move_to(setup)
        goal = self._search.goal
        if board and (shaped := goal.constraints.with_shape_of(board)) != goal.constraints:
            self._runner.set_problem(setup, replace(goal, constraints=shaped))
        self._runner.start(board)

    def _open_proof(self, setup: Setup) -> None:
        def closed(outcome: Board | Goal | None) -> None:
            if isinstance(outcome, Board):
                self._load(outcome)
            elif outcome:
                self.choose_goal(self.prove)

        search = self._search
        if setup.dice_caveat:
            self._tab.notify(setup.dice_caveat)
        known = search.ranking.proven if search.ranking else None
        if search.under_way and not known:  # the proof needs the cores
            self._runner.stop()
        screen = ProofScreen(search.setup or setup, search.goal, known, self._runner.note_proof)
        self._tab.app.push_screen(screen, closed)

    def _move_to(self, setup: Setup) -> None:
        """Keeps as much of the goal as still applies."""
        goal, notify = self._search.goal, self._tab.notify
        if self._search.size != setup.size and goal.constraints.locked:
            goal = replace(goal, constraints=replace(goal.constraints, locked={}))
            notify("The locked tiles were freed, since they were for another size.")
        if obstacle := goal.obstacle(setup):
            goal = Goal(Objective.WORDS, replace(goal.constraints, between=None))
            notify(f"The search is now for most words, since {obstacle}.")
        self._runner.set_problem(setup, goal)

    def _use_strategy(self, strategy: str) -> None:
        if strategy != self._search.strategy:
            self._runner.set_strategy(strategy)
            if self._search.under_way:
                self.start()

    def _use_goal(self, goal: Goal) -> None:
        search = self._search
        if goal != search.goal and search.setup:
            again = search.status is SearchStatus.RUNNING
            self._runner.set_problem(search.setup, goal)
            if again:
                self._runner.start()
