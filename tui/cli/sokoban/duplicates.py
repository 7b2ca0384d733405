"""`puzzletui sokoban duplicates`"""

import click

from engine.jobs import Limits
from engine.sokoban.library.duplicates import DuplicateFinder, Duplicates, DuplicatesProgress, FoundLevel
from engine.text import plural, printable
from tui.cli.completion import complete_source
from tui.cli.output import Exit, complain, json_option, print_json
from tui.cli.running import Description, jobs_option, run_job
from tui.cli.sokoban.options import encoding_option
from tui.cli.sokoban.sources import names_own_levels, own_levels


@click.command()
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True, shell_complete=complete_source)
@encoding_option
@jobs_option
@json_option
def duplicates(sources: tuple[str, ...], encoding: str | None, jobs: int | None, as_json: bool) -> Exit:
    """Find levels that are the same, though turned, mirrored or decorated differently."""
    own = {source: own_levels(source) for source in sources if names_own_levels(source)}
    finder = DuplicateFinder(sources, limits=Limits(threads=jobs), loaded=own, encoding=encoding)
    found = run_job(finder, _describe)
    for group in found.groups:
        if as_json:
            levels = [{"source": each.source, "level": each.number, "title": each.title} for each in group]
            print_json({"levels": levels, "playable": group[0].playable})
        else:
            print(*map(_level_text, group), "", sep="\n")
    for message in (*found.notices, *found.problems):
        complain(message)
    if not as_json and (found.collections or finder.stopped):
        print(f"{'Interrupted. ' * finder.stopped}{_summary(found)}")
    if finder.stopped:
        return Exit.INTERRUPTED
    return Exit.BAD_INPUT if found.problems else Exit.DONE


def _describe(progress: DuplicatesProgress) -> Description:
    if not progress.files:
        return "reading", None
    text = f"{progress.files_read:,} of {plural(progress.files, 'file')}, {plural(progress.levels, 'level')}"
    return text, progress.files_read / progress.files


def _level_text(level: FoundLevel) -> str:
    title = f": {level.title}" if level.title not in ("", str(level.number)) else ""
    remark = "" if level.playable else "  (not playable)"
    return printable(f"{level.source}, level {level.number}{title}{remark}")


def _summary(found: Duplicates) -> str:
    scope = f"{plural(found.levels, 'level')} in {plural(found.collections, 'collection')}"
    if not found.groups:
        return f"No duplicates among {scope}."
    repeats = sum(len(group) - 1 for group in found.groups)
    return f"{plural(repeats, 'duplicate')} in {plural(len(found.groups), 'group')}, among {scope}."
