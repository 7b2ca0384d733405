"""The collections, their levels and solutions, and taking them in and out."""
