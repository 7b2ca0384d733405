"""What every command shares: exit statuses, JSON lines, tables and error messages."""

import json
import sys
from collections.abc import Callable, Mapping
from enum import IntEnum
from importlib import import_module
from typing import TYPE_CHECKING

import click

from engine.text import printable

if TYPE_CHECKING:
    from rich.console import Console

Command = Callable[..., int]


class Exit(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    INTERRUPTED = 130


class Commands(click.Group):
    """Loads only the command that runs. An unknown name loads all, for Click to suggest one."""

    def __init__(self, package: str, places: Mapping[str, tuple[str, str]], *, help: str) -> None:
        """`places` has each command's module in the package, and its function there."""
        super().__init__(package.rpartition(".")[2], help=help)
        self._package, self._places = package, places

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._places)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for name in [cmd_name] if cmd_name in self._places else self._places:
            module, function = self._places[name]
            self.add_command(getattr(import_module(f"{self._package}.{module}"), function))
        return super().get_command(ctx, cmd_name)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:  # it may quote an argument as it came
            raise click.UsageError(printable(error.format_message()), error.ctx) from error


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Replace the --output file, whatever it holds."
)


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record), flush=True)


def complain(message: str) -> None:
    print(f"puzzletui: {printable(message)}", file=sys.stderr)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that takes strings as text, never as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)
