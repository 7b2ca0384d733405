"""Branch and bound over a class of boards.

Every path of every word becomes a term: a value, and the letters on open cells that earn it. The terms form a
tree of sums and choices, whose root bounds the class; a branch is what follows from one letter of a choice.
Cells are fixed in order of rank, those that most words cross first, and the boards that survive are scored
exactly. Most of the time goes to merging branches, four to six cells deep, so merges are lazy and small
branches are runs. A term takes 8 bytes, so that classes can be large and each does the work of many.
"""
