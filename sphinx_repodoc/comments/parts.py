"""What a comment is parsed into."""

from enum import Enum, auto
from typing import NamedTuple


class Kind(Enum):
    TEXT = auto()  # a paragraph; its line breaks are those that the author meant
    CODE = auto()  # `detail` is its language, or "" for a drawing
    ITEM = auto()  # of a list; `text` is its number, if it has one
    PARAMETER = auto()  # `text` is its name, and `detail` its type
    REFERENCE = auto()  # the same for what may be symbols: exceptions, or things to see too
    TOPIC = auto()  # `text` is its title, or "" for what is only indented


class Part(NamedTuple):
    """Except in code, the texts still hold their inline markup."""

    kind: Kind
    text: str
    detail: str
    parts: list["Part"]


def paragraph(text: str) -> Part:
    return Part(Kind.TEXT, text, "", [])


def code(text: str, language: str = "") -> Part:
    return Part(Kind.CODE, text, "pycon" if text.startswith(">>>") else language, [])


def topic(title: str, parts: list[Part]) -> Part:
    return Part(Kind.TOPIC, title, "", parts)
