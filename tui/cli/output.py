"""What every command shares: exit statuses, JSON lines, tables and error messages."""

import json
import sys
from collections.abc import Mapping
from enum import IntEnum
from typing import TYPE_CHECKING

import click

from engine.text import printable

if TYPE_CHECKING:
    from rich.console import Console


class Exit(IntEnum):
    DONE = 0
    NO = 1
    BAD_INPUT = 2
    INTERRUPTED = 130


class Commands(click.Group):
    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:  # it may quote an argument as it came
            raise click.UsageError(printable(error.format_message()), error.ctx) from error


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


def print_json(record: Mapping[str, object]) -> None:
    print(json.dumps(record), flush=True)


def complain(message: str) -> None:
    print(f"puzzletui: {printable(message)}", file=sys.stderr)


def console(*, stderr: bool = False) -> "Console":
    """A Rich console that takes strings as text, never as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, highlight=False, emoji=False)
