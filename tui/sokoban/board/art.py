"""The board's art, as data: colours, sprites in each size, and signs for tiles too small for a sprite."""

from typing import NamedTuple

from tui.sokoban.board.scene import Tile

# Each colour in the dark theme, and in the light one. Pieces differ in brightness as well as in hue.
COLOURS = {
    "outside": ("#14171f", "#faf8f3"),
    "floor": ("#2b303d", "#e6dfcc"),
    "dead floor": ("#332d39", "#e3d0c4"),
    "goal floor": ("#28433a", "#c3dfba"),
    "lit floor": ("#453f66", "#d2c3ea"),
    "wall": ("#69728f", "#7b8299"),
    "box": ("#e8a94e", "#e39a35"),
    "goal": ("#6fd68a", "#1b7536"),
    "home": ("#5dba74", "#4fae68"),
    "player": ("#3f86f5", "#2559c4"),
    "skin": ("#ffe2c2", "#f2b98a"),
    "dead": ("#a86c79", "#b07f7c"),
    "lost": ("#f0616f", "#e0505f"),
    "lit": ("#c3a9ff", "#8b62dd"),
    "spare": ("#f2b155", "#a85e00"),
    "cursor": ("#ffffff", "#23283a"),
    "black": ("#14171f", "#14171f"),
    "white": ("#ffffff", "#ffffff"),
}

# A sprite's pixels: `.` is the tile's ground, `x` its colour, `l`, `m` and `d` that colour lighter, a little
# darker and much darker, `s` skin and `k` black. Where there are no colours, only the capitals are drawn.
# Each has a side of 4, 6 and 8 pixels, and two pixels make a cell.
_SHEETS = {
    "wall": """
        xxxm  lllllm  lllllllm
        mmmm  xxxxxm  xxxxxxxm
        xmxx  mmmmmm  xxxxxxxm
        mmmm  llmlll  mmmmmmmm
              xxmxxx  lllmllll
              mmmmmm  xxxmxxxx
                      xxxmxxxx
                      mmmmmmmm""",
    "wall's edge": """
        xxxm  lllllm  lllllllm
        mmmm  xxxxxm  xxxxxxxm
        xmxx  mmmmmm  xxxxxxxm
        dddd  llmlll  mmmmmmmm
              xxmxxx  lllmllll
              dddddd  xxxmxxxx
                      dddddddd
                      dddddddd""",
    "crate": """
        LLLM  LLLLLM  LLLLLLLM
        LxxM  LmxxmM  LdmmmmdM
        LxxM  LxxxxM  LmxxxxmM
        DDDD  LxxxxM  LmxxxxmM
              LmxxmM  LdmmmmdM
              DDDDDD  LxxxxxxM
                      MMMMMMMM
                      DDDDDDDD""",
    "full crate": """
        DDDD  DDDDDD  DDDDDDDD
        DLLD  DxLLxD  DxxLLxxD
        DLLD  DLLLLD  DxLLLLxD
        DDDD  DLLLLD  DxLLLLxD
              DxLLxD  DxxLLxxD
              DDDDDD  DxxxxxxD
                      MMMMMMMM
                      DDDDDDDD""",
    "goal": """
        ....  ......  ........
        .XX.  ..XX..  ...XX...
        .XX.  .XXXX.  ..XXXX..
        ....  .XXXX.  ..XXXX..
              ..MM..  ..MXXM..
              ......  ...MM...
                      ........
                      ........""",
    "player d": """
        .XX.  .XXXX.  ..XXXX..
        .SS.  .kSSk.  .XXXXXX.
        SXXS  .SSSS.  .SkSSkS.
        .MM.  XXXXXX  ..SSSS..
              SXXXXS  .XXXXXX.
              .M..M.  S.XXXX.S
                      ..MMMM..
                      .MM..MM.""",
    "player u": """
        .XX.  .XXXX.  ..XXXX..
        SMMS  .XXXX.  .XXXXXX.
        XXXX  S.SS.S  .MMMMMM.
        .MM.  XXXXXX  S.SSSS.S
              .XXXX.  XXXXXXXX
              .M..M.  ..XXXX..
                      ..MMMM..
                      .MM..MM.""",
    "player r": """
        .XXX  .XXXX.  ..XXXX..
        .SS.  .SSk..  ..XXXXXX
        .XXS  .SSSS.  ..SSkS..
        M.M.  .XXXXS  ..SSSSS.
              .XXX..  ..XXX...
              M...M.  ..XXXXXS
                      ..MMM...
                      .MM.MM..""",
}
SIDES = (4, 6, 8)


def _cut(sheet: str, side: int) -> tuple[str, ...]:
    return tuple(row for row in sheet.split() if len(row) == side)


SPRITES = {(name, side): _cut(sheet, side) for name, sheet in _SHEETS.items() for side in SIDES}
SPRITES |= {("player l", side): tuple(row[::-1] for row in SPRITES["player r", side]) for side in SIDES}
PLAYER_SIGNS = {"l": "◂☻", "r": "☻▸", "u": "☻▴", "d": "☻▾"}
BRICKS = ("┴┬", "┬┴")  # a wall's two cells, in even rows and in odd ones


class Art(NamedTuple):
    narrow: str  # its sign in one cell
    small: str  # and in two
    colour: str
    ground: str = "floor"
    sprite: str = ""
    mark: str = ""  # written on the sprite, or in its stead


_DEAD = Art("·", "· ", "dead", "dead floor", mark="·")
ART = {
    Tile.OUTSIDE: Art(" ", "  ", "wall", "outside"),
    Tile.FLOOR: Art(" ", "  ", "wall"),
    Tile.WALL: Art("▒", "▒▒", "wall", sprite="wall"),
    Tile.GOAL: Art("◇", "◇ ", "goal", "goal floor", "goal"),
    Tile.BOX: Art("□", "[]", "box", sprite="crate"),
    Tile.BOX_HOME: Art("◆", "◆]", "home", sprite="full crate"),
    Tile.PLAYER: Art("☻", "☻ ", "player", sprite="player"),
    Tile.PLAYER_ON_GOAL: Art("☺", "☺ ", "player", "goal floor", "player"),
    Tile.CORNER: _DEAD,
    Tile.DEAD_WALL: _DEAD,
    Tile.DEAD: _DEAD,
    Tile.FROZEN: Art("*", "**", "lost", sprite="crate", mark="*"),
    Tile.FROZEN_HOME: Art("◈", "◈]", "home", sprite="full crate", mark="*"),
    Tile.AT_FAULT: Art("!", "!!", "lost", sprite="crate", mark="!"),
    Tile.CHOSEN_BOX: Art("#", "##", "lit", sprite="crate", mark="#"),
    Tile.CHOSEN_GOAL: Art("◎", "◎ ", "lit floor", "lit", "goal", "◎"),
    Tile.OTHER_GOAL: Art("○", "○ ", "lit", "lit floor", "goal"),
    Tile.RULED_OUT: Art("×", "× ", "lost", "dead floor", "goal", "×"),
    Tile.REACH: Art("•", "• ", "lit", "lit floor", mark="•"),
    Tile.REACH_GOAL: Art("◉", "◉ ", "goal", "lit floor", "goal", "•"),
    Tile.REACH_DEAD: Art("x", "x ", "lost", "lit floor", mark="x"),
    Tile.SPARE_WALL: Art("╳", "╳╳", "spare", "wall", mark="╳╳"),
    Tile.SPARE_BOX: Art("¤", "][", "dead", sprite="crate", mark="]["),
    Tile.SPARE_FLOOR: Art("╱", "╱╱", "spare", mark="╱╱"),
    Tile.UP: Art("↑", "↑ ", "lit", "lit floor", mark="↑"),
    Tile.RIGHT: Art("→", "→ ", "lit", "lit floor", mark="→"),
    Tile.DOWN: Art("↓", "↓ ", "lit", "lit floor", mark="↓"),
    Tile.LEFT: Art("←", "← ", "lit", "lit floor", mark="←"),
    Tile.WASTE_UP: Art("⇑", "⇑ ", "lost", "dead floor", mark="⇑"),
    Tile.WASTE_RIGHT: Art("⇒", "⇒ ", "lost", "dead floor", mark="⇒"),
    Tile.WASTE_DOWN: Art("⇓", "⇓ ", "lost", "dead floor", mark="⇓"),
    Tile.WASTE_LEFT: Art("⇐", "⇐ ", "lost", "dead floor", mark="⇐"),
}
