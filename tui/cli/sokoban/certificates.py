"""The `--certificate` options of `solve` and `verify`."""

from pathlib import Path

from engine.jobs import Limits
from engine.sokoban import Certifier, Metric, SolveResult, check_certificate
from engine.storage.files import MEGABYTE, FileWriter, read_file
from engine.text import decode, plural, printable
from tui.cli.output import Exit, complain, print_json
from tui.cli.running import run_job
from tui.cli.sokoban.sources import ChosenLevel

_MOST_BYTES = 8 * MEGABYTE


def write_certificate(writer: FileWriter, chosen: ChosenLevel, result: SolveResult, limits: Limits) -> Exit:
    if result.solution is None or result.optimal is not Metric.PUSHES:
        complain(f"{chosen.place}: no certificate, since the fewest pushes are not proven")
        return Exit.NO
    job = Certifier(chosen.level, result.solution, limits=limits)
    made = run_job(job, lambda progress: (progress.phase, None))
    if made.certificate is None:
        reached = f"{made.lower_bound} of its {result.pushes} pushes"
        complain(f"{chosen.place}: no certificate, since the penalties found account for only {reached}")
        return Exit.INTERRUPTED if job.stopped else Exit.NO
    writer.replace(made.certificate.encode())
    return Exit.DONE


def verify_certificate(path: Path, chosen: ChosenLevel, as_json: bool) -> Exit:
    verdict = check_certificate(chosen.level, decode(read_file(path, _MOST_BYTES), str(path)), str(path))
    if as_json:
        print_json(
            {"valid": verdict.pushes is not None, "pushes": verdict.pushes, "problem": verdict.problem}
        )
    elif verdict.pushes is None:
        print(printable(f"Not a proof: {verdict.problem}."))
    else:
        print(f"Proven: the fewest is {plural(verdict.pushes, 'push', 'pushes')}.")
    return Exit.NO if verdict.pushes is None else Exit.DONE
