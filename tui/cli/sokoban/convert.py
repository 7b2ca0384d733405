"""`puzzletui sokoban convert`"""

from pathlib import Path

import click

from engine.errors import FileError
from engine.sokoban import LevelError
from engine.sokoban.formats.conversion import SUFFIXES, write_as, write_levels
from engine.text import plural, printable
from tui.cli.output import Exit, complain, json_option, overwrite_option, print_json
from tui.cli.sokoban.options import encoding_option, output_option, selection_option, sources_argument
from tui.cli.sokoban.sources import choose, exit_status, join_levels, read_sources, refuse_source_as_output


@click.command()
@sources_argument
@selection_option
@output_option("Its suffix names the format: .sok, .slc or .xsb.", metavar="FILE", required=True)
@overwrite_option
@encoding_option
@json_option
def convert(
    sources: tuple[str, ...],
    selection: str | None,
    output: Path,
    overwrite: bool,
    encoding: str | None,
    as_json: bool,
) -> Exit:
    """Write levels as one SOK, SLC or XSB file, and name what that format cannot hold."""
    if output.suffix.lower() not in SUFFIXES:
        raise FileError(f"--output: {output} must end in .sok, .slc or .xsb")
    refuse_source_as_output(sources, output)
    read = read_sources(sources, encoding, output=output)
    levels = choose(read, selection)
    text, dropped = write_as(join_levels(read, levels, output), output.suffix)
    unread = [chosen for chosen in levels if chosen.level.faults or not chosen.level.rows]
    for chosen in unread:
        complain(chosen.complaint)
    if not (count := len(levels) - len(unread)):
        raise LevelError("no board could be read, so nothing is written")
    write_levels(output, text, overwrite=overwrite)
    if dropped:
        complain(f"{output}: dropped {', '.join(dropped)}")
    if as_json:
        print_json({"output": str(output), "levels": count, "dropped": dropped})
    else:
        print(printable(f"Wrote {plural(count, 'level')} to {output}."))
    return exit_status(read, Exit.BAD_INPUT if unread else Exit.DONE)
