"""Rounds, the boards dealt for them, and the coach that learns from those played.

A difficulty picks among random boards by their number of words. A drill has the optimizer lay the due words,
and stops once the board is as rich as the difficulty asks. A word missed outside its drill drops only one
Leitner box, since nobody has time for every word.
"""
