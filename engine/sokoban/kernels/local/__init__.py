"""Solving by parts: many small searches, each near one misplaced box, under ruin and recreate."""
