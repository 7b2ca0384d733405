"""Makes Python look for reference cycles less often."""

import gc

# Drawing makes thousands of short-lived objects a frame. At Python's own threshold of 700, collecting took
# over a quarter of the app's time. A higher one holds a few megabytes of garbage for longer.
_ALLOCATIONS = 50_000


def collect_less_often() -> None:
    gc.set_threshold(_ALLOCATIONS)


def pause_collection() -> None:
    """Start-up makes little garbage, and collecting would walk all that it has loaded."""
    gc.disable()


def resume_collection() -> None:
    if not gc.isenabled():
        gc.freeze()  # what start-up has made is there to stay
        gc.enable()
