"""Copies text. A terminal cannot say whether it has a clipboard, so the text also goes to a file."""

import os
import shutil
import subprocess
import threading
from contextlib import suppress

from textual.widget import Widget

from engine.errors import FileError
from engine.storage.files import data_folder, write_file
from engine.text import printable

# Each with the encoding that it reads. `clip` takes 8-bit text to be in the console's code page, and would
# copy a byte order mark as part of the text.
_PROGRAMS = (
    (["pbcopy"], "utf-8"),
    (["wl-copy"], "utf-8"),
    (["xclip", "-selection", "clipboard"], "utf-8"),
    (["xsel", "-ib"], "utf-8"),
    (["clip.exe"], "utf-16-le"),
)


def copy_text(widget: Widget, text: str) -> None:
    data = text.encode(errors="replace")
    widget.app.copy_to_clipboard(data.decode())
    threading.Thread(target=_copy_with_a_program, args=[data.decode()], daemon=True).start()
    path = data_folder() / "copied.txt"
    try:
        write_file(path, data)
        fallback = f"If pasting gives nothing, the text is in {path}"
    except FileError as error:
        fallback = f"There is no copy in a file: {error}"
    widget.notify(printable(fallback), title="Copied", markup=False, timeout=8)


def _copy_with_a_program(text: str) -> None:
    environment = {**os.environ, "LC_ALL": "en_US.UTF-8"}  # pbcopy goes by the locale
    for command, encoding in _PROGRAMS:
        if shutil.which(command[0]):
            with suppress(OSError, subprocess.SubprocessError):
                data, quiet = text.encode(encoding), subprocess.DEVNULL
                subprocess.run(
                    command, input=data, stdout=quiet, stderr=quiet, env=environment, timeout=2, check=True
                )
                return
