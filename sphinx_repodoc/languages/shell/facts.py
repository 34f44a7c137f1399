"""What only a shell script's records say."""

from enum import auto
from typing import NamedTuple

from sphinx_repodoc.model import Fact


class Verb(Fact):
    SOURCE = auto()
    LOAD = auto()  # Bats' way to source a file, which may leave out ".bash"
    RUN = auto()


class Start(Fact):
    """Where a path starts."""

    SCRIPT = auto()  # the script's own file, so that its folder is ".."
    ROOT = auto()  # the top of the repository
    WORKING_FOLDER = auto()  # wherever the script was started
    OUTSIDE = auto()  # "/" or "~"
    ANYWHERE = auto()  # only the end of the path is known


class Place(NamedTuple):
    start: Start
    path: str  # "/../lib/common.sh"


class Script(NamedTuple):
    """The detail of an import whose path is known, at least in part."""

    verb: Verb
    place: Place
