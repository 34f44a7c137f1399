"""Permalinks to the forge that hosts the repository. An unknown forge gets no links."""

import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from sphinx_repodoc.discovery import git
from sphinx_repodoc.paths import to_bytes

# By a word of the host's name: what follows OWNER/REPO, and how a range's last line is added.
_LAYOUTS = {
    "github": ("GitHub", "/blob/{commit}/{path}#L{line}", "-L{last}"),
    "gitlab": ("GitLab", "/-/blob/{commit}/{path}#L{line}", "-{last}"),
    "bitbucket.org": ("Bitbucket", "/src/{commit}/{path}#lines-{line}", ":{last}"),
    "codeberg": ("Codeberg", "/src/commit/{commit}/{path}#L{line}", "-L{last}"),
    "gitea": ("Gitea", "/src/commit/{commit}/{path}#L{line}", "-L{last}"),
    "forgejo": ("Forgejo", "/src/commit/{commit}/{path}#L{line}", "-L{last}"),
    "git.sr.ht": ("sourcehut", "/tree/{commit}/item/{path}#L{line}", "-{last}"),
}
_REMOTE = re.compile(
    r"(?:(?P<scheme>https?|ssh|git|git\+ssh)://)?(?:[^/]*@)?(?P<host>[\w.-]+)"
    r"(?(scheme)(?P<port>:\d+)?/|:/?)(?P<project>[\w.~-]+(?:/[\w.~-]+?)+?)(?:\.git)?/?"
)


class Forge(NamedTuple):
    name: str  # "GitHub"
    template: str  # with {commit}, {path} and perhaps {line}
    range_suffix: str = ""  # "-L{last}"

    def url(self, path: str, commit: str | None, line: int = 0, last: int = 0) -> str | None:
        """Return the address of a file or its lines; None if it takes a commit and has none."""
        if commit is None and "{commit}" in self.template:
            return None
        template = self.template
        if not line:
            template = re.sub(r"#[^#]*\{line\}[^#]*$", "", template)
        elif last > line and template.endswith("{line}"):
            template += self.range_suffix
        return template.format(path=quote(path), commit=commit, line=line or 1, last=last)


def find_forge(root: Path, in_git: bool, source_url: str | None) -> Forge | None:
    """Return the forge that `repodoc_source_url` names, or else the one of the git remote."""
    if source_url:
        host = source_url.split("/")[2]
        name, _, range_suffix = _layout(host) or (host, "", "")
        return Forge(name, source_url, range_suffix)
    if source_url == "" or not in_git:
        return None
    # Only the host and the project are taken: the rest may be a token.
    remote = _REMOTE.fullmatch(git.remote_url(root))
    layout = _layout(remote["host"]) if remote else None
    if remote is None or layout is None:
        return None
    name, tail, range_suffix = layout
    host = re.sub(r"^(?:alt)?ssh\.|(?<=\.com)-.*", "", remote["host"])
    port = remote["port"] if remote["scheme"] == "https" and remote["port"] else ""
    tail = tail.replace("{path}", quote(to_bytes(git.path_in_repository(root))) + "{path}")
    return Forge(name, f"https://{host}{port}/{remote['project']}{tail}", range_suffix)


def _layout(host: str) -> tuple[str, str, str] | None:
    # A name without a dot is an alias in someone's SSH configuration.
    words = [word for word in _LAYOUTS if "." in host and f".{word}." in f".{host.lower()}."]
    return _LAYOUTS[words[0]] if words else None
