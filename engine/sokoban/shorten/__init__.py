"""Improving a solution. It is handed a solver, and imports none.

Annealing first cuts loops and makes every walk a shortest one. Then it makes thousands of small changes, and
at first keeps some that are worse. Two neighbouring blocks of pushes change places; or up to eight boxes are
set free in a stretch, and A* finds them new routes, timing and goals while the other pushes keep their order.

Small changes keep the plan. So some rounds solve the level afresh, and some combine the best solutions by a
vicinity search. The caller may add more kinds. Every step works in slices on a text that is always a
solution, so a limit can end any of them.
"""
