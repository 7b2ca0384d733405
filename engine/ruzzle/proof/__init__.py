"""Proves a board best, by branch and bound over classes of boards (Vanderkam, 2025).

1. The optimizer finds a good board. Its value is the threshold, which rises if the proof meets a better one.
2. The alphabet is split into buckets whose letters seldom touch in words, and a class gives each free cell a
   bucket. Turned and mirrored classes are left out. Classes are independent, so they can run anywhere.
3. `kernels.proof` closes each class. One that outgrows its memory is halved, at a cell that is fixed early.

Once over 1,000 boards tie, the threshold is one higher, so which ties are listed depends on the run. A short
list whose words cannot all fit on a board is slow, since a bound counts a word once for each of its paths. An
estimate scales a sample's mean CPU time to all classes; its range is a bootstrap interval.
"""
