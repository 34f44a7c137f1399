"""One bounded pass over git's log: the newest commits, and what each did below the root."""

import heapq
from collections import Counter
from pathlib import Path

from sphinx_repodoc.discovery import git

MIN_COMMITS = 5000
MAX_COMMITS = 6000


class Log:
    """Paths are from the root, with ``../`` before one that lies outside it."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._prefix = git.path_in_repository(root)
        newest = _window(git.log(root, MAX_COMMITS))
        self.boundary = git.boundary(root)
        self.base = "" if self.boundary else _first_parent_beyond(newest)
        wanted = [commit.id for commit in newest if commit.id not in self.boundary]
        found = git.differences(root, wanted)
        self.lacks_trees = len(found) < len(wanted)
        self.commits = [commit for commit in _children_first(newest) if commit.id in found]
        self.differences = {name: self.from_root(rows) for name, rows in found.items()}
        removing = [
            commit.id
            for commit in self.commits
            if len(commit.parents) == 1 and any(row.status == "D" for row in found[commit.id])
        ]
        renames = git.renames(root, removing) if removing else {}
        self.renames = {name: self.from_root(rows) for name, rows in renames.items()}

    def from_root(self, rows: list[git.Difference]) -> list[git.Difference]:
        if not self._prefix:
            return rows
        return [
            row._replace(
                path=from_root(row.path, self._prefix),
                origin=row.origin and from_root(row.origin, self._prefix),
            )
            for row in rows
        ]


def from_root(path: str, prefix: str) -> str:
    """*path* is from the top level, and *prefix* leads from there to the root."""
    return path[len(prefix) :] if path.startswith(prefix) else f"../{path}"


def _window(commits: list[git.Commit]) -> list[git.Commit]:
    """End at a commit chosen by its id. With a fixed number, each new commit would push out an
    old one, and so change the pages of files that it never touched.
    """
    ends = (n for n in range(MIN_COMMITS, len(commits)) if commits[n].id.startswith("00"))
    return commits[: next(ends, MAX_COMMITS)]


def _first_parent_beyond(commits: list[git.Commit]) -> str:
    """Return where the branch stood before these commits, or "" if they are all there is."""
    parents = {commit.id: commit.parents for commit in commits}
    name = commits[0].id if commits else ""
    while name in parents:
        name = parents[name][0] if parents[name] else ""
    return name


def _children_first(commits: list[git.Commit]) -> list[git.Commit]:
    """Keep the order of dates where it allows. git's own `--date-order` reads all of history."""
    places = {commit.id: place for place, commit in enumerate(commits)}
    children = Counter(parent for commit in commits for parent in commit.parents)
    ready = [place for name, place in places.items() if not children[name]]
    ordered = []
    while ready:
        ordered.append(commits[heapq.heappop(ready)])
        for parent in ordered[-1].parents:
            children[parent] -= 1
            if not children[parent] and parent in places:
                heapq.heappush(ready, places[parent])
    return ordered
