"""`puzzletui sokoban ...`"""

from tui.cli.output import Commands

_COMMANDS = {
    "analyze": ("analyze", "analyze"),
    "convert": ("convert", "convert"),
    "duplicates": ("duplicates", "duplicates"),
    "export": ("records", "export_records"),
    "generate": ("generate", "generate"),
    "import": ("records", "import_records"),
    "list": ("listing", "list_levels"),
    "picture": ("picture", "picture"),
    "rate": ("rate", "rate"),
    "records": ("records", "list_records"),
    "shorten": ("shorten.command", "shorten"),
    "simplify": ("simplify", "simplify"),
    "solve": ("solve", "solve"),
    "verify": ("verify", "verify"),
}

commands = Commands(
    __name__, _COMMANDS, help="Analyse, solve, design and convert levels; check and shorten solutions."
)
