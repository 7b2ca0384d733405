"""Ruzzle and Boggle: boards, word lists, the word finder and the board optimizer. See docs/api.md."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
