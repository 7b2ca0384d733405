"""`puzzletui ruzzle history`"""

from pathlib import Path

import click

from engine.ruzzle.practice.export import export_rounds, round_facts
from engine.ruzzle.practice.history import History
from engine.ruzzle.practice.record import RoundRecord
from engine.text import plural, printable
from tui.cli.completion import complete_file
from tui.cli.output import Exit, json_option, overwrite_option, print_json
from tui.cli.ruzzle.stored import app_store


@click.command()
@click.option("--output", metavar="FILE.csv", shell_complete=complete_file, help="Save the rounds as CSV.")
@overwrite_option
@json_option
def history(output: str | None, overwrite: bool, as_json: bool) -> int:
    """List the rounds played in the app, oldest first."""
    with app_store() as store:
        rounds = History(store).rounds() if store else []
    if output is not None:
        export_rounds(rounds, Path(output), overwrite=overwrite)
    if as_json:
        for record in rounds:
            print_json(round_facts(record))
    elif output is not None:
        print(printable(f"Wrote {plural(len(rounds), 'round')} to {output}"))
    else:
        print("\n".join(map(_line, rounds)) or "No rounds yet.")
    return Exit.DONE


def _line(record: RoundRecord) -> str:
    words = f"{len(record.found):,} of {plural(record.word_count, 'word')}"
    points = "" if record.score is None else f", {plural(record.score, 'point')}"
    return printable(
        f"{record.ended:%Y-%m-%d %H:%M}  {record.deal.board}  {words}{points}; {record.list_name}"
    )
