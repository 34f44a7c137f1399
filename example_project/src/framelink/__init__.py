"""Whole, checked messages over a byte stream."""

from .backoff import Backoff
from .client import Client
from .errors import DamagedFrame, FrameError
from .frames import Decoder, encode

__all__ = ["Backoff", "Client", "DamagedFrame", "Decoder", "FrameError", "encode"]
