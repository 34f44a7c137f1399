"""What can go wrong with a frame."""


class FrameError(Exception):
    """The base of every error that this package raises."""


class DamagedFrame(FrameError):
    """A frame's checksum does not match its payload."""


class OversizedFrame(FrameError):
    """A payload is too long for the frame's length field."""
