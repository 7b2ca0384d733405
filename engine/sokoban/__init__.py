"""Sokoban: levels, rules, analysis and the solver. `docs/api.md` describes these names."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
