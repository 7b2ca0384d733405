import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture
def restore(no_saved_progress):
    """Copies a file or folder that a commit wrote into the data folder, and returns the copy."""

    def copy(name, commit="30a94fb"):
        (source,) = Path(__file__).parent.glob(f"*-{commit}/{name}")
        target = Path(os.environ["PUZZLETUI_HOME"], "data", name)
        target.parent.mkdir(parents=True, exist_ok=True)
        return (shutil.copytree if source.is_dir() else shutil.copyfile)(source, target)

    return copy
