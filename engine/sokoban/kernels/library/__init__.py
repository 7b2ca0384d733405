"""The compiled parts of `library`."""
