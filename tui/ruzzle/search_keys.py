"""The optimizer's keys and actions: the part of the Ruzzle tab that drives the dashboard."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from textual import on
from textual.binding import Binding

from engine.ruzzle import Board, Objective
from engine.store import Store
from tui.ruzzle.keys import key_pair
from tui.ruzzle.optimizer.dashboard import Dashboard, State
from tui.ruzzle.optimizer.goal import RACE, Goal
from tui.ruzzle.optimizer.goal_dialog import GoalDialog
from tui.ruzzle.optimizer.strategy_picker import StrategyPicker
from tui.ruzzle.optimizer.top_boards import TopBoards
from tui.ruzzle.proof.screen import ProofScreen
from tui.ruzzle.setup import Setup
from tui.widgets.line_list import LineList
from tui.widgets.picker import Choice, Picker
from tui.widgets.tab import PuzzleTab


class SearchKeys(PuzzleTab):
    """The tab derives from this, shows the dashboard and supplies the three methods left open."""

    BINDINGS = [
        *key_pair("f5 s", "search", "Search", "Start, pause or resume the search"),
        *key_pair("f5 s", "pause", "Pause", "Start, pause or resume the search"),
        *key_pair("f5 s", "resume", "Resume", "Start, pause or resume the search"),
        *key_pair("f6 x", "stop", "Stop", "Stop the search and keep its results"),
        *key_pair("f7 m", "improve", "Mine", "Start a search from my board"),
        *key_pair("f8 t", "strategy", "Strategy", "Choose the search's strategy"),
        *key_pair("ctrl+l b", "load", "Load", "Load the best board found into the word list"),
        *key_pair("ctrl+r r", "reset", "Reset", "Stop the search and clear its plot"),
        *key_pair("f12 P", "prove", "Prove", "Prove the best board with these tiles fixed", show=False),
        Binding("c", "goal", "Goal", show=False, tooltip="Set the search's objective and constraints"),
        Binding("v", "race", "Race", show=False, tooltip="Race the strategies against each other"),
    ]

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.setup: Setup | None = None  # None until a word list has been read
        self._dashboard = Dashboard(store)

    def typed_board(self) -> Board | None:
        raise NotImplementedError

    def load_board(self, board: Board) -> None:
        raise NotImplementedError

    def with_setup(self, purpose: str, work: Callable[[Setup], None]) -> None:
        """Do the work as soon as the word list is read."""
        raise NotImplementedError

    def change_setup(self, setup: Setup) -> None:
        if not self.setup or _contest(self.setup) != _contest(setup):
            if self._dashboard.searching:
                self.notify("The search was stopped, since it was for another list, rules or size.")
            self._aim(setup)
        self.setup = setup

    def _aim(self, setup: Setup) -> None:
        """Keeps as much of the goal as still applies."""
        before, goal = self._dashboard.setup, self._dashboard.goal
        if before and before.size != setup.size and goal.constraints.locked:
            goal = replace(goal, constraints=replace(goal.constraints, locked={}))
            self.notify("The locked tiles were freed, since they were for another size.")
        if goal.objective is Objective.POINTS and not setup.rules.knows_values:
            goal = replace(goal, objective=Objective.WORDS)
            self.notify("The search is now for most words, since this language's tile values are unknown.")
        self._dashboard.aim(setup, goal)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        dashboard = self._dashboard
        return {
            "search": not dashboard.searching,
            "pause": dashboard.state is State.RUNNING,
            "resume": dashboard.state is State.PAUSED,
            "stop": dashboard.searching,
            "load": bool(dashboard.top.boards) or dashboard.searching,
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
        setup, aimed = replace(setup, size=start.size if start else setup.size), self._dashboard.setup
        if not aimed or _contest(aimed) != _contest(setup):
            self._aim(setup)
        self._dashboard.start(start)

    def action_race(self) -> None:
        self._dashboard.choose_strategy(RACE)
        self.action_search()

    def action_goal(self) -> None:
        self.with_setup("goal", partial(self._ask_for_goal, self._use_goal))

    def _ask_for_goal(self, use: Callable[[Goal | None], None], setup: Setup) -> None:
        dialog = GoalDialog(self._dashboard.setup or setup, self._dashboard.goal, self.typed_board())
        self.app.push_screen(dialog, use)

    def action_prove(self) -> None:
        self.with_setup("prove", self._prove)

    def _prove(self, setup: Setup) -> None:
        dashboard = self._dashboard

        def prove_again(goal: Goal | None) -> None:
            if goal:
                self._use_goal(goal)
                self._prove(setup)

        def go_on(outcome: Board | Goal | None) -> None:
            if isinstance(outcome, Board):
                self.load_board(outcome)
            elif outcome:
                self._ask_for_goal(prove_again, setup)

        if dashboard.searching and not dashboard.verdict:  # the proof needs the cores
            dashboard.stop()
        aimed = dashboard.setup or setup
        self.app.push_screen(
            ProofScreen(aimed, dashboard.goal, dashboard.verdict, dashboard.note_proof), go_on
        )

    def _use_goal(self, goal: Goal | None) -> None:
        dashboard = self._dashboard
        if goal and goal != dashboard.goal and dashboard.setup:
            again = dashboard.state is State.RUNNING
            dashboard.aim(dashboard.setup, goal)
            if again:
                dashboard.start()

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

    @on(TopBoards.Forget)
    def _ask_to_forget(self) -> None:
        choices = [Choice(False, "Keep them"), Choice(True, "Forget them")]
        self.app.push_screen(
            Picker("Forget these top boards?", choices), lambda yes: self._dashboard.forget() if yes else None
        )


def _contest(setup: Setup) -> tuple[object, ...]:
    """Equal for two setups that share their top boards."""
    return setup.lexicon.fingerprint, setup.rules, setup.size
