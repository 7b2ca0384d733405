"""Splits a word list file into entries: plain lines, tables, JSON and study lists."""
