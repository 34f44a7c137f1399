"""Permalinks to the forge that hosts the repository. An unknown forge gets no links."""

import re
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

from sphinx_repodoc.discovery import git
from sphinx_repodoc.paths import to_bytes

View = Literal["file", "blame", "history"]


class _Layout(NamedTuple):
    """What follows OWNER/REPO in a forge's addresses."""

    file: str
    blame: str
    history: str
    commit: str
    pull: str = ""
    pull_mark: str = "#"  # before the number of a pull request
    as_source: str = "?plain=1"  # for the lines of a file that it would render
    line: str = "#L{line}"
    range_suffix: str = "-L{last}"
    by_commit: str = "{commit}"


_GITHUB = _Layout("/blob/{at}/", "/blame/{at}/", "/commits/{at}/", "/commit/", "/pull/")
_GITLAB = _Layout(
    *("/-/blob/{at}/", "/-/blame/{at}/", "/-/commits/{at}/", "/-/commit/", "/-/merge_requests/"),
    pull_mark="!",
    range_suffix="-{last}",
)
_BITBUCKET = _Layout(
    *("/src/{at}/", "/annotate/{at}/", "/history-node/{at}/", "/commits/", "/pull-requests/"),
    as_source="?fileviewer=file-view-default",
    line="#lines-{line}",
    range_suffix=":{last}",
)
_GITEA = _Layout(
    *("/src/{at}/", "/blame/{at}/", "/commits/{at}/", "/commit/", "/pulls/"),
    as_source="?display=source",
    by_commit="commit/{commit}",
)
_SOURCEHUT = _Layout(
    *("/tree/{at}/item/", "/blame/{at}/", "/log/{at}/item/", "/commit/"),
    as_source="?view-source",
    range_suffix="-{last}",
)
# By a word of the host's name.
_FORGES = {
    "github": ("GitHub", _GITHUB),
    "ghe.com": ("GitHub", _GITHUB),
    "gitlab": ("GitLab", _GITLAB),
    "bitbucket.org": ("Bitbucket", _BITBUCKET),
    "codeberg": ("Codeberg", _GITEA),
    "gitea": ("Gitea", _GITEA),
    "forgejo": ("Forgejo", _GITEA),
    "git.sr.ht": ("sourcehut", _SOURCEHUT),
}
# What gives a forge away in a template, whatever its host is called.
_SIGNS = {"/-/blob/": _GITLAB, "/src/commit/": _GITEA, "/src/branch/": _GITEA}
_ONLY_HTTPS = ("github.com", "gitlab.com", "bitbucket.org", "codeberg.org", "git.sr.ht")
_REMOTE = re.compile(
    r"(?:(?P<scheme>https?|ssh|git|git\+ssh)://)?(?:[^/]*@)?(?P<host>[\w.-]+)"
    r"(?(scheme)(?P<port>:\d+)?/|:/?)(?P<project>[\w.~-]+(?:/[\w.~-]+?)+?)(?:\.git)?/?"
)
_RENDERED = re.compile(
    r"\.(md|markdown|mdown|mkdn?|mdx|[rq]md|rst|rest|adoc|asciidoc|org|textile|rdoc|pod|creole"
    r"|(media)?wiki|csv|tsv|svg|geojson)$",
    re.IGNORECASE,
)
# As forges word a merge. "Fix #12" names an issue.
_PULL = r"(?:\((?={mark}\d+\))|\b(?:[Pp]ull|[Mm]erge) request |\b[PM]R )({mark}\d+)\b"


class Forge(NamedTuple):
    name: str  # "GitHub"
    templates: dict[View, str]  # each with {path}, and perhaps {commit} and {line}
    range_suffix: str = ""  # "-L{last}"
    as_source: str = ""  # "?plain=1"
    commits: str = ""  # the address of a commit, less its id
    pulls: str = ""  # that of a pull request, less its number
    pull_mark: str = "#"

    def url(
        self, view: View, path: str, commit: str | None, line: int = 0, last: int = 0
    ) -> str | None:
        """Return the address of a file or its lines; None if it takes a commit and has none."""
        template = self.templates.get(view)
        if template is None or (commit is None and "{commit}" in template):
            return None
        if not line:
            template = re.sub(r"#[^#]*\{line\}[^#]*$", "", template)
        elif last > line and template.endswith("{line}"):
            template += self.range_suffix
        if line and view == "file" and _RENDERED.search(path):
            template = template.replace("{path}#", f"{{path}}{self.as_source}#")
        return template.format(path=quote(path), commit=commit, line=line or 1, last=last)

    def pull_request(self, subject: str) -> tuple[str, str]:
        """Return the pull request that a subject names last, such as "#12", and its address."""
        names = re.findall(_PULL.format(mark=self.pull_mark), subject) if self.pulls else []
        return (names[-1], self.pulls + names[-1][1:]) if names else ("", "")


def find_forge(root: Path, in_git: bool, source_url: str | None) -> Forge | None:
    """Return the forge that `repodoc_source_url` names, or else the one of the git remote."""
    if source_url:
        return _from_template(source_url)
    if source_url == "" or not in_git:
        return None
    # As written first: `insteadOf` may lead to a mirror, as well as spell out an abbreviation.
    return next(filter(None, (_from_remote(root, url) for url in git.remote_urls(root))), None)


def _from_remote(root: Path, url: str) -> Forge | None:
    # Only the host and the project are taken: the rest may be a token.
    remote = _REMOTE.fullmatch(url)
    if remote is None:
        return None
    is_web = remote["scheme"] in ("http", "https")
    known = _known(remote["host"])
    # A name without a dot is an alias in someone's SSH configuration.
    if known is None or not (is_web or "." in remote["host"]):
        return None
    host = re.sub(r"^(?:alt)?ssh\.|(?<=\.com)-.*", "", remote["host"])
    site = f"https://{host}"
    if is_web and host not in _ONLY_HTTPS:
        site = f"{remote['scheme']}://{host}{remote['port'] or ''}"
    name, layout = known
    path = quote(to_bytes(git.path_in_repository(root))) + "{path}"
    return _forge(name, layout, f"{site}/{remote['project']}", layout.by_commit, path)


def _from_template(template: str) -> Forge:
    """The other addresses are derived only from a template that has a known forge's form."""
    host = template.split("/")[2]
    signs = ((host, layout) for sign, layout in _SIGNS.items() if sign in template)
    known = _known(host.partition(":")[0]) or next(signs, None)
    if known is None:
        return Forge(host, {"file": template})
    name, layout = known
    revision = r"(?:commit|branch|tag)/[^/]+" if layout is _GITEA else "[^/]+"
    middle = layout.file.format(at=f"({revision})")
    form = re.match(rf"(https?://[^/]+(?:/[^/{{}}]+){{2,}}?){middle}([^?#]*\{{path\}})", template)
    if form is None:
        return Forge(name, {"file": template}, layout.range_suffix)
    forge = _forge(name, layout, *form.groups())
    return forge._replace(templates=forge.templates | {"file": template})


def _forge(name: str, layout: _Layout, project: str, revision: str, path: str) -> Forge:
    def address(view: str) -> str:
        return project + view.format(at=revision) + path

    templates: dict[View, str] = {
        "file": address(layout.file) + layout.line,
        "blame": address(layout.blame) + layout.line,
        "history": address(layout.history),
    }
    commits, pulls = project + layout.commit, layout.pull and project + layout.pull
    return Forge(
        name, templates, layout.range_suffix, layout.as_source, commits, pulls, layout.pull_mark
    )


def _known(host: str) -> tuple[str, _Layout] | None:
    return next((one for word, one in _FORGES.items() if f".{word}." in f".{host.lower()}."), None)
