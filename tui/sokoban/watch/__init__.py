"""The panels of the mode that shows the constraint search."""
