"""Phrases that the app and the commands both show."""
