"""`puzzletui ruzzle ...`"""

from tui.cli.output import Commands

_COMMANDS = {
    "check": ("journals", "check"),
    "deal": ("deal", "deal"),
    "frequencies": ("frequencies", "frequencies"),
    "history": ("history", "history"),
    "lists": ("lists", "lists"),
    "merge": ("journals", "merge"),
    "optimize": ("optimize", "optimize"),
    "prove": ("prove", "prove"),
    "score": ("score", "score"),
    "sheet": ("sheet", "sheet"),
    "words": ("words", "words"),
}

commands = Commands(__name__, _COMMANDS, help="Find words, score boards, seek and prove the best board.")
