"""Has release 0.1.0 write the store and the journals beside this file. It uses that release's private names.

With RELEASE a built checkout of it, run this from the project's root:

    PYTHONPATH=RELEASE:. .venv/bin/python -P tests/promises/0.1.0/write_data.py
"""

import asyncio
import os
import shutil
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from tui.ruzzle.preferences import Preferences
from tui.sokoban.editor.drawings import Drawings
from tui.sokoban.shelf import OWN, Shelf

import engine
from engine import ruzzle, sokoban
from engine.jobs import Limits
from engine.store import Store
from tests.promises.screen import open_app

HERE = Path(__file__).resolve().parent
PLAYER = Path("/home/player")


async def use_the_app():
    async with open_app() as user:
        await user.press("n 'lh' 'ljjhlkkhjkkhhjjl'", "2/155", "Moves 18 18")
        await user.press("n 'lkkh' u", "3/155", "Moves 3 ")
        await user.press("m 2 4 d x ctrl+t", "static model", "refusing")
        await user.press("f3", r"list: english")
        await user.press("ctrl+g 'game' enter 'boggle' enter ctrl+g 'size' enter '2x3' enter", "2x3")
        await user.press("ctrl+g 'short' enter '4' enter ctrl+n f12", "Proven best")
        await user.press("escape", "proven best")


def use_its_classes(store):
    """For what the keys cannot give exactly, and for paths that are not this machine's."""
    progress, microban = sokoban.Progress(store), sokoban.load_collection("microban")
    for metric in sokoban.Metric:
        solved = sokoban.solve(microban.level(5), optimal=metric)
        progress.record(microban.level(5), solved.solution, sokoban.Finder.SOLVER, optimal=metric)
    helped = sokoban.Game(microban.level(1))
    helped.play("dl")
    helped.play("Urr", by_solver=True)
    progress.save_game(helped)

    plain = sokoban.Level(("#####", "#@$.#", "#####"), title="First")
    text = "######\n#@$ .#\n######\nTitle: Två [steg]\nAuthor: Åsa\nComment: Push twice.\nSolution\nRR\n"
    progress.add_own_levels(plain, sokoban.read_collection(text).level(1))
    Drawings(store).keep("older", sokoban.Level(("####", "#$$#", "####"), title="Cramped"))
    Drawings(store).keep(
        "newer", replace(plain, rows=("#######", "#@$$$.#", "#######"), title="Queue", author="Åsa")
    )

    progress.add_collection(PLAYER / "gone.sok", "Since deleted")
    progress.add_collection(PLAYER / "nivåer.xsb", "From a file")
    shelf = Shelf(store, [])
    shelf.keep_place(OWN, 1)
    shelf.keep_place(str(PLAYER / "nivåer.xsb"), 2)

    english = ruzzle.load_lexicon()
    boards = [ruzzle.parse_board(text) for text in ("ah/sy", "ae/st")]
    for objective in ruzzle.Objective:
        values = ruzzle.score_boards(boards, english, objective=objective)
        ranked = map(ruzzle.RankedBoard, boards, values, (3, 7))
        ruzzle.Leaderboard(store, english, size=(2, 2), objective=objective).add(ranked)
    chosen = Preferences.load(store)
    chosen.source = str(PLAYER / "words.txt")
    chosen.languages[chosen.source] = "nl"
    chosen.save(store)


def prove():
    english = ruzzle.load_lexicon()
    few = ruzzle.Constraints(excluded="bcdfghijkmnoqruvwxyz")
    unfinished = ruzzle.Prover(
        english, size=(2, 3), constraints=few, limits=Limits(work=9, threads=1, seed=1)
    )
    unfinished.run()
    (HERE / "proofs").mkdir(exist_ok=True)
    shutil.copy(unfinished.journal, HERE / "proofs")
    ruzzle.Prover(
        english,
        size=(2, 2),
        objective=ruzzle.Objective.POINTS,
        constraints=ruzzle.Constraints(locked={(0, 0): "s"}, excluded="h"),
        journal=HERE / "finished.journal",
        fresh=True,
        limits=Limits(threads=1, seed=1),
    ).run()


def main():
    if engine.__version__ != HERE.name or Path(engine.__file__).resolve().parents[1] in HERE.parents:
        sys.exit(f"Put release {HERE.name} first in PYTHONPATH.")
    with TemporaryDirectory() as home:
        os.environ["PUZZLETUI_HOME"] = home
        asyncio.run(use_the_app())
        store = Store()
        use_its_classes(store)
        store.close()
        shutil.copy(store.path, HERE)
        prove()


if __name__ == "__main__":
    main()
