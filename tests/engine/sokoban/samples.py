"""Small levels whose answers can be seen at a glance, and one that no search finishes."""

import io
import zipfile

from engine.sokoban import Snapshot

ONE_PUSH = "#####\n#@$.#\n#####\n"
TWO_PUSHES = "######\n#@$ .#\n######\n"
ROOM = "########\n#      #\n#@$  . #\n#      #\n########\n"
LOST = "#####\n#$@.#\n#####\n"
BROKEN = "######\n#@$$.#\n######\n"
# The fewest moves for 36 loose boxes in an open room are far beyond proof.
ENDLESS = "\n".join(
    [
        "#" * 26,
        "#@" + " " * 23 + "#",
        *["#" + " " * 24 + "#", "# " + " $" * 6 + "    ...... #"] * 6,
        *["#" + " " * 24 + "#"] * 2,
        "#" * 26,
        "",
    ]
)


def as_solutions(*solutions):
    return tuple(Snapshot.from_text(moves, title="Solution") for moves in solutions)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return data.getvalue()
