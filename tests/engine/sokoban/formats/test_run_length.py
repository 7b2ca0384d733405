from hypothesis import given, strategies as st

from engine.sokoban.lurd import expand


def repeated(count, pair):
    return f"{count}{pair[0]}", pair[1] * int(count or 1)


def group(pairs):
    return f"({''.join(coded for coded, _ in pairs)})", "".join(plain for _, plain in pairs)


counts = st.sampled_from(["", "0", "1", "3", "012"])
letters = st.sampled_from("ud#").map(lambda sign: (sign, sign))
coded_and_plain = st.recursive(
    st.builds(repeated, counts, letters),
    lambda inner: st.builds(repeated, counts, st.lists(inner, max_size=4).map(group)),
    max_leaves=8,
)


@given(coded_and_plain)
def test_run_lengths_give_what_they_stand_for(pair):
    assert expand(pair[0], 5_000_000)[0] == pair[1]
