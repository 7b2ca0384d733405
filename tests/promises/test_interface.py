"""Today's code accepts all that each release did. Additions are free."""

import doctest
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from engine.sokoban import Collection, load_collection, write_collection
from tests.promises import commands, names

HERE = Path(__file__).resolve().parent
RELEASES = sorted(path.parent.name for path in HERE.glob("*/names.txt"))
RUNS = [
    pytest.param(run, released, id=f"{release} {run}")
    for release in RELEASES
    for run, released in json.loads((HERE / release / "runs.json").read_text(encoding="utf-8")).items()
]


def lines(release, name):
    return (HERE / release / name).read_text(encoding="utf-8").splitlines()


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_name_works_as_it_did(release):
    """Or the changelog names it, in an item about a later version."""
    changelog = (HERE.parents[1] / "CHANGELOG.md").read_text(encoding="utf-8")
    since = changelog.partition(f"\n## {release.partition('-')[0]}")[0]
    broken = dict(each for line in lines(release, "names.txt") for each in names.breaks(line))
    assert [f"{' '.join(at)}: {why}" for at, why in broken.items() if not names.announced(at, since)] == []


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("engine.sokoban.vanished(level)", ("vanished",)),
        ("engine.sokoban.Game.vanished", ("Game", "vanished")),
        ("engine.sokoban.Game.move", ("Game", "move")),
        ("engine.sokoban.verify(level, moves, *, vanished=None)", ("verify", "vanished")),
        ("engine.sokoban.verify(level)", ("verify", "moves")),
        ("engine.sokoban.verify(level, moves, *, position=1)", ("verify", "position")),
        ("engine.sokoban.Metric.MOVES = 'steps'", ("Metric", "MOVES")),
        ("engine.sokoban.Game < engine.jobs.Job", ("Game", "Job")),
    ],
)
def test_a_break_is_noticed_and_only_its_own_item_excuses_it(line, named):
    assert [at for at, _ in names.breaks(line)] == [named]
    assert names.announced(named, f"- Other news.\n- `{'.'.join(named)}` has changed.")
    assert not names.announced(named, f"- `{'.'.join(named[:-1])}` stays.\n- So does {named[-1]}.")


@pytest.mark.parametrize("release", RELEASES)
def test_the_manuals_examples_give_what_it_shows(release):
    text = "\n".join(lines(release, "examples.txt"))
    # The changelog's step for the answers of the old default list.
    text = text.replace("english = load_lexicon()", 'english = load_lexicon("english")')
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, release, None, 0)
    )
    assert tried and not failed


@pytest.mark.parametrize("release", RELEASES)
def test_every_released_command_flag_and_choice_is_accepted(release):
    assert list(commands.breaks(lines(release, "commands.txt"), list(commands.accepted()))) == []


@pytest.mark.parametrize(("run", "released"), RUNS)
def test_a_run_keeps_its_exit_status_and_json_keys(run, released, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    today = commands.outcome(run)
    assert today["status"] == released["status"]
    assert commands.lost_keys(released["keys"], today["keys"]) == []


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")
def test_an_interrupted_run_exits_130_after_printing_what_it_found(tmp_path):
    levels = load_collection("microban").level(2), load_collection("sasquatch").level(50)
    source = tmp_path / "easy-then-hard.sok"
    source.write_text(write_collection(Collection(levels)), encoding="utf-8")
    program = [sys.executable, "-c", "from tui.cli.main import main; main()"]
    arguments = ["sokoban", "solve", source, "--optimal", "moves", "--jobs", "1", "--json"]
    with subprocess.Popen([*program, *arguments], cwd=HERE.parents[1], stdout=subprocess.PIPE) as process:
        try:
            assert json.loads(process.stdout.readline())["status"] == "solved"
            process.send_signal(signal.SIGINT)
            assert process.wait(30) == 130
        finally:
            process.kill()
