"""Decoding that is too long for plain Python."""
