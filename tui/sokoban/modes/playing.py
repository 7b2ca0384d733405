"""Playing: the game, with marks and an assignment that follow it."""

from dataclasses import asdict, replace
from typing import cast

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widget import Widget

from engine.sokoban import BestSolution, Finder, Game, Model, Router, Square, is_ordinary, losing_push
from tui.sokoban.analyst import Analyst, Question
from tui.sokoban.board.scene import Tile
from tui.sokoban.modes.directions import STEPS, direction_keys
from tui.sokoban.modes.mode import Mode
from tui.sokoban.modes.pointing import Pointing
from tui.sokoban.panels.score_panel import ScorePanel, fewest
from tui.sokoban.panels.search_panel import SWITCHES, SearchPanel
from tui.sokoban.play_words import congratulation, standing, waiting_text
from tui.sokoban.state import Desk

_NEED_A_GAME = ("move", "undo", "redo", "undo_push", "redo_push", "restart")


class Playing(Mode):
    KEYS = [
        *direction_keys("move", "Walk, or push a box"),
        Binding("u,backspace", "undo", "Undo", tooltip="Undo a move"),
        Binding("U", "undo_push", "Undo a push", show=False),
        Binding("y", "redo", "Redo a move", show=False),
        Binding("Y", "redo_push", "Redo a push", show=False),
        Binding("r", "restart", "Restart", tooltip="Restart; redo brings the moves back"),
        Binding("enter", "go_on", "Go on to the next level", show=False),
        Binding("x", "toggle_refusing", "Refuse or allow losing pushes", show=False),
        *direction_keys("scroll_grid", "Scroll a large level", shifted=True),
        Binding("m", "next_model", "Sound, static or ordered model", show=False),
        Binding("escape", "back", "Back to the grid; stop or resume a long analysis", show=False),
        *(
            Binding(str(key), f"switch('{name}')", show=False, tooltip="Switch a search technique on or off")
            for key, name in enumerate(SWITCHES, 1)
        ),
    ]

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.analyst = Analyst(self._show_analysis)
        self._score = ScorePanel()
        self._search = SearchPanel()
        self._best: list[BestSolution] = []
        self._to_beat: tuple[int | None, int | None] = (None, None)
        self._remark = ""  # on the last key, until the next

    def compose(self) -> ComposeResult:
        yield self._score
        yield self._search
        yield self.analyst

    def on_mount(self) -> None:
        self.watch(self.screen, "focused", self._show_score, init=False)

    def resume(self) -> None:
        desk = self.desk
        self._best = desk.progress.best(desk.level)
        if not self._won:
            self._to_beat = fewest(self._best, Finder.PLAYER)
        desk.assignment.clear()
        if (solved := desk.solutions.get(desk.level)) and desk.position == desk.level.start:
            desk.show_solution(solved)
        self._follow(redraw_all=True)
        self.refresh_bindings()

    def leave(self) -> None:
        self.desk.stage.celebrate()

    def draw(self) -> None:
        self.desk.draw(self.desk.position, self.desk.assignment.rows.selected)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._won if action == "go_on" else action not in _NEED_A_GAME or self.desk.game is not None

    def clicked(self, square: Square) -> None:
        desk, game = self.desk, self.desk.game
        if not game or game.won or square not in desk.level.floor:
            return
        if square in game.position.boxes or square == game.position.player:
            desk.host.enter(Pointing).start(square, by_mouse=True)
        elif moves := Router(desk.level, game.position).walk(square):
            game.play(moves)
            self._changed()
        else:
            self._say("You cannot walk there.")

    def action_move(self, way: str) -> None:
        desk, game = self.desk, self._game
        if not desk.stage.board.has_focus:
            # In a list, up and down are the list's; a sideways key must not move the player unawares.
            desk.stage.board.focus()
        elif not game.won and not self._refuses(way) and game.move(way):
            self._changed()

    def action_undo(self) -> None:
        self._seek(self._game.moves_made - 1)

    def action_redo(self) -> None:
        self._seek(self._game.moves_made + 1)

    def action_restart(self) -> None:
        if self._game.moves_made:
            self._seek(0)
            self._say("Restarted. y or Y replays it.")

    def action_undo_push(self) -> None:
        self._game.seek_push(-1)
        self._changed()

    def action_redo_push(self) -> None:
        self._game.seek_push(1)
        self._changed()

    async def action_go_on(self) -> None:
        await self.app.run_action("library('step(1)')", cast(Widget, self.desk.host))

    def action_toggle_refusing(self) -> None:
        self.desk.refusing = not self.desk.refusing
        self.desk.store.set_setting("sokoban.refuse", self.desk.refusing)
        self._say(f"Losing pushes are {'refused' if self.desk.refusing else 'allowed'}.")

    def action_scroll_grid(self, way: str) -> None:
        self.desk.stage.board.pan(*STEPS[way])

    def action_back(self) -> None:
        desk, analyst = self.desk, self.analyst
        if desk.assignment.rows.selected or not desk.stage.board.has_focus:
            desk.assignment.rows.place_cursor(None)
            desk.stage.board.focus()
        elif analyst.abandoned:
            analyst.take_up()
        elif analyst.working and not is_ordinary(desk.level):
            analyst.give_up()
        self._show_analysis()

    def action_next_model(self) -> None:
        """From a solution, first back to the model that it replaced."""
        desk, models = self.desk, list(Model)
        if not desk.assignment.shows_solution:
            desk.model = models[(models.index(desk.model) + 1) % len(models)]
            desk.store.set_setting("sokoban.model", desk.model)
        desk.assignment.clear()
        self._follow(redraw_all=True)

    def action_switch(self, name: str) -> None:
        desk = self.desk
        desk.techniques = replace(desk.techniques, **{name: not getattr(desk.techniques, name)})
        desk.store.set_setting("sokoban.techniques", asdict(desk.techniques))
        desk.assignment.clear()
        self._follow(redraw_all=True)

    @on(SearchPanel.Switched)
    def _switched(self, message: SearchPanel.Switched) -> None:
        self.action_switch(message.technique)

    @property
    def _game(self) -> Game:
        assert self.desk.game, "check_action keeps these keys from a level that cannot be played"
        return self.desk.game

    @property
    def _won(self) -> bool:
        return bool(self.desk.game and self.desk.game.won)

    def _seek(self, moves_made: int) -> None:
        before = self._game.moves_made
        self._game.seek(moves_made)
        if self._game.moves_made != before:
            self._changed()

    def _refuses(self, way: str) -> bool:
        desk = self.desk
        if not (desk.guarded and self._game.would_push(way)):
            return False
        if deadlock := losing_push(desk.level, desk.position, way):
            desk.assignment.announce(f"Refused. {deadlock.reason}")
            desk.draw(desk.position, lights=dict.fromkeys(deadlock.boxes, Tile.AT_FAULT))
            self._say("That push loses. x allows it.")
        return bool(deadlock)

    def _changed(self) -> None:
        desk = self.desk
        desk.host.game_changed()
        if self._won:
            self._best = desk.progress.best(desk.level)
        else:
            self._to_beat = fewest(self._best, Finder.PLAYER)
        showed_solution = desk.assignment.shows_solution
        desk.assignment.shows_solution = False
        desk.assignment.announce("")
        self._follow(redraw_all=showed_solution)

    def _follow(self, *, redraw_all: bool) -> None:
        desk, self._remark = self.desk, ""
        if (
            self.analyst.follow(Question(desk.level, desk.position, desk.model, desk.techniques))
            or redraw_all
        ):
            self._show_analysis()
        else:
            self._show_score()
            self.draw()
        desk.stage.celebrate(*congratulation(desk.game, self._to_beat))
        if player := desk.position.player:
            desk.stage.board.reveal(player)

    def _show_analysis(self) -> None:
        if not self.display:
            return
        desk, analyst, was_lost = self.desk, self.analyst, self.desk.lost
        desk.mark(analyst.analysis)
        if desk.lost != was_lost:
            self.refresh_bindings()
        if not desk.assignment.shows_solution:
            desk.assignment.show(analyst.analysis, desk.model, waiting=waiting_text(analyst))
        self._search.show(analyst.earlier, desk.techniques, working=analyst.working)
        self._show_score()
        self.draw()

    def _say(self, remark: str) -> None:
        self._remark = remark
        self._show_score()

    def _show_score(self) -> None:
        desk = self.desk
        if self.display and desk.analysis:
            title = "Game · refusing losing pushes" if desk.refusing else "Game"
            if self._score.border_title != title:
                self._score.border_title = title
            to_go = None if desk.lost else desk.analysis.lower_bound
            self._score.show(desk.game, self._best, to_go, Content.styled(*self._note()))

    def _note(self) -> tuple[str, str]:
        if self._remark:
            return self._remark, "$warning"
        if self.desk.game and self.screen.focused not in (None, self.desk.stage.board):
            return "Arrows are in the list; esc plays.", "$warning"
        return standing(self.desk.game, lost=self.desk.lost)


MODES: list[type[Mode]] = [Playing, Pointing]
