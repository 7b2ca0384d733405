"""Widgets that both tabs use.

The menu is a `Picker`: Textual's command palette matches in a worker, so Enter in a burst of keys could come
before the matches. Textual's footer clips at its edge, so ours drops whole commands by rank.
"""
