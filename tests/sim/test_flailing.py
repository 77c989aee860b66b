from collections import Counter

from flail import flail
from hypothesis import given, settings
from hypothesis import strategies as st


def test_the_laws_hold_for_flailing_hands():
    seen = Counter()

    @settings(max_examples=5)
    @given(st.integers(0, 10_000), st.sampled_from(["snug", "started"]), st.booleans())
    def run(seed, start, auto_socket):
        seen.update(flail(seed, 40, fastener__start=start, auto_socket=auto_socket))

    run()
    assert {"WrenchGrab", "AttachmentAdded", "LugEngaged", "Ratchet", "TorqueBreak"} <= set(seen)
