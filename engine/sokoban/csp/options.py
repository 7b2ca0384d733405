"""What can be chosen about the constraint search."""

from dataclasses import dataclass, replace
from enum import StrEnum

from engine.errors import LimitError


class Model(StrEnum):
    SOUND = "sound"  # other boxes can move away; the player must get behind the box
    STATIC = "static"  # other boxes are fixed; a push needs only a free square behind the box
    ORDERED = "ordered"  # boxes are delivered one at a time, with real moves

    @classmethod
    def named(cls, name: str) -> "Model":
        if name not in list(cls):
            raise LimitError(f"there is no model {name!r}; choose from {', '.join(cls)}")
        return cls(name)

    @property
    def next(self) -> "Model":
        models = list(Model)
        return models[(models.index(self) + 1) % len(models)]


@dataclass(frozen=True, kw_only=True)
class Techniques:
    """Each can be switched off, to see what it saves."""

    forward_checking: bool = True
    mrv: bool = True
    ac3: bool = True
    backjumping: bool = True
    all_different: bool = True

    @property
    def looks_ahead(self) -> bool:
        """Forward checking is the first step of each stronger filter, so it runs while any of them does."""
        return self.forward_checking or self.ac3 or self.all_different

    def switched(self, name: str) -> "Techniques":
        return replace(self, **{name: not getattr(self, name)})
