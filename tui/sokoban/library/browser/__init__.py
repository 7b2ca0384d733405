"""The library screen: every collection, a search across them, a preview, and keeping My levels in order."""
