import pytest

from tests.fuzz.readers import SEEDS


@pytest.mark.parametrize(("reader", "seed"), [(reader, seed) for reader in SEEDS for seed in SEEDS[reader]])
def test_each_seed_is_read_without_any_error(reader, seed):
    """A seed that is refused at once would leave the fuzzer outside the reader."""
    reader(seed)
