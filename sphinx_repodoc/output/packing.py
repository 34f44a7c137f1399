"""Compress data for the browser, where `inflate` in core.js opens it."""

import base64
import json
import zlib


def deflated(content: bytes) -> str:
    """A script or an attribute can hold the result, and a page opened as a file can read both."""
    return base64.b64encode(zlib.compress(content)).decode("ascii")


def deflated_json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return deflated(text.encode("utf-8", "replace"))
