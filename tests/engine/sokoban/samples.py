"""Small levels whose answers can be seen at a glance, and one that no search finishes."""

ONE_PUSH = "#####\n#@$.#\n#####\n"
TWO_PUSHES = "######\n#@$ .#\n######\n"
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
