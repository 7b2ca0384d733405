"""The `puzzletui` command: routes to the app or to a puzzle's commands, and sets the exit status."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

import click

from engine import __version__
from engine.errors import PuzzleError
from tui.cli.output import Exit, complain

_GROUPS = ("sokoban", "ruzzle")


class _Root(click.Group):
    """Loads a puzzle's commands on demand, and hands any other arguments to the app."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_GROUPS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _GROUPS:
            return None
        command: click.Command = importlib.import_module(f"tui.cli.{cmd_name}").commands
        return command


@click.group(cls=_Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="puzzletui")
def root() -> None:
    """Play, study and solve Sokoban and Ruzzle.

    \b
    puzzletui                  open the app
    puzzletui SOURCE ...       open it on these level files
    puzzletui --dict PATH      open it with this word list
    """


def _command_for(arguments: Sequence[str]) -> click.Command:
    completing = "_PUZZLETUI_COMPLETE" in os.environ
    if completing or (arguments and arguments[0] in (*_GROUPS, "-h", "--help", "--version")):
        return root
    from tui.cli.launch import launch

    return launch


def run(arguments: Sequence[str]) -> int:
    try:
        status = _command_for(arguments).main(list(arguments), "puzzletui", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return Exit.BAD_INPUT
    except PuzzleError as error:
        complain(str(error))
        return Exit.BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        return Exit.INTERRUPTED
    return int(status or Exit.DONE)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    if os.name == "posix":
        import signal

        signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # `| head` ends the command quietly
    sys.exit(run(sys.argv[1:]))
