"""Positions and solutions as picture files. The commands use them too, so nothing here imports Textual."""
