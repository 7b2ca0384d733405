"""Checks an installed puzzletui: run it with that installation's Python, from any folder.

It needs no test tools, so that it also finds a dependency that the package forgot to declare.
"""

import asyncio
import importlib
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
from importlib import metadata, resources
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[1]
PACKAGES = ("engine", "tui", "levels", "dicts")
ROWS = ("plan", "xste", "xxxx", "xxxx")


def check_files() -> None:
    for package in PACKAGES:
        installed = Path(str(resources.files(package)))
        assert installed != SOURCE / package, "this is the source tree, not an installation"
        for path in (SOURCE / package).rglob("*.*"):
            if path.suffix not in (".pyc", ".so", ".pyd") and not path.name.startswith("."):
                assert (installed / path.relative_to(SOURCE / package)).exists(), f"{path} was left out"
    for path in SOURCE.glob("engine/*/kernels/**/[!_]*.py"):
        kernel = importlib.import_module(".".join(path.relative_to(SOURCE).with_suffix("").parts))
        assert not str(kernel.__file__).endswith(".py"), f"{path} is not compiled"
    notices = {file.name for file in metadata.files("puzzletui") or () if "licenses" in file.parts}
    assert notices == {"LICENSE", "CREDITS.md", "SCOWL-NOTICE.txt"}, notices


def command(*arguments: str) -> str:
    program = Path(sysconfig.get_path("scripts"), "puzzletui")
    return subprocess.run([program, *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout


def check_commands() -> None:
    solved = json.loads(command("sokoban", "solve", "microban", "--level", "5", "--json").splitlines()[0])
    command("sokoban", "verify", "microban", "--level", "5", solved["solution"])
    assert "PLANETS" in command("ruzzle", "words", *ROWS).upper()


async def check_tabs() -> None:
    from tui.app import PuzzleApp

    app = PuzzleApp([], None)

    async def shows(text: str) -> None:
        async with asyncio.timeout(120):
            while text.lower() not in app.export_screenshot(simplify=True).lower():
                await asyncio.sleep(0.1)

    async with app.run_test(size=(120, 40)) as pilot:
        await pilot.press("f2")
        await shows("Microban")
        await pilot.press("f3")
        await shows("english")
        await pilot.press(*"".join(ROWS))
        await shows("planets")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        os.environ["PUZZLETUI_HOME"] = home
        check_files()
        check_commands()
        asyncio.run(check_tabs())
    print(f"puzzletui {metadata.version('puzzletui')} works on Python {sys.version.split()[0]}")
