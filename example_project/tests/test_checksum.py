"""The checksum agrees with the algorithm's published check value."""

from framelink.checksum import checksum


def test_the_check_value():
    assert checksum(b"123456789") == 0x29B1
