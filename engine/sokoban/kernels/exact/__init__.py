"""The searches that prove a solution optimal, and their lower bounds."""
