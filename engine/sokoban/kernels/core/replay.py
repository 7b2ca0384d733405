"""Replays moves by the rules. It shares no code with the searches, whose answers it checks."""

import cython

_LOWER_CASE = cython.declare(cython.int, 32)  # a bit of an ASCII letter


def replay(board: bytearray, width: cython.int, player: cython.int, moves: str) -> tuple[str, int]:
    """The moves before the first illegal one, with only the pushes in upper case, and the player's cell.

    The board has `#` for a wall, all round it too, and `$` for a box. It is changed in place.
    The moves may hold only l, u, r and d, in either case.
    """
    cells: cython.p_uchar = board
    recased: bytearray | None = None  # megabytes of moves are copied only if they must change
    made: cython.Py_ssize_t = 0
    steps = cython.declare(cython.int[128])
    steps[ord("u")], steps[ord("r")], steps[ord("d")], steps[ord("l")] = -width, 1, width, -1
    for sign in moves:
        letter: cython.int = ord(sign) | _LOWER_CASE
        step: cython.int = steps[letter]
        ahead: cython.int = player + step
        if cells[ahead] == ord("#"):
            break
        if cells[ahead] == ord("$"):
            if cells[ahead + step] != ord(" "):
                break
            cells[ahead], cells[ahead + step] = ord(" "), ord("$")
            letter ^= _LOWER_CASE
        if letter != ord(sign):
            if recased is None:
                recased = bytearray(moves, "ascii")
            recased[made] = letter
        player = ahead
        made += 1
    return (moves if recased is None else recased.decode("ascii"))[:made], player
