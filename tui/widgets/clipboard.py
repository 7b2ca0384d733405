"""Copies text. A terminal cannot say whether it has a clipboard, so the text also goes to a file."""

import os
import subprocess
import sys
import threading
from contextlib import suppress

from textual.widget import Widget

from engine.errors import FileError
from engine.storage.files import data_folder, write_file
from engine.text import printable


def copy_text(widget: Widget, text: str) -> None:
    data = text.encode(errors="replace")
    widget.app.copy_to_clipboard(data.decode())
    threading.Thread(target=_copy_to_system, args=[data], daemon=True).start()
    path = data_folder() / "copied.txt"
    try:
        write_file(path, data)
        fallback = f"If pasting gives nothing, the text is in {path}"
    except FileError as error:
        fallback = f"There is no copy in a file: {error}"
    widget.notify(printable(fallback), title="Copied", markup=False, timeout=8)


def _copy_to_system(data: bytes) -> None:
    """In a process of its own, since the programs that pyperclip starts would print over the screen."""
    command = [sys.executable, "-P", "-m", "pyperclip", "--copy"]
    environment = {
        **os.environ,
        "PYTHONIOENCODING": "utf-8",
        "LC_ALL": "en_US.UTF-8",
    }  # pbcopy goes by LC_ALL
    quiet = subprocess.DEVNULL
    with suppress(OSError, subprocess.TimeoutExpired):
        subprocess.run(command, input=data, stdout=quiet, stderr=quiet, env=environment, timeout=10)
