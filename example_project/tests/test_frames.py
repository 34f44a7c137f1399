"""Frames survive being split, and damage is noticed."""

import pytest

from framelink import DamagedFrame, Decoder, encode


def test_a_frame_may_arrive_in_pieces():
    frame = encode(b"hello")
    decoder = Decoder()
    assert decoder.feed(frame[:3]) == []
    assert decoder.feed(frame[3:]) == [b"hello"]


def test_a_changed_byte_is_noticed():
    with pytest.raises(DamagedFrame):
        Decoder().feed(encode(b"hello").replace(b"h", b"j"))
