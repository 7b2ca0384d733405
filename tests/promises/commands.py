"""The command line as data: what each command accepts, and what a run prints and returns."""

import io
import json
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest import mock

import click

from tui.cli.main import run

_JSON_TYPES = {bool: "boolean", int: "integer", float: "number", str: "string", list: "array", dict: "object"}


def accepted():
    """A line for each command, argument, flag and choice. Whatever is required has a line more."""
    yield from _accepted("puzzletui", *_command_for())
    yield from _accepted("puzzletui (the app)", *_command_for("microban"))


def _command_for(*arguments):
    """The command that answers `--help`, and its context, whichever module defines it."""
    with (
        mock.patch.object(click.Command, "get_help", autospec=True, return_value="") as get_help,
        redirect_stdout(io.StringIO()),
    ):
        run([*arguments, "--help"])
    return get_help.call_args.args


def _accepted(name, command, context):
    yield name
    arguments = [p for p in command.params if isinstance(p, click.Argument)]
    for parameter in command.get_params(context):
        if parameter in arguments:
            forms = [f"{name} argument {arguments.index(parameter) + 1}"]
        else:
            value = "" if parameter.is_flag else " VALUE" * parameter.nargs
            forms = [f"{name} {flag}{value}" for flag in (*parameter.opts, *parameter.secondary_opts)]
        for form in forms:
            yield form
            if parameter.required:
                yield f"{form} is required"
            if parameter.multiple or parameter.nargs == -1:
                yield f"{form} repeats"
            if isinstance(parameter.type, click.Choice):
                yield from (f"{form} = {getattr(c, 'value', c)}" for c in parameter.type.choices)
    if isinstance(command, click.Group):
        for child in command.list_commands(context):
            yield from _accepted(f"{name} {child}", command.get_command(context, child), context)


def breaks(released, today):
    """A released choice still works where the flag now takes any value."""
    limited = {line.partition(" = ")[0] for line in today if " = " in line}
    for line in released:
        form, is_choice, _ = line.partition(" = ")
        if line not in today and not line.endswith(" is required") and (not is_choice or form in limited):
            yield f"gone: {line}"
    for line in today:
        if line.endswith(" is required") and line not in released:
            command = line.partition(" argument ")[0].partition(" -")[0]
            if command in released:
                yield f"new: {line}"


def outcome(command_line):
    """The exit status, and JSON keys with their types, of the last command. It writes files where it runs."""
    Path("boards.txt").write_text("ae/st\n")
    Path("bad-boards.txt").write_text("ae/st\n?!\n")
    Path("values.txt").write_text("ABCDEFGHIJKLMNOPQRSTUVWXYZ 2\n")
    Path("levels.sok").write_text(
        "######\n#    #\n# #@ #\n# $* #\n# .* #\n#    #\n######\nSolution\nrlrddLruulDuullddR\n"
    )
    for command in command_line.split(" && "):
        with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
            status = run(shlex.split(command))
    lines = printed.getvalue().splitlines() if "--json" in command_line else []
    keys = {key for line in lines for key in _keys(json.loads(line), "")}
    return {"status": int(status), "keys": sorted(keys)}


def lost_keys(released, today):
    """A key that was null only has to exist."""
    known = {*today, *(key.split()[0].removesuffix(":") for key in today)}
    return [key for key in released if key not in known]


def _keys(value, path):
    if path in ("status", "optimal", "outcome", "model") and value:
        yield f"{path} = {value}"
    elif path:
        yield path if value is None else f"{path}: {_JSON_TYPES[type(value)]}"
    if isinstance(value, dict):
        for key, held in value.items():
            yield from _keys(held, f"{path}.{key}".lstrip("."))
    elif isinstance(value, list):
        for held in value:
            yield from _keys(held, f"{path}[]")
