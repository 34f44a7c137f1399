"""Ask git about the past, unless the store has the answer for this commit and these files."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from sphinx_repodoc.digests import digest
from sphinx_repodoc.discovery import git
from sphinx_repodoc.discovery.discover import Selection
from sphinx_repodoc.discovery.history import History, State, publishable, read_history
from sphinx_repodoc.discovery.log import MAX_COMMITS, Log
from sphinx_repodoc.discovery.release import Release, read_release
from sphinx_repodoc.extraction.old_versions import OldVersion
from sphinx_repodoc.index.store import Store, pack
from sphinx_repodoc.paths import printable, to_disk
from sphinx_repodoc.reporting import Problem
from sphinx_repodoc.settings import Settings

_NO_GIT = "the root has no git history"
_UNKNOWN = "git knows no such commit. In a shallow clone, run `git fetch --unshallow --tags`"
_PARTIAL = "this partial clone lacks its files, and we never fetch. Clone without a filter"


class Past(NamedTuple):
    """All that is known of earlier versions."""

    history: History
    states: Mapping[str, State]
    blames: Mapping[str, str]  # changes whenever a file's stored blame does
    release: Release | None
    old_versions: Mapping[str, OldVersion]  # of the files that differ from the release's


def recall(
    selection: Selection, settings: Settings, store: Store
) -> tuple[History, Release | None, list[Problem]]:
    root, since = selection.root.path, settings.since
    head = git.head(root) if selection.root.in_git else ""
    if not head:
        store.clear("past")
        return History(), None, _problems(since, _NO_GIT)
    named = git.commit_named(root, since) if since else ""
    revision = git.tags(root) if since is None else (since, named)
    rules = selection.rules_version()
    key = digest((head, git.boundary(root), revision, selection.version(), rules))
    earlier_key, earlier_rules, history, release = store.load("past", "", ("", rules, None, None))
    if key != earlier_key:
        log = Log(root)
        history, release = read_history(selection, log, head), None
        name, remark = since, ""
        if name is None:
            name, named, remark = _last_tag(root)
        if named and not (release := read_release(selection, log, name, named)) and not since:
            gap = f"there is no page of changes since the last tag: {_PARTIAL} to have it."
            history = history._replace(gap=history.gap or gap)
        # What a partial clone lacks may have arrived by the next build.
        is_whole = not history.gap and bool(release) == bool(named)
        history = history._replace(gap=history.gap or remark)
        store.put("past", "", pack((key * is_whole, rules, history, release)))
        if rules != earlier_rules:
            store.erase_traces()
    return history, release, [] if release else _problems(since, _PARTIAL if named else _UNKNOWN)


def _last_tag(root: Path) -> tuple[str, str, str]:
    """Return the nearest tag and its commit, or else why it is not taken for the last release."""
    name = git.tag_before_head(root)
    commit = git.commit_named(root, to_disk(f"refs/tags/{name}")) if name else ""
    if commit and len(git.commits_since(root, commit, MAX_COMMITS + 1)) > MAX_COMMITS:
        age = (
            f"the nearest tag, {publishable(printable(name))}, is over {MAX_COMMITS:,} commits old"
        )
        return "", "", f"there is no page of changes: {age}. Name a release in repodoc_since."
    return name, commit, ""


def _problems(since: str | None, cause: str) -> list[Problem]:
    message = f"repodoc_since = {since!r} gives no page of changes: {cause}."
    return [Problem("config", message)] if since else []
