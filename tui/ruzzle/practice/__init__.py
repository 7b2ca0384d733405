"""Practice: a timed round, and what it missed."""
