"""`puzzletui sokoban ...`"""

import click

from tui.cli.sokoban.analyze import analyze
from tui.cli.sokoban.listing import list_levels

commands = click.Group("sokoban", [list_levels, analyze], help="List and analyse levels.")
