"""The solver: from a position to the moves that solve it.

`auto.py` and `proof.py` hold the portfolios, which `jobs/scheduler.py` runs. To add a search, write a
`Search` and give it a line in a portfolio. Searches feed each other through the leads of `team.py`, so who
finishes a level says little of who earns their share: `benchmarks/sokoban_solver.py --without NAME` tells.

Each thread of `auto` runs the whole portfolio with a seed of its own. The first takes no lead from the
others, so more threads never need more work from it. A proof deals its searches out to the threads instead.
Every answer is replayed by the plain rules.
"""
