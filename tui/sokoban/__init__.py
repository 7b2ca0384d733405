"""The Sokoban tab."""
