"""Sokoban as a constraint problem: a variable for each box, whose domain is the goals it can reach.

Boxes and goals are numbered in reading order. A set of either is an int with one bit for each.
"""
