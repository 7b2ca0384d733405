"""Sizes the tab's panels to the open level, or hides them. The grid never shrinks as the terminal widens."""

from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from textual.geometry import Size
from textual.widget import Widget

from engine.sokoban import Level
from engine.sokoban.play.symmetry import CLOCKWISE, IDENTITY, Symmetry
from engine.store import Store
from engine.store.app_settings import keep_choice, stored_choice
from tui.commands import Command, Topic
from tui.sokoban.board.board_panel import BoardPanel
from tui.sokoban.board.projection import FULL_SCALES, Projection, Scale, fit

SLIM_SIDE = 18  # the least that holds the counts and a wrapped sentence
FULL_SIDE = 38  # the least that holds every side panel whole
_WIDE_SIDE = 50
_LEVEL_LIST = 26
_WIDE_LIST = 46
_RECORDS_LIST = 34  # the least that holds a short title beside the records
_LEGEND = 39  # the width of a grid's panel that holds the legend
_BORDER = 2


class Columns(NamedTuple):
    level_list: int
    board: int
    side: int


def share_columns(
    level: Level,
    room: Size,
    scales: Collection[Scale],
    *,
    least_side: int = SLIM_SIDE,
    keep_list: bool = False,
    symmetry: Symmetry = IDENTITY,
) -> Columns:
    """`room` is the tab's width by the grid's height.

    Columns go first to a slim side, then to showing the whole level, a full side, larger tiles, the level
    list and a wide side. Those too few for the list go to the side: the grid would have to give them back.
    """
    listed = _list_width(room.width)
    if keep_list and room.width >= _LEVEL_LIST + least_side + _LEGEND:
        room = Size(room.width - listed, room.height)
        _, board, side = share_columns(level, room, scales, least_side=least_side, symmetry=symmetry)
        side = min(side, _WIDE_SIDE)
        return Columns(listed, room.width - side, side)
    most = max(room.width - least_side, room.width // 2)
    plain_scales = (scale for scale in scales if scale <= Scale.SMALL)
    plain = fit(level, Size(most - _BORDER, room.height), plain_scales, symmetry=symmetry)
    # Huge tiles are for room that nothing else wants.
    widest = Projection(level, Scale.LARGE, symmetry).size.width
    largest = fit(level, Size(widest, room.height), FULL_SCALES[:-1], symmetry=symmetry)
    wanted = max(_panel_width(largest, room) + largest.ruler_width + 1, _LEGEND)
    board = min(max(_panel_width(plain, room), min(wanted, room.width - FULL_SIDE)), most)
    rest = room.width - board
    if rest < _LEVEL_LIST + FULL_SIDE:
        return Columns(0, board, rest)
    listed = min(listed, rest - FULL_SIDE, max(_RECORDS_LIST, rest - _WIDE_SIDE))
    side = min(rest - listed, _WIDE_SIDE)
    return Columns(listed, room.width - listed - side, side)


def _list_width(width: int) -> int:
    """It grows up to a terminal of 120 columns and again up to 160, and never faster than the terminal."""
    return max(_LEVEL_LIST, _RECORDS_LIST - max(120 - width, 0), _WIDE_LIST - max(160 - width, 0))


def _panel_width(projection: Projection, room: Size) -> int:
    width, height = projection.size + projection.margin
    return width + (height > room.height) + _BORDER  # with a scrollbar


class SideNeed(Enum):
    """How much a mode depends on the side panels."""

    OPTIONAL = auto()
    SHOWN = auto()  # even while the panels are hidden, but they may be slim
    FULL = auto()


class Arrangement:
    def __init__(
        self, tab: Widget, level_list: Widget, board_panel: BoardPanel, side: Widget, store: Store
    ) -> None:
        self._tab, self._level_list, self._board_panel, self._side = tab, level_list, board_panel, side
        self._board = board_panel.board
        self._level, self._need = Level(()), SideNeed.OPTIONAL
        self._store = store
        self._hidden = stored_choice(store, "sokoban.full_screen", False)
        self._board.dense = stored_choice(store, "sokoban.dense", True)

    def commands(self) -> Iterator[Command]:
        """They reach the footer only where the grid is short of room."""
        board = self._board
        too_large = self._too_large
        yield Command(
            "Full screen",
            "F",
            "Hide or show the panels, for a full screen",
            self._toggle_panels,
            when=lambda: self._need is SideNeed.OPTIONAL,
            footer=int(self._hidden or too_large),
            topic=Topic.VIEW,
        )
        yield Command(
            "Tile size",
            "D",
            "Draw a large level denser, or scroll it",
            self._toggle_dense,
            when=lambda: self._need is not SideNeed.FULL,
            footer=2 * (board.scale < Scale.SMALL or (too_large and not board.dense)),
            topic=Topic.VIEW,
        )

    @property
    def fits_better_turned(self) -> bool:
        """Whether a level that is short of room would show whole, or in larger tiles, on its side."""
        if not self._too_large:
            return False
        board, turned = self._board, self._board.symmetry.then(CLOCKWISE)
        room = Size(self._tab.size.width, board.content_region.height)
        room = room.with_width(
            share_columns(self._level, room, board.scales, symmetry=turned).board - _BORDER
        )
        other = fit(self._level, room, board.scales, symmetry=turned)
        return other.fits(room) and bool(
            other.scale > board.scale or board.max_scroll_x or board.max_scroll_y
        )

    def follow(self, level: Level, need: SideNeed) -> None:
        if level is not self._level or need is not self._need:
            self._level, self._need = level, need
            self.arrange()

    def arrange(self) -> None:
        # Before the tab's first layout the screen's size is near enough, and saves a jump.
        width, height = self._tab.size or self._tab.app.size
        level_list, side = self._level_list, self._side
        alone = self._hidden and self._need is SideNeed.OPTIONAL
        rows = self._board_panel.share_rows(self._level, height, alone=alone)
        columns = Columns(0, width, 0)
        if not alone:
            columns = share_columns(
                self._level,
                Size(width, rows),
                self._board.scales,
                least_side=FULL_SIDE if self._need is SideNeed.FULL else SLIM_SIDE,
                keep_list=level_list.has_focus_within,  # it must not vanish under someone who is browsing it
                symmetry=self._board.symmetry,
            )
            side.styles.width, level_list.styles.width = columns.side, columns.level_list
            side.set_class(columns.side < FULL_SIDE, "-slim")
        for panel, shown in ((level_list, columns.level_list), (side, columns.side)):
            if not shown and panel.has_focus_within:
                self._tab.screen.set_focus(self._board)
            panel.display = bool(shown)

    @property
    def _too_large(self) -> bool:
        board = self._board
        if not board.size:  # not laid out yet
            return False
        return bool(board.scale < Scale.SMALL or board.max_scroll_x or board.max_scroll_y)

    def _toggle_panels(self) -> None:
        self._hidden = not self._hidden
        keep_choice(self._store, "sokoban.full_screen", self._hidden)
        self.arrange()

    def _toggle_dense(self) -> None:
        self._board.dense = not self._board.dense
        keep_choice(self._store, "sokoban.dense", self._board.dense)
        self.arrange()
