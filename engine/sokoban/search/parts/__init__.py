"""Searches that mend one part of the board at a time. They never prove a level unsolvable.

On a large or dense level, a mistake in one corner makes a whole-board search try every combination of moves
elsewhere. The search by parts keeps just two lines, pushes from the start and pulls from the goals, and
brings their ends together by small searches around a box that they do not share. Its cost counts above all
the regions of both positions, so the lines meet where the board is most open.

When no step is left, it solves a window of some 10 to 50 squares afresh, at every point in both lines' past,
so an early mistake is mended with no later work lost. Or it takes out the steps near a difference and goes on
(ruin and recreate: Schrimpf and others, 2000). Annealing decides whether the outcome is kept.
"""
