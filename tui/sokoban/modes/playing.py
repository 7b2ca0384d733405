"""Playing: the game, with marks and an assignment that follow it."""

from collections.abc import Iterator
from functools import partial

from textual.content import Content
from textual.widgets import Static

from engine.sokoban import Finder, Game, Metric, Router, Square, is_ordinary
from engine.sokoban.library.records.bests import level_bests
from tui.commands import Command, Topic
from tui.sokoban.board.arrangement import SideNeed
from tui.sokoban.board.directions import direction_commands
from tui.sokoban.board.scene import Tile
from tui.sokoban.modes.mode import Host, Mode
from tui.sokoban.modes.pointing import Pointing
from tui.sokoban.panels.appraisal import Appraisal
from tui.sokoban.panels.live_analysis import AnalysisInput, LiveAnalysis
from tui.sokoban.panels.score_panel import ScorePanel, standing, waiting_text
from tui.sokoban.panels.search_panel import SWITCHES
from tui.wording.sokoban import size_text

_HOW_TO_PLAY = "Walk with the [b $accent]arrow keys[/], and push every box onto a goal."


class Playing(Mode):
    DEFAULT_CSS = "Playing > #guide { height: auto; padding: 0 1; }"
    SIDE_NEED = SideNeed.OPTIONAL

    def __init__(self, host: Host) -> None:
        self.live_analysis = LiveAnalysis(self._show_analysis)
        self._score = ScorePanel(classes="panel")
        self._appraisal = Appraisal(self._show_analysis, self._mark_fewest)
        self._guide = Static(_HOW_TO_PLAY, id="guide", classes="panel")
        self._guide.border_title = "How to play"
        super().__init__(host, self._score, self._guide, self.live_analysis, self._appraisal)
        self._remark = ""  # on the last key, until the next
        self._won = False

    def commands(self) -> Iterator[Command]:
        if self.state.playable:
            yield from self._move_commands()
        go_on = partial(self.host.library.step, 1)
        yield Command("Go on", "enter", "Go on to the next level", go_on, when=lambda: self.state.won)
        yield Command(
            "Refuse losing pushes",
            "x",
            "Refuse or allow losing pushes",
            self.toggle_refusing,
            topic=Topic.MORE,
        )
        yield from direction_commands("Scroll", "Scroll a large level", self.board.pan, shifted=True)
        yield Command("Model", "m", "Sound, static or ordered model", self.next_model, topic=Topic.SEARCH)
        yield Command(
            "Back", "escape", "Back to the grid; stop or resume a long analysis", self.back, topic=Topic.MORE
        )
        for key, name in enumerate(SWITCHES, 1):
            yield Command(
                "Techniques",
                str(key),
                "Switch a search technique on or off",
                partial(self.switch, name),
                topic=Topic.SEARCH,
            )

    def _move_commands(self) -> Iterator[Command]:
        yield from direction_commands("Move", "Walk, or push a box", self.move)
        yield Command("Undo", "u backspace", "Undo a move", partial(self._seek_by, -1), footer=1)
        yield Command("Undo push", "U", "Undo a push", partial(self._seek_push, -1), topic=Topic.MORE)
        yield Command("Redo", "y", "Redo a move", partial(self._seek_by, 1))
        yield Command("Redo push", "Y", "Redo a push", partial(self._seek_push, 1), topic=Topic.MORE)
        yield Command("Restart", "r", "Restart; redo brings the moves back", self.restart, footer=2)

    def on_mount(self) -> None:
        self.watch(self.screen, "focused", self._show_score, init=False)

    def resume(self) -> None:
        state = self.state
        self._read_records()
        self.view.assignment.clear()
        if (solved := state.solver_results.get(state.level)) and state.position == state.level.start:
            self.view.show_solution(solved)
        self._follow(redraw_all=True)
        self.refresh_bindings()

    def leave(self) -> None:
        self._appraisal.abandon()
        self.view.board_panel.celebrate()

    def draw(self) -> None:
        self.view.draw_game(self.view.selected)

    def clicked(self, square: Square) -> None:
        state, game = self.state, self.state.game
        if not game or game.won or square not in state.level.floor:
            return
        if square in game.position.boxes or square == game.position.player:
            self.host.enter(Pointing).start(square, by_mouse=True)
        elif moves := Router(state.level, game.position).walk(square):
            game.play(moves)
            self._changed()
        else:
            self._say("You cannot walk there.")

    def wheeled(self, step: int) -> None:
        if self.state.game:
            self._seek_by(step)

    def move(self, way: str) -> None:
        game, way = self._game, self.view.way_in_level(way)
        if not self.board.has_focus:
            # In a list, up and down are the list's; a sideways key must not move the player unawares.
            self.board.focus()
        elif not game.won and not self._refuses(way) and game.move(way):
            self._changed()

    def restart(self) -> None:
        if self._game.moves_made:
            self._seek_by(-self._game.moves_made)
            self._say("Restarted. y or Y replays it.")

    def toggle_refusing(self) -> None:
        self.state.settings.toggle_refusing()
        self._say(f"Losing pushes are {'refused' if self.state.settings.refusing else 'allowed'}.")

    def back(self) -> None:
        state, live = self.state, self.live_analysis
        if self.view.selected or not self.board.has_focus:
            self.view.assignment.rows.place_cursor(None)
            self.board.focus()
        elif live.suspended:
            live.resume()
        elif live.working and not is_ordinary(state.level):
            live.suspend()
        self._show_analysis()

    def next_model(self) -> None:
        """From a solution, first back to the model that it replaced."""
        if not self.view.assignment.shows_solution:
            self.state.settings.next_model()
        self.view.assignment.clear()
        self._follow(redraw_all=True)

    def switch(self, name: str) -> None:
        self.state.settings.toggle_technique(name)
        self.view.assignment.clear()
        self._follow(redraw_all=True)
        on = getattr(self.state.settings.techniques, name)
        self._say(f"{SWITCHES[name]} is {'on' if on else 'off'}; a shows it.")

    @property
    def _game(self) -> Game:
        return self.state.require_game()

    def _seek_push(self, direction: int) -> None:
        self._game.seek_push(direction)
        self._changed()

    def _seek_by(self, moves: int) -> None:
        before = self._game.moves_made
        self._game.seek(before + moves)
        if self._game.moves_made != before:
            self._changed()

    def _refuses(self, way: str) -> bool:
        deadlock = self.state.refusal(way) if self._game.would_push(way) else None
        if deadlock:
            self.view.assignment.announce(f"Refused. {deadlock.reason}")
            self.view.draw_game(lights=dict.fromkeys(deadlock.boxes, Tile.AT_FAULT))
            self._say("That push loses. x allows it.")
        return bool(deadlock)

    def _read_records(self) -> None:
        state = self.state
        self._appraisal.know(state.level, level_bests(state.store, [state.level], replay=True)[0])
        self._guide.display = state.playable and state.newcomer

    def _mark_fewest(self, metric: Metric) -> None:
        """The win itself is already kept, so a proof that cannot be saved needs no rescue."""
        game, progress = self._game, self.state.progress
        if game.won and not game.helped:
            progress.record(game.level, game.moves, Finder.PLAYER, optimal=metric, hinted=game.hinted)

    def _changed(self) -> None:
        self.host.game_changed()
        if self.state.won:
            self._read_records()
        showed_solution = self.view.assignment.shows_solution
        self.view.assignment.shows_solution = False
        self.view.assignment.announce("")
        self._follow(redraw_all=showed_solution)

    def _follow(self, *, redraw_all: bool) -> None:
        state, self._remark = self.state, ""
        wanted = AnalysisInput(state.level, state.position, state.settings.model, state.settings.techniques)
        self._appraisal.follow(state.game)
        was_won, self._won = self._won, state.won
        if self.live_analysis.follow(wanted) or redraw_all or state.won or was_won:
            self._show_analysis()
        else:
            self._show_score()
            self.draw()
        self.board.reveal_player()

    def _show_analysis(self) -> None:
        if not self.display:
            return
        state, live, was_lost = self.state, self.live_analysis, self.state.lost
        state.analysis = live.analysis
        if state.lost != was_lost:
            self.refresh_bindings()
        if state.won:
            self.view.assignment.show_win(state.level, self._appraisal.report(self._game))
        elif not self.view.assignment.shows_solution:
            self.view.assignment.show(state.level, live.analysis, waiting=waiting_text(live))
        self.view.board_panel.celebrate(*self._appraisal.banner(state.game))
        self._show_score()
        self.draw()

    def _say(self, remark: str) -> None:
        self._remark = remark
        self._show_score()

    def _show_score(self) -> None:
        state = self.state
        if self.display and state.analysis:
            title = "Game · refusing losing pushes" if state.settings.refusing else "Game"
            if self._score.border_title != title:
                self._score.border_title = title
            game, note = state.game, Content.styled(*self._note())
            self._score.show(game, self._appraisal.best, self._appraisal.proven, note)
            self.view.board_panel.set_status(
                f"{size_text(game.pushes_made, game.moves_made)} · " + note if game else note
            )

    def _note(self) -> tuple[str, str]:
        if self._remark:
            return self._remark, "$warning"
        if self.state.game and self.screen.focused not in (None, self.board):
            return "Arrows are in the list; esc plays.", "$warning"
        return standing(self.state.game, lost=self.state.lost)
