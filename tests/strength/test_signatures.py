import json

import pytest

from tests.strength.signatures import RECORDED, SIGNATURES

recorded = json.loads(RECORDED.read_text())


@pytest.mark.parametrize("name", {**recorded, **SIGNATURES})
def test_signature(name):
    assert SIGNATURES[name]() == recorded.get(name), "if this is meant, run `make signatures` and say why"
