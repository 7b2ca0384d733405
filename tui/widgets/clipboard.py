"""Copies text. A terminal cannot say whether it has a clipboard, so the text also goes to a file."""

import shutil
import subprocess
import threading
from contextlib import suppress

from textual.widget import Widget

from engine.errors import FileError
from engine.files import data_folder, write_file
from engine.text import printable

_PROGRAMS = (["pbcopy"], ["wl-copy"], ["xclip", "-selection", "clipboard"], ["xsel", "-ib"], ["clip"])


def copy_text(widget: Widget, text: str) -> None:
    data = text.encode(errors="replace")
    widget.app.copy_to_clipboard(data.decode())
    threading.Thread(target=_copy_with_a_program, args=[data], daemon=True).start()
    path = data_folder() / "copied.txt"
    try:
        write_file(path, data)
        fallback = f"If pasting gives nothing, the text is in {path}"
    except FileError as error:
        fallback = f"There is no copy in a file: {error}"
    widget.notify(printable(fallback), title="Copied", markup=False, timeout=8)


def _copy_with_a_program(data: bytes) -> None:
    for command in _PROGRAMS:
        if shutil.which(command[0]):
            with suppress(OSError, subprocess.SubprocessError):
                quiet = subprocess.DEVNULL
                subprocess.run(command, input=data, stdout=quiet, stderr=quiet, timeout=2, check=True)
                return
