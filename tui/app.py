"""The app: tabs, theme and global keys."""

import asyncio
import os
import signal
from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events, on
from textual.app import ComposeResult
from textual.containers import Container
from textual.screen import ModalScreen

from engine.errors import PuzzleError
from engine.store.app_settings import TAB, THEME
from engine.store.mirror import MirroredStore
from engine.text import printable
from tui.commands import Command, Topic, under
from tui.terminal.closing import resume_only_on_a_terminal, terminal_closed
from tui.terminal.garbage import collect_less_often, resume_collection
from tui.terminal.keyboard import REPEAT_SECONDS, KeyAliases, TypeAheadApp
from tui.theme import DARK, LIGHT
from tui.widgets.footer import Footer
from tui.widgets.help import HelpScreen
from tui.widgets.menu import KeyMenu
from tui.widgets.screen import FirstScreen
from tui.widgets.tab import PuzzleTab
from tui.widgets.top_bar import TopBar
from tui.wording.share_text import shared_board_in

if TYPE_CHECKING:
    from engine.ruzzle.sharing.share_text import SharedBoard
    from engine.sokoban.library.catalog import Opened

_LEVEL_SUFFIXES = (".xsb", ".sok", ".slc", ".zip", ".xsb.gz", ".sok.gz", ".slc.gz")
_TERMINAL_CHECK_SECONDS = 0.5
_SAVE_RETRY_SECONDS = 3.0
_START_SECONDS = 1.0  # by then the first screen is drawn
_QUIT = "Quit, as ctrl+c twice does"


class PuzzleApp(TypeAheadApp):
    TITLE = "puzzletui"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False
    AUTO_FOCUS = None
    ALLOW_SELECT = False  # Textual's selection crashes if its text has changed, or its widget has gone
    HELP = """Everywhere

    A field takes letters as text. Escape leaves it, and ? lists these commands there too."""

    def __init__(
        self,
        opened: Sequence["Opened"] = (),
        word_list: str | None = None,
        shared: "SharedBoard | None" = None,
    ) -> None:
        """`opened` pairs each source given on the command line with its levels."""
        collect_less_often()
        super().__init__()
        self._opened = opened
        self._word_list, self._shared = word_list, shared
        self._tabs: dict[str, PuzzleTab] = {}
        self._shown = ""
        self._top_bar = TopBar()
        self._aliases = KeyAliases()
        self.register_theme(DARK)
        self.register_theme(LIGHT)
        self._was_unsaved = False
        self.store = MirroredStore(on_problem=self._warn)
        self.theme = LIGHT.name if self.store.setting(THEME, "") == LIGHT.name else DARK.name

    def get_default_screen(self) -> FirstScreen[object]:
        return FirstScreen(id="_default")

    def compose(self) -> ComposeResult:
        yield self._top_bar
        yield Container(id="tabs")
        yield Footer()

    def commands(self) -> Iterator[Command]:
        return under(Topic.APP, self._global_commands())

    def _global_commands(self) -> Iterator[Command]:
        """Each has a plain key, since terminals keep function keys and ctrl+q for themselves."""
        yield Command(
            "Sokoban", "S f2", "Sokoban tab: push boxes, level by level", partial(self.action_show, "sokoban")
        )
        yield Command(
            "Ruzzle", "R f3", "Ruzzle tab: find words, in any language", partial(self.action_show, "ruzzle")
        )
        yield Command("Help", "M f1", "Help for what has focus", self.action_help)
        yield Command("Theme", "T ctrl+t", "Dark or light theme", self.action_toggle_theme, topic=Topic.VIEW)
        yield Command("Quit", "Q", _QUIT, self.exit)
        yield Command("Quit", "ctrl+c", "", lambda: None)  # `on_event` counts it, even in a field
        yield Command("Quit", "ctrl+q", _QUIT, self.exit)
        yield Command("More", "? :", "Choose from every command", self._offer_menu, footer=1)

    def _offer_menu(self) -> None:
        if isinstance(self.screen, KeyMenu):
            self.pop_screen()
        else:
            KeyMenu.offer(self.screen)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            event = self._aliases.resolve(event)
            if event.key == "ctrl+c":
                self.notify("Press ctrl+c again to quit.", timeout=REPEAT_SECONDS)
        await super().on_event(event)

    async def _handle(self, event: events.Event) -> None:
        """A shared board opens from any screen. No field gets to see it, so none shows its words."""
        takes_boards = self.screen_stack and not isinstance(self.screen, ModalScreen)
        if isinstance(event, events.Paste) and not event.is_forwarded and takes_boards:
            try:
                if shared := shared_board_in(event.text):
                    return await self._play_shared(shared)
            except PuzzleError as error:
                return self.notify(printable(str(error)), severity="error", markup=False, timeout=15)
        await super()._handle(event)

    async def _play_shared(self, shared: "SharedBoard") -> None:
        from tui.ruzzle.tab import RuzzleTab

        await self.action_show("ruzzle")
        self.query_one(RuzzleTab).practice.open_shared(shared)

    def on_load(self) -> None:
        if not self.is_headless:
            resume_only_on_a_terminal()

    def _quit_on_signals(self) -> None:
        """A signal quits as the key does: the game is saved and the terminal restored."""
        if os.name == "posix" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGHUP, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self.exit, None, 128 + number)
            self.set_interval(_TERMINAL_CHECK_SECONDS, self._quit_without_terminal)

    def _quit_without_terminal(self) -> None:
        """Not every parent passes the hangup on."""
        if terminal_closed():
            self.exit(None, 128 + signal.SIGHUP)

    async def on_mount(self) -> None:
        self._quit_on_signals()
        self.set_interval(_SAVE_RETRY_SECONDS, self._retry_saving)
        if self.store.problem:
            self._warn(self.store.problem)
        on_ruzzle = not self._opened and (self._word_list or self.store.setting(TAB, "") == "ruzzle")
        if self._shared:
            await self._play_shared(self._shared)
        else:
            await self.action_show("ruzzle" if on_ruzzle else "sokoban")
        self.set_timer(_START_SECONDS, resume_collection)

    def on_unmount(self) -> None:
        self.store.set_setting(TAB, self._shown)
        self.store.close()

    def unsaved_report(self) -> list[str]:
        """Lines to print after quitting. There are none if all was saved."""
        if self.store.saved:
            return []
        details = [line for tab in self._tabs.values() for line in tab.unsaved_report()]
        return [f"puzzletui: the latest changes were not saved. {self.store.problem}", *details]

    def _retry_saving(self) -> None:
        """Any other write may have saved what was waiting, and the player hears of that too."""
        if not self.store.saved:
            self._was_unsaved = True
            self.store.retry()
        if self._was_unsaved and self.store.saved:
            self._was_unsaved = False
            self.notify("All is saved now.", title="Saved progress")

    def _warn(self, problem: str) -> None:
        if self.is_running:
            self._was_unsaved |= not self.store.saved
            self.notify(
                printable(problem), title="Saved progress", severity="warning", markup=False, timeout=20
            )

    async def action_show(self, name: str) -> None:
        while len(self.screen_stack) > 1:
            await self.pop_screen()
        if name not in self._tabs:
            self._tabs[name] = self._make_tab(name)
            await self.screen.query_one("#tabs").mount(self._tabs[name])
        for other, tab in self._tabs.items():
            tab.display = other == name
        self._top_bar.active = self._shown = name
        self.screen_stack[0].set_focus(self._tabs[name].home())  # the tab may have opened a screen of its own

    def _make_tab(self, name: str) -> PuzzleTab:
        # Imported on first use, so that the first screen does not wait for the other tab.
        if name == "sokoban":
            from tui.sokoban.tab import SokobanTab

            return SokobanTab(self._opened, self.store)
        from tui.ruzzle.tab import RuzzleTab

        return RuzzleTab(self._word_list, self.store)

    def action_help(self) -> None:
        if isinstance(self.screen, HelpScreen):
            self.pop_screen()
            return
        self.push_screen(HelpScreen(self.screen))

    def action_toggle_theme(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK.name
        self.store.set_setting(THEME, self.theme)

    @on(PuzzleTab.Dropped)
    async def _open_dropped(self, message: PuzzleTab.Dropped) -> None:
        first = message.paths[0]
        levels = first.lower().endswith(_LEVEL_SUFFIXES) or os.path.isdir(first)  # noqa: PTH112 (never raises)
        if levels and self._shown != "sokoban":
            await self.action_show("sokoban")
        tab = self._tabs[self._shown]
        tab.call_later(tab.open_files, message.paths)

    @on(PuzzleTab.Activity)
    def _show_activity(self, message: PuzzleTab.Activity) -> None:
        self._top_bar.set_activity(message.source, message.text)
