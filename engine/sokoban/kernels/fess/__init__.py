"""Feature-space search, with its features and packing orders."""
