"""`puzzletui sokoban ...`"""

from tui.cli.output import Commands
from tui.cli.sokoban.analyze import analyze
from tui.cli.sokoban.convert import convert
from tui.cli.sokoban.duplicates import duplicates
from tui.cli.sokoban.listing import list_levels
from tui.cli.sokoban.records import export_records, import_records
from tui.cli.sokoban.shorten import shorten
from tui.cli.sokoban.solve import solve
from tui.cli.sokoban.verify import verify

commands = Commands(
    "sokoban",
    [list_levels, analyze, solve, verify, shorten, convert, duplicates, import_records, export_records],
    help="List, analyse, solve and convert levels; check and shorten solutions.",
)
